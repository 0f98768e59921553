"""Reading numbers with their unit and tolerance: one value, a range, dimensions or a list of choices."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.extraction.parameters.numerals import number_at
from engine.extraction.parameters.phrases import Span
from engine.extraction.parameters.vocabulary import listed
from engine.units import Spelling, prefix_ratio, unit_at

Shape = Literal["single", "range", "dimensions", "choices", "code"]

PREFIX = r"(?:[AD]C ?|[ΦδR] ?|[LWHD] ?[=:]? ?)"
_SIGN = re.compile(rf"\(?长?{PREFIX}?(?P<sign>±|\+/-|[-+]|零下)? ?")
_SIDE = r"(?:[长宽高深厚]度?|直径|[LWHD])"
_SIDE_NOTE = re.compile(rf" ?\( ?{_SIDE} ?\)|[长宽高深厚](?= ?[*×xX]|mm|MM)")
_PER_PHASE = re.compile(r" ?/ ?(?:√ ?3|√\(3\)|根号3)(?![0-9])")  # 10/√3kV is one number
_TOLERANCE = re.compile(r" ?(?P<open>\((?:允许|允差|[偏误公]差|偏离|[: ]){0,4})?(?P<sign>±|\+/?-) ?")
_JOINT = re.compile(
    rf" {{0,2}}(?:(?P<dimensions>[×xX*] {{0,2}}(?:{_SIDE}:? ?)?)|(?P<range>~|--?|至|到|\.\.\.|…)|(?P<choices>/)"
    r"|(?P<ratio>:)|(?P<extra>\+)) {0,2}"
)
_UNKNOWN_UNIT = re.compile(r"[A-Za-zμ]{1,6}(?:/[A-Za-z]{1,4}[23²³]?)?(?: ?\(A\))?(?![A-Za-z0-9\-+])")
_TAPS = re.compile(r"[×xX*][0-9.]{1,5}(?=%)")  # a transformer's 10±2×2.5%
_GLUED = re.compile(r"[A-Za-z#]|\.[0-9]")
_DIGIT = re.compile("[0-9]")
_MOST_TERMS = 24


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    shape: Shape = "single"
    numbers: list[float] = field(default_factory=list)  # of choices, the first
    limit: str = ""  # a key of the lexicon's limits
    unit: Span | None = None
    spelling: Spelling | None = None  # None if the unit is unknown or absent
    tolerance: Span | None = None
    plus_minus: bool = False  # ±5%, with no nominal value
    in_words: bool = False  # 三年

    @property
    def kind(self) -> str:
        return self.spelling.kind if self.spelling else ""


def measure_at(text: str, start: int, after_limit: bool) -> Quantity | None:
    first = _term_at(text, start)
    if not first or (first.in_words and not first.spelling):
        return None
    terms, joint = ([first], "") if first.in_words else _series(text, first)
    quantity = _combine(text, terms, joint)
    if text.count("(", start, quantity.end) > text.count(")", start, quantity.end):  # (40~70)Hz, (5mm*6mm)±10%
        if not text.startswith(")", quantity.end):
            return None
        closed = quantity.end = quantity.end + 1
        _take_tail(text, quantity)
        if quantity.end == closed and not after_limit:
            return None
    elif not quantity.unit and (letters := _UNKNOWN_UNIT.match(text, _skip_space(text, quantity.end))):
        quantity.unit, quantity.end = letters.span(), letters.end()
    return None if not quantity.unit and _GLUED.match(text, quantity.end) else quantity


def _term_at(text: str, start: int) -> Quantity | None:
    prefix = _SIGN.match(text, start)
    read = number_at(text, prefix.end()) if prefix else None
    if not prefix or not read:
        return None
    number, end = read
    if root := _PER_PHASE.match(text, end):
        number, end = float(f"{number / math.sqrt(3):.6g}"), root.end()
    term = Quantity(start, end, numbers=[-number if prefix["sign"] in ("-", "零下") else number])
    term.plus_minus, term.in_words = prefix["sign"] in ("±", "+/-"), not _DIGIT.match(text, prefix.end())
    _take_tail(text, term)
    if text[start] == "(" and term.tolerance and not term.unit and text.startswith(")", term.end):  # (80±2)℃
        term.end += 1
        _take_unit(text, term)
    return term


def _take_tail(text: str, quantity: Quantity) -> None:
    """Extend over a unit and a tolerance, in either order: 5mm±1%, 5(mm), 5±0.1mm, 5(±1)mm."""
    _take_unit(text, quantity)
    if note := _SIDE_NOTE.match(text, quantity.end):
        quantity.end = note.end()
        _take_unit(text, quantity)
    opening = _TOLERANCE.match(text, quantity.end)
    amount = number_at(text, opening.end()) if opening else None
    if not opening or not amount:
        return
    taps = _TAPS.match(text, amount[1])
    unit_start = _skip_space(text, taps.end() if taps else amount[1])
    spelling = unit_at(text, unit_start)
    end = spelling.end if spelling else amount[1]
    if opening["open"] and not text.startswith(")", _skip_space(text, end)):
        return
    quantity.tolerance = (opening.start("sign"), end)
    quantity.end = _skip_space(text, end) + 1 if opening["open"] else end
    _take_unit(text, quantity)
    # 50±5% may be a percentage, but 600±5% and 50(±5%) are numbers with a relative tolerance.
    relative = spelling and spelling.kind == "比例" and (taps or opening["open"] or quantity.numbers[0] > 100)
    if spelling and not quantity.unit and not relative:
        quantity.unit, quantity.spelling = (unit_start, end), spelling


def _take_unit(text: str, quantity: Quantity) -> None:
    if quantity.unit:
        return
    start = _skip_space(text, quantity.end)
    bracketed = text.startswith("(", start)
    spelling = unit_at(text, start + bracketed)
    if not spelling or (bracketed and (not text.startswith(")", spelling.end) or _SIDE_NOTE.match(text, start))):
        return
    if spelling.end == start + 1 and text.startswith(listed("not_units"), start):
        return
    quantity.unit, quantity.spelling = (start + bracketed, spelling.end), spelling
    quantity.end = spelling.end + bracketed


def _skip_space(text: str, position: int) -> int:
    return position + 2 if text.startswith("  ", position) else position + text.startswith(" ", position)


def _series(text: str, first: Quantity) -> tuple[list[Quantity], str]:
    """The terms joined to the first by one kind of joint, and that kind."""
    terms, kind = [first], ""
    while len(terms) < _MOST_TERMS and (joint := _JOINT.match(text, terms[-1].end)):
        last, term = terms[-1], _term_at(text, joint.end())
        if not term or term.in_words or (text[term.start] == "(" and not term.tolerance):
            break
        if joint.lastgroup == "extra" and kind == "dimensions":  # 800+150: a splashback above the height
            terms[-1] = replace(term if term.unit or term.tolerance else last, numbers=last.numbers, end=term.end)
            continue
        if joint.lastgroup == "ratio" and term.spelling:  # 通道1：5V
            break
        if joint.lastgroup == "extra" or kind not in ("", joint.lastgroup) or kind in ("range", "ratio"):
            break
        if joint.lastgroup != "dimensions" and last.spelling and (not term.spelling or last.kind != term.kind):
            break  # 2kW/380V measures two things.
        terms.append(term)
        kind = joint.lastgroup or ""
    return terms, kind


def _combine(text: str, terms: list[Quantity], joint: str) -> Quantity:
    first, last = terms[0], terms[-1]
    if not joint:
        return first
    with_unit = [term for term in terms if term.spelling] or terms
    source = with_unit[0 if joint == "choices" else -1]
    tolerance = next((term.tolerance for term in reversed(terms) if term.tolerance), None)
    quantity = replace(first, end=last.end, unit=source.unit, spelling=source.spelling, tolerance=tolerance)
    so_many = len(terms) == 2 and first.kind not in ("长度", "") and not last.spelling  # 25W*2
    if joint == "choices" or (joint == "ratio" and last.numbers != [1]):
        quantity.shape = "choices"
    elif joint == "range" or (joint == "dimensions" and not so_many):
        quantity.shape = "range" if joint == "range" else "dimensions"
        quantity.numbers = _in_unit_of(text, terms, source) if len(terms) <= 3 else []
        written = text[slice(*source.unit)] if source.unit else ""
        if (
            joint == "range"
            and quantity.numbers
            and not first.unit
            and written[:1] in ("k", "K")
            and first.numbers >= last.numbers
        ):
            quantity.numbers[0] /= 1000  # 20~20kHz
    return quantity


def _in_unit_of(text: str, terms: list[Quantity], source: Quantity) -> list[float]:
    """The terms' numbers in one unit (20Hz~20kHz is 0.02 to 20 kHz); none if their units do not convert simply."""
    numbers = []
    for term in terms:
        ratio: float | None = 1.0
        if term.spelling and source.spelling and term.spelling.meanings[0] != source.spelling.meanings[0]:
            ratio = prefix_ratio(*(text[slice(*each.unit)] for each in (term, source) if each.unit))
        if ratio is None:
            return []
        numbers.append(float(f"{term.numbers[0] * ratio:.12g}"))
    return numbers


def choices_in(text: str) -> tuple[list[float], str]:
    """The numbers and the unit of a plain text that begins with listed values (50/60Hz); none otherwise."""
    first = _term_at(text, 0)
    terms, joint = _series(text, first) if first else ([], "")
    if joint != "choices":
        return [], ""
    source = next((term for term in reversed(terms) if term.unit), terms[0])
    return _in_unit_of(text, terms, source), text[slice(*source.unit)] if source.unit else ""
