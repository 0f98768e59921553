from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.export.printable import Prose, plain
from engine.reporting.editing import with_column, with_sentence, without_points
from engine.reporting.report import write_report
from engine.reporting.tokens import CUES
from tests.benchmarks.reports_accuracy import planted_errors
from tests.engine.reporting.report_tables import stored


@pytest.fixture(scope="module")
def lines():
    return write_report(stored(1))


@pytest.mark.parametrize(
    "text",
    [
        "本月总产量合计62850件。",
        "产量约6.3万件。",
        "涂装线不良率高达4.2%，表现最差。",
        "焊装线的产量比涂装线多920件。",
        "冲压一线和冲压二线的产量合计占38.8%。",
        "总装一线产量排第三位。",
        "涂装线的不良率高于目标不良率。",
    ],
)
def test_true_sentences_in_a_users_words_verify(lines, text):
    assert lines.checked("", text).status == "已核对"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("涂装线的不良率为4.3%。", "应为4.2%"),
        ("焊装线的不良率为4.2%。", "应为0.6%"),  # In the table, but another line's.
        ("焊装线的不良率为1%。", "应为0.6%"),
        ("涂装线的产量为8,730元。", "单位"),
        ("涂装线的产量最高。", "第6位"),
        ("焊装线的不良率表现最差。", "第6位"),
        ("不良率合计8.3%。", "不能相加"),
        ("涂装线的不良率比焊装线高3.6%。", "个百分点"),
        ("焊装线的产量低于涂装线。", "9,650"),
        ("不良率全部达标。", "未达目标"),
        ("不良率未达目标的产线有2条：焊装线、涂装线。", "并非"),
    ],
)
def test_false_sentences_are_told_why(lines, text, problem):
    assert problem in "".join(lines.checked("", text).reading.problems)


@pytest.mark.parametrize(
    "text", ["涂装线的产量不是最低。", "产量增长了两倍。", "力争下月不良率降至1%。", "更换了3台喷枪。"]
)
def test_what_the_table_cannot_decide_is_neither_verified_nor_called_wrong(lines, text):
    assert lines.checked("", text).status == "未核对"


@pytest.mark.parametrize("number", [1, 2, 3, 7, 11, 15])
def test_every_changed_number_and_reversed_comparison_is_caught(number):
    report = write_report(stored(number))
    changed = [text for point in report.points for kind, text in planted_errors(report, point.text) if kind != "name"]
    assert len(changed) > 10
    assert [text for text in changed if not report.verifier.read(text).problems] == []


def test_a_sentence_leads_to_its_cells(lines):
    assert lines.cells(lines.checked("", "涂装线的不良率为4.2%。")) == ["B7", "E7"]
    assert lines.cells(lines.checked("", "产量合计62,850件。")) == ["C4:C9"]
    wide = write_report(stored(7))
    assert wide.cells(wide.checked("", "4月机加车间的合格率为94.1%。")) == ["A4", "E4"]


WORDS = [
    *CUES,
    "涂装线",
    "焊装线",
    "产量",
    "不良率",
    "目标不良率",
    "不良率未达目标",
    "产线",
    "4.2%",
    "2条产线",
    "0",
    "第2位",
]


@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_any_words_can_be_read(lines, words):
    point = lines.checked("", "".join(words))
    assert lines.highlights(point).shape == (11, 6)
    assert point.status != "无数字" or "4.2%" not in words


def test_changing_a_column_keeps_the_users_edits_and_checks_them_again(lines):
    edited = with_sentence(without_points(lines, lines.points[:1]), "涂装线的不良率表现最差。")
    turned = with_column(edited, replace(lines.table.column("不良率"), direction=1))
    assert lines.points[0].text not in [point.text for point in turned.points]
    assert [point.status for point in turned.points if point.is_own] == ["不符"]
    printed = "".join(plain(block.text) for block in turned.printable().blocks if isinstance(block, Prose))
    assert "表现最差。（" in printed
