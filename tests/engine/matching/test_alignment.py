import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.matching.alignment import Link, align, differences, wording
from tests.engine.matching.specimens import DISHWASHER, SWITCH

passages = st.lists(st.text("功率电压温度12.：≥ ", min_size=1, max_size=12), max_size=25)


def marked(first, second):
    return [
        [text[a:b] for a, b in spans] for text, spans in zip((first, second), differences(first, second), strict=True)
    ]


@given(passages, passages)
def test_every_passage_is_linked_exactly_once(first, second):
    links = align(first, second)
    assert [link.first for link in links if link.first is not None] == list(range(len(first)))
    assert sorted(link.second for link in links if link.second is not None) == list(range(len(second)))
    for i, j, kind in links:
        if i is not None and j is not None:
            assert (wording(first[i]) == wording(second[j])) == (kind in ("same", "moved"))


@given(passages)
def test_a_text_lines_up_with_itself(text):
    assert align(text, text) == [Link(i, i, "same") for i in range(len(text))]


def test_edits_insertions_removals_and_moves_are_told_apart():
    revised = [DISHWASHER[5], DISHWASHER[0], "主洗温度：60-65℃", DISHWASHER[2], DISHWASHER[4], SWITCH[3]]
    assert align(DISHWASHER, revised) == [
        Link(0, 1, "same"),
        Link(1, 2, "changed"),
        Link(2, 3, "same"),
        Link(3, None, "removed"),
        Link(4, 4, "same"),
        Link(5, 0, "moved"),
        Link(None, 5, "added"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("3、功率：2kW；", "（4）功率: ２kW。", "same"),
        ("板厚1.2mm", "板厚12mm", "changed"),
        ("噪声≤60dB", "噪声≥60dB", "changed"),
        ("寿命10⁶次", "寿命106次", "changed"),
        ("输出5mW", "输出5MW", "changed"),
        ("1.5mm厚钢板", "2.5mm厚钢板", "changed"),
        ("材质：铸铁", "材质：食品级304不锈钢拉丝板", "changed"),
    ],
)
def test_only_form_is_ignored(first, second, kind):
    assert align([first], [second]) == [Link(0, 0, kind)]


def test_repeated_cells_stay_in_step_after_an_insertion():
    cells = ["台", "1", "否"] * 40
    links = align(cells, [*cells[:60], "新增的一行说明", *cells[60:]])
    assert [link for link in links if link.kind != "same"] == [Link(None, 60, "added")]


def test_a_number_differs_as_a_whole():
    assert marked("功率≥1200W，噪声低", "功率≥1250W，噪声很低") == [["1200"], ["1250", "很"]]
