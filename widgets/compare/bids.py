"""A folder of bids, all pairs, as a heat map with the passages that each pair shares."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QTableView

from engine.export.printable import Printable
from engine.matching.report import NOTICE, bids_report
from engine.matching.subject import Line
from engine.progress import Progress
from widgets.common.controls import EmptyState, button, label, panel, pick_folder, row, splitter, tooltip
from widgets.common.page import Page
from widgets.common.table import ROOT, Column, Index, Role
from widgets.common.theme import color
from widgets.compare.choosing import DocumentField
from widgets.compare.marked_table import MarkedTable
from widgets.compare.tab import Tab

if TYPE_CHECKING:
    from engine.matching.copying import BidComparison, BidPair

_NAME_LENGTH = 24


class HeatModel(QAbstractTableModel):
    def __init__(self, result: BidComparison) -> None:
        super().__init__()
        self.result = result
        self._pairs = {(pair.first, pair.second): pair for pair in result.pairs}

    def pair_at(self, index: Index) -> BidPair | None:
        return self._pairs.get((min(index.row(), index.column()), max(index.row(), index.column())))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.result.bids)

    columnCount = rowCount

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        name = self.result.bids[section].name
        if role == Role.ToolTipRole:
            return tooltip(f"{name}\n{self.result.discounted[section]:.0%} 的文字引自招标文件或属通用条款，不计在内")
        if role != Role.DisplayRole:
            return None
        shortened = name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH // 2]}…{name[-_NAME_LENGTH // 2 :]}"
        return f"{section + 1}　{shortened}" if orientation == Qt.Orientation.Vertical else str(section + 1)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        pair = self.pair_at(index)
        if role == Role.DisplayRole:
            return f"{pair.share:.0%}" if pair else "—"
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.BackgroundRole and pair:
            return QColor(226, 68, 48, round(190 * pair.share**0.6))
        return color("muted") if role == Role.ForegroundRole and not pair else None


class BidsTab(Tab):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.heat: HeatModel | None = None
        self._paths: list[Path] = []
        self._place = QLineEdit(readOnly=True, placeholderText="尚未选择")
        self._place.setAcceptDrops(False)
        self.tender = DocumentField(page, "招标文件", "引自招标文件的文字不算雷同")
        self.map = QTableView()
        self.map.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.map.setTabKeyNavigation(False)
        self.map.horizontalHeader().setDefaultSectionSize(64)
        self.map.verticalHeader().setDefaultSectionSize(27)
        # The usual fill of a selection would hide the cell's heat.
        self.map.setStyleSheet("QTableView::item:selected { background: #b3261e; color: white; }")
        self.caption = label(role="heading", wrap=True)
        self.passages = MarkedTable(
            [
                Column("字数", lambda passage: passage.length, 52),
                Column("几家有", lambda p: p.holders, 60, ink=lambda p: "bad" if p.holders == 2 else "muted"),
            ],
            lambda passage: passage.first,
            lambda passage: passage.second,
        )
        place = panel(row(label("投标文件", "heading"), self._place, button("文件夹…", self._pick_folder)))
        self.lay_out(
            row(place, self.tender),
            EmptyState(
                "这些投标文件有没有互相抄袭？",
                "把装有投标文件的文件夹拖到这里，两两比对。同时选择招标文件，各家引用它的文字就不算雷同。",
                button("选择文件夹…", self._pick_folder, "primary"),
            ),
            panel(
                splitter((self.map, 230), (panel(self.caption, self.passages), 320), vertical=True),
                label(NOTICE, "muted"),
            ),
        )
        self.tender.chosen.connect(lambda: self.accept_files(self._paths) if self._paths else None)
        self.passages.side_activated.connect(self._open)

    def accept_files(self, paths: list[Path]) -> None:
        self._paths = paths
        self._place.setText(str(paths[0]) if len(paths) == 1 else f"{len(paths)} 个文件或文件夹")
        choice = self.tender.choice

        def work(progress: Progress) -> BidComparison:
            from engine.matching.bid_files import compare_bid_files
            from engine.matching.loading import load_subjects

            tender = load_subjects(self.library, [choice.source], progress)[0] if choice else None
            return compare_bid_files(paths, tender, progress)

        self.start("正在比对", work, self._show)

    def printable(self) -> Printable:
        return bids_report(self.heat.result) if self.heat and self.has_results else super().printable()

    def _pick_folder(self) -> None:
        if folder := pick_folder(self, "选择装有投标文件的文件夹"):
            self.accept_files([folder])

    def _show(self, result: BidComparison) -> None:
        heat = HeatModel(result)
        self.map.setModel(heat)
        self.heat = heat
        self.map.selectionModel().currentChanged.connect(self._show_pair)
        self.map.setCurrentIndex(heat.index(result.pairs[0].first, result.pairs[0].second))
        self.show_results()
        self.tender.set_placeholder(f"已自动选用：{result.tender.name}" if result.tender else "尚未选择")
        if notes := result.caveats:
            more = f"\n另有 {len(notes) - 4} 条，见导出的报告。" if len(notes) > 4 else ""
            self.tasks.banner.say("\n".join(notes[:4]) + more, "warn")

    def _show_pair(self, index: Index) -> None:
        pair = self.heat.pair_at(index) if self.heat else None
        self.passages.set_rows(pair.passages if pair else [])
        if self.heat and pair:
            first, second = (self.heat.result.bids[i].name for i in (pair.first, pair.second))
            self.caption.setText(f"雷同 {pair.share:.0%}，{len(pair.passages)} 处。甲：{first}　乙：{second}")
        else:
            self.caption.setText("点选一格，查看这两份投标文件雷同的段落。")

    def _open(self, side: int, line: Line | None) -> None:
        if self.heat and (pair := self.heat.pair_at(self.map.currentIndex())):
            self.show_source(self.heat.result.bids[(pair.first, pair.second)[side]], line)
