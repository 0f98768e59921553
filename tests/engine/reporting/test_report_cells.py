import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import FanbenError
from engine.reporting.figures import format_number, read_figure, read_figures
from engine.reporting.periods import read_period, read_timeline
from engine.reporting.targets import read_specification
from engine.reporting.vocabulary import direction_of


@pytest.mark.parametrize(
    ("cell", "figure"),
    [
        ("1,234.5", (1234.5, "")),
        ("１２．５％", (12.5, "%")),
        ("￥1,200", (1200, "元")),
        ("(35)", (-35, "")),
        ("3.5万元", (3.5, "万元")),
        ("-18℃", (-18, "℃")),
        ("1.2e3", (1200, "")),
        ("1号线", None),
        ("约100", None),
        ("10-20", None),
        ("1,23", None),
    ],
)
def test_a_cell_is_a_figure_or_not(cell, figure):
    assert read_figure(cell) == figure


@pytest.mark.parametrize(
    ("cells", "stated", "values", "unit"),
    [
        (["1.5万元", "8000元", "2万元"], "", [1.5, 0.8, 2], "万元"),
        (["8000", "1.2万"], "", [8000, 12000], ""),
        (["2.2", "750W"], "kW", [2.2, 0.75], "kW"),
        (["1.2%", "0.8", "0", "2%"], "", [1.2, math.nan, 0, 2], "%"),
        (["1", "inf", "nan"], "", [1, math.nan, math.nan], ""),
    ],
)
def test_a_column_comes_to_one_unit(cells, stated, values, unit):
    figures = read_figures(cells, stated)
    assert (figures.values.tolist(), figures.unit) == (pytest.approx(values, nan_ok=True), unit)


@given(st.integers(-(10**12), 10**12), st.integers(0, 4))
def test_a_printed_number_reads_back(digits, decimals):
    value = digits / 10**decimals
    assert read_figure(format_number(value, decimals)) == (value, "")


@given(st.text("0123456789.,-+%/~±年月日Q周万元eE ()≥", max_size=12))
def test_no_cell_breaks_the_readers(cell):
    figure, period = read_figure(cell), read_period(cell, "日期")
    lower, upper, _, _ = read_specification(cell)
    assert figure is None or math.isfinite(figure[0])
    assert period is None or period.part <= 53
    assert not lower > upper


@pytest.mark.parametrize(
    "cell",
    ["2024-03-15", "2024/3/15", "2024.3.15", "2024年3月15日", "20240315", "45366", "15/03/2024", "15 Mar 2024"],
)
def test_spellings_of_a_date(cell):
    assert read_period(cell, "日期") == (2024, 3, 15, "day")


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["十一月", "十二月", "一月"], ["11月", "12月", "1月"]),
        (["10月", "2月", "1月"], ["1月", "2月", "10月"]),
        (["2024.9", "2024.1", "2024.11"], ["9月", "10月", "11月"]),
        (["2024Q4", "2025年第一季度"], ["2024年第4季度", "2025年第1季度"]),
        (["本月", "上月"], ["上月", "本月"]),
    ],
)
def test_periods_are_put_in_order(cells, labels):
    assert read_timeline(cells, "月份").labels == labels


def test_a_date_that_could_be_either_way_round_is_refused():
    with pytest.raises(FanbenError, match="01/02/2024"):
        read_timeline(["01/02/2024", "01/03/2024"], "日期")


@pytest.mark.parametrize(
    ("cell", "limits"),
    [("Φ20±0.05", (19.95, 20.05)), ("150+0.2/-0.1", (149.9, 150.2)), ("-5~5℃", (-5, 5)), ("220V±10%", (198, 242))],
)
def test_specifications(cell, limits):
    assert read_specification(cell)[:2] == pytest.approx(limits)


@pytest.mark.parametrize(
    ("name", "direction"),
    [("产量", 1), ("不良率", -1), ("不合格数", -1), ("投诉解决率", 1), ("返工产量", -1), ("未完成数", -1), ("温度", 0)],
)
def test_whether_more_is_better(name, direction):
    assert direction_of(name) == direction
