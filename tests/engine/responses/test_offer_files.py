import csv
import zipfile

import docx
import pytest

from engine.errors import FanbenError
from engine.responses.checking import check_files
from engine.responses.matrix import check_printable, matrix_rows
from engine.responses.model import Check
from engine.responses.saved import load_check, save_check
from engine.responses.specification import read_specification

MIXER = "和面机技术要求\n1.★功率≥2.2kW\n2.料桶容积≥30L，和面量≥20kg\n3.带安全防护罩"
KITCHEN = "一、和面机\n1.功率≥2.2kW\n2.电压：380V\n二、压面机\n1.功率≥1.5kW\n2.电压：380V"


@pytest.fixture
def write(tmp_path):
    """Writes lines of text, or a table whose cells are parted by |."""

    def to_file(name, content, encoding="utf-8"):
        path, rows = tmp_path / name, [line.split("|") for line in content.split("\n")]
        path.parent.mkdir(exist_ok=True)
        if path.suffix == ".csv":
            with path.open("w", encoding=encoding, newline="") as file:
                csv.writer(file).writerows(rows)
        elif path.suffix == ".docx":
            document = docx.Document()
            table = document.add_table(len(rows), len(rows[0]))
            for row, cells in zip(rows, table.rows, strict=True):
                for text, cell in zip(row, cells.cells, strict=True):
                    cell.text = text.replace("¶", "\n")
            document.save(path)
        else:
            path.write_text(content, encoding=encoding)
        return path

    return to_file


@pytest.fixture
def check(write):
    def run(specification, name, content):
        made = Check(read_specification(write("规格书.txt", specification)))
        made.offers = list(check_files(made.specification, [write(name, content)]))
        return made

    return run


def verdicts(check):
    return " ".join(finding.verdict for finding in check.offers[0].findings)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", MIXER),
        ("a.txt", "★功率≥2.2kW\n料桶容积≥30L，和面量≥20kg\n带安全防护罩"),
        ("a.csv", "性能参数|详细要求\n★功率|≥2.2kW\n料桶容积|≥30L\n和面量|≥20kg\n|带安全防护罩"),
        ("a.docx", "名称|规格\n和面机|1.★功率≥2.2kW¶2.料桶容积≥30L，和面量≥20kg¶3.带安全防护罩"),
        ("a.csv", "技术要求\n★功率≥2.2kW\n料桶容积≥30L\n和面量≥20kg\n带安全防护罩"),
        ("a.csv", "序号|参数|要求|★/▲\n1|功率|≥2.2kW|★\n2|料桶容积|≥30L|\n3|和面量|≥20kg|\n4||带安全防护罩|"),
        ("a.csv", "项目|单位|标准值\n★功率|kW|≥2.2\n料桶容积|L|≥30\n和面量|kg|≥20\n||带安全防护罩"),
        ("a.docx", "货物名称|技术参数\n和面机|1.★功率≥2.2kW¶2.料桶容积≥30L，和面量≥20kg¶3.带安全防护罩"),
    ],
)
def test_any_list_is_a_specification(write, name, content):
    found = read_specification(write(name, content)).requirements
    assert [(each.name, each.parameter.numbers, each.parameter.unit, each.mandatory) for each in found] == [
        ("功率", [2.2], "kW", True),
        ("料桶容积", [30], "L", False),
        ("和面量", [20], "kg", False),
        ("带安全防护罩", [], "", False),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.csv",
            "技术偏离表|||\n序号|招标要求|投标响应|偏离情况\n1|功率≥2.2kW|2000W|无偏离\n"
            "2|料桶容积≥30L，和面量≥20kg|30L，25kg|正偏离\n3|带安全防护罩|完全满足|无偏离",
        ),
        (
            "a.csv",
            "参数|单位|标准参数值|投标人保证值\n功率|kW|≥2.2|2.0\n料桶容积|L|≥30|30\n和面量|kg|≥20|25\n安全防护罩||带|带",
        ),
        (
            "a.docx",
            "货物名称|技术参数|响应参数\n和面机|1.功率≥2.2kW¶2.料桶容积≥30L，和面量≥20kg¶3.带安全防护罩"
            "|1.功率2kW¶2.和面量25公斤，料桶容积30升¶3.带安全防护罩",
        ),
        ("a.csv", "参数值|单位|参数名称\n25|kg|和面量\n2|kW|额定功率\n30|L|料桶容量\n有||安全防护罩"),
        ("a.csv", "参数|数值\n和面量|25kg\n额定功率|2kW\n料桶容量|30L\n安全防护罩|有"),
        ("a.csv", "额定功率|2kW|料桶容量|30L\n和面量|25kg|其他|带安全防护罩"),
        ("a.csv", "产品名称|功率(kW)|料桶容积(L)|和面量(kg)|配置\n和面机|2|30|25|带安全防护罩\n压面机|3|10|5|无"),
        ("a.csv", "序号|技术要求|甲公司\n1|功率≥2.2kW|2kW\n2|料桶容积≥30L|30L\n3|和面量≥20kg|25kg\n4|带安全防护罩|是"),
        ("a.txt", "HM-30型和面机产品说明\n功率：2kW；料桶容积：30L\n最大和面量25kg\n配有安全防护罩"),
    ],
)
def test_every_shape_of_offer_gives_the_same_verdicts(check, name, content):
    assert verdicts(check(MIXER, name, content)) == "fails meets exceeds meets"


def test_the_quoted_requirement_is_never_the_answer(check):
    blank = check(
        MIXER, "a.csv", "序号|招标要求|投标响应\n1|功率≥2.2kW|\n2|料桶容积≥30L，和面量≥20kg|\n3|带安全防护罩|/"
    )
    assert verdicts(blank) == "missing missing missing missing"
    assert "没有找到供应商填写" in blank.offers[0].notice


def test_claims_decide_only_what_no_number_does(check):
    content = "招标要求|投标响应|偏离\n功率≥2.2kW|完全满足|无偏离\n料桶容积≥30L|35L|负偏离\n"
    content += "和面量≥20kg||负偏离\n带安全防护罩|不满足|"
    assert verdicts(check(MIXER, "a.csv", content)) == "review review fails fails"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "一、压面机\n1.功率：3kW\n2.电压：380V\n二、切片机\n1.功率：5kW\n三、和面机\n1.功率：2kW"),
        ("a.csv", "设备名称|参数|数值\n压面机|功率|3kW\n|电压|380V\n切片机|功率|5kW\n和面机|功率|2kW"),
    ],
)
def test_each_item_is_answered_by_its_own_part(check, name, content):
    assert verdicts(check(KITCHEN, name, content)) == "fails missing exceeds meets"


def test_a_value_that_could_belong_to_either_item_is_for_review(check):
    assert verdicts(check(KITCHEN, "a.txt", "功率：3kW")) == "review missing review missing"


def test_a_component_keeps_its_own_values(check):
    specification = "一、开关柜\n1.额定电流≥1250A\n（一）真空断路器\n1.额定电流≥1600A"
    offer = "开关柜\n额定电流：2000A\n真空断路器\n额定电流：1250A"
    assert verdicts(check(specification, "a.txt", offer)) == "exceeds fails"


def test_folders_and_bundles_are_opened_and_a_bad_file_fails_alone(write, tmp_path):
    specification = read_specification(write("规格书.txt", MIXER))
    write("甲/响应.txt", "功率：3kW", "gbk")
    write("甲/空.txt", "")
    with zipfile.ZipFile(tmp_path / "乙.zip", "w") as bundle:
        bundle.writestr("响应.txt", "功率：2kW")
    first, empty, second, absent = check_files(specification, [tmp_path / name for name in ("甲", "乙.zip", "无.pdf")])
    assert [(offer.supplier, offer.findings[0].verdict) for offer in (first, second)] == [
        ("甲/响应", "exceeds"),
        ("乙.zip/响应", "fails"),
    ]
    assert "空.txt" in str(empty) and "无.pdf" in str(absent)


def test_a_file_with_no_requirements_is_refused(write):
    with pytest.raises(FanbenError, match="没有找到技术要求"):
        read_specification(write("a.txt", "技术要求："))


def test_failed_starred_rows_come_first_and_an_overruling_is_saved_and_printed(check, library):
    made = check("重量≤80kg\n★功率≥2.2kW", "甲.txt", "重量：90kg\n功率：2kW")
    assert made.by_urgency() == [1, 0]
    made.offers[0].findings[0].overruled, made.offers[0].findings[0].note = "meets", "含包装"
    save_check(library, "核对", made)
    assert load_check(library, "核对") == made
    assert matrix_rows(made)[1] == [
        ["序号", "参数", "要求", "★", "甲"],
        ["1", "重量", "≤80kg", "", "满足"],
        ["2", "功率", "≥2.2kW", "★", "不满足"],
    ]
    assert [row[4].split("（")[0] for row in check_printable(made).blocks[-1].rows] == ["2kW达不到要求", "含包装"]


def test_checking_a_file_again_never_loses_an_overruling(check):
    made = check(MIXER, "甲.txt", "功率：2kW")
    made.offers[0].findings[0].overruled = "review"
    made.add(check(MIXER, "甲.txt", "功率：2kW\n和面量：25kg").offers[0])
    assert verdicts(made) == "review missing exceeds missing"
    made.add(check(MIXER, "甲.txt", "功率：3kW").offers[0])
    assert [offer.supplier for offer in made.offers] == ["甲", "甲（2）"]
