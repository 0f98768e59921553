import pytest

from engine.errors import FanbenError
from engine.library import projects, similarity
from engine.library.storing import remove_documents
from engine.matching.loading import from_library
from engine.matching.model import Matcher
from engine.matching.nearest import nearest_documents
from engine.matching.revisions import describe_revisions, keep_apart, list_projects, split_off
from tests.engine.matching.specimens import CURTAIN, DISHWASHER, OTHER_DISHWASHER, SWITCH, subject
from tests.support import add_tender

REVISED = ["洗涤量：≥240筐/小时", *DISHWASHER[1:]]


def nearest(library, wanted):
    return nearest_documents(library, Matcher(), wanted)


def test_a_revision_ranks_above_like_goods_and_those_above_the_rest(library):
    for number in range(25):
        add_tender(library, f"窗帘{number}", {"窗帘": [*CURTAIN, f"幅宽：{number + 1}m"]})
    add_tender(library, "别家", {"通道式洗碗机": OTHER_DISHWASHER})
    add_tender(library, "修订", {"洗碗机": REVISED})
    found = nearest(library, subject("新", {"洗碗机": DISHWASHER}))
    assert len(found) == 10
    assert [(n.document.name, n.relation) for n in found[:2]] == [("修订", "修订版或沿用"), ("别家", "同类货物")]
    assert found[0].concepts and not found[2].verdict.same


def test_a_stored_document_is_not_its_own_neighbour(library):
    only = from_library(library, add_tender(library, "洗碗机", {"洗碗机": DISHWASHER}).id)
    with pytest.raises(FanbenError, match="还没有可以比对的"):
        nearest_documents(library, Matcher(), only, leave_out=only.document_id)


def test_the_index_follows_the_library_and_rebuilds_itself(library):
    gone = add_tender(library, "洗碗机", {"洗碗机": DISHWASHER})
    kept = add_tender(library, "交换机", {"交换机": SWITCH})
    assert len(library.read("SELECT * FROM similarity_index")) == 2
    with library.write("cache") as db:
        db.execute("DELETE FROM similarity_index")
    assert list(similarity.candidates(library, OTHER_DISHWASHER, 5)) == [gone.id, kept.id]
    remove_documents(library, [gone.id])
    assert list(similarity.candidates(library, OTHER_DISHWASHER, 5)) == [kept.id]


def test_a_timeline_runs_by_date_whichever_document_governs(library):
    add_tender(library, "二", {"洗碗机": REVISED}, date="2025-03-01", number="CG2025001")
    first = add_tender(library, "一", {"洗碗机": DISHWASHER}, date="2025-02-01", number="CG2025001")
    projects.set_governing(library, first)
    (project,) = list_projects(library)
    assert ([document.name for document in project.documents], project.governing.name) == (["一", "二"], "一")
    assert describe_revisions(library, project) == ["最早的版本", "参数较上一版：修改 1"]


def test_a_reissue_is_suggested_until_the_user_says_no(library):
    add_tender(library, "一", {"洗碗机": DISHWASHER}, number="CG2025001-A", project="东湖小学食堂设备采购")
    add_tender(library, "二", {"洗碗机": REVISED}, number="CG2025001-B", project="东湖小学食堂设备采购（二次）")
    project = list_projects(library)[0]
    (suggestion,) = project.suggestions
    assert "项目编号相近，项目名称相近" in suggestion.reason
    keep_apart(library, project, suggestion.document)
    assert [project.suggestions for project in list_projects(library)] == [[], []]


def test_two_buyers_of_one_specification_are_not_suggested(library):
    add_tender(library, "一", {"洗碗机": DISHWASHER}, number="CG2025001", project="东湖小学食堂设备采购")
    add_tender(library, "二", {"洗碗机": DISHWASHER}, number="CG2025002", project="西山中学食堂设备采购")
    assert [project.suggestions for project in list_projects(library)] == [[], []]


def test_a_document_split_off_is_not_suggested_back(library):
    for name, clauses in (("一", DISHWASHER), ("二", REVISED)):
        add_tender(library, name, {"洗碗机": clauses}, number="CG2025001")
    (project,) = list_projects(library)
    split_off(library, project, project.documents[0])
    assert [(len(project.documents), project.suggestions) for project in list_projects(library)] == [(1, []), (1, [])]
