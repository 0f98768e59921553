from engine.library import corrections, projects
from engine.library.documents import all_documents
from tests.support import add_tender

SPECIFICATION = [f"参数{n}：≥{n}mm" for n in range(20)]


def groups(library):
    return sorted([document.name for document in project] for project in projects.all_projects(library))


def test_one_number_is_one_project_and_the_latest_governs(library):
    add_tender(library, "更正", {"泵": ["流量：2m³/h"]}, number="ab-2024-001", date="2024-05-01")
    add_tender(library, "原稿", {"泵": ["流量：1m³/h"]}, number="AB2024001", date="2024-04-01")
    assert groups(library) == [["原稿", "更正"]]
    projects.set_governing(library, next(d for d in all_documents(library) if d.name == "原稿"))
    assert groups(library) == [["更正", "原稿"]]


def test_near_identical_text_is_one_project_unless_the_buyers_differ(library):
    add_tender(library, "a", {"泵": SPECIFICATION}, number="A-2024-1", project="一中实验室")
    add_tender(library, "b", {"泵": SPECIFICATION}, number="A-2024-2", project="二中实验室")
    add_tender(library, "c", {"泵": SPECIFICATION}, number="A-2024-9", project="一中实验室")
    add_tender(library, "d", {"阀": SPECIFICATION})
    add_tender(library, "e", {"阀": [*SPECIFICATION[1:], "材质：铜"]})
    assert groups(library) == [["a", "c"], ["b"], ["d", "e"]]


def test_a_placeholder_number_groups_nothing(library):
    add_tender(library, "a", {"泵": ["流量：1m³/h"]}, number="XXXX")
    add_tender(library, "b", {"阀": ["通径：50mm"]}, number="XXXX")
    assert groups(library) == [["a"], ["b"]]


def test_the_users_split_outlasts_extraction_and_new_copies(library):
    add_tender(library, "a", {"泵": SPECIFICATION})
    second = add_tender(library, "b", {"泵": SPECIFICATION})
    projects.regroup(library, [second.id])
    for name in "abc":
        add_tender(library, name, {"泵": SPECIFICATION})
    apart = {document.name: document.project_id for document in all_documents(library)}
    assert apart["a"] != apart["b"]
    assert apart["c"] in (apart["a"], apart["b"])


def test_an_offer_is_no_source_until_the_user_says_otherwise(library):
    offer = add_tender(library, "投标文件", {"泵": SPECIFICATION}, is_offer=True)
    assert not offer.is_source
    corrections.set_is_offer(library, offer.id, False)
    assert all_documents(library)[0].is_source
