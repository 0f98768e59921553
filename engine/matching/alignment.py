"""Lines up the passages of two texts, in time about linear in their length, and marks what differs."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from engine.text import mend_radicals

Kind = Literal["same", "changed", "moved", "removed", "added"]
Span = tuple[int, int]
KIND_NAMES: dict[Kind, str] = {"same": "相同", "changed": "修改", "moved": "移位", "removed": "删除", "added": "新增"}

_ALIKE, _ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.6, 0.4, 0.75
_NEIGHBOURS = 3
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
    wordings = {text: wording(text) for text in {*first, *second}}
    a, b = [wordings[text] for text in first], [wordings[text] for text in second]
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
    sharing_most = _shingle_search({j: b[j] for _, rights in gaps for j in rights})
    offers = []
    for lefts, rights in gaps:
        needed = _ALIKE_IN_PLACE if len(lefts) == len(rights) <= 2 else _ALIKE
        for i in lefts:
            from_start, from_end = i - lefts.start + rights.start, i - lefts.stop + rights.stop
            name = a[i][
                : a[i].find(":") + 1
            ]  # 材质:铸铁 and 材质:304不锈钢 are one line, however little else they share.
            for j in {*_near(from_start, rights), *_near(from_end, rights), *sharing_most(a[i])}:
                likeness, in_place = _likeness(a[i], b[j]), j in rights
                if likeness >= _ALIKE_ELSEWHERE or (
                    in_place and (likeness >= needed or (name and b[j].startswith(name)))
                ):
                    offers.append((-likeness - 0.15 * in_place, min(abs(j - from_start), abs(j - from_end)), i, j))
    partners: dict[int, int] = {}
    taken = set()
    for _, _, i, j in sorted(offers):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)
    return list(partners.items())


def _near(place: int, within: range) -> range:
    return range(max(within.start, place - _NEIGHBOURS), min(within.stop, place + _NEIGHBOURS + 1))


def _shingle_search(texts: dict[int, str]) -> Callable[[str], list[int]]:
    """Finds the few of `texts` that share most runs of characters with a text."""
    holders = defaultdict(list)
    for place, text in texts.items():
        for start in range(0, len(text) - _SHINGLE + 1, _SHINGLE):  # The search tries every offset, so these will do.
            holders[text[start : start + _SHINGLE]].append(place)
    telling = {shingle: places for shingle, places in holders.items() if len(places) <= _MAX_HOLDERS}

    @cache
    def search(text: str) -> list[int]:
        shingles = [text[start : start + _SHINGLE] for start in range(len(text) - _SHINGLE + 1)]
        votes = [place for places in filter(None, map(telling.get, shingles)) for place in places]
        return [place for place, _ in Counter(votes).most_common()[:4]] if len(votes) > 4 else votes

    return search
