from itertools import islice

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.reading.pdf.render import render_page
from tests.documents import outline_of
from tests.pdfs import HEIGHT, WIDTH, filled, line, pdf, prose, table, text, width_of

LONG = (
    "1、水泵采用卧式单级离心结构，叶轮经过动平衡试验，轴承使用寿命不低于两万"
    "小时，机械密封在连续运行时不得有可见泄漏，整机噪声不大于七十五分贝。"
)
CLAUSES = [LONG, "2、额定流量：≥120m3/h", "3、电机功率：≤22kW"]


def test_wrapped_lines_make_one_paragraph_with_a_region_each(read):
    document = read(pdf([prose(100, CLAUSES)]))
    assert outline_of(document) == CLAUSES
    first, second = document.paragraphs[0].regions
    assert (first.start, second.start) == (0, 46)
    assert first.box == pytest.approx((70 / WIDTH, 91.2 / HEIGHT, 525 / WIDTH, 101.2 / HEIGHT), abs=0.002)


def test_a_paragraph_goes_on_over_a_page_break_and_its_furniture(read):
    def page(number, body):
        return text(220, 40, "某泵站改造项目招标文件") + body + text(270, 800, f"第{number}页 共3页")

    pages = [
        page(1, prose(760, [LONG[:46]])),
        page(2, prose(100, [LONG[46:], CLAUSES[1]])),
        page(3, prose(100, CLAUSES[2:])),
    ]
    document = read(pdf(pages))
    assert outline_of(document) == CLAUSES
    assert [region.page for region in document.paragraphs[0].regions] == [1, 2]


def test_titles_that_count_along_with_the_pages_are_not_headers(read):
    assert outline_of(read(pdf([text(70, 60, f"附件{n}") for n in (1, 2, 3)]))) == ["附件1", "附件2", "附件3"]


def test_a_title_block_on_every_page_is_furniture(read):
    pages = [
        table([70, 300, 525], [30, 55], [["某设计院", f"第{n}页"]]) + prose(130, [CLAUSES[n - 1]]) for n in (1, 2, 3)
    ]
    assert outline_of(read(pdf(pages))) == CLAUSES


@pytest.mark.parametrize(
    ("rest", "joined"),
    [
        ("5.220V/2KW", False),
        ("▲5、带漏电保护", False),
        ("（1）带漏电保护", False),
        ("2.2KW的电机", True),
        ("，并带漏电保护", True),
    ],
)
def test_a_full_line_is_followed_by_a_new_clause_only_if_it_is_numbered_as_one(read, rest, joined):
    full = "4." + "电机外壳为铸铁材质" * 4 + "并且配用功率为的"
    expected = [full + rest] if joined else [full, rest]
    assert outline_of(read(pdf([prose(100, [full, rest])]))) == expected


def test_a_list_inside_a_sentence_does_not_split_it_where_a_number_opens_a_line(read):
    sentence = "4.报告应写明：①" + "电机外壳为铸铁材质" * 4 + "；②机械密封无泄漏。"
    assert prose(100, [sentence]).count("Tm <2461") == 1
    assert outline_of(read(pdf([prose(100, [sentence])]))) == [sentence]


@pytest.mark.parametrize(
    "mark",
    [
        text(90, 140, "仅供投标使用", 40, degrees=35),
        text(75, 118, "内部资料", 10, degrees=20),
        text(90, 125, "仅供投标使用", 24, style="0.8 g"),
        text(90, 125, "仅供投标使用", 24, style="/Faint gs"),
        text(30, 160, "装订线请勿书写", degrees=90),
    ],
    ids=["tilted", "small", "pale", "transparent", "margin"],
)
def test_watermarks_are_left_out(read, mark):
    assert outline_of(read(pdf([prose(100, CLAUSES) + mark]))) == CLAUSES


def test_a_level_black_watermark_is_known_by_its_repeats(read):
    pages = [prose(300, [clause]) + text(90, 310, "样本", 60) for clause in CLAUSES]
    assert outline_of(read(pdf(pages))) == CLAUSES


def test_bold_drawn_twice_is_read_once(read):
    by_character = "".join(
        text(70 + 10 * n + shift, 100, char) for n, char in enumerate("小焦点") for shift in (0, 0.4)
    )
    by_line = text(70, 130, "功率1100W") + text(70.3, 130.2, "功率") + text(90.3, 130.2, "1100W")
    assert outline_of(read(pdf([by_character + by_line]))) == ["小焦点", "功率1100W"]


def test_radicals_become_ideographs(read):
    data = pdf([prose(100, ["长度与门高"])], unicode_of={"长": "⻓", "门": "⻔", "高": "⾼"})
    assert read(data).text == "长度与门高"


def test_private_codes_of_the_symbol_font_become_its_signs(read):
    data = pdf([prose(100, ["功率大5"])], unicode_of={"大": "\uf0b3"}).replace(b"STSong-Light", b"ABC+SymbolMT")
    assert read(data).text == "功率≥5"


def test_a_raised_digit_stays_an_exponent(read):
    page = text(70, 100, "寿命10") + text(100, 96, "6", 6) + text(103, 100, "次")
    assert read(pdf([page])).text == "寿命10⁶次"


def test_a_smaller_digit_on_the_baseline_is_no_exponent(read):
    page = text(70, 100, "海拔", 20) + text(110, 100, "2000", 9.5)
    deep_boxes = pdf([page]).replace(b"/Descent -120", b"/Descent -900").replace(b"[0 -120", b"[0 -900")
    assert read(deep_boxes).text == "海拔2000"


def test_the_gap_between_chinese_and_latin_is_no_space(read):
    assert (
        read(pdf([text(70, 100, "不少于") + text(102.5, 100, "24") + text(115, 100, "口 Cat 6")])).text
        == "不少于24口 Cat 6"
    )


def test_headings_are_marked_bold_and_centred(read):
    heading = text((WIDTH - width_of("技术要求")) / 2, 70, "技术要求", style="2 Tr")
    first, second, *_ = read(pdf([heading + prose(100, [LONG] * 3)])).paragraphs
    assert (first.bold, first.centered, second.bold, second.centered) == (True, True, False, False)


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", ["", "0 1 -1 0 842 0 cm\n", "-1 0 0 -1 595 842 cm\n", "0 -1 1 0 -300 700 cm\n"])
def test_turned_pages_are_read_upright_and_boxed_as_displayed(read, rotate, drawn):
    rows = [["名称", "要求"], ["扬程", "32m"]]
    data = pdf([drawn + table([100, 200, 400], [300, 325, 350], rows)], page_entries=f"/Rotate {rotate}")
    document = read(data)
    assert outline_of(document) == [rows]
    picture = render_page(data, 1, 2)
    left, top, right, bottom = np.multiply(document.paragraphs[3].regions[0].box, picture.shape[1::-1] * 2).astype(int)
    assert (picture[top:bottom, left:right] < 128).mean() > 0.05


def test_pages_that_are_not_chosen_give_paragraphs_without_boxes(read):
    offered = []
    pages = [prose(100, CLAUSES), table([70, 200, 400], [100, 125], [["扬程", "32m"]])]
    document = read(pdf(pages), choose_pages=lambda texts: offered.extend(texts) or {2, 9})
    assert [page.split("\n")[-1] for page in offered] == [CLAUSES[2], "扬程 32m"]
    assert outline_of(document) == [*CLAUSES, [["扬程", "32m"]]]
    assert [paragraph.regions[0].box is None for paragraph in document.paragraphs] == [True] * 3 + [False] * 2


def test_lines_drawn_font_by_font_are_put_in_order_before_pages_are_chosen(read):
    def interleaved(y, words):
        shown = ("".join(f"<{ord(char):04x}> -1000 " for char in words[first::2]) for first in (0, 1))
        return "".join(f"BT /F 10 Tf {70 + 10 * n} {HEIGHT - y} Td [{part}] TJ ET\n" for n, part in enumerate(shown))

    lines = ["第三章技术要求说明", "电机外壳为铸铁材质", "叶轮经过动平衡试验", "轴承寿命两万个小时"]
    offered = []
    page = "".join(interleaved(100 + 15 * n, words) for n, words in enumerate(lines))
    assert outline_of(read(pdf([page]), choose_pages=lambda texts: offered.extend(texts) or set())) == lines
    assert offered == ["\n".join(lines)]


_PLACE = st.integers(4, 50).map(lambda step: 10 * step)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.lists(st.tuples(_PLACE, st.integers(8, 35)), max_size=12, unique_by=lambda place: place[1]),
            st.lists(st.tuples(_PLACE, _PLACE, _PLACE, _PLACE, st.booleans()), max_size=6),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_no_character_is_lost_or_repeated_whatever_is_ruled(read, pages):
    characters = (bytes([row, place]).decode("gbk") for row in (0xB0, 0xB1) for place in range(0xA1, 0xFF))
    written, drawn = [], []
    for places, shapes in pages:
        content = ""
        for x, row in places:
            words = "".join(islice(characters, 4))
            written += words
            content += text(x, 20 * row, words)
        for x0, y0, x1, y1, boxed in shapes:
            content += (
                table(sorted([x0, x1, 300]), sorted([y0, y1, 400]), [])
                if boxed
                else line(x0, y0, x0, y1) + filled(x0, y1, x1, y1 + 1)
            )
        drawn.append(content)
    assert sorted("".join(read(pdf(drawn)).text.split())) == sorted(written)
