import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.drafting.model import BLANK, Scoring
from engine.drafting.template import edits, shape, storage
from engine.drafting.template.findings import review_equipment
from engine.drafting.template.history import history_chart, history_table, locate
from engine.drafting.template.model import Line, Template
from engine.drafting.template.updating import plan_update
from engine.errors import FanbenError
from engine.library.saved import load_work, save_work
from tests.pump_tenders import add_later_tenders, add_pump_tenders, drafted, line
from tests.support import add_tender


@pytest.fixture
def pump(library):
    add_pump_tenders(library)
    return drafted(library)


def names(equipment):
    return [each.name for _, each in equipment.numbered()]


def test_a_draft_inherits_no_marker_and_holds_back_brands(pump):
    assert not any(each.marker for each in pump.lines)
    assert line(pump, "流量").evidence.markers == {"★": 2}
    assert line(pump, "流量").has_blank
    assert not line(pump, "西门子").included


def test_the_threshold_leaves_the_users_lines_alone(pump):
    ring = line(pump, "吊环")
    pump = edits.include(pump, {ring.id}, True)
    pump = edits.change(pump, {line(pump, "汽蚀").id}, requirement="≤3m")
    strict = edits.set_scoring(pump, Scoring(threshold=0.9))
    assert line(strict, "吊环").included and line(strict, "汽蚀").included
    assert not line(strict, "吸上").included
    assert line(edits.set_scoring(strict, Scoring(threshold=0)), "吸上").included


def test_moving_past_a_category_boundary_joins_that_category(pump):
    first, second, third = (Line(name, "1", category) for name, category in ("a甲", "b乙", "c乙"))
    equipment = replace(pump, lines=(first, second, third))
    once = edits.move(equipment, {first.id}, second, down=True)
    assert [(each.name, each.category) for each in once.lines] == [("a", "乙"), ("b", "乙"), ("c", "乙")]
    assert names(edits.move(once, {first.id}, second, down=True)) == ["b", "a", "c"]
    assert names(edits.swap_categories(equipment, "甲", "乙")) == ["b", "c", "a"]
    assert names(edits.file_under(equipment, {second.id}, "甲")) == ["a", "b", "c"]
    assert names(edits.file_under(equipment, {first.id}, "乙")) == ["b", "c", "a"]


def test_merges_and_splits_apply_to_later_drafts_and_outlive_their_template(library, pump):
    head, lift = line(pump, "汽蚀"), line(pump, "吸上")
    merged = edits.merge(edits.change(pump, {lift.id}, marker="★"), {head.id, lift.id})
    (joined,) = (each for each in merged.lines if each.id in (head.id, lift.id))
    assert (joined.evidence.projects, joined.marker) == (4, "★")
    template = Template("泵", (merged,))
    storage.save_template(library, template)
    assert len(drafted(library).lines) == len(pump.lines) - 1
    storage.save_template(library, replace(template, equipment=(pump,)))  # an undo
    assert len(drafted(library).lines) == len(pump.lines)

    storage.save_template(library, template)
    storage.delete_template(library, "泵")
    later = drafted(library)
    joined = next(each for each in later.lines if len(each.evidence.wordings) > 1)
    parted = edits.split(later, joined, lift.evidence.wordings)
    assert {"汽蚀余量", "吸上高度"} <= set(names(parted))
    storage.save_template(library, Template("再分开", (parted,)))
    assert len(drafted(library).lines) == len(pump.lines)


def test_merging_keeps_what_the_user_wrote(pump):
    own = Line("轴封", "叶轮须做动平衡")
    merged = edits.merge(edits.add(pump, own), {own.id, line(pump, "304").id})
    assert "304不锈钢" in line(merged, "叶轮须做动平衡").requirement


def test_an_update_shows_only_what_changed_and_keeps_every_edit(library, pump):
    assert plan_update(library, pump).changes == []
    pump = edits.change(pump, {line(pump, "流量").id}, name="额定流量", requirement="≥90m³/h", marker="★")
    pump = edits.drop(pump, {line(pump, "扬程").id})
    pump = edits.add(pump, Line("颜色", "蓝色"))
    add_later_tenders(library)
    update = plan_update(library, pump)
    changes = {change.proposed.name: change for change in update.changes}
    assert changes["泵效率"].kind == "add"
    assert not {"额定流量", "扬程", "颜色"} & set(changes)
    result = update.result()
    flow = line(result, "额定流量")
    assert (flow.requirement, flow.marker, flow.evidence.projects) == ("≥90m³/h", "★", 9)
    assert line(result, "扬程").dropped and line(result, "蓝色").included and line(result, "效率").included

    for change in update.changes:
        change.accepted = False
    declined = update.result()
    assert [each.text for _, each in declined.numbered()] == [each.text for _, each in pump.numbered()]
    assert plan_update(library, declined).changes == []


def test_a_new_advice_does_not_replace_the_users_value_by_default(library, pump):
    pump = edits.change(pump, {line(pump, "15kW").id}, requirement="≥11kW")
    for place in range(6):
        clauses = ["电机功率：≥22kW", f"扬程：≥{50 + place}m", f"流量：≥{200 + place}m³/h"]
        add_tender(library, f"大{place}.docx", {"离心泵": clauses}, number=f"DB-2025-{place:04}")
    update = plan_update(library, pump)
    (change,) = (change for change in update.changes if change.declined.requirement == "≥11kW")
    assert (change.proposed.requirement, change.accepted) == ("≥22kW", False)
    assert line(update.result(), "功率").requirement == "≥11kW"


def test_unticking_an_item_takes_its_sources_out(library, pump):
    last = next(item for item in pump.items if item.file == "丁.docx")
    result = plan_update(library, replace(pump, item_ticks={last.key: False})).result()
    assert result.projects == 3
    assert not any("吊环" in each.text and not each.dropped for each in result.lines)


def test_a_value_outside_the_past_range_is_found_in_any_unit(pump):
    head = line(pump, "扬程").id
    assert head not in review_equipment(edits.change(pump, {head}, requirement="≥2500cm"))
    (finding,) = review_equipment(edits.change(pump, {head}, requirement="≥0.3km"))[head]
    assert finding.kind == "range" and "高于" in finding.reason and "20～32" in finding.reason


def test_values_that_only_one_past_item_meets(pump):
    flow, head = line(pump, "流量").id, line(pump, "扬程").id
    loose = edits.change(edits.change(pump, {flow}, requirement="≥60m³/h"), {head}, requirement="≥25m")
    assert review_equipment(loose) == {}
    findings = review_equipment(edits.change(loose, {flow}, requirement="≥100m³/h"))
    assert [(finding.kind, finding.rewording) for finding in findings[flow]] == [("sole_item", "≥50m³/h")]
    assert line(pump, "15kW").id not in findings


def test_history_has_a_row_for_each_project_and_sources_can_be_found_again(library, pump):
    _, table = history_table(library, pump)
    column = table[0].index("扬程(m)")
    assert [(row[1][:4], row[column]) for row in table[1:]] == [
        ("2022", "32"),
        ("2023", "28"),
        ("2024", "25"),
        ("2024", "20"),
    ]
    evidence = line(pump, "扬程").evidence
    assert list(*history_chart(evidence).series.values()) == [32, 28, 25, 20]
    assert locate(library, evidence.sources[0])[1].text == "扬程：≥20m"
    with pytest.raises(FanbenError, match="扬程：≥20m"):
        locate(library, replace(evidence.sources[0], document_hash="gone"))


def test_saving_loses_nothing(library, pump):
    template = Template("泵", (edits.merge(pump, {line(pump, "汽蚀").id, line(pump, "吸上").id}),), "某项目")
    storage.save_template(library, template)
    for each in template.equipment[0].lines:  # derived, and so not stored
        each.evidence.score, each.evidence.selected = 0.0, False
        for source in each.evidence.sources:
            source.clause_id = 0
    assert storage.load_template(library, "泵") == template


def test_format_1_still_opens_and_is_written_the_same(library):
    stored = json.loads(Path(__file__).with_name("template_format_1.json").read_text(encoding="utf-8"))
    template = shape.decode("旧范本", stored)
    assert [each.text for _, each in template.equipment[0].numbered()] == [f"扬程：≥{BLANK}m", "颜色：蓝色"]
    storage.save_template(library, template)
    assert load_work(library, storage.KIND, "旧范本") == stored


@pytest.mark.parametrize(("stored", "cause"), [({"format": 2}, "更新版本"), ({"format": 1}, "不完整"), ([], "不完整")])
def test_a_template_that_cannot_be_read_says_why(library, stored, cause):
    save_work(library, storage.KIND, "坏的", stored)
    with pytest.raises(FanbenError, match=cause):
        storage.load_template(library, "坏的")


def test_a_new_draft_never_takes_the_name_of_edited_work(library, pump):
    template = Template("离心泵", (pump,))
    storage.save_template(library, template)
    assert storage.name_for(library, template) == "离心泵"
    storage.save_template(library, replace(template, edited=True))
    assert storage.name_for(library, template) == "离心泵 (2)"
