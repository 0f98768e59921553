"""From a draft to the equipment of a template."""

from dataclasses import replace

from engine.drafting.model import Options
from engine.drafting.template.anonymity import anonymise
from engine.drafting.template.model import Equipment, line_of
from engine.drafting.template.storage import saved_rules
from engine.library.cache import content_stamp
from engine.library.database import Library
from engine.progress import Progress, no_progress


def draft_equipment(library: Library, wanted: Equipment, progress: Progress = no_progress) -> Equipment:
    """A fresh draft of `wanted`'s type, by its scoring and item ticks and by the user's merges and splits."""
    from engine.drafting.pipeline import draft

    stamp = content_stamp(library)
    rules = saved_rules(library, wanted.type_name) + [decision.rule for decision in wanted.decisions]
    drafted = draft(library, wanted.type_name, Options(wanted.scoring, wanted.item_ticks, rules), progress)
    anonymise(library, drafted)
    lines = tuple(map(line_of, drafted.rows))
    return replace(wanted, lines=lines, items=tuple(drafted.items), notices=tuple(drafted.notices), stamp=stamp)
