from datetime import date

import pytest

from engine.extraction import extract
from tests.engine.extraction.typed import typed


def dated(text, saved=None):
    document = typed(text)
    document.metadata_date = saved
    extraction = extract(document)
    return extraction.date and extraction.date.value, extraction.date_source


@pytest.mark.parametrize(
    "text",
    [
        "获取招标文件截止时间：2023年3月14日\n响应文件递交截止时间：2023 年 3 月 29 日下午 14:30",
        "投标保证金提交截止时间：2023年3月28日\n开标时间：2023-03-29 09:00",
        "现场踏勘时间：2023年3月10日\n四、投标截止时间及地点\n1.时间：2023/3/29",
        "|17|投标截止时间|二〇二三年三月二十九日|",
        "应于平台获取文件，并于2023年03月29日 09点30分（北京时间）前提交投标文件。",
        "投标截止时间前三年内（2020年3月1日起）无违法记录。\n开标日期：2023.3.29",
    ],
)
def test_the_deadline_among_dates_that_look_like_it(text):
    assert dated("2023年1月\n" + text) == ("2023-03-29", "deadline")


def test_dates_fall_back_in_order():
    blank = "项目编号：AB2021000093\n投标截止时间：2021年**月**日"
    assert dated("二〇二一年八月\n" + blank, date(2024, 5, 6)) == ("2021-08-01", "cover")
    assert dated(blank, date(2024, 5, 6)) == ("2021-01-01", "project_number")
    assert dated(blank, date(2021, 5, 6)) == ("2021-05-06", "metadata")
    assert dated("开标时间：2021年2月31日") == (None, None)


def test_project_facts_in_lines_and_cells():
    extraction = extract(
        typed("""
        |项目编号：|HZ2022-31/1|
        1.项目名称：某厂水泵采购
        采购人信息
        名 称：某市水务集团有限公司
        |序号|财政预算限额（元）|
        |1|1,348,000.00|
        """)
    )
    facts = (extraction.project_number, extraction.project_name, extraction.buyer, extraction.budget)
    assert [fact.value for fact in facts] == ["HZ2022-31/1", "某厂水泵采购", "某市水务集团有限公司", "1,348,000.00元"]
    assert extraction.project_name.paragraph == 2


@pytest.mark.parametrize(
    ("cover", "is_offer"),
    [
        ("某厂水泵采购\n投 标 文 件（正本）", True),
        ("水泵技术方案\n供应商：某某泵业有限公司", True),
        ("某厂水泵采购\n招标文件\n第六章 投标文件", False),
        ("水泵技术规范书\n供应商应按时提交投标文件", False),
    ],
)
def test_offers_are_told_from_tenders_by_their_cover(cover, is_offer):
    assert extract(typed(cover)).is_offer is is_offer
