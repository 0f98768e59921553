import pytest

from engine.summarizing.genre import Genre
from engine.summarizing.headings import is_commonplace, usual_heading
from engine.summarizing.options import Options
from engine.summarizing.passage import read_passage
from engine.summarizing.summarizer import load_summarizer

LATE = "1.乙方晚于约定日期到货的，每晚一天按货款的千分之二向甲方支付违约金。\n2.甲方因此停产的，乙方还须赔偿停产损失。"


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        (LATE, "违约责任"),
        ("磋商保证金为两万元，以转账方式缴纳。落选者的磋商保证金五日内退回。", "磋商保证金"),
        ("响应文件须在周五下班前送达门卫室。逾期送达的一律退回。", "响应文件的递交"),
        ("厂区道路每天清扫两次。绿化带每月修剪一次。新来的保洁员由班长带着熟悉区域并接受培训。", ""),
    ],
)
def test_a_section_gets_the_heading_that_covers_most_of_it_in_its_own_terms(text, heading):
    assert usual_heading(text) == heading


def test_a_name_that_any_section_has_is_no_title():
    assert is_commonplace("评审委员会")
    assert not is_commonplace("投标保证金")


def test_the_usual_heading_comes_first_if_it_fits():
    assert load_summarizer().digest(LATE, Options()).title == "违约责任"
    assert "违约责任" not in load_summarizer().digest(LATE, Options(title_chars=3)).titles


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        (LATE, Genre.CONTRACT),
        ("1、支持缺料报警。\n2、具有过热保护，故障时应能自动停机。", Genre.SPECIFICATION),
        ("故障现象：温度≥90℃，压力≤0.2MPa。", Genre.RECORD),
        ("针对轴承磨损引起的故障，提出一种基于振动信号的诊断算法。", Genre.PROSE),
        ("贴片机吸嘴堵塞", Genre.RECORD),
        ("今年的年会定在三月举行，" * 8 + "改期的原因另行说明。", Genre.PROSE),
    ],
)
def test_a_specification_that_names_faults_is_not_a_record(text, genre):
    assert read_passage(text).genre is genre
