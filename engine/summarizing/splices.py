"""How far to doubt a title, by where it begins and ends in the source and how it is pieced together.

The writer's surprise alone is a poor guide: it is high for a sound title that says something unexpected. So each kind
of cut has a price. Kinds that seldom spoil a sentence are cheap, and the rest grow dear as the writer grows unsure.
"""

from dataclasses import dataclass

from engine.summarizing.beam import Written
from engine.summarizing.dependence import has_predicate, is_subordinate
from engine.summarizing.findings import without_lead
from engine.summarizing.fluency import fluency_words
from engine.summarizing.passage import Passage


@dataclass(frozen=True, slots=True)
class Price:
    fixed: float
    linear: float
    square: float = 0

    def of(self, surprise: float) -> float:
        return self.fixed + self.linear * surprise + self.square * surprise**2


_LATE_START = Price(0, 0.2)
_EARLY_END = Price(0.8, 1.2)
_DELETION = Price(0, 0.3, 0.04)
_VERB_DELETION = Price(0.4, 0.6, 0.04)
_FREE_WORD = Price(0, 0.1, 0.2)
_SPEAKER = Price(0.3, 0.15)  # 供应商：下月恢复供货
_TOPIC = Price(0.8, 0.4)  # The same, where the source does not say who spoke.
_SECOND_STATEMENT = Price(0.5, 0.2)  # 油泵漏油 密封圈老化
_PREDICATE = Price(0.3, 0.3)  # A subject with the verb of a later clause that has none.
_OTHER_SPLICE = Price(0.5, 0.7, 0.15)
_OTHER_SENTENCE = 2.0  # besides: that is how a subject gets another's verb
_SUBORDINATE = 5  # It ends with a clause that only leads up to the next.
_NO_SUBJECT = 0.8
_PAUSES = frozenset((" ", "，", "："))
_NAME_TAGS = ("n", "j", "eng", "x", "l", "s")
_VERB_TAGS = ("v", "d", "p")


@dataclass(frozen=True, slots=True)
class _Run:
    """Words copied as they stand in the source, and the free words before them."""

    first: int
    stop: int
    links: tuple[str, ...]
    link_surprise: float
    surprise: float  # at its first word


def doubt_of(written: Written, passage: Passage, of_splices: float) -> float:
    """A kind of text that tolerates less has a factor for its splices."""
    runs = _runs(written)
    first, last = runs[0], runs[-1]
    opening, closing = passage.clause_at(first.first), passage.clause_at(last.stop - 1)
    tail = written.costs[len(written.pieces) - _free_tail(written) :]
    splices = _FREE_WORD.of(first.link_surprise) + _FREE_WORD.of(sum(tail[:-1]))
    splices += sum(_splice(passage, runs[:index], runs[index]) for index in range(1, len(runs)))
    starts_late = first.first > without_lead(passage, opening)
    cuts = _LATE_START.of(first.surprise) * starts_late
    if len(tail) > 1:
        splices += _FREE_WORD.of(tail[-1])
    elif last.stop < closing.stop:
        cuts += _EARLY_END.of(tail[-1])
    else:
        cuts += _SUBORDINATE * is_subordinate(passage, closing, last.first)
    is_mid_sentence = starts_late or passage.goes_on(passage.clause_of[first.first])
    if is_mid_sentence and not first.links and passage.words[first.first].tag in _VERB_TAGS:
        cuts += _NO_SUBJECT
    return of_splices * splices + cuts


def with_pauses(written: Written, passage: Passage) -> Written:
    """Two statements that the writer ran together get a comma between them."""
    pieces, costs = list(written.pieces), list(written.costs)
    for index in range(len(pieces) - 1, 0, -1):
        before, after = pieces[index - 1 : index + 1]
        if isinstance(before, int) and isinstance(after, int) and after != before + 1:
            left, right = passage.clause_at(before), passage.clause_at(after)
            said = [piece for piece in pieces[:index] if isinstance(piece, int)]
            if before + 1 == left.stop and after == right.first and has_predicate(passage, said):
                pieces.insert(index, "，")
                costs.insert(index, 0)
    return Written(tuple(pieces), tuple(costs))


def _runs(written: Written) -> list[_Run]:
    runs: list[_Run] = []
    links: list[str] = []
    link_surprise = 0.0
    for piece, cost in zip(written.pieces, written.costs, strict=False):
        if isinstance(piece, str):
            links.append(piece)
            link_surprise += cost
        elif runs and piece == runs[-1].stop and not links:
            runs[-1] = _Run(runs[-1].first, piece + 1, runs[-1].links, runs[-1].link_surprise, runs[-1].surprise)
        else:
            runs.append(_Run(piece, piece + 1, tuple(links), link_surprise, cost))
            links, link_surprise = [], 0
    return runs


def _free_tail(written: Written) -> int:
    return next(count for count, piece in enumerate(reversed(written.pieces)) if isinstance(piece, int))


def _splice(passage: Passage, before: list[_Run], run: _Run) -> float:
    last = before[-1].stop - 1
    after_comma = passage.spellings[last] in ("，", ",")
    left, right = passage.clause_at(last), passage.clause_at(run.first)
    surprise = run.link_surprise + run.surprise
    if left is right and run.first > last:
        left_out = passage.words[last + 1 : run.first]
        price = _VERB_DELETION if any(word.tag in ("v", "p") for word in left_out) else _DELETION
        return _FREE_WORD.of(run.link_surprise) + price.of(run.surprise)
    has_verb = has_predicate(passage, [index for each in before for index in range(each.first, each.stop)])
    is_name = not has_verb and passage.words[last].tag.startswith(_NAME_TAGS) and not after_comma
    says_something = has_predicate(passage, range(run.first, right.stop)) and run.stop - run.first > 1
    opens_with_verb = passage.words[run.first].tag in _VERB_TAGS
    opens_clause = run.first <= without_lead(passage, right)
    pauses = after_comma or (len(run.links) == 1 and run.links[0] in _PAUSES)
    elsewhere = _OTHER_SENTENCE * (left.sentence != right.sentence)
    if says_something and is_name and run.links == ("：",):
        speaks = not fluency_words("speech").isdisjoint(passage.spellings[last + 1 : left.stop])
        return _SPEAKER.of(surprise) if speaks and run.first > last else _TOPIC.of(surprise) + elsewhere
    if says_something and has_verb and pauses and opens_clause and last + 1 >= left.stop:
        return _SECOND_STATEMENT.of(surprise) + elsewhere * (opens_with_verb or run.first < last)
    if says_something and is_name and not run.links and opens_with_verb:
        return _PREDICATE.of(surprise) + elsewhere + _NO_SUBJECT * (not opens_clause)
    return _OTHER_SPLICE.of(surprise) + elsewhere * (pauses or not run.links)
