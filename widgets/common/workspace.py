"""What every page is given: the library, the settings, and a way to reach other pages."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from engine.library.database import Library
from engine.resources import user_folder


def open_settings() -> QSettings:
    return QSettings(str(user_folder() / "settings.ini"), QSettings.Format.IniFormat)


class Workspace(QObject):
    changed = Signal(str)  # the topic of a committed write, from any thread
    handed_over = Signal(str, object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.settings = open_settings()
        library.listeners.append(self.changed.emit)

    def hand_over(self, page: str, payload: object = None) -> None:
        """Show a page (documents, library, draft, responses, summaries, reports, compare) and have it `receive`."""
        self.handed_over.emit(page, payload)

    def chosen_path(self, key: str) -> Path | None:
        """A path from Settings: "letterhead", or the model folder "summarizer", "planner" or "matcher"."""
        chosen = self.settings.value(f"paths/{key}", "")
        return Path(str(chosen)) if chosen else None
