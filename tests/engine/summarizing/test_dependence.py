import pytest

from engine.summarizing.dependence import find_needs
from engine.summarizing.fluency import is_whole_phrase, stands_alone
from engine.summarizing.passage import read_passage


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("如果油泵漏水，值班员立即停机", [{1}, {0}]),
        ("投标人不能证明报价合理的，评标委员会应当否决投标", [{1}, {0}]),
        ("产量达到500吨，同比增长6.3%", [set(), {0}]),
        ("根据合同规定，卖方负责运输", [{1}, set()]),
        ("双方负有保密义务，直至信息公开", [{1}, {0}]),
        ("空载运行时，主轴温度不高", [{1}, {0}]),
        ("图纸不得外传；但已经公开的除外", [{1}, {0}]),
        ("卖方负责运输。除非另有约定", [set(), {0}]),
        ("使用年限：主机≥8年；电池≥3年", [set(), {0}]),
        ("阀门已经锈死。它会影响供水", [set(), {0}]),
        ("卖方负责运输。买方负责卸货", [set(), set()]),
    ],
)
def test_a_clause_brings_what_it_depends_on(text, needs):
    assert find_needs(read_passage(text), [False, False]) == needs


def test_an_item_of_a_forbidden_list_brings_its_heading():
    passage = read_passage("车间内严禁以下行为：\n1、吸烟；\n2、堆放油料。\n班长负责检查。")
    assert find_needs(passage, [False] * 4) == [set(), {0}, {0}, set()]


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("承包方有下列行为的，暂停付款；情节严重的，解除合同：\n（1）转包工程。", {0, 1, 2, 3}),
        ("租用的叉车须有以下材料：\n①租约；如已到期须续签；\n②年检报告。", {0}),
        ("以下情形均属违约。\n1、转包工程。", {0}),
        ("交付资料包括：\n3.1.1 图纸三套。\n3.2 运费由卖方承担。", set()),
    ],
)
def test_a_list_is_ruled_by_its_whole_heading_and_ends_with_its_numbering(text, needs):
    passage = read_passage(text)
    assert find_needs(passage, [False] * len(passage.clauses))[-1] == needs


@pytest.mark.parametrize(
    ("text", "needs"), [("当油温过高，泵会停转", [{1}, set()]), ("油温过高，从而产生异响", [set(), {0}])]
)
def test_a_fault_brings_the_clause_that_it_leads_to_or_follows_from(text, needs):
    assert find_needs(read_passage(text), [True, True]) == needs


def test_the_terms_of_a_later_machine_bring_its_name():
    passage = read_passage("3.功率不小于2kW。\n切菜机\n1.刀片可以拆洗。")
    assert find_needs(passage, [False] * 3) == [set(), set(), {1}]


def test_a_possible_cause_is_not_quoted_as_a_certain_one():
    needs = find_needs(read_passage("有可能引起异响的原因有，轴承磨损，叶轮松动"), [True] * 3)
    assert needs[1:] == [{0}, {0}]


def test_a_fault_stands_without_the_rest_of_its_sentence():
    assert find_needs(read_passage("拆下端盖，发现轴承磨损"), [False, True]) == [set(), set()]


@pytest.mark.parametrize("words", [["的", "油泵"], ["油泵", "和"], ["油泵", "（", "备用"], ["油泵", "，"]])
def test_a_fragment_does_not_stand_alone(words):
    assert not stands_alone(words)


def test_a_title_does_not_begin_after_the_verb_of_its_time():
    passage = read_passage("关闭阀门后管道仍有响声")
    assert not is_whole_phrase(passage, list(range(1, len(passage.words))))


def test_a_title_does_not_stop_before_its_verb():
    passage = read_passage("乙方有权对网站的开发提出意见")
    assert not is_whole_phrase(passage, list(range(passage.spellings.index("开发") + 1)))
    assert is_whole_phrase(passage, list(range(len(passage.words))))
