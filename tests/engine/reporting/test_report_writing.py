import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import FanbenError
from engine.reading.sheets import read_sheets
from engine.reporting.building import Table
from engine.reporting.report import write_report
from tests.engine.reporting.report_tables import FOLDER, all_sentences, stored, text_of, typed

# Worked out from the tables, apart from the code.
EXPECTED = {
    1: ["不良率未达目标的产线有2条", "整体不良率为1.3%", "62,850件"],
    2: ["未达计划的有3个月，占25%：1月、2月、8月", "完成计划产量的101.4%"],
    3: ["27,112元", "恒达机电最低，为17.5元"],
    4: ["超出限价的投标人有1家", "79.8万元"],
    5: ["总长、硬度", "比标准下限的58HRC低1.5HRC"],
    6: ["划伤、色差、毛刺合计占79.6%"],
    7: ["4月机加车间的合格率为94.1%，比目标的98.5%低4.4个百分点"],
    8: ["整体报废率为1.37%", "2.19%"],
    9: ["8,935万元"],
    10: ["一次合格率、设备故障停机时间"],
    11: ["合计行的实际费用写作684.6万元，而各行相加合计674.6万元"],
    12: ["923分钟", "715分钟"],
    13: ["994.7万元", "整体来料合格率为96.49%"],
    14: ["11,400元/吨升至2025年1月的12,650元/吨"],
    15: ["乙公司★项未满足的有2项：总功率、材质", "甲公司★项全部满足"],
    16: ["最常见的是2.2kW", "电压均为380V"],
    17: ["低于安全库存的物料有3种，占50%：滤芯、同步带、焊丝"],
    18: ["283h", "3#注塑机"],
    19: ["B2503、B2505、B2509、B2510"],
    20: ["第4周的炉温为574℃，比上限的570℃高4℃"],
}


@pytest.mark.parametrize("number", EXPECTED)
def test_a_short_report_says_what_matters(number):
    report = write_report(stored(number))
    text = "".join(point.text for point in report.points)
    assert [words for words in EXPECTED[number] if words not in text] == []
    assert not report.rejected and 1 <= len(report.charts) <= 2 and len(report.points) <= 18
    assert all(point.status == "已核对" and report.cells(point) for point in report.points)


def test_totals_are_not_ranked_identifiers_not_measured_and_rates_not_added():
    report = write_report(stored(1))
    assert [measure.name for measure in report.dataset.measures] == ["产量", "不良数", "不良率"]
    assert len(report.dataset.entities[0].labels) == 6
    assert "不良率合计" not in all_sentences(stored(1))
    assert not {"供应商编号", "联系电话"} & {measure.name for measure in stored(13).dataset({}).measures}


def test_a_rate_is_weighted_by_its_denominator():
    assert "整体不良率为1.09%" in text_of(typed("产线|产量|不良数|不良率\n甲线|10000|100|1%\n乙线|100|10|10%"))


def test_an_unknown_measure_is_neither_added_nor_judged():
    text = all_sentences(typed("机台|张力\n甲机|10\n乙机|11\n丙机|12\n丁机|11\n戊机|90"))
    assert "明显高于" in text
    assert not any(word in text for word in ("合计", "共计", "占", "关注", "最好", "最差"))


def test_different_units_are_never_ranked_or_added():
    text = all_sentences(stored(17))
    assert "库存数量最" not in text and "库存数量合计" not in text and "单价平均" not in text


def test_a_month_that_is_half_over_is_not_a_fall():
    days = [f"2025-{month}-{day}|100" for month in (1, 2, 3) for day in range(1, 29 if month < 3 else 11)]
    report = write_report(typed("日期|产量\n" + "\n".join(days)))
    assert "下降" not in all_sentences(report.table) and "3月" in report.dataset.notes[0]


def test_a_second_table_and_an_unnamed_total_are_left_out():
    assert "600" in text_of(typed("产线|产量\n甲线|100\n乙线|200\n丙线|300\n|600\n\n班组|人数\n一班|9"))


def test_the_same_table_wide_or_long_gives_the_same_figures():
    wide = typed("产量\n产线|1月|2月|3月\n甲线|10|20|30\n乙线|5|6|8")
    rows = [
        f"{m}月|{line}|{v}" for line, own in (("甲线", (10, 20, 30)), ("乙线", (5, 6, 8))) for m, v in enumerate(own, 1)
    ]
    assert text_of(wide).split("。")[1:] == text_of(typed("月份|产线|产量\n" + "\n".join(rows))).split("。")[1:]


def test_names_that_look_like_numbers_or_claims_stay_names():
    text = all_sentences(typed("机台|产量\n1|100\n2|250\n最高|90\nA，B|70"))
    assert "机台2" in text and "机台最高" in text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("产线|产量", "没有数据行"),
        ("产线|产量\n合计|5", "没有数据行"),
        ("序号|姓名|工号\n1|张三|1001\n2|李四|1002", "没有数值列"),
        ("\n".join(f"第{n}段的文字" for n in "一二三四五六七八九九"), "没有数值列"),
        ("项目|实测值|单位\n长度|10|mm\n硬度|50|HRC", "不能相互比较"),
        ("产线|金额\n甲线|12,5\n乙线|13,75", "B2.*逗号"),
    ],
)
def test_nothing_to_report_says_why(table, cause):
    with pytest.raises(FanbenError, match=cause):
        write_report(typed(table))


HEADERS = "产线|供应商|物料|月份|日期|产量|计划产量|不良数|不良率|目标|单价|数量|单位|"
HEADERS += "判定|标准|实测值|1月|2月|甲公司|乙公司|★|指标"
CELLS = {
    "name": ["甲线", "乙线", "A", "7", "合计", "产量", "不良率", ""],
    "number": ["0", "1", "2.5", "-3", "100", "100", "1200", "", "—"],
    "percent": ["0%", "1.5%", "100%", "99%", ""],
    "month": ["1月", "2月", "3月", "2025-01-05", ""],
    "verdict": ["合格", "不合格", "待复核", "★"],
    "limit": ["≥5", "10±1", "2kg", "3个", "1~2"],
}


@settings(max_examples=150)
@given(st.integers())
def test_any_table_gets_a_verified_report_or_a_reason(seed):
    rng = random.Random(seed)
    headers = rng.sample(HEADERS.split("|"), rng.randint(1, 6))
    kinds = rng.choices(list(CELLS.values()), [2, 6, 1, 1, 1, 1], k=len(headers))
    rows = [[rng.choice(kind) for kind in kinds] for _ in range(rng.randint(1, 9))]
    try:
        report = write_report(typed("\n".join("|".join(row) for row in [headers, *rows])))
    except FanbenError:
        return
    for point in report.points + report.spare_points():
        assert "nan" not in point.text and not point.reading.problems
        assert report.highlights(point).shape == (len(rows) + 1, len(headers)) or not any(rows[-1])


def test_an_xls_with_merged_headers_names_and_targets_and_percent_formats():
    text = text_of(Table(read_sheets(FOLDER / "merged.xls")[0]))
    assert "1月熔炼车间的实际合格率为97.5%，比目标合格率的98%低0.5个百分点" in text
    assert "536吨" in text and "合计行" not in text


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("产线|不良类型||合计\n|划伤|毛刺\n一线|12|5|17\n二线|30|4|34", "划伤的数量"),
        ("3月日报\n产线|1|2|3|4|合计\n一线|1|2|3|4|10\n二线|2|2|2|9|15", "3月1日至3月4日"),
        ("产线|1月|2月\n一线|1.2%|1.1%\n二线|1%|2.4%\n目标|1.5%|1.5%", "目标的1.5%"),
        (
            "检验项目|标准值|上公差|下公差|实测1|实测2\n长度|100|0.1|-0.1|100|100.12\n宽度|50|0.1|0.1|50|50",
            "100.1高0.02",
        ),
        ("物料|供应商A|供应商B\n螺栓|0.5|0.4\n螺母|0.2|0.3", "螺栓的单价：供应商B最低，为0.4"),
        ("项目|一车间|二车间\n产量|520|610\n合格率|98%|97%", "涉及2个车间"),
        ("物料|库存数量|安全库存|库存金额\n滤芯|900|20|25\n皮带|700|30|28\n轴承|5|10|9", "低于安全库存的物料有1种"),
        ("单位|产量\n一分厂|5\n二分厂|7", "二分厂"),
    ],
)
def test_other_layouts(table, words):
    assert words in all_sentences(typed(table))
