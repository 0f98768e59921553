"""The frame of every page: its title and actions, its task bar, dropped files, and notices of change."""

from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from widgets.common.controls import column, label, row
from widgets.common.tasks import TaskBar
from widgets.common.workspace import Workspace


class Page(QWidget):
    topics: ClassVar[tuple[str, ...]] = ("documents",)  # the library writes that call for `refresh`

    def __init__(self, workspace: Workspace, title: str, hint: str) -> None:
        super().__init__()
        self.workspace = workspace
        self.library = workspace.library
        self.tasks = TaskBar()
        hint_label = label(hint, "muted")
        hint_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.header = row(label(title, "title"), hint_label)  # Add the page's buttons to this.
        self.header.setStretch(1, 1)
        self.body = column()
        layout = column(self.header, self.tasks, self.body)
        layout.setStretch(2, 1)
        layout.setSpacing(6)
        layout.setContentsMargins(16, 12, 16, 6)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        self._stale = True
        self._refresh_soon = QTimer(self, singleShot=True, interval=250)  # An import writes many times a second.
        self._refresh_soon.timeout.connect(self._refresh_if_shown)
        workspace.changed.connect(self._note_change)

    def refresh(self) -> None:
        """Called when first shown, and after the library changed while or before the page is shown."""

    def accept_files(self, paths: list[Path]) -> None:
        """Files or folders were dropped on the page. Unless it has a use for them, they are imported."""
        self.workspace.hand_over("documents", paths)

    def receive(self, payload: object) -> None:
        """Another page handed something over."""

    def save_pending(self) -> None:
        """Write any edit that is not yet in the library: the window is closing, or has met an error."""

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_shown()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.accept_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _note_change(self, topic: str) -> None:
        if topic in self.topics:
            self._stale = True
            if not self._refresh_soon.isActive():
                self._refresh_soon.start()

    def _refresh_if_shown(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self.refresh()
