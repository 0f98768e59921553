"""Drafting one type of 50, 500 and 5,000 clauses. The window is timed in templates_speed."""

import random

from engine.drafting.model import Scoring
from engine.drafting.pipeline import draft
from engine.drafting.scoring import rescore
from engine.library.database import Library
from tests.benchmarks.harness import Timing, command, timed
from tests.support import add_tender

TYPE = "加工中心"
PARTS = [
    *("主轴", "刀库", "丝杠", "导轨", "工作台", "冷却泵", "排屑器", "伺服电机", "液压站", "转台"),
    *("尾座", "卡盘", "油冷机", "电柜", "测头", "光栅尺", "润滑泵", "气源", "防护门", "手轮"),
]
PROPERTIES = {
    "功率": "kW",
    "转速": "r/min",
    "行程": "mm",
    "重量": "kg",
    "压力": "MPa",
    "温升": "℃",
    "精度": "μm",
    "噪声": "dB",
}
ACTIONS = ["自动补偿", "在线监测", "故障诊断", "参数备份", "远程维护", "断电回退", "寿命管理", "碰撞预警", "节拍统计"]
BENEFITS = ["减少停机", "便于保养", "提高良率", "降低能耗", "记录可追溯", "适应连续生产", "缩短换型时间"]


def clause(chance):
    part = chance.choice(PARTS)
    if chance.random() < 0.5:
        name, unit = chance.choice(list(PROPERTIES.items()))
        prefix = chance.choice(["", "", "额定", "最大", "的"])
        return f"{part}{prefix}{name}{chance.choice(['≥', '：', '不低于'])}{chance.choice([5, 10, 15, 20])}{unit}"
    first, second = chance.sample(ACTIONS, 2)
    return f"{part}{chance.choice(['支持', '具备', '应有'])}{first}和{second}功能，{chance.choice(BENEFITS)}"


def fill(library, clauses):
    chance = random.Random(clauses)
    for number in range(clauses // 25):
        items = {f"{chance.choice(['立式', '卧式', '龙门'])}{TYPE}": [clause(chance) for _ in range(25)]}
        add_tender(library, f"招标{number}", items, date=f"{2018 + number % 8}-03-01", number=f"ZB{10000 + number}")


def run(data, scratch):
    for label, clauses in (("small", 50), ("usual", 500), ("ten times", 5000)):
        size, path = f"{label}: {clauses:,} clauses", scratch / f"drafting-{clauses}.db"
        with Library(path) as library:
            fill(library, clauses)
            yield Timing(
                "first draft after an import", size, "command", command(path, "draft", TYPE)[0], "trains word2vec"
            )
            yield Timing("draft", size, "command", command(path, "draft", TYPE)[0])
            seconds, made = timed(lambda: draft(library, TYPE))
            yield Timing("draft", size, "engine", seconds, f"{len(made.rows):,} rows")
            yield Timing(
                "new threshold", size, "engine", timed(lambda rows=made.rows: rescore(rows, Scoring(threshold=0.6)))[0]
            )
