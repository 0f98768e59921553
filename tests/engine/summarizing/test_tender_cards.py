from engine.extraction.model import Clause, Extraction, Fact, Item
from engine.library.documents import Passage
from engine.summarizing.cards import card_printable, full_card_printable
from engine.summarizing.documents import STARRED, _source, digest_source, source_from_library
from engine.summarizing.options import Options
from tests.support import add_tender, pdf_pages

LINES = [
    "项目名称：供水站水泵采购",
    "采购人：青河水务公司",
    "投标截止时间：2025年3月8日",
    "注：带★号的条款为实质性条款",
    "离心泵",
    "★流量≥50m³/h",
    "扬程≥32m",
    "2.★交货期：合同签订后30天内",
    "★流量≥50m³/h",
]


def tender(date_source="deadline"):
    pump = Item("离心泵", [Clause("流量≥50m³/h", "★", paragraph=5), Clause("扬程≥32m", paragraph=6)], [], "2", "台")
    facts = {"project_name": Fact("供水站水泵采购", 0), "buyer": Fact("青河水务公司", 1)}
    extraction = Extraction([pump], Fact("2025-03-08", 2), date_source, **facts)
    return _source("招标文件.pdf", [Passage(line, 1 + number // 4) for number, line in enumerate(LINES)], extraction)


def test_each_entry_points_to_its_source():
    source = tender()
    assert [(each.text, source.text[slice(*each.span)], each.page) for each in source.card if each.text] == [
        ("供水站水泵采购", LINES[0], 1),
        ("青河水务公司", LINES[1], 1),
        ("2025年3月8日", LINES[2], 1),
        ("离心泵（2台）", LINES[4], 2),
        ("流量≥50m³/h", LINES[5], 2),
        ("交货期：合同签订后30天内", LINES[7], 2),
    ]


def test_a_cover_date_is_not_shown_as_the_deadline():
    assert [each.text for each in tender("cover").card if each.label == "截止时间"] == [""]


def test_a_tenders_summary_is_its_facts():
    found = digest_source(tender(), None, Options())
    assert found.title == "供水站水泵采购"
    assert found.summary == "供水站水泵采购；采购人：青河水务公司；截止时间：2025年3月8日；货物：离心泵（2台）。"


def test_the_card_is_one_page_and_says_what_did_not_fit(library, tmp_path, qapp):
    from widgets.common.printing import save_printable

    goods = {f"第{n}型离心泵": [f"★流量不低于{n}m³/h，" + "并提供检测报告" * (n % 9)] for n in range(1, 61)}
    source = source_from_library(library, add_tender(library, "泵站.txt", goods, project="泵站改造"))
    assert sum(each.label == STARRED for each in source.card) == 60
    save_printable(card_printable(source), tmp_path / "card.pdf")
    (page,) = pdf_pages(tmp_path / "card.pdf")
    assert "等60种" in page
    assert "条未列出" in page
    assert len(full_card_printable(source).blocks[0].rows) == len(source.card)
