"""What each column of a specification's or an offer's table holds."""

import re
from functools import cache

from engine.extraction.parameters.names import is_property
from engine.extraction.titles import names_goods
from engine.resources import lexicon
from engine.text import fold
from engine.units import spelling_of

Roles = list[str]
"""For each column, a key of the lexicon's `columns`."""

CONTENT = ("required", "response", "value")
_LONGEST_HEADER = 24
_MARKERS = "★▲☆△*＊#"
_SERIAL = re.compile(r"[(（]?[0-9]{1,4}(?:[.\-][0-9]{1,3}){0,4}[.、)）]?|[一二三四五六七八九十]{1,3}、?")


def roles_from_header(cells: list[str]) -> Roles | None:
    """None if the row is not a header."""
    if any(len(fold(cell)) > _LONGEST_HEADER or re.search("[0-9]{2}|[≥≤]", cell) for cell in cells):
        return None
    roles = [role_of(cell) for cell in cells]
    known = [role for role in roles if role]
    if len(set(known)) < 2 or len(known) * 2 <= sum(map(bool, cells)):
        return None
    if any(fold(cell) in ("无偏离", "正偏离", "负偏离", "完全响应") for cell in cells):
        return None
    return _settled(roles, cells)


def roles_from_content(rows: list[list[str]]) -> Roles:
    """For a table with no header: serial numbers and units show by their cells, and the first other column names."""
    roles: Roles = []
    for column in zip(*rows, strict=True):
        filled = [cell for cell in column if cell]
        if not filled or (not roles and _mostly([bool(_SERIAL.fullmatch(cell)) for cell in filled])):
            roles.append("serial")
        elif all(not cell.strip(_MARKERS) for cell in filled):
            roles.append("marker")
        elif "name" in roles and _mostly([cell in "-/—" or bool(spelling_of(cell)) for cell in filled]):
            roles.append("unit")
        else:
            names = _mostly([len(cell) <= 20 and not re.search("[：:≥≤]|^[0-9]", cell) for cell in filled])
            starts_pair = "name" not in roles or (roles[-1] == "value" and any(map(is_property, filled)))
            roles.append("name" if names and starts_pair else "value")
    return roles if "value" in roles else [role.replace("name", "value") for role in roles]


def is_transposed(header: list[str]) -> bool:
    """Whether the header names the parameters, and each row is a product."""
    names = [cell for cell in header if is_property(cell) and not role_of(cell)]
    return len(names) >= 2 and not any(re.search("[0-9]{2}", cell) for cell in header)


def _mostly(flags: list[bool]) -> bool:
    return sum(flags) >= 0.8 * len(flags)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(role, re.compile("|".join(forms))) for role, forms in lexicon("responses")["columns"].items()]


def role_of(header: str) -> str:
    if header and not header.strip(_MARKERS + "/ "):
        return "marker"
    if (
        is_property(header)
        and re.search("[(（]|^(?:响应|采购|实际|规定)?[时速频].$|响应[时速]", header)
        and "参数" not in header
    ):
        return ""  # 响应时间 is a parameter.
    folded = fold(re.sub("[(（][^()（）]*[)）]", "", header)) or fold(header)
    return next((role for role, form in _patterns() if folded and form.search(folded)), "")


def with_goods_column(roles: Roles, rows: list[list[str]]) -> Roles:
    """A plain 名称 column holds the goods if nearly all its cells name goods."""
    if "item" in roles or "name" not in roles:
        return roles
    place = roles.index("name")
    names = [row[place] for row in rows if row[place]]
    goods = names and _mostly(list(map(names_goods, names)))
    return [*roles[:place], "item", *roles[place + 1 :]] if goods else roles


def _settled(roles: Roles, cells: list[str]) -> Roles:
    if "value" in roles and "name" not in roles and "required" in roles[roles.index("value") :]:  # 技术参数 | 招标要求
        roles[roles.index("value")] = "name"
    if "response" in roles or "claim" in roles:
        # Beside the supplier's column, a plain 技术参数 quotes the requirement; beside the buyer's, it answers.
        plain_role = "required" if "response" in roles and "required" not in roles else "response"
        if "response" not in roles and "required" not in roles:
            plain_role = "required"
        roles = [plain_role if role == "value" else role for role in roles]
    if not set(roles) & set(CONTENT):
        if "" in roles and "name" in roles:
            return [role or ("value" if cell else "other") for role, cell in zip(roles, cells, strict=True)]
        last = max((place for place, role in enumerate(roles) if role in ("name", "note")), default=None)
        if last is not None:
            roles[last] = "required" if "claim" in roles else "value"
    elif "required" in roles and "response" not in roles and "" in roles[roles.index("required") :]:
        place = roles.index("", roles.index("required"))  # A column headed by the supplier's name.
        roles[place] = "response" if cells[place] else "other"
    if "response" in roles and "required" not in roles and roles.count("name") > 1:
        roles[len(roles) - 1 - roles[::-1].index("name")] = "required"
    return [role or "other" for role in roles]
