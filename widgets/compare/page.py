"""比对: find related tenders, and see where documents agree and differ."""

from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from engine.library.documents import StoredDocument
from widgets.common.output import OutputButtons
from widgets.common.page import Page
from widgets.common.workspace import Workspace
from widgets.compare.bids import BidsTab
from widgets.compare.choosing import Choice
from widgets.compare.nearest import NearestTab
from widgets.compare.side_by_side import SideBySideTab
from widgets.compare.tab import Tab
from widgets.compare.timeline import TimelineTab


class ComparePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "比对", "找相近的招标文件，看两份文档哪里不同，查投标文件是否雷同")
        self.nearest, self.side_by_side = NearestTab(self), SideBySideTab(self)
        self.timeline, self.bids = TimelineTab(self), BidsTab(self)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.nearest, "相似文档")
        self.tabs.addTab(self.side_by_side, "两份对照")
        self.tabs.addTab(self.timeline, "项目版本")
        self.tabs.addTab(self.bids, "投标雷同")
        self.body.addWidget(self.tabs, 1)
        self.output = OutputButtons(self, {"比对结果": lambda: self.current_tab.printable()})
        self.header.addWidget(self.output)
        self.nearest.comparison_wanted.connect(self.compare)
        self.timeline.comparison_wanted.connect(self.compare)
        self.tabs.currentChanged.connect(self.refresh)

    @property
    def current_tab(self) -> Tab:
        return (self.nearest, self.side_by_side, self.timeline, self.bids)[self.tabs.currentIndex()]

    def refresh(self) -> None:
        if self.current_tab is self.timeline:
            self.timeline.refresh()

    def compare(self, first: Choice, second: Choice) -> None:
        self.tabs.setCurrentWidget(self.side_by_side)
        self.side_by_side.compare(first, second)

    def accept_files(self, paths: list[Path]) -> None:
        """A folder or many files are bids, and two files are a pair, unless the tab in view has a use for them."""
        if self.current_tab is not self.timeline:
            if len(paths) > 2 or any(path.is_dir() for path in paths):
                self.tabs.setCurrentWidget(self.bids)
            elif len(paths) == 2 and self.current_tab is self.nearest:
                self.tabs.setCurrentWidget(self.side_by_side)
        self.current_tab.accept_files(paths)

    def receive(self, payload: object) -> None:
        """A list of files or library documents: one to find its neighbours, or two to compare."""
        given = payload if isinstance(payload, list) else [payload]
        choices = [Choice.of(each) for each in given if isinstance(each, Path | StoredDocument)]
        if len(choices) > 1:
            self.compare(choices[0], choices[1])
        elif choices:
            self.tabs.setCurrentWidget(self.nearest)
            self.nearest.search(choices[0])
