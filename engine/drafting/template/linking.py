"""Finding what past tenders say about a line that the user wrote."""

from collections import Counter, defaultdict
from functools import cached_property

from engine.drafting.model import Row
from engine.drafting.names import name_similarity, name_words
from engine.drafting.statements import Statement, statements_of
from engine.drafting.template.model import Line
from engine.extraction.model import Clause
from engine.extraction.parameters import parse_parameters
from engine.text import bigrams, fold, jaccard
from engine.units import comparable

_MOST_COMPARED = 20
_SAME_NAME = 0.8
_SAME_SENTENCE = 0.4


def statements_in(text: str) -> list[Statement]:
    return statements_of(Clause(text, parameters=parse_parameters(text)))[0]


class RowFinder:
    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows

    def rows_of(self, line: Line) -> list[Row]:
        """The rows that the line is about, likeliest first."""
        namesakes = sorted(self._by_name.get(fold(line.name), []), key=lambda row: row.requirement != line.requirement)
        statements = statements_in(line.text)
        found = [row for statement in statements for row in self._rows_of(statement)]
        if len(statements) == 1 and statements[0].parameter.numbers:  # 规格 is a size in mm, or an airflow in m³/h.
            namesakes = [row for row in namesakes if _likeness(statements[0], row) or not row.advice.history]
        return list({row.key: row for row in namesakes + found}.values())

    def _rows_of(self, statement: Statement) -> list[Row]:
        keys = _keys(statement.form, statement.parameter.name, statement.topic)
        near = Counter(place for key in sorted(keys) for place in self._index.get(key, ()))
        rated = [(_likeness(statement, self._rows[place]), place) for place, _ in near.most_common(_MOST_COMPARED)]
        best = max((likeness for likeness, _ in rated), default=0)
        rows = sorted(
            (self._rows[place] for likeness, place in rated if likeness == best > 0), key=lambda row: -row.projects
        )
        return rows if best >= _SAME_NAME else rows[:1]

    @cached_property
    def _by_name(self) -> dict[str, list[Row]]:
        named = defaultdict(list)
        for row in self._rows:
            named[fold(row.name)].append(row)
        return named

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for place, row in sorted(enumerate(self._rows), key=lambda pair: -pair[1].projects):
            wordings = {(source.form, source.name, source.topic) for source in row.sources}
            for key in _keys("named", row.name, "").union(*(_keys(*wording) for wording in wordings)):
                index[key].append(place)
        return index


def _keys(form: str, name: str, topic: str) -> set[str]:
    keys = bigrams("".join(name_words(name)) if form in ("quantity", "named") else name)
    return keys | {f"#{topic}"} if topic else keys


def _likeness(statement: Statement, row: Row) -> float:
    """0 unless they are about the same thing."""
    parameter = statement.parameter
    measured = statement.form == "quantity" and parameter.numbers and row.advice.history
    if measured and not comparable(parameter.unit, row.advice.unit):
        return 0
    if statement.form in ("quantity", "named"):
        names = {row.name, *(source.name for source in row.sources if source.form in ("quantity", "named"))}
        likeness, enough = max(name_similarity(parameter.name, name) for name in names), _SAME_NAME
    else:
        grams = bigrams(statement.text)
        likeness, enough = max(jaccard(grams, bigrams(source.statement)) for source in row.sources), _SAME_SENTENCE
    if likeness >= enough:
        return likeness - 0.05 * bool(row.component)
    same_topic = statement.topic and not measured and any(source.topic == statement.topic for source in row.sources)
    return 0.3 if same_topic else 0
