"""What the comparison page's tabs have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from engine.errors import FanbenError
from engine.export.printable import Printable
from engine.matching.subject import Line, Subject
from engine.progress import Progress
from widgets.common.controls import EmptyState, choose, column
from widgets.common.page import Page
from widgets.common.source import Place, open_source
from widgets.common.tasks import TaskBar

T = TypeVar("T")


class Tab(QWidget):
    """Each has a task bar of its own, so that work in one never cancels another's."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.library = page.library
        self.tasks = TaskBar()
        self._stack = QStackedWidget()

    def lay_out(self, inputs: QLayout, empty: EmptyState, results: QWidget) -> None:
        self._stack.addWidget(empty)
        self._stack.addWidget(results)
        layout = column(inputs, self.tasks, self._stack)
        layout.setStretch(2, 1)
        layout.setSpacing(6)
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)

    @property
    def has_results(self) -> bool:
        return self._stack.currentIndex() == 1

    def show_results(self, shown: bool = True) -> None:
        self._stack.setCurrentIndex(int(shown))

    def start(self, title: str, work: Callable[[Progress], T], on_done: Callable[[T], object]) -> None:
        """The last result goes at once, or a failure would leave it standing under the new documents' names."""
        self.show_results(False)
        self.tasks.run(title, work, on_done)

    def accept_files(self, paths: list[Path]) -> None:
        self.page.workspace.hand_over("documents", paths)

    def printable(self) -> Printable:
        raise FanbenError("还没有可以导出或打印的比对结果。")

    def show_source(self, subject: Subject, line: Line | None) -> None:
        """A library document opens at the place. Of a file outside it, the paragraphs around the place are shown."""
        if not line or line.paragraph is None:
            return
        if subject.document_id is None:
            around = subject.paragraphs[max(0, line.paragraph - 3) : line.paragraph + 5]
            choose(self, "\n".join([f"{subject.name}　{line.place}", "", *(each.text[:300] for each in around)]))
        elif line.clause:
            open_source(self, self.library, Place.of(subject.document_id, line.clause))
        else:
            open_source(self, self.library, Place(subject.document_id, line.paragraph, page=line.page, quote=line.text))
