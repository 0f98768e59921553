"""Checking 50, 500 and 5,000 requirements against ten offers, half of them response tables and half data sheets."""

import random
from itertools import product

from engine.responses.checking import check_files
from engine.responses.specification import read_specification
from tests.benchmarks.generated_offers import TUNING, plan_answers, write_offer
from tests.benchmarks.harness import Timing, command, in_window, open_window, timed

OFFERS = 10
PARTS = "主轴 刀库 丝杠 导轨 工作台 冷却泵 排屑器 液压站 转台 尾座".split()  # noqa: SIM905
LIMITS = {"功率≥": "kW", "行程≥": "mm", "噪声≤": "dB", "重量不大于": "kg"}
FEATURES = ["故障诊断", "参数备份", "远程维护", "碰撞预警", "定时润滑"]
REQUIREMENTS_AN_ITEM = 50


def write_files(folder, size):
    chance, lines = random.Random(size), []
    for item in range(size // REQUIREMENTS_AN_ITEM):
        clauses = [f"{part}{name}{chance.randint(10, 900)}{LIMITS[name]}" for part, name in product(PARTS, LIMITS)]
        clauses += [f"{part}支持{chance.choice(FEATURES)}" for part in PARTS]
        lines += [f"设备名称：{item + 1}号加工中心", *(f"{number}、{text}" for number, text in enumerate(clauses, 1))]
    folder.mkdir()
    path = folder / "规格书.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    requirements = read_specification(path).requirements
    assert len(requirements) == size
    layouts = ["edited_table.csv", "sheet.csv"] * (OFFERS // 2)
    return path, [
        write_offer(folder / f"供应商{number}", layout, plan_answers(requirements, chance), TUNING, chance)
        for number, layout in enumerate(layouts)
    ]


def run(data, scratch):
    library = scratch / "responses.db"
    for label, count in (("small", 50), ("usual", 500), ("ten times", 5000)):
        size = f"{label}: {count:,} requirements by {OFFERS} offers"
        path, offers = write_files(scratch / f"offers-{count}", count)
        seconds, rows = command(library, "check", path, *offers)
        yield Timing("check offers", size, "command", seconds, f"{len(rows):,} verdicts")
        if count <= 500:
            seconds, _ = timed(lambda path=path, offers=offers: list(check_files(read_specification(path), offers)))
            yield Timing("check offers", size, "engine", seconds)
        if count > 500:  # Keeps the whole run short.
            size, offers = f"{label}: {count:,} requirements by 2 offers", offers[:2]
        with open_window(library) as window:
            page = window.show_page("responses")
            in_window(window, lambda page=page, path=path: page.accept_files([path]))
            checked = in_window(window, lambda page=page, offers=offers: page.accept_files(offers))
            yield Timing("check offers", size, "window", *checked)
