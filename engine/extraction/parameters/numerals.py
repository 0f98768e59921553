"""Numbers as tenders write them: 1,500, 2.5×10⁻³, 三十六."""

import re

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_EXPONENT = r"(?:\^\(?[-+]?[0-9]{1,2}\)?|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})"
_NUMBER = re.compile(
    rf"10(?P<power>{_EXPONENT})"
    r"|(?P<digits>[0-9]{1,3}(?:,[0-9]{3}(?![0-9])){1,4}(?:\.[0-9]{1,12})?|[0-9]{1,15}(?:\.[0-9]{1,12})?)(?![0-9])"
    rf"(?: ?[×xX*] ?10(?P<times>{_EXPONENT}|-[0-9]{{1,2}}(?![0-9.]))|[eE](?P<e>[-+][0-9]{{1,2}}|[0-9](?![0-9])))?"
    r"|(?P<chinese>[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,6})"
)
_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}


def number_at(text: str, start: int) -> tuple[float, int] | None:
    """The unsigned number that begins at `start`, and where it ends."""
    found = _NUMBER.match(text, start)
    if not found:
        return None
    if found["chinese"]:
        return _chinese(found["chinese"]), found.end()
    exponent = (found["power"] or found["times"] or found["e"] or "0").translate(_SUPERSCRIPTS).strip("^()")
    return float(f"{(found['digits'] or '1').replace(',', '')}e{exponent}"), found.end()


def _chinese(numeral: str) -> float:
    total = digit = 0
    for character in numeral:
        if character in _PLACES:
            total, digit = total + (digit or 1) * _PLACES[character], 0
        else:
            digit = _DIGITS[character]
    return float(total + digit)
