import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.summarizing.passage import read_passage
from engine.summarizing.summarizer import WINDOW_CHARS, windows
from engine.summarizing.words import split_words

TEXTS = st.lists(
    st.sampled_from(
        [
            *"，。；：、（）“”.- \n\r1a未😀\u200d",
            "漏油",
            "故障现象",
            "原因：",
            "2、",
            "2.5MPa",
            "如果",
            "油泵",
            "技师说：",
        ]
    )
).map("".join)


def clauses(text):
    passage = read_passage(text)
    return [passage.quote(clause.first, clause.stop) for clause in passage.clauses]


@pytest.mark.parametrize("whole", ["≥0.5MPa", "-30℃", "6308-2RS", "1,200元", "22.2万亿元", "1200*800", "10⁶", "👍🏻"])
def test_a_quantity_or_code_is_one_word(whole):
    assert whole in [word.text for word in split_words(f"记录为{whole}，已确认")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("故障现象：油泵异响，压力下降。", ["油泵异响", "压力下降"]),
        ("故障现象油泵异响故障原因轴承磨损", ["油泵异响", "轴承磨损"]),
        ("确认故障原因是轴承磨损", ["确认故障原因是轴承磨损"]),
        ("1、螺栓松动2、皮带磨损严重3、油封老化", ["螺栓松动", "皮带磨损严重", "油封老化"]),
        ("(1)更换油封；(2)紧固螺栓", ["更换油封", "紧固螺栓"]),
        ("可能原因：1开关失灵2线路故障经检查开关失灵", ["开关失灵", "线路故障", "经检查开关失灵"]),
        ("原因：1号泵的2个螺栓松动", ["1号泵的2个螺栓松动"]),
        ("①底阀堵塞②、电机反转", ["底阀堵塞", "电机反转"]),
        ("风门卡住现象：风门打不开", ["风门卡住", "风门打不开"]),
        ("故障现象前桥异响修复方法更换轴承", ["前桥异响", "更换轴承"]),
        ("齿轮箱渗油是什么原因?如何处理?答：原因有垫片老化", ["齿轮箱渗油", "垫片老化"]),
        ("水箱进不去水是什么原因？", ["水箱进不去水"]),
        ("垫片规格不对解决措施：更换垫片", ["垫片规格不对", "更换垫片"]),
        ("原因：1开关失灵2线路故障3PLC死机", ["开关失灵", "线路故障", "PLC死机"]),
        ("风机有异响由此可以判断可能原因：叶片积灰", ["风机有异响", "叶片积灰"]),
        ("维修过程中不得拆端盖", ["维修过程中不得拆端盖"]),
        ("2.1 风机停转2.1.1 现象风机不转2.1.2 原因皮带断裂", ["风机停转", "风机不转", "皮带断裂"]),
        ("外观符合5.4.1条，尺寸符合5.4.3条", ["外观符合5.4.1条", "尺寸符合5.4.3条"]),
        ("比例可设为1:1、2:1等多种", ["比例可设为1:1、2:1等多种"]),
        ("其中，（1）至（5）条由各方提供", ["其中", "（1）至（5）条由各方提供"]),
        ("1、油泵漏油严重2、M8螺栓松动", ["油泵漏油严重", "M8螺栓松动"]),
        ("冷却塔故障现象：风机不转", ["冷却塔故障", "风机不转"]),
        ("4.3D眼镜支持头部跟踪", ["4.3D眼镜支持头部跟踪"]),
        ("制订有效的故障排除预案", ["制订有效的故障排除预案"]),
        ("功率：2.2kW，电压380V", ["功率：2.2kW", "电压380V"]),
        ("电机（三相，四极）过热", ["电机（三相，四极）过热"]),
        ("玻璃升降不管用 空调也不管用", ["玻璃升降不管用", "空调也不管用"]),
        (
            "供应商所提交的全部响应文件、图纸以及与采购代理机构和评\r\n标委员会的函电使用中文",
            ["供应商所提交的全部响应文件、图纸以及与采购代理机构和评标委员会的函电使用中文"],
        ),
        ("The pump leaked. We replaced it.", ["The pump leaked", "We replaced it"]),
    ],
)
def test_clauses_leave_out_field_names_and_numbering(text, expected):
    assert clauses(text) == expected


def test_each_clause_knows_its_field_and_whether_it_is_listed():
    passage = read_passage("故障现象：风机振动。可能原因：1、叶片积灰；2、轴承磨损。拆开后看到积灰。处理措施：清理叶片")
    assert [(clause.field, clause.is_item) for clause in passage.clauses] == [
        ("symptom", False),
        ("suspects", True),
        ("suspects", True),
        ("analysis", False),
        ("remedy", False),
    ]


@given(TEXTS | st.text())
def test_words_are_the_text_without_its_spaces(text):
    words = split_words(text)
    assert "".join("".join(word.text for word in words).split()) == "".join(text.split())
    assert all(word.text in ("\n", "".join(text[word.start : word.end].split())) for word in words)


@given(TEXTS)
def test_no_lead_in_parts_a_figure(text):
    figures = re.compile(r"\d+(?:\.\d+)?")
    words = read_passage(text).spellings
    assert {each for word in words for each in figures.findall(word)} <= set(figures.findall(text))


@given(TEXTS)
def test_clauses_are_in_order_and_never_empty(text):
    found = read_passage(text).clauses
    assert all(clause.first < clause.stop for clause in found)
    assert all(first.stop <= second.first for first, second in pairwise(found))


@given(TEXTS, st.integers(1, 200))
def test_windows_cover_a_long_text(text, times):
    text *= times
    spans = list(windows(text))
    assert "".join(text[start:end] for start, end in spans) == text.lstrip()
    assert all(end - start <= WINDOW_CHARS for start, end in spans)
