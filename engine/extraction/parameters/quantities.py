"""Finding quantities in plain text: a measure or a grade, with the words that make it a limit."""

import re
from functools import cache

from engine.extraction.parameters.measures import PREFIX, Quantity, measure_at
from engine.extraction.parameters.vocabulary import listed
from engine.resources import lexicon
from engine.text import any_of
from engine.units import COUNT

_CODE = (
    r"https?://[!-~]+|《[^《》]{0,80}》"
    r"|(?:GB|ISO|IEC|IEEE|EN|ASTM|DIN|UL|JJ[GF]|[A-Z]{2}(?= ?/ ?T))(?: ?/ ?[TZ])? {0,2}[0-9][0-9.:\-]{2,20}"
    r"|(?:19|20)[0-9]{2} ?年(?: ?[0-9]{1,2} ?月(?: ?[0-9]{1,2} ?日)?)?"
    r"|[0-9]{1,4} ?#|802\.(?:1[15]?|3)(?![0-9])(?:[a-zA-Z]{1,2}(?<!kW))?"
    r"|第 ?[0-9一二三四五六七八九十]{1,4}|(?<=/)[13](?:N|PH?)(?![A-Za-z])"
    r"|[0-9]{1,3}(?:\.[0-9]{1,3}){2,9}"
)
_GRADE = r"IP ?[0-9X]{2}K?|IK ?[0-9]{2}|[DP]N ?[0-9]{1,4}|(?:[A-H][0-9]?|ENF) ?级"
_KIND_FIRST = re.compile("[A-Z]{3,4} |国标")  # 不低于SSD 960GB
_LIMITED_CODE = re.compile(rf"{_GRADE}|[A-Z][A-Za-z]{{0,7}}[0-9][A-Za-z0-9.\-]{{0,12}}(?: ?级)?")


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
    limits = _limits("limits_before")
    filler = any_of(listed("having", "linking", "making", "modal"))
    first_characters = re.escape("".join({word[0] for word in limits}))
    return re.compile(
        rf"(?=[-+(±《0-9A-Za-zΦδ第零一二两三四五六七八九十{first_characters}])"  # Skips other text quickly.
        rf"(?:(?P<code>{_CODE})|(?P<limit>{any_of(limits)}){filler}{{0,2}}[ :]{{0,3}}|(?P<grade>{_GRADE})"
        rf"|(?P<number>(?:(?<![0-9]){PREFIX})?(?:± ?|\+/-|零下|(?<![A-Za-z0-9])[-+])?[0-9]+(?:\.[0-9]+)?"
        r"|\((?=[-+长]?[0-9.]{1,8}[A-Za-z]{0,2} ?[~\-±*×])|[一二两三四五六七八九十]+)"
        r"|[A-Za-z]+(?:[-.]?[0-9]+[A-Za-z]*)*+)"
    )


@cache
def _closings() -> re.Pattern[str]:
    limit = any_of(_limits("limits_after"))
    return re.compile(rf" ?(?:\(含\))?(?:(?P<open>\()?(?P<limit>{limit})(?(open)\))|左右|之间)")


def _quantity_at(text: str, opening: re.Match[str]) -> Quantity | None:
    limit = _limits("limits_before").get(opening["limit"], "")
    if not (limit or opening["grade"] or opening["number"]):
        return None
    position = opening.end() if limit else opening.start()
    quantity = None if opening["grade"] else measure_at(text, position, bool(limit))
    if not quantity and limit and (kind := _KIND_FIRST.match(text, position)):
        quantity = measure_at(text, kind.end(), after_limit=True)
        quantity = quantity if quantity and quantity.spelling else None
    if not quantity:
        code = _LIMITED_CODE.match(text, position) if not opening["number"] else None
        if not code:
            return None
        quantity = Quantity(position, code.end(), "code")
    is_and = quantity.kind == COUNT and opening[0].startswith("+")  # 48个电口+4个光口
    quantity.start, quantity.limit = opening.start() + is_and, limit
    if closing := _closings().match(text, quantity.end):
        quantity.end = closing.end()
        quantity.limit = limit or _limits("limits_after").get(closing["limit"], "")
    return quantity
