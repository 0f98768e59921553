from datetime import date

from engine.extraction.model import Clause, Extraction, Item
from engine.library import corrections
from engine.library.clauses import clauses_of_document, search_clauses
from engine.library.documents import document_by_id
from engine.library.rows import encode_document
from engine.library.storing import remove_documents, store_document
from engine.reading.document import Document
from tests.support import add_tender

GOODS = {"水泵": ["功率：75KT", "噪声：≤80dB"], "风机": ["噪声：≤80dB", "交货期30天"]}


def listed(library, document):
    return [(s.item, s.clause.marker + s.clause.text) for s in clauses_of_document(library, document.id)]


def correct_everything(library, document):
    power, _, fan_noise, delivery = clauses_of_document(library, document.id)
    corrections.edit_clause(library, power, item="水泵", text="功率：75kW", marker="★")
    corrections.edit_clause(library, fan_noise, item="电机", text=fan_noise.clause.text, marker="")
    corrections.remove_clause(library, delivery)
    corrections.add_clause(library, document.id, page=None, paragraph=9, item="水泵", text="扬程：32m", marker="")
    corrections.set_date(library, document.id, date(2020, 2, 3))
    return [("水泵", "★功率：75kW"), ("水泵", "噪声：≤80dB"), ("水泵", "扬程：32m"), ("电机", "噪声：≤80dB")]


def extract_as(library, document, items):
    rows = encode_document(Document("txt", []), Extraction(items), extractor_version=99, ocr=False)
    store_document(library, document.hash, library.path, document.file, rows)


def test_corrections_apply_at_once_and_survive_extraction(library):
    document = add_tender(library, "甲.txt", GOODS)
    expected = correct_everything(library, document)
    assert listed(library, document) == expected
    add_tender(library, "甲.txt", GOODS)
    assert listed(library, document) == expected
    (power,) = search_clauses(library, "75kW")
    assert (power.clause.parameters[0].numbers, power.clause.parameters[0].unit) == ([75], "kW")
    stored = document_by_id(library, document.id)
    assert (stored.date, stored.date_source, stored.item_count, stored.clause_count) == ("2020-02-03", "user", 2, 4)


def test_corrections_return_with_a_removed_document(library):
    document = add_tender(library, "甲.txt", GOODS)
    expected = correct_everything(library, document)
    remove_documents(library, [document.id])
    assert corrections.all_corrections(library) == []
    assert listed(library, add_tender(library, "甲.txt", GOODS)) == expected


def test_a_second_edit_keeps_the_first_anchor(library):
    document = add_tender(library, "甲.txt", {"水泵": ["功率：75KT"]})
    for text in ("功率：75kW", "功率：≥75kW"):
        corrections.edit_clause(library, search_clauses(library)[0], item="水泵", text=text, marker="")
    add_tender(library, "甲.txt", {"水泵": ["功率：75KT"]})
    assert listed(library, document) == [("水泵", "功率：≥75kW")]
    assert [correction.quote for correction in corrections.all_corrections(library)] == ["功率：75KT"]


def test_a_correction_that_loses_its_anchor_is_shown(library):
    document = add_tender(library, "甲.txt", {"水泵": ["功率：75KT"]})
    corrections.edit_clause(library, search_clauses(library)[0], item="水泵", text="功率：75kW", marker="")
    extract_as(library, document, [Item("水泵", [Clause("扬程：32m")])])
    (lost,) = corrections.all_corrections(library)
    assert (lost.text, bool(lost.anchored)) == ("功率：75kW", False)


def test_an_added_clause_is_not_doubled_when_the_extractor_learns_it(library):
    document = add_tender(library, "甲.txt", {"水泵": ["功率：75kW"]})
    corrections.add_clause(library, document.id, page=None, paragraph=3, item="水泵", text="扬程：32m", marker="")
    extract_as(library, document, [Item("水泵", [Clause("扬程:32m", paragraph=3)])])
    assert listed(library, document) == [("水泵", "扬程：32m")]


def test_a_withdrawn_correction_is_gone_after_extraction(library):
    document = add_tender(library, "甲.txt", GOODS)
    before = listed(library, document)
    correct_everything(library, document)
    for correction in corrections.all_corrections(library):
        corrections.withdraw(library, correction)
    assert document_by_id(library, document.id).extractor_version == 0
    assert listed(library, add_tender(library, "甲.txt", GOODS)) == before
