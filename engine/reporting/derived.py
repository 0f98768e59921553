"""Measures that a table implies and a reader expects: rates, counts of verdicts, and a quotation's comparisons."""

import re
from itertools import permutations

import numpy as np

from engine.reporting.dataset import Combine, Dataset, Measure
from engine.reporting.fields import Field
from engine.reporting.figures import read_figures
from engine.reporting.vocabulary import VERDICT_WORDS, is_one_of, mentions

_FAULT_COUNT = re.compile(r"(不良|不合格|报废|废品|返工|返修|退货)(?:品|批)?(?:数量?|件数|批数|批次)")
_BASE_COUNT = re.compile(
    r"(?:检验|抽检|检查|送检|生产|投入|来料|到货|交货|总)(?:总?数量?|量|批数|批次|件数)|(?:实际)?产量"
)


def add_fault_rate(dataset: Dataset) -> None:
    """Counts of faults are unfair to whoever makes most, so a table with both counts gets its rate."""
    amounts = [measure for measure in dataset.measures if measure.combine is Combine.SUM]
    bases = sorted((m for m in amounts if _BASE_COUNT.fullmatch(m.name)), key=lambda m: "检" not in m.name)
    faults = next((m for m in amounts if _FAULT_COUNT.fullmatch(m.name)), None)
    if not bases or faults is None or any(re.search("(良|格|废|工|修|货|通|品)率", m.name) for m in dataset.measures):
        return
    base = bases[0]
    if not (faults.known & (base.values > 0)).any():
        return
    if ("批" in base.name) != ("批" in faults.name) or (faults.values > base.values).any():
        return
    if base.unit and faults.unit and base.unit != faults.unit:
        return
    with np.errstate(all="ignore"):
        rates = np.where(base.values > 0, 100 * faults.values / base.values, np.nan)
    name = _FAULT_COUNT.sub(r"\1率", faults.name)
    rate = Measure(name, "%", rates, faults.sources + base.sources, Combine.MEAN, -1, 2, weights=base, is_derived=True)
    dataset.measures.append(rate)
    dataset.notes.append(f"{name}＝{faults.name}÷{base.name}。")


def find_weights(rate: Measure, amounts: list[Measure]) -> Measure | None:
    """The amount that the rate was divided by, if the table's own numbers show it."""
    sample = np.flatnonzero(rate.known)[:200]
    if len(sample) < 2 or np.ptp(rate.values[sample]) == 0:
        return None
    written = rate.values[sample]
    tolerance = min(0.51 * 10.0**-rate.decimals, float(np.ptp(written)) / 4)
    scales = (100,) if rate.is_percent else (1, 100, 1000, 1e6)
    for part, whole in permutations(amounts[:8], 2):
        for with_part in (False, True):
            with np.errstate(all="ignore"):
                ratio = part.values[sample] / (whole.values[sample] + with_part * part.values[sample])
            forms = [form * scale for form in (ratio, 1 - ratio) for scale in scales]
            if any((np.abs(form - written) <= tolerance).mean() >= 0.9 for form in forms):
                if not with_part:
                    return whole
                name = f"{whole.name}与{part.name}之和"
                return Measure(name, whole.unit, whole.values + part.values, whole.sources + part.sources, Combine.SUM)
    return None


def add_verdicts(dataset: Dataset, field: Field, marks: Field | None) -> None:
    """A flag for each verdict, the share of good ones, and flags for the rows marked ★."""
    names = {cell: _verdict_name(cell) for cell in set(field.cells) if is_one_of(cell, *VERDICT_WORDS)}
    verdicts = np.array([names.get(cell, "") for cell in field.cells])
    judged = verdicts != ""

    def flag(name: str, raised: np.ndarray, direction: int, among: np.ndarray = judged) -> Measure:
        values = np.where(among, raised, np.nan)
        return Measure(name, dataset.row_counter, values, [field.places], Combine.SUM, direction, is_flag=True)

    directions = {name: is_one_of(name, "verdicts.good") - is_one_of(name, "verdicts.bad") for name in names.values()}
    ordered = sorted(directions, key=lambda name: (-abs(directions[name]), -directions[name], name == "优于", name))
    dataset.flags += [flag(name, verdicts == name, directions[name]) for name in ordered]
    good = np.isin(verdicts, [name for name in ordered if directions[name] > 0])
    bad = np.isin(verdicts, [name for name in ordered if directions[name] < 0])
    if good.any():
        word = {"优于": "满足", "无偏离": "满足", "正偏离": "满足", "已完成": "完成"}.get(ordered[0], ordered[0])
        if good[judged].all():
            dataset.clear_phrases[f"全部{word}"] = [flag(f"未{word}", ~good, -1)]
        elif all(measure.name != f"{word}率" for measure in dataset.measures):
            rates = np.where(judged, 100.0 * good, np.nan)
            rate = Measure(f"{word}率", "%", rates, [field.places], Combine.MEAN, 1, 1, is_derived=True)
            rate.weights = Measure("判定数", "", judged.astype(float), [], Combine.SUM)
            dataset.measures.insert(0, rate)
    is_key = (
        judged & np.array(["★" in cell or cell in ("是", "*") for cell in marks.cells]) if marks else ~np.ones_like(bad)
    )
    if is_key.any():
        dataset.key_flags = [flag("★项未满足", bad, -1, is_key), flag("★项待复核", ~good & ~bad, 0, is_key)]
        dataset.clear_phrases["★项全部满足"] = dataset.key_flags


def _verdict_name(cell: str) -> str:
    if len(cell) > 1 and not cell.isascii():
        return "".join(cell.split())
    return "合格" if is_one_of(cell, "verdicts.good") else "不合格"


def add_quotation(dataset: Dataset, fields: list[Field]) -> None:
    """If suppliers quote for the same goods: compare each item's prices, and totals over the items that all quote."""
    supplier = next((d for d in dataset.entities if mentions(d.name, "columns.suppliers")), None)
    item = next((d for d in dataset.entities if d is not supplier and mentions(d.name, "columns.items")), None)
    price = next((m for m in dataset.measures if m.combine is Combine.NEVER and "价" in m.name and not m.units), None)
    if not supplier or not item or not price or dataset.period:
        return
    quoted = price.known & (supplier.codes >= 0) & (item.codes >= 0) & (price.values > 0)
    pairs = item.codes[quoted] * len(supplier.labels) + supplier.codes[quoted]
    quotes = np.bincount(item.codes[quoted], minlength=len(item.labels))
    if len(np.unique(pairs)) < len(pairs) or quotes.mean() < 1.5:
        return
    quantity = next((f for f in fields if f.is_numeric and mentions(f.name, "columns.quantities")), None)
    counts = read_figures(quantity.cells).values if quantity else np.full(len(quoted), np.nan)
    if (counts > _least_of_item(counts, item.codes, quoted))[quoted].any():
        return  # Different quantities from different suppliers are purchases, not quotes.

    dataset.item, dataset.entities = item, [supplier, item]
    price.values, price.known = np.where(quoted, price.values, np.nan), quoted  # A price of 0 is no quote.
    lowest = np.where(
        quoted & (quotes[item.codes] > 1), price.values == _least_of_item(price.values, item.codes, quoted), np.nan
    )
    wins = Measure("最低价项数", "项", lowest, price.sources, Combine.SUM, 1, is_derived=True)
    complete = quoted & (quotes[item.codes] == len(supplier.labels))
    stated = next((m for m in dataset.measures if m is not price and re.search("金额|总价|合价|小计", m.name)), None)
    others = [m for m in dataset.measures if m not in (price, stated) and m.combine is not Combine.SUM]
    dataset.measures = [wins, price, *others]
    if stated:
        amounts, unit, sources = stated.values, stated.unit, stated.sources
    elif quantity:
        amounts, unit, sources = price.values * counts, price.unit.split("/")[0], [*price.sources, quantity.places]
    else:
        return
    complete &= ~np.isin(item.codes, item.codes[quoted & np.isnan(amounts)])
    if complete.any():
        name = "报价总额" if complete[quoted].all() else "可比总额"
        total = Measure(name, unit, np.where(complete, amounts, np.nan), sources, Combine.SUM, -1, 2, is_derived=True)
        dataset.measures.insert(0, total)
        formula = f"各项{stated.name}之和" if stated else f"{price.name}×数量之和"
        dataset.notes.append(f"{name}＝{formula}" + "，只计各家都报了价的项" * (name == "可比总额") + "。")


def _least_of_item(values: np.ndarray, items: np.ndarray, among: np.ndarray) -> np.ndarray:
    least = np.full(items.max() + 1, np.inf)
    np.fmin.at(least, items[among], values[among])
    return least[items]
