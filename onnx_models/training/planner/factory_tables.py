"""Generates factory and procurement tables in the shapes that users keep them."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from engine.reading.sheets import Sheet
from engine.reporting.report import sheet_of

_ENTITIES = {
    "产线": "{}号线",
    "车间": "第{}车间",
    "供应商": "供方{}号",
    "设备": "{}号压机",
    "班组": "{}组",
    "产品": "P{}型",
    "缺陷类型": "缺陷{}类",
}


@dataclass(frozen=True)
class _Quantity:
    header: str
    level: float
    variation: float
    decimals: int = 0
    ceiling: float = float("inf")


_QUANTITIES = [
    _Quantity("产量(件)", 5000, 0.25),
    _Quantity("产值(万元)", 300, 0.4, 1),
    _Quantity("不良率(%)", 1.5, 0.35, 2),
    _Quantity("合格率(%)", 97, 0.012, 1, 100),
    _Quantity("准时率(%)", 90, 0.06, 1, 100),
    _Quantity("停机时长(小时)", 20, 0.6, 1),
    _Quantity("故障次数", 8, 0.7),
    _Quantity("采购金额(元)", 80000, 0.9),
    _Quantity("维修费用(万元)", 6, 0.6, 2),
    _Quantity("用电量(kWh)", 30000, 0.3),
    _Quantity("单价(元)", 60, 0.3, 2),
    _Quantity("采购价(元/吨)", 9000, 0.2),
    _Quantity("交货期(天)", 20, 0.4),
    _Quantity("评分", 85, 0.08, 0, 100),
    _Quantity("温度(℃)", 180, 0.03, 1),
    _Quantity("功率(kW)", 6, 0.5, 1),
    _Quantity("库存(吨)", 200, 0.5),
    _Quantity("总价(万元)", 80, 0.1, 1),
    _Quantity("数量", 120, 1.0),
]


def random_table(rng: random.Random) -> Sheet:
    shapes: list[Callable[[random.Random], Sheet]] = [_figures, _quotation, _inspections, _history, _offer_matrix]
    return rng.choices(shapes, [16, 2, 2, 2, 0.7])[0](rng)


def _labels(rng: random.Random, kind: str, most: int) -> list[str]:
    return [_ENTITIES[kind].format(number + 1) for number in range(rng.randint(2, most))]


def _figures(rng: random.Random) -> Sheet:
    """By entity, by month, or both, with trends, spikes, blanks and targets."""
    first, second = rng.sample(list(_ENTITIES), 2)
    shape = rng.choice(["entity", "entity", "entity", "month", "month", "both", "both", "log", "days"])
    entities = _labels(rng, first, rng.choice([5, 8, 25]) if shape == "entity" else 6) if shape != "month" else [""]
    months = [f"{month + 1}月" for month in range(rng.randint(2, 12))] if shape != "entity" else [""]
    if shape == "both" and rng.random() < 0.15:
        months = ["上月", "本月"]
    if shape == "days":
        months = [f"3月{day}日" for day in sorted(rng.sample(range(1, 32), rng.choice([6, 10, 26])))]
        entities = entities[: rng.choice([1, 2, 4])]
    keys = [
        (e, m)
        for m in range(len(months))
        for e in range(len(entities))
        for _ in range(rng.randint(1, 3) if shape == "log" else 1)
    ]
    columns: dict[str, list[object]] = {}
    if shape != "entity":
        columns["月份"] = [months[month] for _, month in keys]
    if shape != "month":
        columns[first] = [entities[entity] for entity, _ in keys]
    if shape != "month" and len(keys) > 7 and rng.random() < 0.4:
        others = _labels(rng, second, 4)
        columns[second] = [rng.choice(others) for _ in keys]
    for quantity in rng.sample(_QUANTITIES, rng.choice([1, 1, 2, 2, 3, 3, 4, 5, 7])):
        values = _values(rng, quantity, keys)
        columns[quantity.header] = ["" if rng.random() < 0.01 else value for value in values]
        if rng.random() < 0.15:
            columns["目标" + quantity.header] = [round(sorted(values)[len(values) // 2], quantity.decimals)] * len(keys)
            if quantity.header == "产量(件)" and rng.random() < 0.5:
                columns["完成率(%)"] = [round(100 * value / sorted(values)[len(values) // 2], 1) for value in values]
        if quantity.header == "产量(件)" and rng.random() < 0.6:
            rates = _values(rng, _QUANTITIES[2], keys)
            columns["不良数"] = [round(value * rate / 100) for value, rate in zip(values, rates, strict=True)]
    return sheet_of(
        rng.choice(["统计表", "投标汇总"]), [list(columns), *map(list, zip(*columns.values(), strict=True))]
    )


def _values(rng: random.Random, quantity: _Quantity, keys: list[tuple[int, int]]) -> list[float]:
    scale = 10 ** rng.uniform(-1, 1) if quantity.ceiling > 100 and "%" not in quantity.header else 1
    levels = [rng.gauss(0, 1) for _ in range(max(keys)[0] + 1)]
    slopes = [rng.gauss(slope, 0.05) for slope in [rng.choice([0, 0, 0.15, -0.15])] * len(levels)]
    spike = rng.randrange(len(keys) * 2)
    values = []
    for place, (entity, month) in enumerate(keys):
        deviation = (
            levels[entity] + slopes[entity] * month + rng.gauss(0, 0.35) + (place == spike) * rng.choice([-3, 4])
        )
        value = quantity.level * scale * 2.718 ** (quantity.variation * deviation)
        values.append(round(min(value, quantity.ceiling), quantity.decimals))
    return values


def _quotation(rng: random.Random) -> Sheet:
    suppliers = [f"{name}公司" for name in "甲乙丙丁戊己"[: rng.randint(2, 6)]]
    has_quantity = rng.random() < 0.7
    rows: list[list[object]] = [["物料名称", *["数量"] * has_quantity, *suppliers]]
    for item in _labels(rng, "产品", 20):
        price = 10 ** rng.uniform(0.5, 3.5)
        quotes = ["" if rng.random() < 0.03 else round(price * rng.lognormvariate(0, 0.1), 2) for _ in suppliers]
        rows.append([item, *[rng.randint(1, 200)] * has_quantity, *quotes])
    return sheet_of("比价表", rows)


def _inspections(rng: random.Random) -> Sheet:
    suppliers, items = _labels(rng, "供应商", 8), _labels(rng, "产品", 6)
    passing = {supplier: rng.uniform(0.6, 1) for supplier in suppliers}
    width = rng.randint(3, 5)
    rows: list[list[object]] = [[*("供应商", "判定", "物料", "月份", "到货数量")[:width]]]
    for _ in range(rng.randint(6, 80)):
        supplier = rng.choice(suppliers)
        verdict = "合格" if rng.random() < passing[supplier] else "不合格"
        rows.append([supplier, verdict, rng.choice(items), f"{rng.randint(1, 6)}月", rng.randint(50, 900)][:width])
    return sheet_of("来料检验记录", rows)


def _offer_matrix(rng: random.Random) -> Sheet:
    failing = {f"{name}公司": rng.uniform(0, 0.5) for name in "甲乙丙丁戊己庚"[: rng.randint(2, 7)]}
    rows: list[list[object]] = [["参数", *failing]]
    for number in range(rng.randint(3, 25)):
        rows.append([f"要求{number}", *("不满足" if rng.random() < chance else "满足" for chance in failing.values())])
    return sheet_of("响应核对", rows)


def _history(rng: random.Random) -> Sheet:
    kinds = rng.choices(["参数", "效率", "能耗", "质保期"], [20, 1, 1, 1], k=rng.randint(1, 18))
    names = [letter + kind for letter, kind in zip("ABCDEFGHIJKLMNOPQR", kinds, strict=False)]
    levels = [rng.randint(2, 400) for _ in names]
    rows: list[list[object]] = [["项目", "日期", *names]]
    for number in range(rng.randint(2, 10)):
        values = ["" if rng.random() < 0.25 else round(level * rng.choice([0.8, 1, 1, 1.2, 3])) for level in levels]
        rows.append([f"采购项目{number}期", f"{2015 + number}-{rng.randint(1, 12)}-15", *values])
    return sheet_of("历年参数", rows)
