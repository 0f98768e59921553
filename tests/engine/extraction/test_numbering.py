import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.extraction import extract
from engine.extraction.lines import line_of
from engine.extraction.numbering import MARKERS, count_value, read_leads
from engine.extraction.run_on import cuts
from engine.extraction.tidying import tidy
from engine.reading.document import Cell, Document, Paragraph, Table
from engine.reading.word.lists import format_count

PIECES = [
    *"0123456789.．、()（）：；，。 ★▲*#●-①⑴一十第章包a",
    "电压",
    "技术参数",
    "水泵",
    "≥",
    "mm",
    "序号",
    "单位",
    "目录",
]
NOISE = st.lists(st.sampled_from(PIECES) | st.characters(), min_size=1, max_size=14).map("".join)


def split(*texts):
    return [(lead.marker, text[lead.end :]) for text, lead in zip(texts, read_leads(texts), strict=True)]


@pytest.mark.parametrize(
    ("text", "marker", "rest"),
    [
        ("1.工作频率≥512KHZ；", "", "工作频率≥512KHZ；"),
        ("7.▲带记录仪", "▲", "带记录仪"),
        ("1.1.6★电压", "★", "电压"),
        ("4、*支持联动", "*", "支持联动"),
        ("★ a. 采用背光", "★", "采用背光"),
        ("（★）（十二）电压", "★", "电压"),
        ("◆3、电压", "◆", "电压"),
        ("● 电压", "", "电压"),
        ("1200*800", "", "1200*800"),
        ("304#不锈钢", "", "304#不锈钢"),
        ("1.5mm厚钢板", "", "1.5mm厚钢板"),
        ("802.11 标准", "", "802.11 标准"),
        ("-30℃可启动", "", "-30℃可启动"),
        ("一体化设计", "", "一体化设计"),
        ("A、B两相", "", "A、B两相"),
        ("1.304不锈钢", "", "304不锈钢"),
    ],
)
def test_a_line_alone(text, marker, rest):
    assert split(text) == [(marker, rest)]


@pytest.mark.parametrize(
    ("before", "text", "rest"),
    [
        ("4.材质", "5.220V/2KW", "220V/2KW"),
        ("2.量程", "▲3.24h 低浓度漂移", "24h 低浓度漂移"),
        ("2.3储油柜", "2.4套管", "套管"),
        ("1.1板材", "1.2304不锈钢", "304不锈钢"),
        ("3.1 一般要求", "3.1.1 所有仪表", "所有仪表"),
        ("1、接口", "2个千兆网口", "2个千兆网口"),
    ],
)
def test_the_number_before_decides_a_doubtful_one(before, text, rest):
    assert split(before, text)[1][1] == rest


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("1、电压220V；2、功率3kW", ["1、电压220V；", "2、功率3kW"]),
        ("b.前置接口c.后置接口", ["b.前置接口", "c.后置接口"]),
        ("11.湿度20%-75%▲12.转速", ["11.湿度20%-75%", "▲12.转速"]),
        ("技术参数：1、制冷量", ["技术参数：", "1、制冷量"]),
        ("1、通道可选2、4、6路", ["1、通道可选2、4、6路"]),
        ("1.1 厚度 1.2 mm", ["1.1 厚度 1.2 mm"]),
        ("3、检测要求：①耐压；②耐热", ["3、检测要求：①耐压；②耐热"]),
        ("（投标时提供：①报告；②截图）", ["（投标时提供：①报告；②截图）"]),
    ],
)
def test_run_on_paragraphs(text, pieces):
    offsets = [0, *cuts(text), None]
    assert [text[offsets[i] : offsets[i + 1]] for i in range(len(offsets) - 1)] == pieces


@given(st.integers(1, 99))
def test_chinese_counts_read_back(count):
    assert count_value(format_count(count, "chineseCounting")) == count


@given(st.lists(NOISE, max_size=8))
def test_no_word_is_lost_with_the_numbers(noises):
    texts = [f"{noise}甲{index}乙{noise}丙" for index, noise in enumerate(noises)]
    kept = "".join(line.text for line in tidy([line_of(Paragraph(text)) for text in texts if "目录" not in text]))
    for text in texts:
        if "目录" not in text:
            assert text[text.index("甲") : text.index("乙") + 1] in kept
    for word in ("电压", "水泵", "丙", "≥"):
        assert kept.count(word) == sum(text.count(word) for text in texts if "目录" not in text)


@given(
    st.lists(
        st.sampled_from(["220V/2KW", "24h漂移≤1%", "304#钢板", "1200*800", "电压", "4K显示"]), min_size=2, max_size=9
    ),
    st.sampled_from(["{}.", "{}、", "（{}）", "{})", "{}. "]),
    st.sampled_from(["", *MARKERS]),
)
def test_a_numbered_list_gives_back_every_character_of_its_clauses(clauses, form, marker):
    texts = [marker + form.format(number) + clause for number, clause in enumerate(clauses, 1)]
    assert split(*texts) == [(marker, clause) for clause in clauses]


CELLS = st.builds(
    Cell, st.lists(st.builds(Paragraph, NOISE), max_size=2), st.integers(0, 4), st.integers(1, 3), st.integers(1, 3)
)
ROWS = st.lists(CELLS, max_size=4).map(lambda cells: sorted(cells, key=lambda cell: cell.column))


@given(st.lists(st.builds(Paragraph, NOISE) | st.builds(Table, st.lists(ROWS, max_size=4)), max_size=8))
def test_any_document_gives_clauses_that_point_into_it(blocks):
    document = Document("docx", [Paragraph("水泵技术规范书"), *blocks])
    for item in extract(document).items:
        assert item.name
        for clause in item.clauses:
            assert clause.text.strip()
            assert clause.paragraph + clause.paragraph_count <= len(document.paragraphs)


def calls_to_extract(texts):
    """Calls count work as time does, and the same on every machine."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    document = Document("txt", [Paragraph(text) for text in ["水泵技术规范书", *texts]])
    sys.setprofile(count)
    try:
        extract(document)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "make",
    [
        lambda size: [f"{number % 150 + 1}.5mm厚" for number in range(size)],
        lambda size: ["1.电机", "1.电压≥1V"] * size,
        lambda size: ["1、流量很大并且扬程很高而且效率很好，", *["续行，"] * size],
        lambda size: ["；".join(f"{number % 900 + 1}、电压≥1V" for number in range(size))],
        lambda size: ["1." * size + "（" * size],
    ],
    ids=["doubtful numbers", "endless nesting", "endless wrap", "one run-on paragraph", "dots and brackets"],
)
def test_work_grows_with_the_text_and_no_faster(make):
    calls_to_extract(make(3))
    assert calls_to_extract(make(400)) < 6 * calls_to_extract(make(100))
