"""Looking through an offer's text for a requirement that no name or quotation leads to."""

from collections import Counter, defaultdict
from typing import NamedTuple

from engine.extraction.model import Parameter
from engine.responses.index import RequirementIndex
from engine.responses.lines import Line
from engine.responses.model import Finding, Judgement, Requirement
from engine.responses.statements import Row, read_values
from engine.responses.wording import coverage, judge_words, terms
from engine.text import fold

_RELATED = 0.6  # Below this share of a requirement's words, a line is about something else.
_MOST_LINES = 8


class _Said(NamedTuple):
    row: Row
    line: Line
    text: str


class OfferText:
    def __init__(self, index: RequirementIndex, rows: list[Row]) -> None:
        self._clauses = index.clauses
        self._lines = [_Said(row, line, row.text_of(line)) for row in rows for line in row.lines]
        self._by_term: dict[tuple[str | None, str], list[int]] = defaultdict(list)
        for place, said in enumerate(self._lines):
            for term in terms(said.text) | {fold(said.text)}:
                self._by_term[said.row.scope.item, term].append(place)

    def find(self, requirement: Requirement) -> Finding:
        required = requirement.parameter
        wanted = required.name if required.numbers else sentence_of(required)
        nearest = self._nearest(wanted, requirement.item)
        free = [said for said in nearest if not self._answers_another(said, requirement)]
        if required.numbers:
            for said in free:
                if coverage(wanted, said.text) == 1 and not any(each.numbers for each, _ in read_values(said.text)):
                    return _finding(Judgement("review", "提到了这一项，但没有给出可以比较的数值"), [said])
        elif nearest and (not terms(wanted) or coverage(wanted, nearest[0].text) == 1):
            return _finding(judge_line(required, nearest[0].text), nearest[:1])
        else:
            parts = [said for said in free if coverage(said.text, wanted) >= _RELATED]  # A data sheet's separate rows.
            together = "；".join(said.text for said in parts)
            if len(parts) > 1 and coverage(wanted, together) == 1:
                return _finding(judge_words(wanted, together), parts)
            if free and coverage(wanted, free[0].text) >= _RELATED:
                return _finding(judge_line(required, free[0].text), free[:1])
        return Finding("missing", "文件中没有找到对这一项的响应")

    def _nearest(self, wanted: str, item: str) -> list[_Said]:
        keys = [(scope, term) for scope in (item, None) for term in terms(wanted) | {fold(wanted)}]
        hits = Counter(place for key in keys for place in self._by_term.get(key, ()))
        places = sorted(hits, key=lambda place: (-hits[place], len(self._lines[place].text), place))[:_MOST_LINES]
        return sorted((self._lines[place] for place in places), key=lambda said: -coverage(wanted, said.text))

    def _answers_another(self, said: _Said, requirement: Requirement) -> bool:
        folded = fold(said.text)
        return bool(said.row.quotes) or (folded in self._clauses and folded != fold(requirement.clause))


def judge_line(required: Parameter, text: str) -> Judgement:
    """Against the part of the line that is the same sentence, if there is one; else against all of it."""
    wanted = required.value or required.name
    same = [each.name for each, _ in read_values(text) if not each.value and fold(each.name) == fold(wanted)]
    return judge_words(wanted, same[0] if same else text)


def sentence_of(parameter: Parameter) -> str:
    return f"{parameter.name}：{parameter.value}" if parameter.value else parameter.name


def _finding(judgement: Judgement, lines: list[_Said]) -> Finding:
    return Finding(*judgement, evidence=[said.row.cite(said.line) for said in lines])
