from engine.library import records
from engine.library.database import Library
from engine.library.digest import Digest

ROWS = [["A1", "油泵漏油"], ["A2", ""], ["A3", '轴承"异响" OR 50%']]


def add(library, rows=ROWS):
    return records.add_sheet(library, "三月", ["编号", "描述"], rows, 1, 2)


def rows_with(library, query):
    ids = records.search_records(library, query)
    return [record.row for record in records.records_of(library, None) if record.id in ids]


def test_a_sheet_keeps_its_rows_and_is_stored_once(library):
    sheet_id = add(library)
    assert add(library) == sheet_id
    assert [(each.row, each.cells) for each in records.records_of(library, sheet_id)] == list(enumerate(ROWS, 2))


def test_search_covers_cells_results_and_edits(library):
    first = records.records_of(library, add(library))[0]
    first.digest = Digest(["泵体渗油"], problem="泄漏")
    records.save_digests(library, [first])
    assert rows_with(library, "a1 漏油") == rows_with(library, "泄漏") == [2]
    assert rows_with(library, '"异响" OR') == [4]
    records.save_edit(library, first, "title", "密封失效")
    assert (rows_with(library, "密封"), rows_with(library, "渗油")) == ([2], [])


def test_an_edit_outlives_a_new_run_and_follows_its_text_to_a_new_sheet(library):
    first = records.records_of(library, add(library))[0]
    records.save_edit(library, first, "title", "我的标题")
    first.digest = Digest(["模型的标题"])
    records.save_digests(library, [first])
    later = records.records_of(library, add(library, [["B0", "皮带断裂"], *ROWS]))
    assert later[1].shown("title") == "我的标题"
    assert records.edited_pairs(library, "title") == [("油泵漏油", "我的标题")]
    records.save_edit(library, first, "title", None)
    assert first.shown("title") == "模型的标题"


def test_removing_a_sheet_leaves_nothing_of_it(library):
    sheet_id = add(library)
    records.save_edit(library, records.records_of(library, sheet_id)[0], "summary", "改过")
    records.remove_sheet(library, sheet_id)
    for table in ("record_sheets", "records", "record_search", "record_edits"):
        assert library.read(f"SELECT * FROM {table}") == []


def test_merging_adds_what_is_missing_once_and_keeps_our_edits(library, tmp_path):
    records.save_edit(library, records.add_text(library, "粘贴", "油泵漏油", Digest(["甲"])), "title", "我们的")
    with Library(tmp_path / "other.db") as other:
        records.add_text(other, "粘贴", "阀门卡死", Digest(["乙"]))
        theirs = records.records_of(other, add(other))[0]
        records.save_edit(other, theirs, "title", "他们的")
        records.save_edit(other, theirs, "problem", "泄漏")
        for _ in range(2):
            records.merge_records(library, other.db.conn)
    assert len(records.records_of(library, None)) == 5
    assert rows_with(library, "卡死 乙") == [2]
    assert records.edits_of(library, "油泵漏油") == {"title": "我们的", "problem": "泄漏"}
