"""From a draft to the equipment of a template."""

from engine.drafting.model import Draft, Options, Row, Scoring
from engine.drafting.template.model import Equipment, Line
from engine.drafting.template.storage import saved_rules
from engine.library.cache import content_stamp
from engine.library.database import Library
from engine.progress import Progress, no_progress


def draft_equipment(
    library: Library,
    type_name: str,
    scoring: Scoring | None = None,
    item_ticks: dict[str, bool] | None = None,
    progress: Progress = no_progress,
) -> Equipment:
    """A fresh draft, which follows the user's saved merges and splits."""
    from engine.drafting.pipeline import draft

    stamp = content_stamp(library)
    options = Options(scoring or Scoring(), item_ticks or {}, saved_rules(library, type_name))
    return _equipment(draft(library, type_name, options, progress), options, stamp)


def line_of(row: Row) -> Line:
    return Line(row.name, row.requirement, row.category, proof=row.proof, included=row.selected, evidence=row)


def _equipment(draft: Draft, options: Options, stamp: str) -> Equipment:
    return Equipment(
        name=draft.type_name,
        type_name=draft.type_name,
        lines=tuple(map(line_of, draft.rows)),
        scoring=draft.scoring,
        items=tuple(draft.items),
        item_ticks=options.items,
        notices=tuple(draft.notices),
        stamp=stamp,
    )
