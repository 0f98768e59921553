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
        self._offers: list[Offer] = []  # one for each column after the fixed ones
        self.setShowGrid(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.selectionModel().currentChanged.connect(self.cell_changed)

    @property
    def current_offer(self) -> Offer | None:
        shown = self._offers if self.currentIndex().isValid() else []
        return shown[max(0, self.currentIndex().column() - _FIXED_COLUMNS)] if shown else None

    def show_check(self, check: Check, places: list[int]) -> None:
        """The current cell stays current if it is still shown."""
        place, offer = self.current_row, self.current_offer
        self.set_rows([])
        self._offers = list(check.offers)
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
            for column in (1, 2):
                self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.set_rows(places)
        if places and check.offers:
            still_there = any(each is offer for each in check.offers)
            self.select_cell(
                place if still_there and place in places else places[0],
                offer if offer and still_there else check.offers[0],
            )

    def select_cell(self, place: int, offer: Offer) -> None:
        column = next(column for column, each in enumerate(self._offers) if each is offer)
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
