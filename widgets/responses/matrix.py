"""Requirements down, suppliers across."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from engine.responses.matrix import TONES, full_name, has_many_items, verdict_word
from engine.responses.model import Check, Offer
from widgets.common.table import Column, RowsTable

_FIXED_COLUMNS = 3


class MatrixTable(RowsTable):
    """Its rows are indexes of requirements."""

    cell_changed = Signal()

    def __init__(self) -> None:
        super().__init__([], lines=2)
        self.check: Check | None = None
        self.setShowGrid(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.selectionModel().currentChanged.connect(self.cell_changed)

    @property
    def current_offer(self) -> Offer | None:
        offers = self.check.offers if self.check and self.currentIndex().isValid() else []
        return offers[max(0, self.currentIndex().column() - _FIXED_COLUMNS)] if offers else None

    def show_check(self, check: Check, places: list[int]) -> None:
        self.check = check
        requirements, with_item = check.specification.requirements, has_many_items(check)
        few = len(check.offers) <= 3
        self.set_columns(
            [
                Column("标记", lambda place: requirements[place].marker, 46, centered=True, ink=lambda _: "bad"),
                Column("参数", lambda place: full_name(requirements[place], with_item), 190),
                Column("要求", lambda place: requirements[place].demand, 130),
                *(_offer_column(offer, 0 if few else 116) for offer in check.offers),
            ]
        )
        if not check.offers:
            self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.set_rows(places)
        if places and check.offers:
            self.select_cell(places[0], check.offers[0])

    def select_cell(self, place: int, offer: Offer) -> None:
        offers = self.check.offers if self.check else []
        column = next(column for column, each in enumerate(offers) if each is offer)
        self.setCurrentIndex(self.rows_model.index(self.rows.index(place), _FIXED_COLUMNS + column))


def _offer_column(offer: Offer, width: int) -> Column:
    def tone(place: int, suffix: str = "") -> str:
        return TONES[offer.findings[place].verdict] + suffix

    def text(place: int) -> str:
        finding = offer.findings[place]
        return f"{verdict_word(finding)}\n{finding.value}".strip()

    def tip(place: int) -> str:
        return f"{offer.supplier}\n{offer.findings[place].reason}"

    return Column(offer.supplier, text, width, centered=True, ink=tone, fill=partial(tone, suffix="_fill"), tip=tip)
