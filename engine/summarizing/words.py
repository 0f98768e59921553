"""A text as whole words with their places. Models copy these, so a number, its unit or a code is never broken."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, pairwise

# Codes and numbers, with what belongs to them: GB/T 4208-2017, ≥0.5MPa, -30℃, 1—9, 10⁶.
_CODE = re.compile(
    r"[≥≤<>＜＞±Φφ]*(?:(?<![0-9A-Za-z%℃°])[-﹣－](?=\d))?[0-9A-Za-z０-９Ａ-Ｚａ-ｚμ]+"
    r"(?:(?:[-./_+*×&']|(?<=\d)[:：~～—–．](?=\d)|(?<=\d),(?=\d{3}(?!\d)))[0-9A-Za-z０-９Ａ-Ｚａ-ｚμ]+)*"
    r"(?:°C|[%％‰℃°Ω⁰¹²³⁴-⁹])*"
)
_REST_OF_A_FIGURE = re.compile(r"[\d.]|(?<=\d)[A-Z](?![0-9A-Za-z])")  # 4.3D眼镜 may be item 4.
_JOINS_EMOJI = re.compile("[\u200d\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
# A break inside a sentence, as in text copied from a PDF: a long punctuated line runs on into one that opens no field.
_WRAP = re.compile(
    r"(?m)^(?=.*[，。、；]).{24,}[\u4e00-\u9fff](\r?\n)(?![一二三四五六七八九十]+、|第.{1,3}[条章节]|.{2,8}[：:])(?=[\u4e00-\u9fff])"
)
_PAUSES = frozenset("，。；：,;:\n")
_COUNTERS = ("m", "q", "mq")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    tag: str  # jieba's part of speech; "x" for punctuation


def split_words(text: str, cuts: Collection[int] = ()) -> list[Word]:
    """Spaces are left out, but a line break that ends a paragraph is a word. No word but a figure crosses `cuts`."""
    import rjieba  # Loads its dictionary, which only this page needs.

    inside = {place for code in _CODE.finditer(text) for place in range(code.start() + 1, code.end())}
    inside -= {place for place in cuts if not _REST_OF_A_FIGURE.match(text, place)}
    inside |= {joiner.start() for joiner in _JOINS_EMOJI.finditer(text)}
    wraps = {place for wrap in _WRAP.finditer(text) for place in range(*wrap.span(1))}
    words: list[Word] = []
    end = 0
    stretches = pairwise(sorted({0, *cuts, len(text)}))
    for piece, tag in chain.from_iterable(rjieba.tag(text[slice(*each)]) for each in stretches):
        start, end = end, end + len(piece)
        last = words[-1] if words else None
        if last and (start in wraps or start - 1 in wraps):
            words[-1] = Word(last.text + piece.strip(), last.start, end, last.tag)
        elif piece.isspace():
            if "\n" in piece and last and last.text != "\n":
                words.append(Word("\n", start, end, "x"))
        elif (
            last
            and last.end == start
            and last.text != "\n"
            and (start in inside or _belongs(last.text, piece, tag) or _is_prefix(words, tag))
        ):
            words[-1] = Word(last.text + piece, last.start, end, last.tag if tag == "x" else tag)
        else:
            words.append(Word(piece, start, end, tag))
    return words


def is_chinese(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


def _is_prefix(words: list[Word], tag: str) -> bool:
    """After a mark, the 中 of 中控锁 or the 下 of 下模 can only begin a noun."""
    opens = len(words) == 1 or words[-2].text in _PAUSES
    return opens and words[-1].tag == "f" and len(words[-1].text) == 1 and tag.startswith("n")


def _belongs(before: str, piece: str, tag: str) -> bool:
    """Whether a piece is the unit of the number before it, the number after 第, or more of an emoji."""
    if before[-1].isdigit():
        return tag in _COUNTERS and not piece[0].isdigit()
    return before[-1] == "\u200d" or (before == "第" and piece[0].isdigit())
