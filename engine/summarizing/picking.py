"""Chooses the clauses that say most within a length, without repeats, and joins them."""

import heapq
from collections.abc import Collection, Sequence

from engine.resources import lexicon
from engine.summarizing.fluency import fluency_words
from engine.summarizing.fragments import is_broken
from engine.summarizing.lead_ins import Field
from engine.summarizing.options import SUMMARY_CHARS
from engine.summarizing.units import Unit
from engine.summarizing.words import is_chinese
from engine.text import bigrams

_FAINT = 0.25  # a clause below this share of the best one's chance is left out; less, in a longer summary
_FAINT_FAULT = 0.03  # the same for a fault
_REPEATED = 0.7
_NEW_WORD = 0.3  # a clause must add a word that is worth this share of its best one
_LENGTH_POWER = 0.8
_ROOM_FOR_LABELS = 40


def pick(units: Sequence[Unit], most_chars: int) -> list[Unit]:
    """A record's symptom and conclusion come first, then other findings, its repair, and suspicions that it dropped."""
    choice = _Choice(most_chars)
    fitting = [unit for unit in units if unit.chance and choice.has_room_for(unit)]
    if all(unit.is_flawed for unit in fitting):
        choice.add_best(heapq.nlargest(1, fitting, key=_least_flawed))
    fitting = [unit for unit in fitting if not unit.is_flawed or unit.is_repair or unit.comes_first]
    best = min(1, SUMMARY_CHARS / most_chars) * max((unit.chance for unit in fitting), default=0)
    likely = [unit for unit in fitting if unit.chance > best * (_FAINT_FAULT if unit.states_fault else _FAINT)]
    choice.add_best([unit for unit in fitting if unit.comes_first])
    choice.add_best(heapq.nlargest(1, (unit for unit in likely if unit.concludes), key=lambda unit: unit.chance))
    choice.add_best([unit for unit in likely if not unit.is_outdated])
    choice.add_best([unit for unit in fitting if unit.is_repair][-1:], if_new=False)
    choice.add_best([unit for unit in likely if unit.is_outdated])
    return [unit for unit in units if unit in choice.units and unit.text]


def _least_flawed(unit: Unit) -> tuple[bool, float]:
    """Of a sentence that has to be cut, as much as fits."""
    group = unit.with_needs()
    size = sum(len(each.text) for each in group) if len(group) > 1 else unit.chance
    return not any(is_broken(each.text) for each in group), size


class _Choice:
    def __init__(self, most_chars: int) -> None:
        self.units: set[Unit] = set()
        self._most_chars = most_chars
        self._said: set[str] = set()
        self._pairs: set[str] = set()

    def has_room_for(self, unit: Unit) -> bool:
        return len(_render(self.units | unit.with_needs(), self._most_chars)) <= self._most_chars

    def add_best(self, units: Sequence[Unit], *, if_new: bool = True) -> None:
        """Greedily, by new content for each character."""
        queue = [(-self._merit(unit), index) for index, unit in enumerate(units)]
        heapq.heapify(queue)
        while queue:
            earlier, index = heapq.heappop(queue)
            unit = units[index]
            if unit in self.units or (if_new and not self._is_new(unit)):
                continue
            if (now := self._merit(unit)) < -0.999 * earlier:  # Earlier picks have said some of it.
                heapq.heappush(queue, (-now, index))
            elif self.has_room_for(unit):
                for each in unit.with_needs():
                    self.units.add(each)
                    self._said.update(each.weights)
                    self._pairs |= bigrams(each.text)

    def _merit(self, unit: Unit) -> float:
        group = unit.with_needs() - self.units
        gain = sum(each.chance * weight for each in group for weight in self._unsaid(each))
        return gain / max(sum(len(each.text) + 1 for each in group), 1) ** _LENGTH_POWER

    def _is_new(self, unit: Unit) -> bool:
        pairs = bigrams(unit.text)
        adds_a_word = max(self._unsaid(unit), default=0) > _NEW_WORD * max(unit.weights.values())
        return adds_a_word and len(pairs & self._pairs) <= _REPEATED * len(pairs)

    def _unsaid(self, unit: Unit) -> list[float]:
        return [weight for word, weight in unit.weights.items() if word not in self._said]


def join(units: Collection[Unit], most_chars: int) -> str:
    text = _render(units, most_chars)
    return text if any(map(is_chinese, text)) else _in_latin_marks(text, most_chars)


def _render(units: Collection[Unit], most_chars: int) -> str:
    """In the source's order. A record's parts are named, so that a cause is not read as one more symptom."""
    ordered = sorted((unit for unit in units if unit.text), key=lambda unit: (unit.window, unit.number))
    labels = [_label(unit, most_chars) for unit in ordered]
    parts: list[str] = []
    label_before = ""
    for place, (before, unit, label) in enumerate(zip((None, *ordered), ordered, labels, strict=False)):
        if not label and label_before in labels[place:]:
            label = label_before  # What comes between two causes stays under their label.
        if before and goes_on(before, unit):
            parts += ["；" if before.sentence != unit.sentence else "，" if before.closing else " ", unit.continues]
        elif label != label_before:
            parts += ["。" * bool(before), label, "：" * bool(label), unit.text]
        elif before:
            parts += ["：" if before.closing in ("：", ":", "\n") and before in unit.needs else "；", unit.text]
        else:
            parts.append(unit.text)
        label_before = label
    is_cut_short = bool(ordered) and ordered[-1].is_flawed and ordered[-1].closing in ("，", ",", "、")
    return "".join(parts) + ("…" if is_cut_short and not ordered[-1].part else "。") * bool(parts)


def _label(unit: Unit, most_chars: int) -> str:
    has_room = most_chars >= _ROOM_FOR_LABELS or unit.part is Field.SUSPECTS
    return lexicon("summaries")["field_labels"].get(unit.part, "") if has_room else ""


def goes_on(before: Unit, unit: Unit) -> bool:
    """If so, the unit is quoted with its opening words."""
    turns = unit.continues.startswith(tuple(fluency_words("contrasts")))
    same_sentence = (before.window, before.sentence) == (unit.window, unit.sentence)
    is_next = (before.window, before.number + 1) == (unit.window, unit.number)
    return is_next and (same_sentence or turns)


def _in_latin_marks(text: str, most_chars: int) -> str:
    spaced = text.replace("，", ", ").replace("；", "; ").replace("：", ": ").replace("。", ".")
    return spaced if len(spaced) <= most_chars else text.translate(str.maketrans("，；：。", ",;:."))
