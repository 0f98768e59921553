"""The 范本 page on one type of 50, 500 and 5,000 clauses: drafting, the slider, scrolling, edits and output."""

import random
from functools import partial

from PySide6.QtWidgets import QApplication

from engine.drafting.pipeline import draft
from engine.library.database import Library
from tests.benchmarks.harness import Timing, in_window, open_window, timed
from tests.support import add_tender, settle

TYPE = "试验台"
CHARACTERS = "轴刀杠轨泵阀盘柜尺门轮链带罩缸瓦销簧环套座架板网管喷滤磁光声热冷湿气油水砂粉丝膜片芯屏键灯铃锁"


def fill(library, clauses):
    """Most parameters are named once only, which gives the editor as many rows as a type can have."""
    chance = random.Random(clauses)
    for number in range(clauses // 25):
        names = ["".join(chance.sample(CHARACTERS[: 5 if place < 8 else None], 3)) for place in range(25)]
        texts = [f"{name}：≥{chance.randint(5, 9)}{chance.choice(['kW', 'mm', 'kg'])}" for name in names]
        add_tender(
            library, f"招标{number}", {TYPE: texts}, date=f"{2018 + number % 8}-03-01", number=f"ZB{10000 + number}"
        )


def slowest_frame(step, values):
    """Seconds from a move to the end of its painting, at worst."""

    def frame(value):
        step(value)
        QApplication.processEvents()

    return max(timed(partial(frame, value))[0] for value in values)


def page_timings(window):
    """(feature, seconds, note)"""
    page = window.show_page("draft")
    settle(window)
    yield "draft, save and show", *in_window(window, partial(page.draft, TYPE))
    editor = page.editor
    rows = f"{len(editor.session.equipment.lines):,} rows"
    yield "slowest slider step", slowest_frame(editor.slider.setValue, range(100, -1, -4)), rows
    settle(window)
    bar = editor.lines.table.verticalScrollBar()
    yield "slowest scroll step", slowest_frame(bar.setValue, range(0, bar.maximum(), bar.maximum() // 30 + 1)), rows
    editor.lines.select([line.id for line in editor.lines.table.rows[:2]])
    yield "merge two rows, review and autosave", *in_window(window, editor.line_actions.merge)
    yield "update from the library", *in_window(window, editor.template_actions.update)
    yield "reopen a saved template", *in_window(window, partial(page.open, TYPE))
    page.editor.slider.setValue(36)
    settle(window)
    yield "print preview", *in_window(window, page.output.print_button.click)
    page.output.preview.close()


def run(data, scratch):
    for label, clauses in (("small", 50), ("usual", 500), ("ten times", 5000)):
        path = scratch / f"templates-{clauses}.db"
        with Library(path) as library:
            fill(library, clauses)
            draft(library, TYPE)  # The window trains the word vectors after an import, before any draft.
        with open_window(path) as window:
            for feature, seconds, note in page_timings(window):
                yield Timing(feature, f"{label}: {clauses:,} clauses", "window", seconds, note)
