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
    assert set(found.summary) - set("，；。") <= set(quoted)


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
    assert found.problem != "泄漏"


def test_records_of_one_kind_of_problem_are_grouped_though_worded_differently():
    assert digest(PRESS).problem == digest(VALVE).problem == "泄漏"


def test_empty_texts_keep_their_places_and_a_short_one_is_its_own_summary():
    found = list(load_summarizer().digest_all(["", "油泵漏油", " \n", "……"], Options()))
    assert found[0] == found[2] == Digest()
    assert (found[1].title, found[1].summary, found[3].summary) == ("油泵漏油", "油泵漏油", "……")


def test_traditional_characters_english_and_emoji_pass_through():
    text = "客戶反映iPhone充電座的USB-C接口鬆動😡，插上後經常斷電，已經寄回兩次，希望盡快更換新的產品，並補償運費。"
    found = digest(text, summary_chars=40)
    assert "USB-C接口鬆動" in found.summary
    assert set("".join([found.summary, *found.titles])) <= set(text + "；的 ")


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
