import pytest

from engine.summarizing.findings import Worth, find_repair, is_all_clear, parts_of, without_lead, worth_of
from engine.summarizing.lead_ins import Field
from engine.summarizing.passage import read_passage


def first_clause(text):
    passage = read_passage(text)
    return passage, passage.clauses[0]


@pytest.mark.parametrize(
    "text", ["未发现漏油", "螺栓无松动", "电机电流正常", "异响消失", "线路没有问题", "可以排除油泵"]
)
def test_an_all_clear_is_known(text):
    assert is_all_clear(*first_clause(text))


@pytest.mark.parametrize(
    "text",
    [
        "油压不正常",
        "风机无法正常",
        "异响未消失",
        "加速无力",
        "轴承无润滑脂造成异响",
        "屏幕无显示",
        "外观不合格",
        "始终不能恢复",
    ],
)
def test_a_fault_with_a_negation_is_no_all_clear(text):
    assert not is_all_clear(*first_clause(text))


def test_a_conclusion_outdates_the_suspicions_before_it():
    passage = read_passage("怀疑皮带打滑，检查皮带是否张紧，拆开后发现键槽磨损，可能还会伤到主轴")
    assert worth_of(passage) == [Worth.OUTDATED, Worth.NOTHING, Worth.NEWS, Worth.NEWS]


@pytest.mark.parametrize(
    ("remedy", "parts"),
    [
        ("拆检发现叶轮脱落", [Field.SYMPTOM, Field.SUSPECTS, Field.SUSPECTS, Field.ANALYSIS]),
        ("发现叶轮脱落应停机", [Field.SYMPTOM, Field.CAUSE, Field.CAUSE, Field.REMEDY]),
    ],
)
def test_listed_causes_are_only_suspects_once_something_is_found(remedy, parts):
    passage = read_passage(f"水泵不出水是什么原因？答：原因有：1、底阀堵塞；2、电机反转。处理方法：{remedy}。")
    assert parts_of(passage, worth_of(passage)) == parts


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("更换油封", 0),
        ("更换", None),
        ("更换油封后依旧漏油", None),
        ("1、更换油封；2、换轴", None),
        ("处理措施：拆下端盖，更换油封", 1),
        ("处理措施：整批退货，加严检验", 0),
        ("处理措施：拆下端盖，送外检测", None),
    ],
)
def test_a_repair_says_what_was_done(text, clause):
    assert find_repair(read_passage(text)) == clause


def test_who_found_a_fault_is_no_part_of_it():
    passage, clause = first_clause("客户反映液压站噪音大")
    assert passage.quote(without_lead(passage, clause), clause.stop) == "液压站噪音大"
