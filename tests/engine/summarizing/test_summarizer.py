import os
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import FanbenError
from engine.library.digest import Digest
from engine.progress import Cancelled
from engine.summarizing.model import SHIPPED_MODEL, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.summarizer import MOST_CHARS, load_summarizer
from tests.quality_records import PRESS, PUMP, RECORDS, VALVE


def digest(text, **options):
    return load_summarizer().digest(text, Options(**options))


def figures(text):
    return set(re.findall(r"\d+(?:\.\d+)?|[A-Za-z]+", text))


def test_a_record_gets_its_faults_three_titles_and_their_sources():
    found = digest(PUMP, summary_chars=50)
    assert "异响" in found.summary
    assert "磨损" in found.summary
    assert len(set(found.titles)) == 3
    assert "轴承" in found.core_words
    quoted = "".join(PUMP[start:end] for start, end in found.spans)
    assert set(found.summary) - set("，；。：原因处理") <= set(quoted)


def test_the_sources_hold_the_opening_words_of_a_clause_that_goes_on():
    text = "故障现象：卷帘门升到一半停住，而且电机嗡嗡作响。" + "值班员已在交接本上登记。" * 3
    found = digest(text, summary_chars=30)
    assert "而且" in found.summary
    assert any("而且" in text[start:end] for start, end in found.spans)


@pytest.mark.parametrize("length", [15, 40, 80])
def test_summaries_fit_and_invent_nothing(length):
    for text, found in zip(RECORDS, load_summarizer().digest_all(RECORDS, Options(summary_chars=length)), strict=True):
        assert 0 < len(found.summary) <= length
        assert figures(" ".join([found.summary, *found.titles])) <= figures(text)


@pytest.mark.parametrize("denial", ["未发现漏油", "没有漏油", "无漏油现象", "漏油现象未出现", "均未见漏油"])
def test_a_negation_is_never_lost(denial):
    text = f"对2号减速机进行月度例行检查，减速机箱体{denial}，地脚螺栓紧固，油位在刻度线之间，检查完毕后恢复运行。"
    found = digest(text, summary_chars=24)
    for output in (found.summary, *found.titles):
        assert "漏油" not in output or re.search("[未没无]", output)
    assert found.problem == ""
    assert "漏油" not in found.core_words


@pytest.mark.parametrize(
    ("text", "denied", "shown"),
    [
        ("拆下滤芯，滤芯并不很脏，但油路堵塞。", "很脏", "不很脏"),
        ("空压机无法启动，接触器烧损。", "启动", "无法启动"),
        ("乙方不得将工程转包，违者解除合同。", "转包", "解除合同"),
    ],
)
def test_a_core_word_never_loses_its_negation(text, denied, shown):
    words = digest(text).core_words
    assert denied not in words
    assert shown in words


def test_a_summary_tells_the_symptom_from_its_suspects_and_its_repair():
    text = (
        "故障现象：输送带跑偏。原因分析：1、托辊卡死；2、滚筒粘料。处理方法：停机后清点工具并挂好警示牌。检查托辊转动是否灵活。"
        "张紧装置无松动。拆下护罩发现滚筒轴承损坏。维修方案：更换滚筒轴承。"
    )
    summary = digest(text).summary
    assert summary.startswith("输送带跑偏。可能原因：托辊卡死")
    assert summary.endswith("滚筒轴承损坏。处理：更换滚筒轴承。")
    assert not re.search("是否|松动", summary)


def test_a_fault_of_another_trade_and_what_was_done_about_it_are_kept():
    text = (
        "问题描述：五月六日入库检验，电镀厂送来的垫圈共八百件，抽检六十件中有九件镀层起皮。"
        "原因分析：前处理除油不彻底，槽液浓度偏低。"
        "纠正措施：整批退货，后续三批加严检验。"
    )
    found = digest(text)
    assert "镀层起皮" in found.summary
    assert "处理：整批退货" in found.summary
    assert found.problem == "外观缺陷"


def test_a_record_of_all_clears_has_no_problem_and_says_so():
    text = "巡检3号空压机，油位正常，未发现漏油，没有异响，风扇正常，皮带张紧度合适，设备继续运行。"
    found = digest(text, summary_chars=40)
    assert found.problem == ""
    assert re.search("正常|未发现|没有|合适", found.summary)


def test_english_is_quoted_in_whole_sentences():
    text = "The customer reported that the press on line three had been losing oil for two weeks. We found a worn seal."
    assert digest(text).summary == "We found a worn seal."


def test_names_blanks_and_pointers_of_a_contract_are_left_out():
    text = (
        "1、投标人的营业执照复印件；\n2、招标文件要求的其他材料。\n3、合同金额为______元，工期为______天。\n"
        "4、出现上述情形的，采购人有权解除合同。\n5、中标人应在收到通知后十日内签订合同。"
    )
    assert digest(text).summary == "中标人应在收到通知后十日内签订合同。"


def test_a_sentence_that_is_too_long_loses_an_aside_but_not_an_exception():
    text = "卖方应在合同生效后三十日内（法定节假日除外）将货物运至买方仓库（东区工业园北门旁第二号库房）并完成卸货。"
    assert (
        digest(text, summary_chars=42).summary
        == "卖方应在合同生效后三十日内（法定节假日除外）将货物运至买方仓库并完成卸货。"
    )


def test_an_item_whose_number_runs_into_its_figure_is_not_quoted():
    text = "2.1块触摸屏，安装在机柜正面，供值班员查看。\n3.支持断电后自动恢复运行。\n4.支持把记录导出到优盘保存。"
    found = digest(text, summary_chars=40)
    assert "支持" in found.summary
    assert not any("1块" in output for output in (found.summary, *found.titles))


def test_a_tender_summary_opens_with_its_starred_term():
    text = (
        "1.中标人应向采购人提供货物的说明书、图纸和维护手册，外文资料须附中文译本。\n"
        "★2.中标人应在合同签订后20天内交货。\n3.采购人有权派人到中标人的工厂查看生产进度，中标人应予配合。"
    )
    assert digest(text, summary_chars=40).summary == "中标人应在合同签订后20天内交货。"


def test_a_suspicion_that_was_ruled_out_is_neither_title_nor_cause():
    text = (
        "故障现象：包装机封口不牢，每班约有二十袋开口。原因分析：怀疑加热管损坏，温控表失灵，经检查未发现异常。"
        "按厂家的意见把压辊间隙调小后连续生产三个班次。解决措施：调整压辊间隙。"
    )
    found = digest(text)
    assert "封口不牢" in found.summary
    assert not re.search("加热管|温控表", found.summary + found.title)


def test_a_tender_paragraph_is_quoted_from_its_start():
    text = (
        "1.投标人的报价不得包含招标文件要求以外的内容，多报的部分由评标委员会在评审时逐项核减后重新计算。若投标人不同意，投标无效。\n"
        "2.投标人应以人民币报价。"
    )
    summary = digest(text, summary_chars=36).summary
    assert summary.endswith("。")
    assert "不同意" not in summary


def test_a_sentence_that_cannot_fit_is_marked_as_cut():
    text = "投标人近三年承接的同类设备供货业绩，每份合同得五分，每份用户评价另得两分，两项合计最高得三十分。"
    assert digest(text, summary_chars=30).summary.endswith("…")


def test_a_symptom_runs_to_the_end_of_its_sentence():
    text = "故障现象：用遥控器升降三号行车的吊钩时，在五米的范围内，可正常使用，超过五米则无法使用。原因：天线断裂。"
    assert "超过五米则无法使用" in digest(text, summary_chars=52).summary


def test_a_procedure_is_titled_as_the_handling_of_its_case():
    text = "处理原则：若冷却水泵电机过热，应立即切换到备用泵，并通知检修人员到场检查轴承和风扇。"
    assert all("过热" not in title or title.endswith("的处理") or "若" in title for title in digest(text).titles)
    assert digest(text).title.endswith("过热的处理")


def test_listed_causes_that_were_then_checked_are_only_possible_ones():
    text = (
        "原因分析：1、喷嘴堵塞；2、气压不足；3、涂料黏度过高。处理方法：用压力表测量供气压力，读数正常。"
        "再用流量杯测量涂料，黏度也正常。把喷嘴泡在稀释剂里过夜，第二天装回后雾化均匀。"
    )
    found = digest(text)
    assert found.summary.startswith("可能原因：")
    assert found.title != "气压不足"


def test_no_title_or_summary_opens_with_a_link_to_nothing():
    text = (
        "故障分析：按住端子排时屏幕有显示，松手以后屏幕马上熄灭，反复试验五次都是这样的情况，"
        "由此可以判断端子排虚接。把端子排拆下来重新压线，装回以后连续运行了两个班次。"
    )
    found = digest(text, summary_chars=20)
    assert "虚接" in found.summary
    assert not any(output.startswith("由此") for output in (found.summary, *found.titles))


def test_an_exception_after_a_semicolon_keeps_its_but():
    text = "乙方不得把甲方的图纸交给他人；但甲方已经公开的除外。" + "附件一。" * 5
    assert digest(text, summary_chars=40).summary == "乙方不得把甲方的图纸交给他人；但甲方已经公开的除外。"


def test_no_title_states_what_only_follows_from_a_condition():
    text = "故障现象：冷却塔补水不停，从溢流口向外流水。故障分析：如控制器检测到水泵故障，则面板上的报警灯点亮。"
    found = digest(text)
    assert not any("点亮" in title for title in found.titles)
    assert found.problem != "报警"


def test_a_forbidden_act_is_never_quoted_as_a_fact():
    acts = "".join(f"{n}、分包单位在{n}号作业区内私自拆除安全防护设施。\n" for n in range(1, 6))
    summary = digest(f"以下情形均属严重违约。\n{acts}", summary_chars=50).summary
    assert "拆除" not in summary or "违约" in summary


def test_an_overwritten_model_folder_is_loaded_again(tmp_path):
    folder = shutil.copytree(SHIPPED_MODEL, tmp_path / "模型")
    first = load_summarizer(folder)
    assert load_summarizer(folder) is first
    os.utime(folder / "writer.onnx", (1, 1))
    assert load_summarizer(folder) is not first


def test_records_of_one_kind_of_problem_are_grouped_though_worded_differently():
    assert digest(PRESS).problem == digest(VALVE).problem == "泄漏"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("这批面包有哈喇味，已下架", "变质与异味"),
        ("外箱上的生产日期印错", "标识与数量错误"),
        ("钢筋抗拉强度达不到要求", "理化指标不合格"),
    ],
)
def test_a_fault_that_the_lexicon_lacks_gets_its_kind(text, problem):
    assert digest(text).problem == problem


@pytest.mark.parametrize(
    "text", ["面包未发现哈喇味", "面包无哈喇味", "怀疑面包有哈喇味", "若面包有哈喇味", "下周采购面粉十吨"]
)
def test_an_unlisted_fault_that_is_not_stated_is_no_problem(text):
    assert digest(text).problem == ""


def test_empty_texts_keep_their_places_and_a_short_one_is_its_own_summary():
    found = list(load_summarizer().digest_all(["", "油泵漏油", " \n", "……"], Options()))
    assert found[0] == found[2] == Digest()
    assert (found[1].title, found[1].summary, found[3].summary) == ("油泵漏油", "油泵漏油", "……")


def test_traditional_characters_english_and_emoji_pass_through():
    text = "客戶反映iPhone充電座的USB-C接口鬆動😡，插上後經常斷電，已經寄回兩次，希望盡快更換新的產品，並補償運費。"
    found = digest(text, summary_chars=40)
    assert "USB-C接口鬆動" in found.summary
    assert set("".join([found.summary, *found.titles])) <= set(text + "；的 …")


def test_the_end_of_a_long_text_is_read():
    routine = "".join(f"第{day}天按计划完成班前点检，各项记录填写齐全。" for day in range(1, 50))
    text = routine + "最后一天发现主轴轴承磨损，导致主轴异响。"
    found = digest(text, titles=False)
    assert "轴承磨损" in found.summary
    assert any("轴承磨损" in text[start:end] for start, end in found.spans)


def test_a_row_does_not_depend_on_the_rows_beside_it():
    assert list(load_summarizer().digest_all(RECORDS, Options()))[1] == digest(PRESS)


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*"，。（）“ \n12a.未😀", "漏油", "故障现象", "0.5MPa", "如果", "油泵"]), max_size=40))
def test_any_text_gives_outputs_within_their_limits(pieces):
    text = "".join(pieces)
    found = digest(text, summary_chars=12, title_chars=10)
    assert len(found.summary) <= 12
    assert all(0 < len(title) <= 10 for title in found.titles)
    assert figures(" ".join([found.summary, *found.titles])) <= figures(text)


def test_cancelling_stops_the_rest():
    def cancel(done, total, activity):
        raise Cancelled

    written = []
    with pytest.raises(Cancelled):
        written.extend(load_summarizer().digest_all(["油泵漏油"] * 5000, Options(titles=False), cancel))
    assert 0 < len(written) < 5000


def test_an_enormous_text_is_refused():
    with pytest.raises(FanbenError, match="上限"):
        digest("字" * (MOST_CHARS + 1))


@pytest.mark.parametrize("name", ["encoder.onnx", "reader.onnx", "writer.onnx", "vocabulary.txt", "model.json"])
def test_a_damaged_model_file_is_named(tmp_path, name):
    folder = shutil.copytree(SHIPPED_MODEL, tmp_path / "模型")
    (folder / name).write_bytes(b"\xff damaged")
    with pytest.raises(FanbenError, match=name):
        SummaryModel(folder)
