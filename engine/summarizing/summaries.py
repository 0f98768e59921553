"""The hybrid: the reader picks clauses, and the writer shortens those that it is sure of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from engine.summarizing.beam import Search, Written
from engine.summarizing.faithfulness import Joints, find_joints, is_faithful, meaning_words
from engine.summarizing.features import START_SUMMARY
from engine.summarizing.fluency import fluency_words, is_noun_phrase, stands_alone
from engine.summarizing.genre import Genre
from engine.summarizing.lead_ins import Field
from engine.summarizing.model import Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.picking import goes_on, join, pick
from engine.summarizing.units import Unit, find_units
from engine.summarizing.vetting import vet
from engine.summarizing.weighing import weigh

_BEAM = 2
_SHORTLIST = 1.4  # times the length: rewriting makes room for more clauses
_GROUP_CHARS = 70  # rewritten at once, about what the writer saw in training
_UNSURE = 1.6  # minus the log probability of a piece's least likely step
_UNSURE_OF_PROSE = 0.3
_KEPT_WORTH = 0.85
_EXISTS = frozenset(("有", "出现", "存在", "是", "为"))  # 有漏油现象 and 是磨损所致 need their ends.
_SEPARATORS = ("；", "，", "。")


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    quoted: list[tuple[int, int, int]]  # the reading, start and end of each clause that it draws on


def write_summary(
    model: SummaryModel, readings: Sequence[Reading], core: dict[str, float], options: Options
) -> Summary:
    most_chars = options.summary_chars
    joints = [find_joints(reading.passage) for reading in readings]
    units: list[Unit] = []
    for window, reading in enumerate(readings):
        found = find_units(window, reading, joints[window], core, most_chars)
        weigh(found, reading, most_chars)
        if reading.passage.genre is Genre.RECORD:
            vet(found, reading.passage, joints[window], reading.statements())
        units += found
    if options.rewriting:
        for group in _groups(filter(_may_shorten, pick(units, round(most_chars * _SHORTLIST)))):
            _rewrite(group, model, readings[group[0].window], joints[group[0].window], options)
    chosen = pick(units, most_chars)
    if not chosen:  # No sentence fits, so a part of one has to do.
        for unit in units:
            unit.needs = unit.least_needs
        alone = [replace(unit, needs=[], part=Field.NONE) for unit in units]
        chosen = pick(units, most_chars) or pick(alone, most_chars)[:1]
    quoted = []
    for before, unit in zip((None, *chosen), chosen, strict=False):
        passage = readings[unit.window].passage
        first = passage.clauses[unit.number].first if before and goes_on(before, unit) else unit.first
        quoted.append((unit.window, *passage.span(first, unit.stop)))
    return Summary(join(chosen, most_chars), quoted)


def _may_shorten(unit: Unit) -> bool:
    is_plain = not (unit.needs or unit.is_repair or unit.part is Field.REMEDY)
    has_a_doubt = not meaning_words("doubts").isdisjoint(unit.weights)
    has_a_time = not fluency_words("time_endings").isdisjoint(unit.weights)  # 检查支架时 needs its verb.
    return is_plain and not (has_a_doubt or has_a_time) and not fluency_words("fillers").isdisjoint(unit.weights)


def _groups(units: Iterable[Unit]) -> Iterator[list[Unit]]:
    for _, in_window in groupby(units, lambda unit: unit.window):
        group: list[Unit] = []
        for unit in in_window:
            if group and sum(len(each.text) for each in (*group, unit)) > _GROUP_CHARS:
                yield group
                group = []
            group.append(unit)
        yield group


def _rewrite(units: list[Unit], model: SummaryModel, reading: Reading, joints: Joints, options: Options) -> None:
    """Give each unit the writer's wording for it, if that passes every check."""
    passage = reading.passage
    allowed = np.zeros(len(passage.words), bool)
    for unit in units:
        allowed[unit.first : unit.stop] = True
    room = sum(len(unit.text) + 1 for unit in units)
    outputs = Search(model, reading, joints, allowed, options).run(START_SUMMARY, _BEAM, room)
    for piece in _pieces(outputs[0]) if outputs else ():
        unit = next(unit for unit in units if unit.first <= piece.copied[0] < unit.stop)
        text, words = piece.text(passage), piece.words(passage)
        in_order = piece.copied == sorted(piece.copied) and piece.copied[-1] < unit.stop
        worth = sum(unit.weights.get(word, 0) for word in set(words))
        if (
            in_order
            and fluency_words("fillers").issuperset(set(unit.weights) - set(words))
            and len(text) < len(unit.text)
            and not (_EXISTS.intersection(words) and piece.copied[-1] + 1 < unit.stop)
            and max(piece.costs) < (_UNSURE if unit.states_fault else _UNSURE_OF_PROSE)
            and worth >= _KEPT_WORTH * sum(unit.weights.values())
            and stands_alone(words)
            and not is_noun_phrase(piece.tagged(passage))
            and is_faithful(text, passage, joints)
        ):
            unit.text, unit.weights = text, {word: unit.weights.get(word, 0) for word in words}


def _pieces(written: Written) -> Iterator[Written]:
    """The stretches between separators, each with the cost of ending it."""
    start = 0
    for index, piece in enumerate((*written.pieces, _SEPARATORS[0])):
        if piece in _SEPARATORS:
            stretch = Written(written.pieces[start:index], written.costs[start : index + 1])
            if stretch.copied:
                yield stretch
            start = index + 1
