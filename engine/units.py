"""Units as written: where one ends in a text, what it measures, and how it converts.

Only `read_unit` and `comparable` load pint, so that importing tenders never pays for it.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from engine.errors import FanbenError
from engine.resources import lexicon

COUNT = "数量"
_LETTERS = re.compile(r"[cm]mH2O|[A-Za-zμµΩΩ]{1,10}+(?![A-Za-z])")
_SYMBOL = re.compile(r"% ?(?i:RH|F\.?S\.?|VOL|LEL)(?![A-Za-z])|[°º] ?[CF](?![A-Za-z])|[℃℉%‰°º″”\"\u3380-\u33df]")
_POWER = re.compile(r"[²³]|\^?[23](?![\d.])")
_JOINT = re.compile(
    r" ?/ ?\(?(?:\d{1,3}(?=[hH](?![A-Za-z])|小时)|100(?=g|m[lL]|km)|10(?=cm)|360(?=°))?"
    r"|[·•∙⋅](?:24(?=h))?|\.(?:24)?(?=[mshK])|每"
)
_WEIGHTING = re.compile(r" ?\( ?[AC] ?\)")
_CURRENT_TYPE = re.compile(r" ?[AD]C(?![A-Za-z\d])")
_PREFIX_POWERS = {"n": -9, "μ": -6, "u": -6, "m": -3, "c": -2, "": 0, "k": 3, "K": 3, "M": 6, "G": 9}
_PREFIXED = re.compile(r"(?P<prefix>[nμumckKMG]?)(?P<base>H[zZ]|Pa|[mgsLVAWΩJN](?:/[a-zA-Z]{1,3})?)")
_NETWORK_SPEEDS = ("万兆", "千兆", "百兆")
_LONGEST_WORD = 4
_MOST_PARTS = 4


@dataclass(frozen=True, slots=True)
class Unit:
    dimension: str  # equal for units that convert to each other; "" for a plain number or a count
    factor: float = 1.0
    offset: float = 0.0  # temperatures only

    def to_common(self, number: float) -> float:
        return number * self.factor + self.offset

    def from_common(self, number: float) -> float:
        return (number - self.offset) / self.factor


class Spelling(NamedTuple):
    """A unit found in a text."""

    end: int
    kind: str  # what it measures, such as 电压; "" for a compound or an ambiguous unit
    meanings: tuple[str, ...]  # pint expressions, the likeliest first


def unit_at(text: str, start: int) -> Spelling | None:
    """The known unit that begins at `start`, in text whose letters and brackets are half-width."""
    multiple = lexicon("units")["multiples"].get(text[start : start + 1])
    if multiple and not text.startswith(_NETWORK_SPEEDS, start):
        rest = _compound_at(text, start + 1) or Spelling(start + 1, COUNT, ("1",))
        return rest._replace(meanings=tuple(f"{multiple} * {meaning}" for meaning in rest.meanings))
    return _compound_at(text, start)


@lru_cache(maxsize=4096)
def spelling_of(written: str) -> Spelling | None:
    """The unit that the whole of `written` spells, if it is a known one."""
    text = unicodedata.normalize("NFKC", written).strip().replace("′′", "″")
    found = unit_at(text, 0)
    return found if found and found.end == len(text) else None


def read_unit(written: str) -> Unit | None:
    """The likeliest meaning of a unit; None if it is unknown. No unit at all is a plain number."""
    return next(iter(_readings(written)), None)


def prefix_ratio(first: str, second: str) -> float | None:
    """How many of `second` make one `first`, where they differ by a metric prefix alone (kHz and Hz). Needs no pint."""
    one, other = (_PREFIXED.fullmatch(unit) for unit in (first, second))
    if not one or not other or one["base"].lower() != other["base"].lower():
        return None
    return 10.0 ** (_PREFIX_POWERS[one["prefix"]] - _PREFIX_POWERS[other["prefix"]])


@lru_cache(maxsize=4096)
def comparable(first: str, second: str) -> tuple[Unit, Unit] | None:
    """Readings of two units under which they convert (G is bytes beside TB, a speed beside Mbps), if there are any."""
    ours, theirs = _readings(first), _readings(second)
    if not ours and first.casefold() == second.casefold():
        return Unit(first.casefold()), Unit(first.casefold())
    return next(((one, other) for one in ours for other in theirs if one.dimension == other.dimension), None)


def _compound_at(text: str, start: int) -> Spelling | None:
    found = _simple_at(text, start)
    if not found:
        return None
    divided = bracketed = False
    for _ in range(_MOST_PARTS):
        joint = _JOINT.match(text, found.end)
        part = _simple_at(text, joint.end()) if joint else None
        if not joint or not part:
            break
        divided = divided or "/" in joint[0] or joint[0] == "每"
        bracketed = bracketed or "(" in joint[0]
        term = f"{'/' if divided else '*'} ({re.sub(r'[^0-9]', '', joint[0]) or 1} * {part.meanings[0]})"
        meanings = found.meanings[::-1] if text.startswith("mS/", start) else found.meanings  # Conductivity.
        found = Spelling(part.end, "", tuple(f"({meaning}) {term}" for meaning in meanings))
    if bracketed and text.startswith(")", found.end):
        return found._replace(end=found.end + 1)
    suffix = {"声级": _WEIGHTING, "电压": _CURRENT_TYPE}.get(found.kind)
    tail = suffix.match(text, found.end) if suffix else None
    return found._replace(end=tail.end()) if tail else found


def _simple_at(text: str, start: int) -> Spelling | None:
    if token := _SYMBOL.match(text, start) or _LETTERS.match(text, start):
        words = [token[0]]
        if token[0][-1] in "xX":  # 600mmx400mm
            words.append(token[0][:-1])
    else:
        known = _spellings()
        words = [word for length in range(_LONGEST_WORD, 0, -1) if (word := text[start : start + length]) in known]
    for word in words:
        if entry := _look_up(word):
            kind, meanings = entry
            end = start + len(word)
            power = _POWER.match(text, end) if word.lower() in ("m", "cm", "mm", "dm", "km", "s", "nm") else None
            if not power:
                return Spelling(end, kind, meanings)
            exponent = unicodedata.normalize("NFKC", power[0][-1])
            base = "m" if word == "Nm" else meanings[0]  # Nm³ is a normal cubic metre.
            return Spelling(power.end(), "面积" if exponent == "2" else "容量", (f"{base} ** {exponent}",))
    return None


@lru_cache(maxsize=4096)
def _look_up(word: str) -> tuple[str, tuple[str, ...]] | None:
    spellings = _spellings()
    if word in spellings:
        return spellings[word]
    if "\u3380" <= word[:1] <= "\u33df" and len(word) == 1:  # ㎡, ㎏, ㏁
        found = spelling_of(word)
        return (found.kind, found.meanings) if found else None
    if word[:1] in "%°º":
        word = word.replace(" ", "")
    return spellings.get(_caseless(word))


def _caseless(word: str) -> str:
    return "~" + unicodedata.normalize("NFKC", word).lower()


@cache
def _spellings() -> dict[str, tuple[str, tuple[str, ...]]]:
    words = lexicon("units")
    table: dict[str, tuple[str, tuple[str, ...]]] = dict.fromkeys(words["counters"], (COUNT, ("1",)))
    for kind, definitions in words["units"].items():
        for meaning, spellings in definitions.items():
            table |= dict.fromkeys(spellings, (kind, (meaning,)))
    for spelling, entry in list(table.items()):
        table.setdefault(_caseless(spelling), entry)
    for spelling, meanings in words["ambiguous"].items():
        table[spelling] = ("", tuple(meanings))
        table.setdefault(_caseless(spelling), table[spelling])
    return table


@lru_cache(maxsize=4096)
def _readings(written: str) -> tuple[Unit, ...]:
    if not written.strip():
        return (Unit(""),)
    found = spelling_of(written)
    return tuple(map(_measure, found.meanings)) if found else ()


@cache
def _measure(meaning: str) -> Unit:
    try:
        try:
            return _measure_in(_registry(whole=False), meaning)
        except AttributeError:  # pint's error for a unit that it lacks
            return _measure_in(_registry(whole=True), meaning)
    except (AttributeError, TypeError, ValueError) as error:
        raise FanbenError(f"单位词表中的定义“{meaning}”无法识别：{error}") from error


def _measure_in(registry: Any, meaning: str) -> Unit:
    if meaning in ("degC", "degF"):
        zero, one = (registry.Quantity(number, meaning).to("kelvin") for number in (0, 1))
        return Unit("[temperature]", one.magnitude - zero.magnitude, zero.magnitude)
    # In a compound such as ℃/h, a temperature is a difference.
    quantity = registry.Quantity(1) * registry.parse_expression(meaning.replace("deg", "delta_deg"))
    common = quantity.to_base_units()
    powers = sorted(common.dimensionality.items())
    return Unit(" ".join(name if power == 1 else f"{name}^{power:g}" for name, power in powers), common.magnitude)


@cache
def _registry(whole: bool) -> Any:
    """pint takes a third of a second to read its thousand units, so the lexicon's few are tried first."""
    import pint

    registry: Any = pint.UnitRegistry("" if whole else lexicon("units")["definitions"], on_redefinition="ignore")
    for base in lexicon("units")["bases"]:
        registry.define(f"{base} = [{base}]")
    return registry
