"""Each clause as a summary would quote it."""

import re
from dataclasses import dataclass, field

from engine.summarizing.dependence import is_pleasantry
from engine.summarizing.faithfulness import Joints
from engine.summarizing.features import IN_SUMMARY, IN_TITLE, PICKED
from engine.summarizing.fluency import brackets_match, fluency_words, without_opener
from engine.summarizing.lead_ins import Field
from engine.summarizing.model import Reading
from engine.summarizing.passage import Passage

_CORE_WORTH = 0.1
# Brackets that limit or deny nothing, after a word that no figure could join.
ASIDE = re.compile(r"(?<=[\u4e00-\u9fff》”])[（(][^（()）不未无非除仅限如若须或]{6,}[)）]")
_SPACES = re.compile(r"\s{2,}")
_AROUND_A_FIGURE = re.compile(r"(?<=[\u4e00-\u9fff]) +(?=\d)|(?<=\d) +(?=[\u4e00-\u9fff%])")


@dataclass(eq=False)
class Unit:
    window: int
    number: int  # among its window's clauses
    sentence: int
    first: int
    stop: int
    text: str
    chance: float
    weights: dict[str, float]  # what each of its words is worth
    continues: str  # its whole text if it goes on with a sentence, to be used after the clause before it
    closing: str  # the mark that follows it in the source; empty for a space
    part: Field = Field.NONE
    states_fault: bool = False
    comes_first: bool = False  # picked before any other: a record's symptom, or a tender's starred or opening sentence
    is_repair: bool = False
    is_flawed: bool = False  # It would read as a fragment, so it is quoted only if nothing else can be.
    concludes: bool = False
    is_outdated: bool = False  # a suspicion that a later conclusion replaces, and that no label marks as one
    needs: list["Unit"] = field(default_factory=list)  # the clauses that come with it
    least_needs: list["Unit"] = field(default_factory=list)  # those of them without which it would mislead

    def with_needs(self) -> set["Unit"]:
        found, waiting = {self}, [self]
        while waiting:
            fresh = set(waiting.pop().needs) - found
            found |= fresh
            waiting += fresh
        return found


def find_units(window: int, reading: Reading, joints: Joints, core: dict[str, float], most_chars: int) -> list[Unit]:
    passage = reading.passage
    salience = reading.chances[:, [IN_SUMMARY, IN_TITLE]] @ [0.8, 0.2]
    salience += [_CORE_WORTH * core.get(word, 0) for word in passage.spellings]
    units: list[Unit] = []
    for number, clause in enumerate(passage.clauses):
        first = joints.first_needed(without_opener(passage, clause))
        stop = _stop_within(passage, joints, first, clause.stop, most_chars - 1)
        text, whole = (
            _quote(passage, at, stop, most_chars - 1) if first < stop else "" for at in (first, clause.first)
        )
        weights = {passage.spellings[index]: float(salience[index]) for index in range(first, stop)}
        chance = float(reading.chances[clause.first, PICKED]) if text and not is_pleasantry(passage, clause) else 0
        following = passage.mark_after(clause)
        goes_on = passage.goes_on(number) or passage.spellings[clause.first] in fluency_words("contrasts")
        closing = "" if following.isalnum() else following
        units.append(
            Unit(window, number, clause.sentence, first, stop, text, chance, weights, whole * goes_on, closing)
        )
    return units


def start_later(unit: Unit, passage: Passage, first: int) -> None:
    if first > unit.first:
        unit.first, unit.text = first, _quote(passage, first, unit.stop, len(unit.text))
        unit.weights = {word: unit.weights[word] for word in passage.spellings[first : unit.stop]}


def _quote(passage: Passage, first: int, stop: int, most_chars: int) -> str:
    text = _SPACES.sub(" ", _AROUND_A_FIGURE.sub("", passage.quote(first, stop)))
    return text if len(text) <= most_chars else ASIDE.sub("", text)


def _stop_within(passage: Passage, joints: Joints, first: int, stop: int, most_chars: int) -> int:
    """Where to end a clause that is longer than the whole summary: at a mark or space if possible."""
    if len(_quote(passage, first, stop, most_chars)) <= most_chars:
        return stop
    words = passage.words
    stops = [
        index + 1
        for index in range(first, stop - 1)
        if words[index].end - words[first].start <= most_chars
        and joints.closes[index]
        and words[index].text not in fluency_words("never_last") | {"、", "：", ":"}
        and brackets_match(passage.quote(first, index + 1))
    ]
    pauses = [each for each in stops if words[each].tag == "x" or words[each].start > words[each - 1].end]
    return max([each for each in pauses if 2 * (each - first) > stops[-1] - first] or stops, default=first)
