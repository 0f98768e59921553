"""Bringing a template up to date with the library. What would go out differently is a change to accept or decline."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Literal

from engine.drafting.model import Row
from engine.drafting.template.linking import RowFinder
from engine.drafting.template.model import Equipment, Line, grouped, line_of
from engine.drafting.template.starting import draft_equipment
from engine.errors import FanbenError
from engine.library.cache import content_stamp
from engine.library.database import Library, LibraryError
from engine.progress import Progress, no_progress

_TEXTS = ("name", "requirement", "proof")


@dataclass(slots=True)
class Change:
    kind: Literal["add", "change", "drop"]
    declined: Line
    proposed: Line
    reason: str
    accepted: bool = True  # False at first wherever it would undo the user's own work


@dataclass(slots=True)
class Update:
    equipment: Equipment  # with fresh evidence and candidates, and every change declined
    changes: list[Change]

    def result(self) -> Equipment:
        accepted = {change.proposed.id: change.proposed for change in self.changes if change.accepted}
        return replace(self.equipment, lines=tuple(accepted.get(line.id, line) for line in self.equipment.lines))


def plan_update(library: Library, equipment: Equipment, progress: Progress = no_progress) -> Update:
    return compare(equipment, redraft(library, equipment, progress))


def redraft(library: Library, equipment: Equipment, progress: Progress = no_progress) -> Equipment:
    """Without items if no tender has these goods, or none does any longer."""
    try:
        return draft_equipment(library, equipment, progress)
    except LibraryError:
        raise
    except FanbenError:
        return replace(equipment, items=(), stamp=content_stamp(library))


def compare(equipment: Equipment, fresh: Equipment) -> Update:
    if not fresh.items:  # The user's lines stay as they are.
        return Update(replace(equipment, stamp=fresh.stamp), [])
    rows = [line.evidence for line in fresh.lines if line.evidence]
    successors = _successors([line for line in equipment.lines if not line.own], rows)
    claimed = {row.key for row in successors.values()}
    finder = RowFinder(rows)
    outcomes: list[Line | Change | None] = []
    for line in equipment.lines:
        if line.own:
            covered = finder.rows_of(line)
            claimed.update(row.key for row in covered)
            outcomes.append(replace(line, evidence=covered[0] if covered else None))
        else:
            outcomes.append(_followed(line, successors[line.id]) if line.id in successors else _orphaned(line))
    outcomes += [_followed(replace(line_of(row), included=False), row) for row in rows if row.key not in claimed]
    lines = grouped(each.declined if isinstance(each, Change) else each for each in outcomes if each)
    # A notice that the user has dismissed stays dismissed while it is about the same tenders.
    notices = equipment.notices if equipment.projects == fresh.projects else fresh.notices
    updated = replace(equipment, lines=lines, items=fresh.items, notices=notices, stamp=fresh.stamp)
    return Update(updated, [each for each in outcomes if isinstance(each, Change)])


def _successors(lines: list[Line], rows: list[Row]) -> dict[str, Row]:
    """Each line's row in the new draft: the pairs that share most go first, and a row goes to one line."""
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for place, row in enumerate(rows):
        for mark in _marks(row):
            holders[mark].append(place)
    shared = Counter(
        (index, place)
        for index, line in enumerate(lines)
        if line.evidence
        for mark in _marks(line.evidence)
        for place in holders.get(mark, ())
    )
    successors: dict[str, Row] = {}
    taken: set[int] = set()
    for index, place in sorted(shared, key=lambda pair: (not _is_worked_on(lines[pair[0]]), -shared[pair], pair)):
        if lines[index].id not in successors and place not in taken:
            successors[lines[index].id] = rows[place]
            taken.add(place)
    return successors


def _marks(row: Row) -> set[Hashable]:
    """Wordings change with the lexicons; what a document wrote does not."""
    return {*row.wordings, *((source.document_hash, source.item, source.name, source.value) for source in row.sources)}


def _is_worked_on(line: Line) -> bool:
    return line.pinned or bool(line.marker) or any(map(line.is_edited, _TEXTS))


def _followed(line: Line, row: Row) -> Line | Change:
    kept = replace(line, evidence=row)
    current = replace(kept, **{text: getattr(row, text) for text in _TEXTS if not line.is_edited(text)})
    if not line.pinned and row.selected != line.included:
        if row.selected:
            added = replace(current, included=True)
            return Change("add", replace(current, pinned=True), added, f"{row.projects} 个项目提出这一要求")
        reason = "可能指向特定供应商" if row.held_back else "得分已低于阈值，将改为候选"
        return Change("drop", replace(kept, pinned=True), replace(current, included=False), reason)
    if not line.included:
        return current
    advised_before = line.evidence.requirement if line.evidence else ""
    if line.is_edited("requirement") and row.advice.value and row.requirement not in (advised_before, line.requirement):
        proposed = replace(current, requirement=row.requirement)
        return Change("change", kept, proposed, f"您改过这一条；{row.advice.reason}", accepted=False)
    if any(getattr(current, text) != getattr(line, text) for text in _TEXTS):
        return Change("change", kept, current, row.advice.reason)
    return kept


def _orphaned(line: Line) -> Line | Change | None:
    """A line whose sources have left the draft, or have joined another row."""
    if not line.included:
        return line if _is_worked_on(line) else None
    gone = replace(line, included=False, pinned=True, dropped=True)
    return Change("drop", replace(line, pinned=True), gone, "来源已不再使用，或已并入另一行", not _is_worked_on(line))
