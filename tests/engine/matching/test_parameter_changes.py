from engine.matching.comparison import compare_items
from engine.progress import no_progress
from tests.engine.matching.specimens import CURTAIN, DISHWASHER, SWITCH, subject


def changes(first, second):
    _, found = compare_items(subject("甲", first), subject("乙", second), no_progress)
    return [(c.item, c.name, c.before and c.before.shown, c.after and c.after.shown) for c in found]


def test_changed_added_and_removed_parameters():
    revised = ["洗涤量：≥240筐/小时", *DISHWASHER[1:3], *DISHWASHER[4:], "噪声：≤70dB"]
    assert changes({"洗碗机": DISHWASHER}, {"洗碗机": revised}) == [
        ("洗碗机", "洗涤量", "≥200筐/小时", "≥240筐/小时"),
        ("洗碗机", "总功率", "≤48kW", None),
        ("洗碗机", "噪声", None, "≤70dB"),
    ]


def test_another_spelling_of_a_value_is_no_change_but_a_star_is():
    revised = ["★" + DISHWASHER[0], *DISHWASHER[1:3], "总功率：不大于48000W", *DISHWASHER[4:]]
    assert changes({"洗碗机": DISHWASHER}, {"洗碗机": revised}) == [("洗碗机", "洗涤量", "≥200筐/小时", "★≥200筐/小时")]


def test_only_the_changed_parameter_of_a_clause_is_listed():
    before, after = ([*DISHWASHER, f"功率：≥2.2kW，容积：≥{litres}L"] for litres in (30, 40))
    assert changes({"洗碗机": before}, {"洗碗机": after}) == [("洗碗机", "容积", "≥30L", "≥40L")]


def test_two_properties_are_never_shown_as_one_changed():
    found = changes({"洗碗机": [*SWITCH, "主洗温度：≥60℃"]}, {"洗碗机": [*SWITCH, "漂洗温度：≥82℃"]})
    assert found == [("洗碗机", "主洗温度", "≥60℃", None), ("洗碗机", "漂洗温度", None, "≥82℃")]


def test_items_are_paired_whatever_their_order_or_name():
    found = changes(
        {"洗碗机": DISHWASHER, "交换机": SWITCH, "窗帘": CURTAIN},
        {"接入交换设备": [*SWITCH[:2], "千兆电口：≥48个", *SWITCH[3:]], "洗碗机": DISHWASHER},
    )
    assert found[0] == ("交换机 → 接入交换设备", "千兆电口", "≥24个", "≥48个")
    assert found[1:] == [("窗帘", "整项货物", "窗帘（5 条要求）", None)]


def test_a_clause_split_in_two_is_no_change():
    joined = [*SWITCH, "机身采用全金属外壳，风扇可热插拔更换；功率：≤50W"]
    assert (
        changes({"交换机": joined}, {"交换机": [*SWITCH, "机身采用全金属外壳，风扇可热插拔更换", "功率：≤50W"]}) == []
    )


def test_a_change_to_one_of_twin_items_is_traced_to_that_one():
    first, second = (subject(name, {"洗碗机": DISHWASHER, "洗碗机 ": DISHWASHER}) for name in "甲乙")
    del second.items[0].clauses[0]
    (change,) = compare_items(first, second, no_progress)[1]
    assert change.before.clause is first.items[0].clauses[0]


def test_a_changed_number_outside_any_quantity_is_listed():
    before, after = ([*SWITCH, f"台面采用{grade}#1.5mm厚不锈钢板"] for grade in (304, 201))
    ((_, _, old, new),) = changes({"工作台": before}, {"工作台": after})
    assert "304" in old and "201" in new
