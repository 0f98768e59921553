"""Lines up the passages of two texts, in time about linear in their length, and marks what differs."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from engine.text import mend_radicals

Kind = Literal["same", "changed", "moved", "removed", "added"]
Span = tuple[int, int]
KIND_NAMES: dict[Kind, str] = {"same": "相同", "changed": "修改", "moved": "移位", "removed": "删除", "added": "新增"}

_ALIKE, _ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.6, 0.4, 0.75
_NEIGHBOURS = 4
_SHINGLE = 4
_MAX_HOLDERS = 8  # A shingle that more passages hold tells nothing, and would make the search quadratic.
_MOVED_LENGTH = 8
_COMPARED_LENGTH = 2000
_NUMBERING = re.compile(r"^(?:\(\d{1,3}\)|\d{1,3}(?:\.\d{1,3})*(?:[、)]|\.(?!\d)))(?=.)")
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_LEADER = re.compile(r"\.{4,}")  # in a table of contents
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[A-Za-z]+|\S")
_COARSE_TOKEN = re.compile(r"\w+|\S")  # for a text too long to compare character by character


class Link(NamedTuple):
    first: int | None
    second: int | None
    kind: Kind


def wording(text: str) -> str:
    """What must be equal for two passages to be the same: not width, spacing, numbering or closing punctuation."""
    bare = _LEADER.sub("", "".join(_narrow(text).split()))
    return _NUMBERING.sub("", bare).rstrip(";。,.") or bare


def align(first: list[str], second: list[str]) -> list[Link]:
    """Every passage of both texts once, in the first text's order."""
    a, b = [wording(text) for text in first], [wording(text) for text in second]
    anchors = _longest_ascending(_unique_in_both(a, b))
    pairs = sorted(anchors + _pair_the_rest(a, b, anchors))
    in_order = _longest_ascending(pairs)
    moved = {i: j for i, j in set(pairs) - set(in_order) if _is_recognisable(a[i], b[j])}
    arrived = set(moved.values())
    links = []
    for (last_i, last_j), (i, j) in pairwise([(-1, -1), *in_order, (len(a), len(b))]):
        for k in range(last_i + 1, i):
            kind: Kind = "removed" if k not in moved else "moved" if a[k] == b[moved[k]] else "changed"
            links.append(Link(k, moved.get(k), kind))
        links += [Link(None, k, "added") for k in range(last_j + 1, j) if k not in arrived]
        if i < len(a):
            links.append(Link(i, j, "same" if a[i] == b[j] else "changed"))
    return links


def differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The spans of each text that the other lacks. A number or a Latin word differs as a whole."""
    pattern = _TOKEN if max(len(first), len(second)) <= 5 * _COMPARED_LENGTH else _COARSE_TOKEN
    tokens = [list(pattern.finditer(text)) for text in (first, second)]
    a, b = ([_narrow(token[0]) for token in side] for side in tokens)
    spans: tuple[list[Span], list[Span]] = ([], [])
    for step in Indel.opcodes(a, b):
        for side, start, end in ((0, step.src_start, step.src_end), (1, step.dest_start, step.dest_end)):
            if step.tag != "equal" and start < end:
                spans[side].append((tokens[side][start].start(), tokens[side][end - 1].end()))
    return spans


def _narrow(text: str) -> str:
    """Not NFKC, which would make 10⁶ equal 106. Case stays too: mW is not MW."""
    return mend_radicals(text).translate(_NARROW)


def _likeness(first: str, second: str) -> float:
    return Indel.normalized_similarity(first[:_COMPARED_LENGTH], second[:_COMPARED_LENGTH])


def _is_recognisable(first: str, second: str) -> bool:
    return (
        len(first) >= (_SHINGLE if first == second else _MOVED_LENGTH) and _likeness(first, second) >= _ALIKE_ELSEWHERE
    )


def _unique_in_both(a: list[str], b: list[str]) -> list[tuple[int, int]]:
    in_a, in_b = Counter(a), Counter(b)
    places = {text: j for j, text in enumerate(b)}
    return [(i, places[text]) for i, text in enumerate(a) if in_a[text] == in_b[text] == 1]


def _longest_ascending(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Of pairs sorted by their first member, the most whose second members ascend too (patience sorting)."""
    tops: list[int] = []
    piles: list[int] = []
    for _, j in pairs:
        piles.append(bisect_left(tops, j))
        tops[piles[-1] : piles[-1] + 1] = [j]
    chain: list[tuple[int, int]] = []
    for pair, pile in zip(reversed(pairs), reversed(piles), strict=True):
        if pile == len(tops) - 1 - len(chain):
            chain.append(pair)
    return chain[::-1]


def _pair_the_rest(a: list[str], b: list[str], anchors: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Likest first. Between the same two anchors less likeness will do, and the nearer passage wins a tie."""
    gaps = [
        (range(last_i + 1, i), range(last_j + 1, j))
        for (last_i, last_j), (i, j) in pairwise([(-1, -1), *anchors, (len(a), len(b))])
    ]
    holders = defaultdict(list)
    for j in (j for _, rights in gaps for j in rights):
        for shingle in _shingles(b[j]):
            holders[shingle].append(j)
    offers = []
    for lefts, rights in gaps:
        needed = _ALIKE_IN_PLACE if len(lefts) == len(rights) <= 2 else _ALIKE
        for i in lefts:
            expected = (i - lefts.start + rights.start, i - lefts.stop + rights.stop)
            for j in {*_near(expected, rights), *_sharing_most(a[i], holders)}:
                likeness = _likeness(a[i], b[j])
                if likeness >= (needed if j in rights else _ALIKE_ELSEWHERE) or (
                    j in rights and _same_name(a[i], b[j])
                ):
                    offers.append((-likeness - 0.15 * (j in rights), min(abs(j - e) for e in expected), i, j))
    partners: dict[int, int] = {}
    taken = set()
    for _, _, i, j in sorted(offers):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)
    return list(partners.items())


def _same_name(first: str, second: str) -> bool:
    """材质:铸铁 and 材质:304不锈钢 are one line changed, however little else they share."""
    name, colon, _ = first.partition(":")
    return bool(colon) and second.startswith(name + colon)


def _shingles(text: str) -> dict[str, None]:
    return dict.fromkeys(text[start : start + _SHINGLE] for start in range(len(text) - _SHINGLE + 1))


def _near(expected: tuple[int, int], within: range) -> Iterator[int]:
    for place in expected:
        yield from range(max(within.start, place - _NEIGHBOURS), min(within.stop, place + _NEIGHBOURS + 1))


def _sharing_most(text: str, holders: dict[str, list[int]]) -> list[int]:
    lists = (holders.get(shingle, ()) for shingle in _shingles(text))
    votes = Counter(j for found in lists if len(found) <= _MAX_HOLDERS for j in found)
    return [j for j, _ in votes.most_common(4)]
