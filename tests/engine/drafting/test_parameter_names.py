import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drafting.goods_names import Relation, TypeName, bare_name
from engine.drafting.names import contrasting, name_similarity, trimmed_name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("主要部件大修周期", "主要部件的大修周期"),
        ("其他要求", "其它要求"),
        ("整机额定功率", "总功率（kW）"),
        ("ＣＰＵ主频", "处理器主频"),
    ],
)
def test_variants_are_one_name(first, second):
    assert name_similarity(first, second) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("最高温度", "最低温度"),
        ("输入电压", "输出电压"),
        ("主洗温度", "漂洗温度"),
        ("水温（主洗）", "水温（漂洗）"),
        ("内径", "外径"),
        ("HDMI输出", "VGA输出"),
        ("USB2.0接口", "USB3.0接口"),
    ],
)
def test_opposites_contrast(first, second):
    assert contrasting(first, second)
    assert name_similarity(first, second) == 0


def test_adding_a_word_is_nearer_than_changing_one():
    assert name_similarity("转速", "主轴转速") >= 0.6 > name_similarity("刀盘转速", "主轴转速")


def test_a_printed_name_loses_its_unit_and_verb():
    assert [trimmed_name(name) for name in ("尺寸（mm±10%）", "支持断电记忆", "不锈钢内胆")] == [
        "尺寸",
        "断电记忆",
        "不锈钢内胆",
    ]


@pytest.mark.parametrize(
    ("wanted", "name", "relation"),
    [
        ("空压机", "空压机2（含安装）", Relation.SAME_NAME),
        ("空压机", "螺杆式空压机更换", Relation.SAME_HEAD),
        ("空压机", "螺杆空压机及储气罐", Relation.SAME_HEAD),
        ("废气处理器", "车间废气处理装置", Relation.VARIANT),
        ("UPS", "在线式不间断电源", Relation.VARIANT),
        ("切割机", "切割坡口机", Relation.RESEMBLES),
        ("空压机", "空压机底座", Relation.MENTIONS),
        ("空压机", "冷干机", Relation.UNRELATED),
    ],
)
def test_head_word_decides(wanted, name, relation):
    assert TypeName(wanted).relation(name) == relation


names = st.text("功率温度最高低的机()（）/+ aA1.-及", max_size=12)


@given(names, names)
def test_any_names_compare_symmetrically(first, second):
    assert name_similarity(first, second) == name_similarity(second, first)
    assert 0 <= name_similarity(first, second) <= 1
    assert TypeName(first).relation(second) in Relation
    assert len(bare_name(first)) <= len(first)
