"""Chooses the clauses that say most within a length, without repeats, and joins them."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.summarizing.dependence import find_needs, is_fragment, is_pleasantry, whole_sentences
from engine.summarizing.faithfulness import Joints, meaning_words
from engine.summarizing.features import FAULT, IN_SUMMARY, IN_TITLE, PICKED
from engine.summarizing.fluency import brackets_match, fluency_words, without_opener
from engine.summarizing.genre import is_about_faults
from engine.summarizing.model import Reading
from engine.summarizing.options import SUMMARY_CHARS
from engine.summarizing.passage import Passage
from engine.summarizing.words import is_chinese
from engine.text import bigrams

_FAINT = 0.25  # a clause below this share of the best one's chance is left out; less, in a longer summary
_CORE_WORTH = 0.1
_REPEATED = 0.7
_LENGTH_POWER = 0.8
_STATES_FAULT = 0.4
_QUESTION = 0.25  # checking whether there is a fault is not finding one
_FRAGMENT = 0.08  # what is left of the chance of a heading, or of a clause that had to be cut


@dataclass(eq=False)
class Unit:
    """A clause as a summary would quote it."""

    window: int
    number: int  # among its window's clauses
    first: int
    stop: int
    text: str
    chance: float
    weights: dict[str, float]  # what each of its words is worth
    continues: str  # its whole text if it goes on with a sentence, to be used after the clause before it
    states_fault: bool
    closing: str  # the mark that follows it in the source; empty for a space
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
    is_record = is_about_faults(passage.text)
    units: list[Unit] = []
    for number, clause in enumerate(passage.clauses):
        first = joints.first_needed(without_opener(passage, clause))
        stop = _stop_within(passage, joints, first, clause.stop, most_chars)
        text, whole = (passage.quote(start, stop) if first < stop else "" for start in (first, clause.first))
        weights = {passage.spellings[index]: float(salience[index]) for index in range(first, stop)}
        chance = float(reading.chances[clause.first, PICKED]) if text and not is_pleasantry(passage, clause) else 0
        states_fault = is_record and reading.chances[clause.first : clause.stop, FAULT].max() > _STATES_FAULT
        if stop < clause.stop or (is_fragment(passage, number) and not states_fault):
            chance *= _FRAGMENT
        elif is_record and not meaning_words("questions").isdisjoint(weights):
            chance *= _QUESTION
        following = passage.spellings[clause.stop] if clause.stop < len(passage.words) else ""
        closing = "" if following.isalnum() else following
        goes_on = number > 0 and passage.clauses[number - 1].sentence == clause.sentence
        units.append(
            Unit(window, number, first, stop, text, chance, weights, whole * goes_on, bool(states_fault), closing)
        )
    least = find_needs(passage, [unit.states_fault for unit in units])
    for unit, needs, sentence in zip(units, least, whole_sentences(passage), strict=True):
        unit.least_needs = [units[number] for number in needs]
        unit.needs = unit.least_needs if is_record else [units[number] for number in needs | sentence]
    return units


def _stop_within(passage: Passage, joints: Joints, first: int, stop: int, most_chars: int) -> int:
    """Where to end a clause that is longer than the whole summary: at a mark or space if possible."""
    if len(passage.quote(first, stop)) <= most_chars:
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


def pick(units: Sequence[Unit], most_chars: int) -> list[Unit]:
    """Greedily, by new content for each character, in the source's order."""
    chosen: set[Unit] = set()
    said: set[str] = set()
    pairs: set[str] = set()
    room = most_chars + 1

    def cost(group: set[Unit]) -> int:
        return sum(len(unit.text) + 1 for unit in group)

    def merit(unit: Unit) -> float:
        group = unit.with_needs() - chosen
        gain = sum(each.chance * weight for each in group for word, weight in each.weights.items() if word not in said)
        return gain / max(cost(group), 1) ** _LENGTH_POWER

    fitting = {index: unit for index, unit in enumerate(units) if cost(unit.with_needs()) <= room}
    floor = _FAINT * min(1, SUMMARY_CHARS / most_chars) * max((unit.chance for unit in fitting.values()), default=0)
    queue = [(-merit(unit), index) for index, unit in fitting.items() if unit.chance > floor]
    heapq.heapify(queue)
    while queue:
        earlier, index = heapq.heappop(queue)
        unit = units[index]
        group, own_pairs = unit.with_needs() - chosen, bigrams(unit.text)
        if unit in chosen or cost(group) > room or len(own_pairs & pairs) > _REPEATED * len(own_pairs):
            continue
        if (now := merit(unit)) < -0.999 * earlier:  # Earlier picks have said some of it.
            heapq.heappush(queue, (-now, index))
            continue
        chosen |= group
        room -= cost(group)
        for each in group:
            said.update(each.weights)
            pairs |= bigrams(each.text)
    return [unit for unit in units if unit in chosen and unit.text]


def join(units: Sequence[Unit], most_chars: int) -> str:
    parts = []
    room = most_chars - sum(len(unit.text) + 1 for unit in units) + 1
    for before, unit in zip((None, *units), units, strict=False):
        text, longer_by = unit.text, len(unit.continues) - len(unit.text)
        goes_on = before and unit.continues and (before.window, before.number + 1) == (unit.window, unit.number)
        if goes_on and longer_by <= room:
            text, room = unit.continues, room - longer_by
        if before and goes_on:
            parts.append("，" if before.closing else " ")
        elif before:
            parts.append("：" if before.closing in ("：", ":") and before in unit.needs else "；")
        parts.append(text)
    text = "".join(parts)
    text += "。" * (0 < len(text) < most_chars)
    return text if any(map(is_chinese, text)) else _in_latin_marks(text, most_chars)


def _in_latin_marks(text: str, most_chars: int) -> str:
    spaced = text.replace("，", ", ").replace("；", "; ").replace("：", ": ").replace("。", ".")
    return spaced if len(spaced) <= most_chars else text.translate(str.maketrans("，；：。", ",;:."))
