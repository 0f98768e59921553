"""From a quantity and its name to a parameter: the comparison that it asks for, and what is wrong with it."""

import re
from collections import Counter
from typing import cast

from engine.extraction.model import Op, Parameter
from engine.extraction.parameters.measures import Quantity
from engine.extraction.parameters.names import Name
from engine.extraction.parameters.vocabulary import pattern
from engine.units import COUNT, spelling_of

_WORDED_NOTE = re.compile("[(（]([\u4e00-\u9fff/、]{1,8})[)）]$")
_GROUPING = str.maketrans("", "", "() *1")


def parameter_of(text: str, quantity: Quantity, name: Name) -> Parameter:
    """Choices (50/60Hz) and grades (IP54) with no limit come out as words: no op and no numbers."""
    limit, numbers = quantity.limit, quantity.numbers
    lower_is_better = pattern("lower_is_better").search(name.text)
    if limit == "better":
        limit = "<=" if quantity.plus_minus or lower_is_better else ">="
    if quantity.shape == "range":
        limit, numbers = "range", sorted(numbers)
    elif quantity.plus_minus and not limit:
        limit = "<="
        if name.text.endswith(("范围", "量程")) and not lower_is_better:
            limit, numbers = "range", [-numbers[0], numbers[0]]
    if quantity.shape == "code":
        return Parameter(name.text, op=cast(Op, limit) if limit else None)
    if not numbers or (quantity.shape == "choices" and not limit):
        return Parameter(name.text)
    unit = text[slice(*quantity.unit)] if quantity.unit else ""
    tolerance = text[slice(*quantity.tolerance)] if quantity.tolerance else name.tolerance
    warning = _unit_warning(quantity, unit, name.unit)
    return Parameter(name.text, "", cast(Op, limit or "="), numbers, unit or name.unit, tolerance, warning=warning)


def implied_name(text: str, quantity: Quantity) -> str:
    """What a value with no name measures: 电压 for 380V."""
    if quantity.shape == "dimensions" and quantity.kind in ("长度", ""):
        return "尺寸"
    unit = text[slice(*quantity.unit)] if quantity.unit else ""
    return f"{unit}数" if quantity.kind == COUNT and (len(unit) > 1 or unit in "核层档相极门芯") else quantity.kind


def told_apart(parameters: list[Parameter]) -> list[Parameter]:
    """Namesakes in one clause take the notes on their values into their names: 心率15～300bpm（成人）."""
    times = Counter(parameter.name for parameter in parameters)
    for parameter in parameters:
        if times[parameter.name] > 1 and parameter.numbers and (note := _WORDED_NOTE.search(parameter.value)):
            parameter.name += f"（{note[1]}）"
    return parameters


def _unit_warning(quantity: Quantity, unit: str, named_unit: str) -> str:
    if unit and not quantity.spelling:
        return f"无法识别单位“{unit}”"
    named = spelling_of(named_unit)
    if not named or not quantity.spelling or COUNT in (named.kind, quantity.kind) or named.kind == "转速":
        return ""
    ours, theirs = ({meaning.translate(_GROUPING) for meaning in each.meanings} for each in (named, quantity.spelling))
    return "" if ours & theirs else f"名称中的单位是 {named_unit}，数值的单位是 {unit}"
