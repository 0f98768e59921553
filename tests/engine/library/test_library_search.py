import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.library.clauses import each_clause, search_clauses
from engine.library.search import match_expression, search_tokens
from engine.library.storing import remove_documents
from tests.support import add_tender

CLAUSES = ["★额定功率：≥2.2KW", "启动成功，率先投入", "⻓度：≥1200mm", '支持 NEAR 与 "OR" 语法', "效率＞90%"]


def found(library, query, **filters):
    return [stored.clause.text for stored in search_clauses(library, query, **filters)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("功率", [0]),
        ("额定功率", [0]),
        ("率", [0, 1, 4]),
        ("２．２kw", [0]),
        ("22kw", []),
        ("长度", [2]),
        ("功率 kW", [0]),
        ("★", [0]),
        ("%", [4]),
        ('"OR"', [3]),
        ("'; DROP TABLE clauses; --", []),
    ],
)
def test_search(library, query, expected):
    add_tender(library, "甲.txt", {"水泵": CLAUSES})
    assert found(library, query) == [CLAUSES[place].lstrip("★") for place in expected]


def test_search_within_items_and_documents(library):
    first = add_tender(library, "甲.txt", {"水泵": ["功率：1kW"], "风机": ["功率：2kW"]})
    add_tender(library, "乙.txt", {"水泵": ["功率：3kW"]})
    assert found(library, "功率", names=["水泵"]) == ["功率：1kW", "功率：3kW"]
    assert found(library, "功率", names=["水泵"], document_id=first.id) == ["功率：1kW"]
    assert found(library, "功率", names=[]) == []


def test_paging_loses_and_repeats_nothing(library):
    texts = [f"功率：{n}kW" for n in range(2500)]
    add_tender(library, "甲.txt", {"水泵": texts})
    assert [stored.clause.text for stored in each_clause(library, "功率")] == texts


def test_removing_a_document_removes_its_clauses_from_the_index(library):
    first = add_tender(library, "甲.txt", {"水泵": ["扬程：32m"]})
    add_tender(library, "乙.txt", {"水泵": ["扬程：40m"]})
    remove_documents(library, [first.id])
    assert found(library, "扬程") == ["扬程：40m"]
    assert len(library.read("SELECT rowid FROM clause_search WHERE clause_search MATCH '扬程'")) == 1
    assert len(library.read("SELECT 1 FROM originals")) == 1


@given(st.text('功率泵aB1.，"*(', min_size=1, max_size=12), st.integers(0, 11), st.integers(1, 12))
def test_any_part_of_a_text_finds_it(text, start, length):
    expression = match_expression(text[start : start + length])
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE t USING fts5(tokens, tokenize='ascii', prefix='1')")
    index.execute("INSERT INTO t VALUES (?)", [search_tokens(text)])
    if any(char.isalnum() for char in text[start : start + length]):
        assert index.execute("SELECT count(*) FROM t WHERE t MATCH ?", [expression]).fetchone() == (1,)
    else:
        assert expression == ""
