import pytest

from engine.reading.document import Table
from tests.documents import outline_of
from tests.pdfs import cells, filled, line, pdf, prose, rules, table, text

XS = [70, 110, 165, 525]
HEADER = ["序号", "名称", "技术参数"]
PARAMETERS = [
    ["项目", "单位", "参数值"],
    ["额定电压", "kV", "40.5"],
    ["额定电流", "A", "1250"],
    ["开断电流", "kA", "31.5"],
]
PARAMETER_XS, PARAMETER_YS = [70, 220, 320, 525], [100, 122, 144, 166, 188]


def test_merged_cells_stand_once_with_their_spans(read):
    borders = rules([70, 525], [100, 125, 175]) + line(200, 125, 200, 175) + line(200, 150, 525, 150)
    words = text(75, 115, "泵房设备") + text(75, 153, "离心泵") + text(205, 140, "流量120") + text(205, 165, "扬程32")
    (found,) = read(pdf([borders + words])).blocks
    shapes = [[(cell.text, cell.column, cell.column_span, cell.row_span) for cell in row] for row in found.rows]
    assert shapes == [[("泵房设备", 0, 2, 1)], [("离心泵", 0, 1, 2), ("流量120", 1, 1, 1)], [("扬程32", 1, 1, 1)]]


def test_shading_is_not_a_border(read):
    shading = filled(165, 100, 525, 116, 0.85) + filled(170, 116, 300, 132, 0.85)
    row = ["1", "离心泵", "1、流量120\n2、扬程32"]
    assert outline_of(read(pdf([shading + table(XS, [100, 140], [row])]))) == [[row]]


def test_borders_drawn_as_thin_bars_and_missing_at_the_sides(read):
    across = "".join(filled(70, y, 525, y + 0.5) for y in PARAMETER_YS)
    down = "".join(filled(x, 100, x + 0.5, 188) for x in PARAMETER_XS[1:-1])
    assert outline_of(read(pdf([across + down + cells(PARAMETER_XS, PARAMETER_YS, PARAMETERS)]))) == [PARAMETERS]


def test_text_that_meets_at_a_border_is_cut_there(read):
    page = rules([70, 112, 200], [100, 120]) + text(72, 114, "额定电压四十千伏")
    assert outline_of(read(pdf([page]))) == [[["额定电压", "四十千伏"]]]


def test_a_table_inside_a_cell(read):
    inner = table([175, 300, 500], [125, 145, 165], [["流量", "120"], ["扬程", "32"]])
    (outer,) = read(pdf([table(XS, [100, 180], [["1", "离心泵", "参数如下："]]) + inner])).blocks
    lead, found = outer.rows[0][2].blocks
    assert lead.text == "参数如下："
    assert [[cell.text for cell in row] for row in found.rows] == [["流量", "120"], ["扬程", "32"]]


@pytest.mark.parametrize("ruled_at", [[], [100, 122, 188], PARAMETER_YS], ids=["unruled", "three-line", "rows"])
def test_tables_with_no_lines_down_them(read, ruled_at):
    page = prose(85, ["一、主要参数"]) + "".join(line(70, y, 525, y) for y in ruled_at)
    page += cells(PARAMETER_XS, PARAMETER_YS, PARAMETERS) + prose(205, ["二、试验"])
    assert outline_of(read(pdf([page]))) == ["一、主要参数", PARAMETERS, "二、试验"]


def test_a_table_ruled_down_but_not_between_its_rows(read):
    page = rules(PARAMETER_XS, [100, 122, 188]) + cells(PARAMETER_XS, PARAMETER_YS, PARAMETERS)
    assert outline_of(read(pdf([page]))) == [PARAMETERS]


def test_a_wrapped_name_beside_its_clauses_is_still_one_row(read):
    row = ["卧式单级双吸离心式清水泵", "1、流量120\n2、扬程32\n3、功率22"]
    assert outline_of(read(pdf([table([110, 160, 525], [100, 160], [row])]))) == [[row]]


def test_a_wrapped_cell_of_an_unruled_table_stays_in_its_row(read):
    rows = [*PARAMETERS[:2], ["操作机构", "套", "弹簧储能机构，可以电动操作，也可以在断电时手动储能"], PARAMETERS[3]]
    assert outline_of(read(pdf([cells(PARAMETER_XS, [100, 122, 144, 181], rows)]))) == [rows]


def test_a_list_with_tabs_after_its_numbers_is_no_table(read):
    page = "".join(text(70, 100 + 15 * n, f"{n}.") + text(100, 100 + 15 * n, "外壳防腐") for n in (1, 2, 3))
    assert outline_of(read(pdf([page]))) == ["1. 外壳防腐", "2. 外壳防腐", "3. 外壳防腐"]


def over_two_pages(read, upper, lower, xs=XS, header=HEADER):
    first = table(xs, [700, 720, 753], [header, upper])
    second = table(xs, [80 + 35 * n for n in range(len(lower) + 1)], lower)
    (joined,) = outline_of(read(pdf([first, second])))
    return joined[1:]


@pytest.mark.parametrize("repeated", [[], [HEADER]])
def test_a_table_goes_on_with_a_new_row(read, repeated):
    upper, lower = ["1", "离心泵", "1、流量120\n2、扬程32"], ["2", "闸阀", "1、口径DN100"]
    assert over_two_pages(read, upper, [*repeated, lower]) == [upper, lower]


@pytest.mark.parametrize("repeated", [[], [HEADER]])
def test_a_row_split_in_mid_sentence_is_one_row(read, repeated):
    sentence = "2、" + "叶轮经过动平衡试验" * 3 + "并且出具报"
    upper, lower = ["1", "离心泵", "1、流量120\n" + sentence], ["", "", "告\n3、扬程32"]
    whole = ["1", "离心泵", f"1、流量120\n{sentence}告\n3、扬程32"]
    assert over_two_pages(read, upper, [*repeated, lower]) == [whole]


def test_a_name_split_over_two_pages_is_whole(read):
    upper, lower = ["卧式单级双吸离心", "1.流量120；\n2.扬程32；"], ["水泵", "3.功率22kW"]
    rows = over_two_pages(read, upper, [lower], xs=[110, 160, 525], header=HEADER[1:])
    assert rows == [["卧式单级双吸离心水泵", "1.流量120；\n2.扬程32；\n3.功率22kW"]]


def test_a_name_centred_over_both_parts_of_its_row_names_all_of_it(read):
    first = table(XS, [700, 720, 755], [HEADER, ["", "", "铸铁泵体。\n青铜叶轮。"]])
    second = table(XS, [80, 200], [["", "", "机械密封。"]]) + text(75, 126, "1") + text(115, 126, "离心泵")
    assert outline_of(read(pdf([first, second]))) == [[HEADER, ["1", "离心泵", "铸铁泵体。\n青铜叶轮。\n机械密封。"]]]


def test_a_new_item_does_not_take_the_unnamed_row_before_it(read):
    upper, lower = ["", "", "铸铁泵体。\n青铜叶轮。"], ["2", "闸阀", "口径DN100。"]
    assert over_two_pages(read, upper, [lower]) == [upper, lower]


def test_a_merged_cell_spans_its_rows_on_both_pages_even_without_a_top_border(read):
    xs = [70, 170, 320, 525]
    first = rules(xs, [700, 750]) + line(170, 725, 525, 725)
    first += cells(xs, [700, 725], [["断路器", "电压", "40.5"], ["", "电流", "1250"]])
    second = rules(xs[1:], [80, 105, 130]) + line(70, 80, 70, 130)
    second += cells(xs, [80, 105], [["", "频率", "50"], ["", "寿命", "9000"]])
    document = read(pdf([first, second]))
    assert outline_of(document) == [[["断路器", "电压", "40.5"], ["电流", "1250"], ["频率", "50"], ["寿命", "9000"]]]
    assert document.blocks[0].rows[0][0].row_span == 4


def test_a_table_of_another_shape_on_the_next_page_stays_apart(read):
    pages = [table(XS, [700, 720], [HEADER]), table([70, 300, 400], [80, 100], [["交货期", "30天"]])]
    assert [type(block) for block in read(pdf(pages)).blocks] == [Table, Table]
