"""Numbers as cells hold them, and as reports print them."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from engine.units import comparable, prefix_ratio, spelling_of

MULTIPLES = {"亿": 1e8, "百万": 1e6, "万": 1e4, "千": 1e3}
_LARGEST = 1e18
_MOST_DECIMALS = 6
_FIGURE = re.compile(
    r"(?P<sign>[-+−]?)(?P<money>[¥$]?)\s*(?P<digits>-?(?:\d{1,3}(?:[, ]\d{3})+|\d+)(?:\.\d*)?|\.\d+)"
    r"(?P<exponent>[eE][-+]?\d{1,2})?\s*(?P<unit>[^\d\s.,:~±*×#+()/-][^\s.,:~±*×#+()-]{0,7})?"
)
_SCALED_UNIT = re.compile(r"(亿|百万|万|千(?=元|件))(.*)")
_CURRENCIES = {"¥": "元", "$": "美元"}
_UNITS = {"%", "‰", "ppm", "元", "美元", "欧元", "分", "天", "件", "次", "批", "起", "人", "单", "pcs", "倍", ""}


def is_unit(text: str) -> bool:
    scaled = _SCALED_UNIT.fullmatch(text)
    base = scaled[2] if scaled else text
    return all(part.lower() in _UNITS or spelling_of(part) is not None for part in base.split("/"))


def read_figure(cell: str) -> tuple[float, str] | None:
    """A cell's number and unit, if it holds nothing else."""
    text = cell if cell.isascii() else unicodedata.normalize("NFKC", cell)
    if text.startswith("(") and text.endswith(")"):  # An accountant's negative.
        text = "-" + text[1:-1]
    found = _FIGURE.fullmatch(text)
    if not found:
        return None
    unit = (found["unit"] or "").replace("°C", "℃")
    if unit and not is_unit(unit):
        return None
    if found["money"] and not unit.endswith("元"):
        unit += _CURRENCIES[found["money"]]
    value = float(found["digits"].replace(",", "").replace(" ", "") + (found["exponent"] or ""))
    return (-value if found["sign"] in ("-", "−") else value, unit) if abs(value) < _LARGEST else None


@dataclass
class Figures:
    values: np.ndarray
    """NaN where a cell holds no usable number."""
    unit: str
    units: list[str] | None = None
    """Each value's own unit, when they cannot be brought to one."""


def read_figures(cells: list[str], stated_unit: str = "") -> Figures:
    """A column's numbers in one unit: the header's, or else the one that most cells carry."""
    try:
        values = np.array(cells, dtype=float)
        return Figures(np.where(np.abs(values) < _LARGEST, values, np.nan), stated_unit)
    except ValueError:
        counts = Counter(cells)
    read = {cell: figure for cell in counts if (figure := read_figure(cell))}
    units: Counter[str] = Counter()
    for cell, (value, unit) in read.items():
        units[unit] += counts[cell] if value else 0
    common = _common_unit(units, stated_unit)
    factors = {unit: conversion(unit, common) for unit in units}
    strays = sum(count for unit, count in units.items() if factors[unit] is None)
    if strays * 5 >= units.total() > 0 and len([unit for unit in units if unit]) > 1:
        figures = [read.get(cell, (math.nan, "")) for cell in cells]
        return Figures(np.array([value for value, _ in figures]), "", [unit for _, unit in figures])
    if common == "%" and not stated_unit:
        factors[""] = None  # Among percentages, a bare 0.8 could be 0.8% or 80%.
    converted = {cell: value and value * (factors[unit] or math.nan) for cell, (value, unit) in read.items()}
    return Figures(np.fromiter(map(converted.get, cells, repeat(math.nan)), float), common)


def _common_unit(units: Counter[str], stated_unit: str) -> str:
    written = max((unit for unit in units if unit and unit not in MULTIPLES), key=units.__getitem__, default="")
    if written == "%":
        return "%" if units["%"] >= units[""] else stated_unit
    # Bare numbers beside 1.2万元 are in 元.
    return stated_unit or (_without_multiple(written)[1] if units[""] else written)


def conversion(unit: str, wanted: str) -> float | None:
    """What to multiply by, to have a number of `unit` in `wanted`."""
    if unit == wanted or not unit:
        return 1.0
    (scale, base), (wanted_scale, wanted_base) = _without_multiple(unit), _without_multiple(wanted)
    if base == wanted_base or (not base and wanted_base != "%"):
        return scale / wanted_scale
    if not wanted_base or "%" in (base, wanted_base) or "元" in base + wanted_base:
        return None
    ratio = prefix_ratio(base, wanted_base)
    if ratio is None:
        pair = comparable(base, wanted_base)
        if not pair or not pair[0].dimension or pair[0].offset or pair[1].offset:
            return None
        ratio = pair[0].factor / pair[1].factor
    return ratio * scale / wanted_scale


def _without_multiple(unit: str) -> tuple[float, str]:
    scaled = _SCALED_UNIT.fullmatch(unit)
    return (MULTIPLES[scaled[1]], scaled[2]) if scaled else (1.0, unit)


def decimals_of(values: np.ndarray) -> int:
    """As many as the column was typed with. A computed column gets enough to tell its values apart."""
    known = values[np.isfinite(values)][:2000]
    for decimals in range(5):
        if np.allclose(known, known.round(decimals), rtol=1e-12, atol=1e-12):
            return decimals
    scale = min(float(np.abs(known).mean()), float(np.ptp(known)) or math.inf)
    return min(max(2, 1 - math.floor(math.log10(scale))), _MOST_DECIMALS)


def format_number(value: float, decimals: int) -> str:
    """With thousands separators; a small value gets the decimals that keep it from reading as zero."""
    if not math.isfinite(value):
        raise ValueError("a report cannot print a number that the table does not give")
    value = round(value, 10) + 0.0
    while value and abs(value) < 0.95 * 10**-decimals and decimals < 10:
        decimals += 1
    # Halves round up, as they do in a spreadsheet.
    text = f"{value * (1 + 1e-15):,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
