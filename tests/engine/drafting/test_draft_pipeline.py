from dataclasses import asdict

import pytest

from engine.drafting.catalogue import equipment_types
from engine.drafting.items import find_items
from engine.drafting.model import BLANK, EquipmentType, Options, Rule, Scoring
from engine.drafting.pipeline import draft
from engine.drafting.scoring import rescore
from engine.errors import FanbenError
from engine.library.database import Library
from engine.progress import Cancelled
from tests.support import add_tender

PROOF = "（投标时提供第三方机构出具的带CMA标识的检测报告扫描件，原件备查）"


def tenders(library, *specifications, item="空压机"):
    """One project for each list of clauses, a year apart, the last being the newest."""
    for number, clauses in enumerate(specifications):
        items = clauses if isinstance(clauses, dict) else {item: clauses}
        add_tender(library, f"招标{number}", items, date=f"{2020 + number}-05-01", number=f"ZB{1000 + number}")


def row_of(made, words):
    (row,) = [row for row in made.rows if any(words in source.name + source.value for source in row.sources)]
    return row


def test_variants_merge_and_opposites_do_not(library):
    tenders(
        library,
        ["主要部件大修周期≥5年", "最高排气温度≤90℃", "电机功率：37kW"],
        ["主要部件的大修周期≥5年", "最低排气温度≥10℃", "功率：37000W"],
    )
    made = draft(library, "空压机")
    assert row_of(made, "大修").projects == row_of(made, "功率").projects == 2
    assert row_of(made, "最高") is not row_of(made, "最低")


def test_units_part_one_name_and_join_two(library):
    tenders(library, ["规格：1200*800*1500mm"], ["规格：360m³/h"], ["排气量≥400m³/h", "外形尺寸：1300*800*1500mm"])
    made = draft(library, "空压机")
    assert row_of(made, "360") is row_of(made, "排气量")
    assert row_of(made, "1200") is row_of(made, "外形尺寸") is not row_of(made, "排气量")


def test_two_names_in_one_list_stay_apart(library):
    tenders(library, ["电机功率：37kW", "风扇电机功率：1.5kW"], ["电机功率：45kW"])
    made = draft(library, "空压机")
    assert row_of(made, "37") is row_of(made, "45") is not row_of(made, "风扇")


def test_sizes_and_revisions_are_one_vote(library):
    sizes = {f"空压机{number}": [f"功率：{number}kW"] for number in (11, 22, 37)}
    add_tender(library, "初稿", {**sizes, "螺杆空压机": ["功率：1kW"]}, number="ZB-2025-001", date="2025-01-01")
    add_tender(library, "更正", {**sizes, "螺杆空压机": ["功率：55kW"]}, number="ZB-2025-001", date="2025-02-01")
    made = draft(library, "空压机")
    assert made.projects == made.rows[0].projects == 1
    assert made.rows[0].advice.past_range == "11～55 kW"
    assert made.rows[0].requirement == f"{BLANK}kW"
    assert "1 个来源" in made.notices[0]


def test_a_value_is_advised_only_where_tenders_agree(library):
    tenders(
        library,
        ["排气压力≥0.8MPa", "噪声≤70dB"],
        ["排气压力≥800kPa", "噪声≤75dB"],
        ["排气压力≥1.0MPa", "噪声≤80dB"],
    )
    made = draft(library, "空压机")
    pressure, noise = row_of(made, "压力"), row_of(made, "噪声")
    assert pressure.requirement == "≥0.8MPa"
    assert [value.numbers for value in pressure.advice.history] == [[0.8], [0.8], [1.0]]
    assert (noise.requirement, noise.advice.value, noise.advice.past_range) == (f"≤{BLANK}dB", "", "70～80 dB")


def test_one_sizes_power_is_not_mixed_with_anothers_tank(library):
    small, large = ["功率：11kW", "储气罐容积：300L"], ["功率：37kW", "储气罐容积：1000L"]
    tenders(library, small, small[:1], small[:1], small[:1], large, large)
    made = draft(library, "空压机")
    assert row_of(made, "功率").requirement == "11kW"
    assert row_of(made, "容积").requirement == f"{BLANK}L"


def test_a_disputed_number_in_a_sentence_is_left_blank(library):
    tenders(library, ["外壳采用1.2mm厚冷轧钢板"], ["外壳采用1.5mm厚冷轧钢板"])
    assert draft(library, "空压机").rows[0].requirement == f"外壳采用{BLANK}mm厚冷轧钢板"


@pytest.mark.parametrize("written", ["37KT", "37000kW", "37MPa"])
def test_a_suspect_value_is_flagged_and_not_mended(library, written):
    tenders(library, ["电机功率：37kW"], ["电机功率：45kW"], ["电机功率：30kW"], [f"电机功率：{written}"])
    (row,) = draft(library, "空压机").rows
    assert [(warning.kind, written in warning.message) for warning in row.warnings] == [("suspect_value", True)]
    assert (row.sources[0].value, row.advice.past_range) == (written, "30～45 kW")


def test_markers_are_counted_and_proof_is_kept_apart(library):
    tenders(library, [f"★排气含油量≤3ppm{PROOF}", f"▲具有断电记忆{PROOF}"], [f"★排气含油量≤3ppm{PROOF}"])
    made = draft(library, "空压机")
    oil = row_of(made, "含油量")
    assert (oil.requirement, oil.proof, oil.markers) == ("≤3ppm", "第三方检测报告", {"★": 2})
    assert row_of(made, "断电").requirement == "具有断电记忆"


def test_a_clause_that_points_to_a_supplier_is_held_back(library):
    tenders(library, *[["主机须为原装进口", "排气压力≥0.8MPa"]] * 2)
    made = draft(library, "空压机", Options(Scoring(threshold=0)))
    held = row_of(made, "进口")
    assert (held.held_back, held.selected, held.warnings[0].kind) == (True, False, "supplier")
    assert row_of(made, "压力").selected


def test_rare_rows_are_candidates_and_recent_ones_are_surfaced(library):
    common = ["排气压力≥0.8MPa"]
    tenders(library, [*common, "皮带传动"], common, common, common, [*common, "具备余热回收"])
    made = draft(library, "空压机")
    old, new = row_of(made, "皮带"), row_of(made, "余热")
    assert [row.name for row in made.rows if row.selected] == ["排气压力"]
    assert ([warning.kind for warning in new.warnings], old.warnings) == (["recent_only"], [])
    rescore(made.rows, Scoring(frequency_weight=0, recency_weight=1, threshold=0.9))
    assert (new.selected, old.selected) == (True, False)


@pytest.mark.parametrize(
    "scoring", [Scoring(0, 0), Scoring(-1, 2), Scoring(threshold=5), Scoring(threshold=float("nan"))]
)
def test_bad_scoring_is_refused(library, scoring):
    with pytest.raises(FanbenError, match=r"权重|阈值"):
        draft(library, "空压机", Options(scoring))


def test_the_users_rules_overrule_and_the_latest_holds(library):
    tenders(library, ["电机功率：37kW", "皮带传动"], ["功率：37kW", "联轴器直连"])
    made = draft(library, "空压机")
    belt, direct, power = row_of(made, "皮带").key, row_of(made, "直连").key, row_of(made, "功率").wordings
    rules = [Rule("merge", [belt, direct]), Rule("split", power[:1], power[1:])]
    made = draft(library, "空压机", Options(rules=rules))
    assert row_of(made, "皮带") is row_of(made, "直连")
    assert row_of(made, "电机功率").projects == 1
    made = draft(library, "空压机", Options(rules=[*rules, Rule("split", [belt], [direct]), Rule("merge", power)]))
    assert row_of(made, "皮带") is not row_of(made, "直连")
    assert row_of(made, "电机功率").projects == 2


def test_items_are_found_by_head_word_and_alias_and_can_be_ticked(library):
    clauses = ["排气压力≥0.8MPa", "排气量≥6m³/min"]
    tenders(
        library, {"螺杆空压机": clauses, "空压机底座": ["槽钢焊接"]}, {"气泵站（空压机）": clauses}, {"气泵站": clauses}
    )
    add_tender(library, "报价单", {"静音空压机": clauses}, is_offer=True)
    items = find_items(library, "空压机")
    assert {item.name: item.used for item in items} == {
        "螺杆空压机": True,
        "气泵站（空压机）": True,
        "气泵站": True,
        "空压机底座": False,
    }
    made = draft(library, "空压机", Options(items={item.key: not item.used for item in items}))
    assert [row.requirement for row in made.rows] == ["槽钢焊接"]


def test_a_name_in_brackets_or_a_shared_head_word_is_not_enough(library):
    usual = {"螺杆空压机": ["排气压力≥0.8MPa", "排气量≥6m³/min", "油气分离器可更换"]}
    others = {"减震垫（螺杆空压机）": ["橡胶，邵氏硬度60"], "活塞空压机": usual["螺杆空压机"]}
    tenders(library, usual, usual, usual, others)
    assert {item.name for item in find_items(library, "螺杆空压机") if not item.used} == set(others)


def test_no_match_names_the_nearest_types(library):
    with pytest.raises(FanbenError, match="请先导入"):
        draft(library, "空压机")
    tenders(library, {"螺杆空压机": ["功率：37kW"], "叉车": ["载重≥3t"]}, {"活塞空压机2": ["功率：3kW"]})
    assert equipment_types(library)[0] == EquipmentType("空压机", projects=2, items=2, clauses=2)
    with pytest.raises(FanbenError, match="最接近的类型：空压机"):
        draft(library, "空鸭机")


def test_the_order_of_import_does_not_change_the_draft(library, tmp_path):
    texts = [
        [f"排气压力≥0.{n}MPa", "微电脑控制，故障自动停机", f"噪声≤7{n}dB", "外壳静电喷塑"[n % 2 :]] for n in range(5, 9)
    ]
    drafts = []
    with Library(tmp_path / "other.db") as other:
        for each, order in ((library, range(4)), (other, reversed(range(4)))):
            for n in order:
                add_tender(each, f"招标{n}", {"空压机": texts[n]}, number=f"ZB{1000 + n}")
            drafts.append(draft(each, "空压机"))
            for source in (source for row in drafts[-1].rows for source in row.sources):
                source.clause_id = 0
    assert asdict(drafts[0]) == asdict(drafts[1])


def test_a_draft_can_be_cancelled(library):
    def cancel(done, total, activity):
        if "合并" in activity:
            raise Cancelled

    tenders(library, ["功率：37kW"])
    with pytest.raises(Cancelled):
        draft(library, "空压机", progress=cancel)


def used_names(library, type_name):
    return {item.name for item in find_items(library, type_name) if item.used}


HOIST = ["起升高度≥12m", "起重量≥5t", "钢丝绳带导绳器和限位开关"]


def test_a_shorter_name_is_used_only_if_its_clauses_say_the_missing_word(library):
    own = {"防爆电动葫芦": HOIST}
    tenders(library, own, own, own, {"电动葫芦1": [*HOIST, "整机防爆"]}, {"电动葫芦2": HOIST})
    assert used_names(library, "防爆电动葫芦") == {"防爆电动葫芦", "电动葫芦1"}


def test_two_kinds_in_one_tender_are_different_goods(library):
    own, other = {"防爆电动葫芦": HOIST}, {"冶金电动葫芦": [*HOIST, "按钮盒防爆"]}
    tenders(library, own, own, own | other)
    assert used_names(library, "防爆电动葫芦") == {"防爆电动葫芦"}


def test_a_rating_before_a_latin_name_and_a_lot_of_many_goods(library):
    tenders(library, {"UPS": ["容量≥6kVA"], "20kVA UPS": ["容量≥20kVA"], "UPS及机房布线工程": ["桥架≥200m"]})
    assert used_names(library, "UPS") == {"UPS", "20kVA UPS"}


def test_each_mode_keeps_its_own_value_in_one_row(library):
    tenders(library, *[["效率：满载模式≥90%，节能模式≥96%"]] * 2)
    (row,) = draft(library, "空压机").rows
    assert (row.name, row.requirement) == ("效率", "效率（满载模式）：≥90%；效率（节能模式）：≥96%")


def test_a_list_of_features_hides_none_of_them(library):
    tenders(library, ["配万向脚轮、故障报警、过载保护装置"], ["带故障报警"])
    made = draft(library, "空压机")
    assert [row_of(made, words).projects for words in ("脚轮", "报警", "过载")] == [1, 2, 1]


def test_two_characters_far_apart_do_not_join_two_names(library):
    tenders(library, ["水压≥0.2MPa"], ["冷却水喷嘴工作压力：0.08MPa"])
    assert len(draft(library, "空压机").rows) == 2


@pytest.mark.parametrize(
    ("clause", "name"),
    [
        ("储气罐：1.2MPa", "储气罐压力"),
        ("无油螺杆式空压机", "设备类型"),
        ("用于给喷砂车间供气", "用途"),
        ("排气接口为法兰连接", "排气接口"),
        ("当两台并联的情况下，支持轮换运行", "轮换运行"),
        ("依据JJG 1030-2007进行检测并合格", "JJG 1030 检测"),
    ],
)
def test_row_names_are_fit_to_print(library, clause, name):
    tenders(library, [clause])
    assert [row.name for row in draft(library, "空压机").rows] == [name]


def test_ports_with_the_same_count_are_each_printed(library):
    tenders(library, *[["HDMI输出≥1个；VGA输出≥1个"]] * 2, item="工控机")
    (row,) = draft(library, "工控机").rows
    assert (row.name, row.requirement) == ("视频接口", "HDMI输出：≥1个；VGA输出：≥1个")
