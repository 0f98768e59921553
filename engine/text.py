"""Folding and cutting Chinese text. Stored text stays as written; fold only to compare."""

import re
import unicodedata
from collections.abc import Iterable

# Simplified radicals that PDFs print in place of ideographs, and that NFKC leaves alone.
_RADICALS = dict(
    zip(
        "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
)
_RADICAL = re.compile("[\u2e80-\u2fdf]")
_NOT_WORD = re.compile(r"[\W_]+")
_SENTENCE = re.compile(r"\S[^。！？；!?;\n]*[。！？；!?;]*[”’）)]*")


def mend_radicals(text: str) -> str:
    """Replace Kangxi and simplified radicals with the ideographs they look like, character for character."""
    return _RADICAL.sub(lambda found: _RADICALS.get(found[0]) or unicodedata.normalize("NFKC", found[0]), text)


def fold(text: str) -> str:
    """Text without width, case, spacing or punctuation."""
    return _NOT_WORD.sub("", unicodedata.normalize("NFKC", mend_radicals(text)).lower())


def bigrams(text: str) -> set[str]:
    """The pairs of neighbouring characters in the folded text; a single character stands for itself."""
    folded = fold(text)
    return {folded[i : i + 2] for i in range(max(1, len(folded) - 1))} - {""}


def jaccard(first: set[str], second: set[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


def words(text: str) -> list[str]:
    """jieba's words, punctuation and spaces included, so that they join back into the text."""
    import rjieba  # Loads its dictionary, which a plain import of tenders never needs.

    return list(rjieba.cut(text))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _SENTENCE.finditer(text)]


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for any of the phrases, longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) + ")"
