"""Passages that bids share with each other and did not take from the tender. They are leads, not findings."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from engine.errors import FanbenError
from engine.library.specification import boilerplate_pattern
from engine.matching.subject import Line, Subject
from engine.matching.vocabulary import code_points
from engine.progress import Progress, no_progress
from engine.text import fold, sentence_spans

_RUN = 12  # characters in a row that count as shared
_SHORTEST_PASSAGE = 20
_BRIDGED = 6  # a changed word or number does not end a passage


class CopiedPassage(NamedTuple):
    first: Line
    second: Line
    length: int  # of the shared text
    holders: int  # bids that have most of it


@dataclass(frozen=True, slots=True)
class BidPair:
    first: int
    second: int
    share: float  # of the shorter bid's own text
    passages: list[CopiedPassage]  # those that fewest bids have first, then the longest


@dataclass(frozen=True, slots=True)
class BidComparison:
    bids: list[Subject]
    tender: Subject | None
    discounted: list[float]  # the share of each bid that quotes the tender or is legal boilerplate
    pairs: list[BidPair]  # the most alike first
    skipped: list[str]  # a message for each file that could not be compared

    @property
    def caveats(self) -> list[str]:
        no_tender = [] if self.tender else ["未指定招标文件，各家照抄招标文件的文字也会算作雷同。"]
        unread = [subject.caveat for subject in (*self.bids, self.tender) if subject and subject.caveat]
        return [*no_tender, *self.skipped, *unread]


class _Text:
    """A document as one run of folded characters, so that line breaks, numbering style and cells hide nothing."""

    def __init__(self, subject: Subject) -> None:
        self.sentences = [
            line._replace(text=line.text[start:end])
            for line in subject.paragraphs
            for start, end in sentence_spans(line.text)
        ]
        folded = [fold(sentence.text) for sentence in self.sentences]
        self.sentence_at = np.repeat(np.arange(len(folded)), [len(text) for text in folded])
        codes = np.pad(code_points("".join(folded)).astype(np.uint64), (0, _RUN))
        self.hashes = np.zeros(len(self.sentence_at), np.uint64)  # of the run that starts at each character
        for offset in range(_RUN):
            self.hashes = self.hashes * np.uint64(1_099_511_628_211) + codes[offset : offset + len(self.hashes)]
        is_boilerplate = boilerplate_pattern().search
        self.own = np.array([not is_boilerplate(sentence.text) for sentence in self.sentences])[self.sentence_at]
        self.wordy = _window_sums(codes[:-_RUN] > ord("9")) >= _RUN // 2  # Row numbers 1 2 3 4 are no one's words.

    def discount(self, tender: "_Text") -> None:
        quoted = _covered(np.isin(self.hashes, tender.hashes))
        # A response table breaks the tender's short clauses up with cells of its own.
        tender_sentences = {fold(sentence.text) for sentence in tender.sentences}
        repeated = np.array([fold(sentence.text) in tender_sentences for sentence in self.sentences])
        self.own &= ~quoted & ~repeated[self.sentence_at]

    def own_runs(self) -> tuple[np.ndarray, np.ndarray]:
        """The hash and start of each run that is the bidder's own throughout."""
        starts = np.flatnonzero((_window_sums(self.own) == _RUN) & self.wordy)
        return self.hashes[starts], starts

    def excerpt(self, start: int, end: int) -> Line:
        sentences = self.sentences[self.sentence_at[start] : self.sentence_at[end - 1] + 1]
        return sentences[0]._replace(text=" ".join(sentence.text.strip() for sentence in sentences))


class _Runs(NamedTuple):
    """A bid's own runs of characters, by ids that all bids share."""

    ids: np.ndarray
    starts: np.ndarray


def compare_bids(
    bids: list[Subject], tender: Subject | None, skipped: list[str], progress: Progress = no_progress
) -> BidComparison:
    if len(bids) < 2:
        raise FanbenError("\n".join(["至少需要两份能读取的投标文件。", *skipped]))
    quoted = _Text(tender) if tender else None
    texts = []
    for done, bid in enumerate(bids):
        progress(done, len(bids), f"正在分析 {bid.name}")
        texts.append(_Text(bid))
        if quoted:
            texts[-1].discount(quoted)
    runs, holders = _number_runs([text.own_runs() for text in texts])
    pairs: list[BidPair] = []
    for i, j in combinations(range(len(bids)), 2):
        progress(len(pairs), len(bids) * (len(bids) - 1) // 2, "正在两两比对")
        pairs.append(BidPair(i, j, *_shared((texts[i], texts[j]), (runs[i], runs[j]), holders)))
    discounted = [1 - float(text.own.mean()) for text in texts]
    return BidComparison(bids, tender, discounted, sorted(pairs, key=lambda pair: -pair.share), skipped)


def _number_runs(own_runs: list[tuple[np.ndarray, np.ndarray]]) -> tuple[list[_Runs], np.ndarray]:
    """Each bid's runs that another bid has too, and for each id the number of bids that have it."""
    distinct, holders = np.unique(np.concatenate([np.unique(hashes) for hashes, _ in own_runs]), return_counts=True)
    runs = []
    for hashes, starts in own_runs:
        ids = np.searchsorted(distinct, hashes)
        runs.append(_Runs(ids[holders[ids] > 1], starts[holders[ids] > 1]))
    return runs, holders


def _shared(
    texts: tuple[_Text, _Text], runs: tuple[_Runs, _Runs], holders: np.ndarray
) -> tuple[float, list[CopiedPassage]]:
    common = [np.isin(runs[0].ids, runs[1].ids), np.isin(runs[1].ids, runs[0].ids)]
    found = [_Runs(side.ids[kept], side.starts[kept]) for side, kept in zip(runs, common, strict=True)]
    lengths = [sum(end - start for _, start, end in _passages(side.starts)) for side in found]
    share = min(1.0, min(lengths) / max(1, min(int(text.own.sum()) for text in texts)))
    ids, first_places = np.unique(found[1].ids, return_index=True)
    counterparts = found[1].starts[first_places[np.searchsorted(ids, found[0].ids)]]
    passages = []
    for members, start, end in _passages(found[0].starts):
        # Some of its runs may stand elsewhere in the other bid too, so go by where most of them are.
        there = np.sort(counterparts[members])
        there = there[np.abs(there - there[len(there) // 2]) <= end - start]
        first, second = texts[0].excerpt(start, end), texts[1].excerpt(there[0], there[-1] + _RUN)
        usual_holders = np.sort(holders[found[0].ids[members]])[(members.stop - members.start) // 2]
        passages.append(CopiedPassage(first, second, end - start, int(usual_holders)))
    once: dict[str, CopiedPassage] = {}  # A bid may repeat one passage for each of its items.
    for passage in sorted(passages, key=lambda passage: (passage.holders, -passage.length)):
        once.setdefault(passage.second.text, passage)
    return share, list(once.values())


def _passages(starts: np.ndarray) -> Iterable[tuple[slice, int, int]]:
    """Runs that touch or nearly do, joined: which of `starts` they are, and the characters that they cover."""
    bounds = np.r_[0, np.flatnonzero(np.diff(starts) > _RUN + _BRIDGED) + 1, len(starts)].tolist()
    for low, high in pairwise(bounds):
        if high > low and starts[high - 1] + _RUN - starts[low] >= _SHORTEST_PASSAGE:
            yield slice(low, high), int(starts[low]), int(starts[high - 1]) + _RUN


def _window_sums(flags: np.ndarray) -> np.ndarray:
    """How many flags are set in the run that starts at each place."""
    return np.convolve(flags, np.ones(_RUN, np.int8))[_RUN - 1 :]


def _covered(run_starts: np.ndarray) -> np.ndarray:
    return np.convolve(run_starts, np.ones(_RUN, np.int8))[: len(run_starts)] > 0
