"""Pairs each target, limit or specification column with its measure, and marks the misses."""

import math
import re
import unicodedata

import numpy as np

from engine.extraction.parameters import parse_parameters
from engine.reporting.dataset import Combine, Dataset, Measure
from engine.reporting.fields import Field
from engine.reporting.figures import conversion, decimals_of, read_figure, read_figures
from engine.reporting.vocabulary import TARGET_WORDS, direction_of, mentions, pattern

_N = r"\d+(?:\.\d+)?"
_UNIT = r"([^\d±+~-][^±+~-]*)?"
_TOLERANCE = re.compile(rf"(-?{_N})?{_UNIT}±({_N}){_UNIT}")
_DEVIATIONS = re.compile(rf"({_N})\(?([-+]{_N}|0(?=/))/([-+]?{_N})\)?{_UNIT}")
_RANGE = re.compile(rf"(-?{_N}){_UNIT}[~至-]([-+]?{_N}){_UNIT}")


def measure_for(target: Field, measures: list[Measure]) -> Measure | None:
    """By name (计划产量 and 实际产量), or else the one whose numbers are most like the target's."""
    stem = _stem(target.name)
    named = [m for m in measures if stem and _stem(m.name) == stem]
    named = named or [m for m in measures if stem and _stem(m.name) and (stem in m.name or _stem(m.name) in stem)]
    actual = [m for m in measures if mentions(m.name, "targets.actuals") and not (stem and _stem(m.name))]
    candidates = named or actual or ([] if stem else measures)
    unit = read_figures(target.sample, target.unit).unit if target.is_numeric else ""
    candidates = [m for m in candidates if not (unit and m.unit) or conversion(unit, m.unit)]
    if stem or mentions(target.name, "combining.money"):
        is_money = mentions(target.name, "combining.money")
        candidates = [m for m in candidates if mentions(m.name, "combining.money") == is_money] or candidates
    if len(candidates) < 2:
        return next(iter(candidates), None)
    lower, upper, plain = _read_limits(target, candidates[0], convert=False)
    level = np.fmax(np.fmax(lower, upper), plain)

    def distance(measure: Measure) -> float:
        with np.errstate(all="ignore"):
            ratios = np.abs(np.log(np.abs(measure.values / level)))
        return float(np.median(ratios[np.isfinite(ratios)])) if np.isfinite(ratios).any() else math.inf

    nearest = min(candidates, key=distance)
    return nearest if named or distance(nearest) < math.log(3) else None


def _stem(name: str) -> str:
    bare = pattern(*TARGET_WORDS, "targets.actuals", "targets.specifications").sub("", name)
    bare = bare or "库存" * ("库存" in name)
    return re.sub(r"^(?:月度?|年度|全年|技术|检验|最高|完成$)|[值数\s]$", "", bare)


def attach_targets(dataset: Dataset, measure: Measure, fields: list[Field]) -> None:
    floor, ceiling = np.full((2, len(measure.values)), np.nan)
    directions = np.full(len(measure.values), measure.direction)
    if measure.units and dataset.entities:  # Each row is an indicator of its own, with its own direction.
        main = dataset.entities[0]
        directions = np.array([*map(direction_of, main.labels), 0])[main.codes]
    is_neutral = False
    for field in fields:
        if field.repeated and measure.combine is Combine.SUM and "月" not in field.name:
            dataset.notes.append(f"看不出“{field.name}”是每期的还是各期总的，未作比较。")
            continue
        lower, upper, plain = _read_limits(field, measure)
        if mentions(field.name, "targets.ceilings"):
            upper = np.fmin(upper, plain)
        elif mentions(field.name, "targets.floors"):
            lower = np.fmax(lower, plain)
        elif directions.any():
            lower, upper = (
                np.where(directions > 0, np.fmax(plain, lower), lower),
                np.where(directions < 0, np.fmin(plain, upper), upper),
            )
        elif (len(fields) == 1 and not mentions(field.name, "targets.specifications")) or "目标" in field.name:
            is_neutral = bool(np.isfinite(plain).any())
            lower = np.fmax(lower, plain)
        floor, ceiling = np.fmax(floor, lower), np.fmin(ceiling, upper)
        sides = {field.name: plain}
        if not field.is_numeric:
            stem = field.name.replace("标准要求", "标准")
            sides |= {
                f"{stem}下限": np.where(lower == plain, np.nan, lower),
                f"{stem}上限": np.where(upper == plain, np.nan, upper),
            }
        for name, values in sides.items():
            if np.isfinite(values[measure.known]).any():
                measure.targets.append(_target(name, values, field, measure))
    judged = measure.known & (np.isfinite(floor) | np.isfinite(ceiling))
    if not judged.any():
        return
    values = measure.values.round(9)
    missed = np.where(judged, (values < floor) | (values > ceiling), np.nan)
    name = measure.name + _miss_phrase(fields[0], is_neutral)
    sources = [*measure.sources, *(field.places for field in fields)]
    measure.misses = Measure(name, dataset.row_counter, missed, sources, Combine.SUM, is_neutral - 1, is_flag=True)
    measure.excess = np.fmax(floor - values, values - ceiling)
    if not is_neutral:
        dataset.clear_phrases[f"{measure.name}全部达标"] = [measure.misses]


def _miss_phrase(field: Field, is_neutral: bool) -> str:
    word = pattern(*TARGET_WORDS).search(field.name)
    goal = word[0] if word and not word[0].isascii() else "目标"
    if is_neutral:
        return f"低于{goal}"
    if not field.is_numeric or goal in ("上限", "下限", "限值", "标准"):
        return "不符合标准"
    if mentions(field.name, "targets.ceilings"):
        return f"超出{goal}"
    return f"低于{goal}" if mentions(field.name, "targets.floors") else f"未达{goal}"


def _target(name: str, values: np.ndarray, field: Field, measure: Measure) -> Measure:
    values = np.where(measure.known, values, np.nan).round(9)
    known = values[measure.known]
    combine = Combine.NEVER
    if np.isfinite(known).all() and not measure.units:
        if measure.combine is Combine.SUM and not re.search("限|库存|标准", name):
            combine = Combine.SUM
        elif measure.combine is Combine.MEAN and np.ptp(known) == 0:
            combine = Combine.MEAN
    return Measure(name, measure.unit, values, [field.places], combine, 0, decimals_of(values), measure.units)


def _read_limits(field: Field, measure: Measure, convert: bool = True) -> np.ndarray:
    """[3, observations]: the lower limit, the upper limit, and a number that stands alone."""
    if field.is_numeric and not measure.units:
        figures = read_figures(field.cells, field.unit)
        factor = conversion(figures.unit, measure.unit) if convert and measure.unit else 1.0
        return np.vstack([np.full((2, len(field.cells)), np.nan), figures.values * (factor or np.nan)])
    units = measure.units or [measure.unit] * len(field.cells)
    read = {}
    for cell, unit in set(zip(field.cells, units, strict=True)):
        *limits, written = read_specification(cell)
        factor = (conversion(written or field.unit, unit) if convert and unit else 1.0) or math.nan
        lower, upper, plain = (round(limit * factor, 9) for limit in limits)
        strictness = 1e-10 * (1 + abs(np.fmax(lower, upper))) * bool(re.match("[<>＜＞](?!=)|[大小高低]于(?!等)", cell))
        read[cell, unit] = (lower + strictness, upper - strictness, plain)
    return np.array([read[pair] for pair in zip(field.cells, units, strict=True)]).T


def read_specification(cell: str) -> tuple[float, float, float, str]:
    """(lower, upper, bare number, unit) of a cell such as 10±0.5, 58~62HRC or ≥98%; NaN for what it does not give."""
    nothing = math.nan
    if figure := read_figure(cell):
        return nothing, nothing, figure[0], figure[1]
    text = re.sub(r"^[ΦφØø⌀R]|\s", "", unicodedata.normalize("NFKC", cell))
    if found := _TOLERANCE.fullmatch(text):
        nominal, tolerance = float(found[1] or 0), float(found[3])
        if found[1] and found[4] == "%" and found[2] != "%":
            return (
                nominal - abs(nominal) * tolerance / 100,
                nominal + abs(nominal) * tolerance / 100,
                nothing,
                found[2] or "",
            )
        if not (found[2] and found[4]) or found[2] == found[4]:
            return nominal - tolerance, nominal + tolerance, nothing, found[2] or found[4] or ""
    if found := _DEVIATIONS.fullmatch(text):
        lower, upper = sorted(float(found[1]) + float(deviation) for deviation in found.group(2, 3))
        return lower, upper, nothing, found[4] or ""
    if (found := _RANGE.fullmatch(text)) and float(found[1]) < float(found[3]) and found[2] in (None, found[4]):
        return float(found[1]), float(found[3]), nothing, found[4] or ""
    parameters = parse_parameters(f"标准：{cell}") if re.search(r"\d", cell) else []
    if len(parameters) == 1 and len(parameters[0].numbers) == 1 and "±" not in cell:
        (number,), op, unit = parameters[0].numbers, parameters[0].op, parameters[0].unit
        return number if op in (">=", ">") else nothing, number if op in ("<=", "<") else nothing, nothing, unit
    return nothing, nothing, nothing, ""
