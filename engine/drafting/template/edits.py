"""The user's edits. Each gives a new Equipment and leaves the old one as it was."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from engine.drafting.model import Row, Rule, Scoring, Source
from engine.drafting.scoring import is_selected, measure
from engine.drafting.template.anonymity import generalised
from engine.drafting.template.model import Decision, Equipment, Line, grouped, line_of
from engine.errors import FanbenError

Ids = Collection[str]


def change(equipment: Equipment, ids: Ids, **values: Any) -> Equipment:
    """Set fields of some lines. Work on an included line pins it, so that the threshold cannot take the work away."""
    lines = [
        replace(replace(line, pinned=line.pinned or line.included), **values) if line.id in ids else line
        for line in equipment.lines
    ]
    return replace(equipment, lines=tuple(lines))


def include(equipment: Equipment, ids: Ids, included: bool) -> Equipment:
    return change(equipment, ids, included=included, pinned=True, dropped=False)


def drop(equipment: Equipment, ids: Ids) -> Equipment:
    return change(equipment, ids, included=False, pinned=True, dropped=True)


def set_scoring(equipment: Equipment, scoring: Scoring) -> Equipment:
    lines = [
        replace(line, included=not line.included)
        if line.evidence and not line.pinned and is_selected(line.evidence, scoring) != line.included
        else line
        for line in equipment.lines
    ]
    return replace(equipment, scoring=scoring, lines=tuple(lines))


def add(equipment: Equipment, line: Line, after: Line | None = None) -> Equipment:
    """After that line if they share a category, else at the end of its own."""
    lines = list(equipment.lines)
    place = _place(lines, after.id) + 1 if after and after.category == line.category else len(lines)
    lines.insert(place, replace(line, own=True, pinned=True))
    return replace(equipment, lines=grouped(lines))


def file_under(equipment: Equipment, ids: Ids, category: str) -> Equipment:
    """Move lines to the end of a category. A new category stands where the first of them stood."""
    lines = change(equipment, ids, category=category).lines
    if any(line.category == category and line.id not in ids for line in lines):
        lines = tuple(sorted(lines, key=lambda line: line.id in ids))
    return replace(equipment, lines=grouped(lines))


def rename_category(equipment: Equipment, old: str, new: str) -> Equipment:
    lines = (replace(line, category=new) if line.category == old else line for line in equipment.lines)
    return replace(equipment, lines=grouped(lines))


def move(equipment: Equipment, ids: Ids, neighbour: Line, *, down: bool) -> Equipment:
    """Past a neighbour; or, where the neighbour is in the next category, to the near end of that category."""
    moved = [line for line in equipment.lines if line.id in ids]
    rest = [line for line in equipment.lines if line.id not in ids]
    crosses = moved[-1 if down else 0].category != neighbour.category
    place = _place(rest, neighbour.id) + (down != crosses)
    rest[place:place] = [replace(line, category=neighbour.category) for line in moved]
    return replace(equipment, lines=tuple(rest))


def swap_categories(equipment: Equipment, first: str, second: str) -> Equipment:
    order = {name: place for place, name in enumerate(dict.fromkeys(line.category for line in equipment.lines))}
    order[first], order[second] = order[second], order[first]
    return replace(equipment, lines=tuple(sorted(equipment.lines, key=lambda line: order[line.category])))


def merge(equipment: Equipment, ids: Ids) -> Equipment:
    """Into the first included one of them. Every text that the user wrote is kept."""
    parts = sorted((line for line in equipment.lines if line.id in ids), key=lambda line: not line.included)
    if len(parts) < 2:
        raise FanbenError("请先选中要合并的两行或更多行（按住 Ctrl 点击）")
    rows = list({id(line.evidence): line.evidence for line in parts if line.evidence}.values())
    first = parts[0]
    row = _rebuilt(equipment, [source for each in rows for source in each.sources], rows[0]) if rows else None

    def joined(text: str) -> str:
        written = [getattr(line, text) for line in parts if line.is_edited(text)]
        drafted = [line for line in parts if not line.is_edited(text)]
        # A value that the user set replaces the advice; a line of the user's own only adds to it.
        if drafted and not any(line.is_edited(text) and not line.own for line in parts):
            written.insert(0, getattr(row, text))
        return "；".join(dict.fromkeys(filter(None, written)))

    merged = replace(
        first,
        requirement=joined("requirement"),
        proof=joined("proof"),
        marker=max((line.marker for line in parts), key=lambda marker: (marker == "★", marker)),
        included=first.included or bool(row and is_selected(row, equipment.scoring)),
        dropped=False,
        own=all(line.own for line in parts),
        pinned=True,
        evidence=row,
    )
    lines = tuple(merged if line is first else line for line in equipment.lines if line is first or line.id not in ids)
    equipment = replace(equipment, lines=lines)
    return _decided(equipment, Rule("merge", row.wordings)) if row and len(rows) > 1 else equipment


def split(equipment: Equipment, line: Line, wordings: Collection[str]) -> Equipment:
    """Take some wordings out of a line, into a new one after it."""
    row = line.evidence
    if not row or not set(wordings) or not set(row.wordings) - set(wordings):
        raise FanbenError("请勾选要拆出的写法，并至少留下一种")
    kept, taken = (
        _rebuilt(equipment, [source for source in row.sources if (source.wording in wordings) == side], row)
        for side in (False, True)
    )
    drafted = {text: getattr(kept, text) for text in ("name", "requirement", "proof") if not line.is_edited(text)}
    lines = list(equipment.lines)
    place = _place(lines, line.id)
    lines[place : place + 1] = [
        replace(line, **drafted, evidence=kept, pinned=True),
        replace(line_of(taken), category=line.category, included=line.included and not taken.held_back, pinned=True),
    ]
    return _decided(replace(equipment, lines=tuple(lines)), Rule("split", taken.wordings, kept.wordings))


def _rebuilt(equipment: Equipment, sources: list[Source], like: Row) -> Row:
    from engine.drafting.rows import rebuild_row

    projects = max(equipment.projects, len({source.project for source in sources}))
    row = rebuild_row([replace(source) for source in sources], like.category, like.component, projects == 1)
    row.name = generalised(row.name)
    # Recency counts back from the type's newest tender, which this row's own sources may lack.
    rows = [line.evidence for line in equipment.lines if line.evidence]
    one_of_each = {source.project: source for each in rows for source in each.sources}
    measure([row, replace(row, sources=list(one_of_each.values()), warnings=[])], projects)
    return row


def _decided(equipment: Equipment, rule: Rule) -> Equipment:
    return replace(equipment, decisions=(*equipment.decisions, Decision(datetime.now(UTC).isoformat(), rule)))


def _place(lines: list[Line], line_id: str) -> int:
    return next(place for place, line in enumerate(lines) if line.id == line_id)
