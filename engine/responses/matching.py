"""Which of an offer's statements answers which requirement. Each goes to the requirement that it fits best."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from engine.drafting.names import contrasting
from engine.extraction.model import Parameter
from engine.extraction.parameters import split_proof
from engine.extraction.parameters.measures import choices_in
from engine.extraction.parameters.phrases import plain
from engine.responses.index import CLOSE_NAME, SAME_NAME, RequirementIndex, likeness, names_of
from engine.responses.model import Requirement
from engine.responses.numbers import can_compare
from engine.responses.statements import Row, Statement, read_values, statements_of
from engine.responses.vocabulary import mentions
from engine.responses.wording import terms
from engine.text import fold, jaccard
from engine.units import read_unit, spelling_of

_TELLING_KINDS = ("速率", "包转发率", "声级", "转速", "帧率", "算力", "扭矩", "亮度")
_HINT = 0.3  # Names this alike are worth a person's look.
_IN_QUOTING_ROW = 2.0
_TIE = 0.02


@dataclass(slots=True, eq=False)
class Match:
    place: int  # of the requirement
    statement: Statement
    name_score: float
    score: float
    doubt: str = ""  # why it may not be the answer
    shared_by: int = 1  # how many requirements it fits equally


def match_statements(index: RequirementIndex, rows: list[Row]) -> dict[int, list[Match]]:
    """For each requirement with a value, the statements that fit it, best first."""
    matches: dict[int, list[Match]] = defaultdict(list)
    unplaced: dict[tuple[str | None, str], list[Statement]] = defaultdict(list)
    for row in rows:
        statements = [statement for statement in statements_of(row) if statement.parameter.value]
        fits = {statement: _fits(index, statement) for statement in statements}
        _pair_nameless(index, row, fits)
        for statement, candidates in fits.items():
            if not candidates and not row.quotes and (dimension := _telling_dimension(statement.parameter)):
                unplaced[row.scope.item, dimension].append(statement)
            for match in _owners(index, candidates):
                matches[match.place].append(match)
    for place, requirement in enumerate(index.requirements if unplaced else ()):
        dimension = "" if place in matches else _telling_dimension(requirement.parameter)
        for statement in (unplaced[requirement.item, dimension] or unplaced[None, dimension])[:2]:
            if not contrasting(requirement.name, statement.parameter.name):
                doubt = f"“{statement.parameter.name}”是否就是“{requirement.name}”"
                matches[place].append(Match(place, statement, 0, 0, doubt))
    for found in matches.values():
        found.sort(key=lambda match: -match.score)
    _pair_repeats(index, matches)
    return matches


def best_of(matches: list[Match]) -> list[Match]:
    """The best fits, and any other statement that may contradict them."""
    best = matches[0]
    return [
        match
        for rank, match in enumerate(matches)
        if match.score >= best.score - _TIE
        or (rank < best.shared_by and not match.doubt)  # Requirements that share a name have an answer each.
        or _restates(match, best)
    ]


def _restates(match: Match, best: Match) -> bool:
    row, offered = match.statement.row, match.statement.parameter
    uncertain = match.doubt or match.statement.in_passing
    if match.name_score < SAME_NAME or (uncertain and not best.statement.parameter.numbers):
        return False
    conditions = {each.condition for each in (offered, best.statement.parameter) if re.search("[0-9]", each.condition)}
    return (
        (not row.quotes or match.place in row.quotes)
        and row.scope.component == best.statement.row.scope.component
        and len(conditions) < 2
        and _same_kind(best.statement.parameter, offered)
    )


def _fits(index: RequirementIndex, statement: Statement) -> list[Match]:
    offered, row = statement.parameter, statement.row
    names = [] if statement.nameless and row.quotes else names_of(offered)
    if row.scope.section and names:
        names = [*names, row.scope.section + offered.name]
    scores: dict[int, float] = {}
    for name in names:
        quoted = [(place, likeness(known, name)) for place in row.quotes for known in index.names[place]]
        for place, score in (*quoted, *index.alike(name, row.scope.item)):
            if score >= _HINT and (place in row.quotes or not row.quotes or score >= SAME_NAME):
                scores[place] = max(scores.get(place, 0), score)
    found = (_match(place, index.requirements[place], statement, score) for place, score in scores.items())
    return [match for match in found if match]


def _match(place: int, requirement: Requirement, statement: Statement, name_score: float) -> Match | None:
    required, offered, row = requirement.parameter, statement.parameter, statement.row
    if not required.value:
        return None
    score, doubt = name_score, ""
    if not _same_kind(required, offered):
        if name_score < SAME_NAME or statement.in_passing:
            return None
        score = _HINT + 0.1 if required.numbers else CLOSE_NAME
    if name_score < (SAME_NAME if statement.nameless else CLOSE_NAME):
        doubt = f"“{offered.name}”是否就是“{required.name}”"
    elif name_score < SAME_NAME and (
        mentions(offered.name, "special_states") ^ mentions(required.name, "special_states")
    ):
        score, doubt = _HINT, f"“{offered.name}”与“{required.name}”可能不是同一参数"
    if place in row.quotes:
        score += _IN_QUOTING_ROW
    elif row.quotes:
        score -= 0.3
    named_component = requirement.component and requirement.component in offered.name
    score += 0.25 * (requirement.component == row.scope.component or bool(named_component))
    score += 0.1 * (fold(required.condition) == fold(offered.condition)) - 0.15 * statement.in_passing
    score += 0.1 * jaccard(terms(requirement.clause), terms(row.text_of(statement.line)))
    score += 0.1 * (_frame(requirement.clause) == _frame(statement.line.text))
    score += 0.05 * (len(required.numbers) == len(offered.numbers)) + 0.05 * (bool(required.unit) == bool(offered.unit))
    return Match(place, statement, name_score, score, doubt)


@lru_cache(maxsize=16384)
def _frame(text: str) -> str:
    """A clause without its values, which is what stays when a supplier only changes the numbers."""
    text = split_proof(text)[0]
    for parameter, in_passing in read_values(text):
        text = text.replace(parameter.value, "", 1) if parameter.numbers and not in_passing else text
    return fold(text)


def _telling_dimension(parameter: Parameter) -> str:
    """A unit such as Gbps or m³/h hints at its parameter whatever the name; mm or kW does not."""
    spelling = spelling_of(parameter.unit) if parameter.numbers else None
    telling = spelling and (spelling.kind in _TELLING_KINDS or re.search("[/每]", parameter.unit))
    unit = read_unit(parameter.unit) if telling else None
    return unit.dimension if unit else ""


def _same_kind(required: Parameter, offered: Parameter) -> bool:
    if required.numbers and offered.numbers:
        return can_compare(required, offered)
    return not required.numbers or bool(choices_in(plain(offered.value))[0])


def _pair_nameless(index: RequirementIndex, row: Row, fits: dict[Statement, list[Match]]) -> None:
    """In a row that quotes its requirements, a value that no name places goes by its unit and its order."""
    placed = {match.place for found in fits.values() for match in found if not match.doubt}
    open_places = [place for place in sorted(row.quotes) if place not in placed]
    loose = [each for each, found in fits.items() if all(match.doubt for match in found)]
    loose = [each for each in loose if not each.in_passing] or [
        each for each in loose if each.parameter.value[0] < "一"
    ]

    def suits(place: int, statement: Statement) -> bool:
        required, offered = index.requirements[place].parameter, statement.parameter
        if not required.value or bool(required.numbers) != bool(offered.numbers or "/" in offered.value):
            return False
        special = mentions(offered.name, "special_states") - mentions(required.name, "special_states")
        named_apart = not statement.nameless and (special or contrasting(required.name, offered.name))
        return _same_kind(required, offered) and not named_apart

    for statement in loose:
        places = [place for place in open_places if suits(place, statement)]
        rivals = [each for each in loose if places and suits(places[0], each)]
        sole = len(row.quotes) == 1 == len(rivals)
        in_order = len(rivals) == len(places) and (sole or all(each.nameless for each in rivals))
        two_numbers = statement.parameter.unit and re.search(" [0-9]+$", statement.parameter.value)  # 10KRPM 1
        doubt = "" if in_order and not two_numbers else "看不出这个数值回答的是哪一项"
        for place in [places[rivals.index(statement)]] if in_order and places else places:
            fits[statement].append(Match(place, statement, CLOSE_NAME, _IN_QUOTING_ROW + CLOSE_NAME, doubt))


def _owners(index: RequirementIndex, candidates: list[Match]) -> list[Match]:
    best = max((match.score for match in candidates), default=0.0)
    owners = [match for match in candidates if match.score >= best - _TIE]
    requirements = [index.requirements[match.place] for match in owners]
    items = {each.item for each in requirements}
    clauses = len({each.clause for each in requirements})
    for match in owners:
        match.shared_by = len(owners)
    same_demand = len({(each.name, each.parameter.value) for each in requirements}) == 1
    two_limits = clauses == 1 and len({each.name for each in requirements}) == 1  # ≥5.5kW且≤7.5kW
    if len(items) > 1 or not (same_demand or two_limits):
        for match in owners:
            match.doubt = match.doubt or (
                "看不出说的是哪一种货物" if len(items) > 1 else "有几项要求同名，看不出回答的是哪一项"
            )
    return owners


def _pair_repeats(index: RequirementIndex, matches: dict[int, list[Match]]) -> None:
    """A clause that gives one name twice, repeated with other numbers, is answered in order."""
    sharing: dict[tuple[Statement, ...], list[int]] = defaultdict(list)
    for place, found in matches.items():
        tied = tuple(match.statement for match in found if match.score >= found[0].score - _TIE)
        if len(tied) > 1 and len({id(statement.line) for statement in tied}) == 1:
            sharing[tied].append(place)
    for tied, places in sharing.items():
        texts = [index.requirements[place].clause for place in places] + [tied[0].line.text]
        if len(tied) == len(places) and len(set(map(_frame, texts))) == 1:
            for place, statement in zip(sorted(places), tied, strict=True):
                others = set(tied) - {statement}
                matches[place] = [match for match in matches[place] if match.statement not in others]
                matches[place][0].shared_by = 1
