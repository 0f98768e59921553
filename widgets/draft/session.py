"""The template being edited: its undo history, and saving it as the user works."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from engine.drafting.template.model import Equipment, Template
from engine.drafting.template.storage import list_templates, save_template
from engine.errors import FanbenError
from engine.library.database import Library
from widgets.common.tasks import Runner

_MOST_STEPS = 200


class Step(NamedTuple):
    title: str
    template: Template
    place: int  # of the equipment that was shown


class Session(QObject):
    changed = Signal()
    save_state_changed = Signal()

    def __init__(
        self, parent: QObject, library: Library, template: Template, on_error: Callable[[str], object]
    ) -> None:
        """`template` is in the library already."""
        super().__init__(parent)
        self.template = self._saved = template
        self.place = 0
        self.undo_steps: list[Step] = []
        self.redo_steps: list[Step] = []
        self._library = library
        self._open_step = ""
        self._lock = threading.Lock()
        self._saver = Runner(self, on_error)
        self._saver.ended.connect(self.save_state_changed)
        self._save_soon = QTimer(self, singleShot=True, interval=500)
        self._save_soon.timeout.connect(lambda: self._saver.run(lambda _: self.save()))

    @property
    def equipment(self) -> Equipment:
        return self.template.equipment[self.place]

    @property
    def is_saved(self) -> bool:
        return self._saved is self.template

    def show(self, place: int) -> None:
        self.place, self._open_step = place, ""
        self.changed.emit()

    def edit(self, title: str, equipment: Equipment, *, continuous: bool = False) -> None:
        """Replace the equipment shown. Continuous edits of one title, as from a slider, are one step to undo."""
        self.edit_template(title, with_equipment(self.template, {self.place: equipment}), continuous=continuous)

    def edit_template(
        self, title: str, template: Template, *, place: int | None = None, continuous: bool = False
    ) -> None:
        if not continuous or self._open_step != title:
            self.undo_steps = [*self.undo_steps[1 - _MOST_STEPS :], Step(title, self.template, self.place)]
        self._open_step = title if continuous else ""
        self.redo_steps.clear()
        self._become(replace(template, edited=True), self.place if place is None else place)

    def undo(self) -> None:
        self._step(self.undo_steps, self.redo_steps)

    def redo(self) -> None:
        self._step(self.redo_steps, self.undo_steps)

    def rename(self, name: str) -> None:
        if not name:
            raise FanbenError("名称不能为空")
        if name != self.template.name:
            if name in dict(list_templates(self._library)):
                raise FanbenError(f"已有名为“{name}”的范本，请换一个名称")
            self.template = replace(self.template, name=name, edited=True)
            self._become(self.template, self.place)

    def save(self) -> None:
        """From any thread. It always writes the latest state, so saves cannot overtake one another."""
        with self._lock:
            template = self.template
            if template is not self._saved:
                save_template(self._library, template, formerly=self._saved.name)
                self._saved = template

    def _step(self, source: list[Step], target: list[Step]) -> None:
        if source:
            step = source.pop()
            target.append(Step(step.title, self.template, self.place))
            self._open_step = ""
            self._become(step.template, step.place)

    def _become(self, template: Template, place: int) -> None:
        self.template = replace(template, name=self.template.name)
        self.place = min(place, len(template.equipment) - 1)
        self._save_soon.start()
        self.changed.emit()
        self.save_state_changed.emit()


def with_equipment(template: Template, replaced: dict[int, Equipment]) -> Template:
    return replace(
        template, equipment=tuple(replaced.get(place, each) for place, each in enumerate(template.equipment))
    )
