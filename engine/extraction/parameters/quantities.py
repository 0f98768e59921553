"""Finding quantities in plain text: a limit, numbers, a unit and a tolerance, with no name yet."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from engine.extraction.parameters.numerals import number_at
from engine.extraction.parameters.phrases import Span
from engine.extraction.parameters.vocabulary import listed
from engine.resources import lexicon
from engine.text import any_of
from engine.units import Spelling, unit_at

Shape = Literal["single", "range", "dimensions", "choices", "code"]

_CODE = (
    r"https?://[!-~]+|《[^《》]{0,80}》"
    r"|(?<![A-Za-z0-9])(?:GB|ISO|IEC|IEEE|EN|ASTM|DIN|UL|JJ[GF]|[A-Z]{2}(?= ?/ ?T))(?: ?/ ?[TZ])? {0,2}[0-9][0-9.:\-]{2,20}"
    r"|(?<![0-9])(?:19|20)[0-9]{2} ?年(?: ?[0-9]{1,2} ?月(?: ?[0-9]{1,2} ?日)?)?"
    r"|(?<![0-9])[0-9]{1,4} ?#|802\.[0-9]{1,2}[a-zA-Z]*|第 ?[0-9一二三四五六七八九十]{1,4}"
)
_GRADE = r"IP ?[0-9X]{2}K?|IK ?[0-9]{2}|[DP]N ?[0-9]{1,4}"
_LIMITED_CODE = re.compile(rf"{_GRADE}|[A-Z][A-Za-z]{{0,7}}[0-9][A-Za-z0-9.\-]{{0,12}}(?: ?级)?|[A-H] ?级|ENF ?级?")
_PREFIX = r"(?:[AD]C ?|[ΦδR] ?|[LWHD] ?[=:]? ?)"
_SIGN = re.compile(rf"\(?{_PREFIX}?(?P<sign>±|\+/-|[-+]|零下)? ?")
_SIDE = r"(?:[长宽高深厚]度?|直径|[LWHD])"
_SIDE_NOTE = re.compile(rf" ?\( ?{_SIDE} ?\)")
_AMOUNT = r"[0-9.]{1,8} ?(?:%|℃|°C?|[A-Za-zμ]{1,4}(?<![xX])|毫米|厘米|度)?"
_TOLERANCE = re.compile(
    rf" ?\((?:允许|允差|[偏误公]差|偏离|[: ]){{0,4}}(?P<inner>(?:±|\+/?-) ?{_AMOUNT}) ?\)"
    rf"| ?(?P<bare>(?:±|\+/?-) ?{_AMOUNT})"
)
_JOINT = re.compile(
    rf" {{0,2}}(?:(?P<dimensions>[×xX*] {{0,2}}(?:{_SIDE}:? ?)?)|(?P<range>~|--?|至|到|\.\.\.|…)|(?P<choices>/)"
    r"|(?P<ratio>:)|(?P<extra>\+)) {0,2}"
)
_UNKNOWN_UNIT = re.compile(r"[A-Za-zμ]{1,6}(?:/[A-Za-z]{1,4}[23²³]?)?(?: ?\(A\))?(?![A-Za-z0-9\-+])")
_GLUED = re.compile(r"[A-Za-z#]|\.[0-9]")
_MOST_TERMS = 24


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    shape: Shape
    numbers: list[float] = field(default_factory=list)
    limit: str = ""  # a key of the lexicon's limits
    unit: Span | None = None
    spelling: Spelling | None = None  # None if the unit is unknown or absent
    tolerance: Span | None = None
    plus_minus: bool = False  # ±5%, with no nominal value
    in_words: bool = False  # 三年

    @property
    def kind(self) -> str:
        return self.spelling.kind if self.spelling else ""


class _Term(NamedTuple):
    number: float
    end: int
    sign: str
    unit: Span | None
    spelling: Spelling | None
    tolerance: Span | None


def find_quantities(text: str) -> list[Quantity]:
    """The quantities and grades of a plain text, in order. Standards, dates and model numbers are passed over."""
    found, position = [], 0
    while start := _openings().search(text, position):
        quantity = None if start["code"] else _quantity_at(text, start)
        if quantity:
            found.append(quantity)
        position = quantity.end if quantity else start.end()
    return found


@cache
def _limits(key: str) -> dict[str, str]:
    table = {word: limit for limit, words in lexicon("parameters")[key].items() for word in words}
    for word in [word for word in table if word.startswith("不")]:
        table |= {f"不{modal}{word[1:]}": table[word] for modal in "得应能可宜"}
    return table


@cache
def _openings() -> re.Pattern[str]:
    filler = any_of(listed("having", "linking", "making", "modal"))
    return re.compile(
        rf"(?P<code>{_CODE})|(?P<limit>{any_of(_limits('limits_before'))})(?:{filler}{{0,2}})[ :]{{0,3}}"
        rf"|(?<![A-Za-z])(?P<grade>{_GRADE})"
        rf"|(?P<number>(?:(?<![A-Za-z0-9]){_PREFIX})?(?:± ?|\+/-|零下|(?<![A-Za-z0-9)])[-+])?[0-9]+"
        r"|\((?=[-+长]?[0-9.]{1,8}[A-Za-z]{0,2} ?[~\-±*×])|[一二两三四五六七八九十]+)"
        r"|[A-Za-z]+(?:[-.]?[0-9]+[A-Za-z]*)*"
    )


@cache
def _closings() -> re.Pattern[str]:
    return re.compile(
        rf" ?(?:\(含\))?(?:\(?(?P<limit>{any_of(_limits('limits_after'))})(?:\)(?<=[上下]\)))?|左右|之间)"
    )


def _quantity_at(text: str, opening: re.Match[str]) -> Quantity | None:
    limit = _limits("limits_before").get(opening["limit"], "")
    if not (limit or opening["grade"] or opening["number"]):
        return None
    position = opening.end() if limit else opening.start()
    quantity = None if opening["grade"] else _measure_at(text, position, bool(limit))
    if not quantity:
        code = _LIMITED_CODE.match(text, position) if not opening["number"] else None
        if not code:
            return None
        quantity = Quantity(position, code.end(), "code")
    quantity.start, quantity.limit = opening.start(), limit
    if closing := _closings().match(text, quantity.end):
        quantity.end = closing.end()
        quantity.limit = limit or _limits("limits_after").get(closing["limit"], "")
    return quantity


def _measure_at(text: str, start: int, limited: bool) -> Quantity | None:
    bracketed = text.startswith("(", start)
    first = _term_at(text, start + (bracketed and text.startswith("长", start + 1)) * 2)
    if not first:
        return None
    in_words = not any(character.isdigit() for character in text[start : first.end])
    if in_words and not first.spelling:
        return None
    terms, joint = ([first], "") if in_words else _series(text, first)
    quantity = _combine(start, terms, joint)
    quantity.in_words = in_words
    if bracketed:  # (40~70)Hz, (500mm*600mm)±10%, (-20±2)℃
        if not text.startswith(")", quantity.end):
            return None
        inside = quantity.end = quantity.end + 1
        _take_tail(text, quantity)
        if quantity.end == inside and not limited:
            return None
    elif not quantity.unit and joint != "ratio":
        _take_unknown_unit(text, quantity)
    if not quantity.unit and _GLUED.match(text, quantity.end):
        return None
    return quantity


def _term_at(text: str, start: int) -> _Term | None:
    prefix = _SIGN.match(text, start)
    read = number_at(text, prefix.end()) if prefix else None
    if not prefix or not read:
        return None
    sign = {"+/-": "±", "零下": "-"}.get(prefix["sign"], prefix["sign"] or "")
    tail = Quantity(start, read[1], "single")
    _take_tail(text, tail)
    return _Term(-read[0] if sign == "-" else read[0], tail.end, sign, tail.unit, tail.spelling, tail.tolerance)


def _take_tail(text: str, quantity: Quantity) -> None:
    """Extend over a unit and a tolerance, in either order: 5mm±1%, 5(mm), 5±0.1mm, 5(±1)mm."""
    _take_unit(text, quantity)
    if note := _SIDE_NOTE.match(text, quantity.end):
        quantity.end = note.end()
        _take_unit(text, quantity)
    tolerance = _TOLERANCE.match(text, quantity.end)
    if not tolerance:
        return
    start, end = tolerance.span("inner" if tolerance["inner"] else "bare")
    amount = number_at(text, start + len(text[start:end]) - len(text[start:end].lstrip("±+/- ")))
    spelling = unit_at(text, _skip_space(text, amount[1])) if amount else None
    if spelling and tolerance["bare"]:
        end = spelling.end
    quantity.tolerance = (start, start + len(text[start:end].rstrip()))
    quantity.end = tolerance.end() if tolerance["inner"] else quantity.tolerance[1]
    _take_unit(text, quantity)
    if amount and spelling and not quantity.unit and (tolerance["bare"] or spelling.kind != "比例"):
        shares_unit = spelling.kind != "比例" or text[quantity.start : start].strip(" ").replace(".", "").isdigit()
        if shares_unit and (spelling.kind != "比例" or not _JOINT.match(text, quantity.end)):
            quantity.unit, quantity.spelling = (_skip_space(text, amount[1]), spelling.end), spelling


def _take_unit(text: str, quantity: Quantity) -> None:
    if quantity.unit:
        return
    start = _skip_space(text, quantity.end)
    bracketed = text.startswith("(", start)
    spelling = unit_at(text, start + bracketed)
    if not spelling or (bracketed and (not text.startswith(")", spelling.end) or _SIDE_NOTE.match(text, start))):
        return
    quantity.unit, quantity.spelling = (start + bracketed, spelling.end), spelling
    quantity.end = spelling.end + bracketed


def _take_unknown_unit(text: str, quantity: Quantity) -> None:
    if letters := _UNKNOWN_UNIT.match(text, _skip_space(text, quantity.end)):
        quantity.unit, quantity.end = letters.span(), letters.end()


def _skip_space(text: str, position: int) -> int:
    return position + 2 if text.startswith("  ", position) else position + text.startswith(" ", position)


def _series(text: str, first: _Term) -> tuple[list[_Term], str]:
    """The terms joined to the first by one kind of joint, and that kind."""
    terms, kind = [first], ""
    while len(terms) < _MOST_TERMS and (joint := _JOINT.match(text, terms[-1].end)):
        term = None if text.startswith("(", joint.end()) else _term_at(text, joint.end())
        if not term or not any(character.isdigit() for character in text[joint.end() : term.end]):
            break
        if joint.lastgroup == "extra" and kind == "dimensions":  # 800+150: a splashback above the height
            last = terms[-1]
            terms[-1] = term._replace(number=last.number, unit=term.unit or last.unit)
            terms[-1] = terms[-1]._replace(spelling=term.spelling or last.spelling)
            continue
        if joint.lastgroup == "extra" or kind not in ("", joint.lastgroup) or kind in ("range", "ratio"):
            break
        if joint.lastgroup != "dimensions" and _measure_different_things(terms[-1], term):
            break
        terms.append(term)
        kind = joint.lastgroup or ""
    return terms, kind


def _measure_different_things(first: _Term, second: _Term) -> bool:
    """As in 2kW/380V and 6kVA/5400W."""
    if not first.spelling:
        return False
    return not second.spelling or first.spelling.kind != second.spelling.kind


def _combine(start: int, terms: list[_Term], joint: str) -> Quantity:
    first, last = terms[0], terms[-1]
    with_unit = [term for term in terms if term.spelling]
    source = (with_unit or terms)[0 if joint == "choices" else -1]
    tolerance = next((term.tolerance for term in reversed(terms) if term.tolerance), None)
    quantity = Quantity(start, last.end, "single", [first.number], "", source.unit, source.spelling, tolerance)
    quantity.plus_minus = first.sign == "±"
    mixed_units = len({term.spelling.meanings[0] for term in with_unit if term.spelling}) > 1
    is_multiple = len(terms) == 2 and first.spelling and not last.spelling and first.spelling.kind not in ("长度", "")
    if joint == "choices" or (joint == "ratio" and last.number != 1):
        quantity.shape = "choices"
    elif joint == "range" or (joint == "dimensions" and not is_multiple):
        quantity.shape = "range" if joint == "range" else "dimensions"
        quantity.numbers = [term.number for term in terms]
        if mixed_units or len(terms) > 3:  # No one unit holds for 20Hz~20kHz: a reader converts each end.
            quantity.numbers = _in_last_unit(terms) if len(terms) <= 3 else []
    return quantity


def _in_last_unit(terms: list[_Term]) -> list[float]:
    return []
