import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drafting.model import BLANK, Options, Rule
from engine.drafting.pipeline import draft
from engine.drafting.row_names import opening_of
from engine.drafting.sections import cluster_headings
from engine.drafting.statements import statements_of, without_benefits
from engine.drafting.topics import topic_of
from engine.drafting.vectors import WordVectors, library_vectors, starter_vectors, train
from engine.extraction.model import Clause
from engine.extraction.parameters import parse_parameters
from tests.support import add_tender


def clause(text, **place):
    return Clause(text, parameters=parse_parameters(text), **place)


def drafted(library, *specifications, wanted="空压机"):
    for number, clauses in enumerate(specifications):
        add_tender(library, f"招标{number}", {"空压机": clauses}, number=f"ZB{1000 + number}")
    return draft(library, wanted).rows


def test_headings_that_say_the_same_share_a_section():
    special, other = "招标人提出的特别技术要求", "招标人提出的其它技术要求"
    sections = cluster_headings([special, "润滑系统", other, "输入特性", "输出特性"], starter_vectors())
    assert sections[other] == special
    assert len(set(sections.values())) == 4


def test_rows_go_under_a_useful_heading_or_else_by_kind(library):
    under = {"油量≥20L": "润滑系统", "电机功率：37kW": "技术参数", "质保期≥2年": "", "外壳采用冷轧钢板": ""}
    rows = drafted(library, [clause(text, category=heading) for text, heading in under.items()])
    assert [row.category for row in rows] == ["电气", "材料与工艺", "润滑系统", "服务"]


def test_a_component_stays_apart_and_drafts_as_a_type(library):
    clauses = [clause("功率：37kW"), clause("功率：2kW", components=["冷冻干燥机"])]
    rows = drafted(library, clauses, clauses)
    assert {row.component: row.requirement for row in rows} == {"": "37kW", "冷冻干燥机": "2kW"}
    made = draft(library, "干燥机")
    assert [(row.component, row.requirement) for row in made.rows] == [("", "2kW")]
    assert made.items[0].parent == "空压机"


def test_a_nameless_voltage_is_printed_with_the_power_until_split_off(library):
    (row,) = drafted(library, ["功率：37kW/380V"], ["功率：45kW/380V"])
    assert (row.name, row.requirement) == ("功率/电压", f"功率：{BLANK}kW；电压：380V")
    split = Options(rules=[Rule("split", row.wordings[1:], row.wordings[:1])])
    assert {row.name for row in draft(library, "空压机", split).rows} == {"功率", "电压"}


def test_one_head_word_with_different_owners_is_not_merged(library):
    rows = drafted(library, ["主轴功率：5kW", "油泵功率：4kW"], ["风扇功率：5kW"], ["主轴功率：5kW"], ["刀库功率：4kW"])
    assert len(rows) == 4


def test_a_bare_name_does_not_bridge_two_owners(library):
    lists = [["电柜最大重量：50kg", "主机重量：900kg"], ["电机最大重量：60kg"], ["最大重量：55kg"]]
    names = [{source.name for source in row.sources} for row in drafted(library, *lists)]
    assert not any({"电柜最大重量", "电机最大重量"} <= row for row in names)


def test_like_sentences_about_different_parts_stay_apart(library):
    assert len(drafted(library, ["主轴支持寿命管理和碰撞预测"], ["刀库支持寿命管理和碰撞预测"])) == 2


def test_a_value_in_the_wrong_kind_of_unit_is_filed_by_its_unit_and_flagged(library):
    (row,) = drafted(library, ["额定功率：5kW"], ["额定频率：5kW"])
    assert (row.name, row.projects, row.warnings[0].kind) == ("额定功率", 2, "suspect_value")


def test_a_choice_needs_agreement(library):
    rows = drafted(library, ["冷却方式：风冷", "传动方式：直连"], ["冷却方式：水冷", "传动方式：直连"])
    assert {row.name: row.requirement for row in rows} == {"冷却方式": BLANK, "传动方式": "直连"}


def test_a_test_is_worded_by_its_standard_and_not_by_one_suppliers_report(library):
    report = "提供电机的检测报告，检测依据：GB/T 4208-{}，检测结果要求：喷水3分钟后外壳防护等级达到IP55"
    (row,) = drafted(library, [report.format(2008)], [report.format(2017)])
    assert (row.name, row.proof) == ("防护等级", "第三方检测报告")
    assert row.requirement == "符合 GB/T 4208-2017 的要求，等级不低于 IP55"


def test_a_sentence_is_cut_where_its_topic_changes():
    statements, _ = statements_of(clause("外壳采用冷轧钢板，配万向脚轮，方便移动；微电脑控制"))
    assert [(without_benefits(each.text), each.topic) for each in statements] == [
        ("外壳采用冷轧钢板", "机身材质"),
        ("配万向脚轮", "脚轮"),
        ("微电脑控制", "控制系统"),
    ]


@pytest.mark.parametrize("text", ["支持oracle数据库", "至强4208", "支持ieee 1588对时"])
def test_a_topic_is_not_found_inside_another_word(text):
    assert topic_of(text) in ("", "处理器")


@pytest.mark.parametrize(
    ("sentence", "name"),
    [("上盖采用铰链连接", "上盖"), ("空压机应具有卸载功能", "卸载功能"), ("支持断电记忆，来电自启", "断电记忆")],
)
def test_a_sentence_is_named_by_its_subject(sentence, name):
    assert opening_of(sentence, "螺杆空压机") == name


PIECES = [
    "功率",
    "：",
    "≥",
    "3",
    "kW",
    "/",
    "380V",
    "，",
    "；",
    "（",
    "）",
    "采用",
    "不锈钢",
    "厚",
    "1mm",
    "GB 4706",
    "检测依据",
    "①",
    " ",
    "*",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_clause_gives_statements_with_something_to_print(text):
    assert all(statement.text.strip() for statement in statements_of(clause(text))[0])


def test_word2vec_brings_words_of_like_use_together():
    start = starter_vectors()
    uses = [["缓冲", word, "压力", "稳定"] for word in ("气包", "储罐")] + [["屏幕", "显示", "菜单", "语言"]]
    trained = train(uses * 300, start, epochs=3)

    def cosine(vectors):
        return float(np.prod(vectors.of(["气包", "储罐"]), axis=0).sum())

    assert cosine(trained) > cosine(start) + 0.02
    assert np.array_equal(trained.matrix, train(uses * 300, start, epochs=3).matrix)


def test_vectors_are_trained_once_for_each_state_of_the_library(library, monkeypatch):
    runs = []
    empty = WordVectors([], np.zeros((0, starter_vectors().matrix.shape[1]), np.int8))
    monkeypatch.setattr("engine.drafting.vectors.train", lambda *arguments: runs.append(arguments) or empty)
    for number in range(2):
        add_tender(library, f"招标{number}", {"空压机": [f"功率：{number}kW"]})
        library_vectors(library)
        library_vectors(library)
    assert [len(sentences) for sentences, *_ in runs] == [1, 2]


def test_starter_vectors_can_be_built_at_a_tiny_size():
    pytest.importorskip("torch")
    from onnx_models.training.summarizer.bert import Bert
    from onnx_models.training.word_vectors import build

    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *"功率电压机"]
    built = build(
        Bert(len(vocabulary), width=64, layers=1), vocabulary, [["电机", "功率", "某某公司"]] * 700, width=4, size=30
    )
    assert built.matrix.shape == (30, 4)
    assert "功率" in built.words
    assert "某某公司" not in built.words
