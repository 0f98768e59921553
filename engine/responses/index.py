"""Finding the requirements that a name or a quotation may refer to, without comparing all pairs."""

import re
from collections import Counter
from functools import lru_cache

from engine.drafting.names import name_similarity, name_words
from engine.extraction.model import Parameter
from engine.extraction.parameters.phrases import plain
from engine.responses.model import Requirement
from engine.responses.statements import Row, read_values
from engine.text import fold
from engine.units import spelling_of

SAME_NAME = 1.0
CLOSE_NAME = 0.6  # One name only adds words to the other.
_AS_WRITTEN = 1.2
_MOST_CANDIDATES = 24
_ASIDE = re.compile(r"\(([^()]*)\)")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class RequirementIndex:
    def __init__(self, requirements: list[Requirement]) -> None:
        self.requirements = requirements
        self.item_count = len({requirement.item for requirement in requirements})
        self.clauses = {fold(requirement.clause) for requirement in requirements}
        self.names = [_names_of_requirement(requirement) for requirement in requirements]
        self._by_name: dict[str, list[int]] = {}
        self._by_wording: dict[tuple[str, str], list[int]] = {}
        self._by_pair: dict[tuple[str | None, str], set[str]] = {}
        self._alike: dict[tuple[str | None, str], list[tuple[int, float]]] = {}
        for place, requirement in enumerate(requirements):
            self._by_wording.setdefault(_wording(requirement.parameter), []).append(place)
            for name in self.names[place] if requirement.parameter.value else ():
                self._by_name.setdefault(name, []).append(place)
                for pair in _pairs(name):
                    for item in (requirement.item, None):
                        self._by_pair.setdefault((item, pair), set()).add(name)

    def alike(self, name: str, item: str | None) -> list[tuple[int, float]]:
        """Requirements of an item (of any, if None) with a name like this, and how alike."""
        if (item, name) not in self._alike:
            shared = Counter(known for pair in _pairs(name) for known in self._by_pair.get((item, pair), ()))
            nearest = sorted(shared, key=lambda known: (-shared[known], len(known), known))[:_MOST_CANDIDATES]
            self._alike[item, name] = [
                (place, score)
                for known in nearest
                if (score := likeness(known, name))
                for place in self._by_name[known]
                if item is None or self.requirements[place].item == item
            ]
        return self._alike[item, name]

    def bind(self, rows: list[Row]) -> None:
        """Note on each row which requirements it quotes."""
        choices = [self._quoted_by(row) for row in rows]
        certain = [places[0] for options in choices for places in options if len(places) == 1]
        in_order = certain == sorted(certain)
        times = Counter(tuple(places) for options in choices for places in options)
        seen: Counter[tuple[int, ...]] = Counter()
        for row, options in zip(rows, choices, strict=True):
            for places in map(tuple, options):
                # The same words asked twice: an offer that keeps the order answers them in turn.
                in_turn = in_order and times[places] == len(places)
                row.quotes.update([places[seen[places]]] if in_turn else places)
                seen[places] += 1

    def _quoted_by(self, row: Row) -> list[list[int]]:
        """For each parameter that a row quotes, the requirements that it could be."""
        options = []
        for line in row.entry.quoted:
            text = row.text_of(line)
            for parameter, in_passing in read_values(text):
                places = [] if in_passing else self._within(self._by_wording.get(_wording(parameter), []), row)
                if not places and not in_passing and parameter.value:  # The supplier misquotes the value.
                    alike = self.alike(parameter.name, row.scope.item)
                    places = self._within([place for place, score in alike if score >= SAME_NAME], row)
                same_clause = [place for place in places if fold(self.requirements[place].clause) == fold(text)]
                verbatim = [place for place in same_clause if self.requirements[place].clause == text]
                options += [sorted(set(verbatim or same_clause or places))] if places else []
        return options

    def _within(self, places: list[int], row: Row) -> list[int]:
        scope = row.scope
        in_item = [place for place in places if scope.item in (None, self.requirements[place].item)]
        return [place for place in in_item if self.requirements[place].component == scope.component] or in_item


def names_of(parameter: Parameter) -> list[str]:
    """Its name, and a plainer one where the name is loose: 电源：220V is a 电压, 规格：600×400 a 尺寸."""
    spelling = spelling_of(parameter.unit)
    if (
        spelling
        and spelling.kind in ("电压", "频率", "功率")
        and re.search("(?:电源|供电|电量)(?:要求|输入)?$", parameter.name)
    ):
        return [parameter.name, spelling.kind]
    if re.match(".{0,4}IP ?[0-6X][0-9X]", parameter.value):
        return [parameter.name, "防护等级"]
    if parameter.name.endswith("规格") and len(parameter.numbers) > 1 and parameter.op != "range":
        return [parameter.name, parameter.name[:-2] + "尺寸"]
    return [parameter.name]


@lru_cache(maxsize=65536)
def likeness(required: str, offered: str) -> float:
    """`name_similarity`, with what it leaves out put back: asides, digits, and 额定 against 最大."""
    if fold(required) == fold(offered):
        return _AS_WRITTEN
    texts = plain(required), plain(offered)
    asides = [fold("".join(_ASIDE.findall(text))) for text in texts]
    digits = [set(_NUMBER.findall(text)) for text in texts]
    ratings = {found[0] in ("额定", "标称") for text in texts if (found := re.search("额定|标称|最大|最高|峰值", text))}
    if len(ratings) > 1 or (all(digits) and not (digits[0] <= digits[1] or digits[1] <= digits[0])):
        return 0.0
    if all(asides) and asides[0] not in asides[1] and asides[1] not in asides[0]:
        return 0.0
    score = name_similarity(required, offered)
    if any(asides):  # 撕破强力（经向） is 经向撕破强力.
        opened = [_ASIDE.sub(r"\1", text) for text in texts]
        if sorted("".join(name_words(opened[0]))) == sorted("".join(name_words(opened[1]))):
            return (SAME_NAME + _AS_WRITTEN) / 2
        if not name_similarity(*opened):
            return 0.0
    return score


def _names_of_requirement(requirement: Requirement) -> list[str]:
    names = names_of(requirement.parameter)
    return [*names, requirement.component + requirement.name] if requirement.component else names


def _wording(parameter: Parameter) -> tuple[str, str]:
    return fold(parameter.name), str(parameter.numbers or fold(parameter.value))


@lru_cache(maxsize=65536)
def _pairs(name: str) -> set[str]:
    core = "".join(name_words(name))
    return {core[place : place + 2] for place in range(max(1, len(core) - 1))} | {fold(name)}
