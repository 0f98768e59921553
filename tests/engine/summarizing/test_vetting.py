import shutil

import numpy as np
import pytest

from engine.errors import FanbenError
from engine.summarizing.faithfulness import find_joints
from engine.summarizing.genre import Genre, Kinds, settle_genre
from engine.summarizing.lead_ins import Field
from engine.summarizing.model import Reading
from engine.summarizing.options import Options
from engine.summarizing.passage import read_passage
from engine.summarizing.record_model import MOST_WORDS, SHIPPED_RECORDS, RecordModel, Role, Scores
from engine.summarizing.summarizer import load_summarizer
from engine.summarizing.units import find_units
from engine.summarizing.vetting import vet


def vetted(text, statements):
    """The model is sure of these statements and their roles, and that any other stretch would mislead."""
    passage = read_passage(text)
    count, joints = len(passage.words), find_joints(passage)
    scores = Scores(np.zeros((count, MOST_WORDS)), np.tile(np.eye(len(Role))[Role.NONE], (count, MOST_WORDS, 1)))
    for phrase, role in statements.items():
        first, stop = passage.words_in(text.index(phrase), text.index(phrase) + len(phrase))
        scores.marked[first, stop - first - 1], scores.roles[first, stop - first - 1] = 1, np.eye(len(Role))[role]
    reading = Reading(passage, np.full((count, 5), 0.5), {}, np.zeros(0), lambda: scores)
    units = find_units(0, reading, joints, {}, 80)
    for unit, clause in zip(units, passage.clauses, strict=True):
        unit.part = clause.field
    vet(units, passage, joints, scores)
    return units


def test_a_clause_starts_where_its_statement_does_and_a_misleading_one_is_flawed():
    trial, finding = vetted("拔下插头后风扇不转。拆开看到叶轮开裂", {"叶轮开裂": Role.FINDING})
    assert (trial.is_flawed, finding.is_flawed, finding.text) == (True, False, "叶轮开裂")


@pytest.mark.parametrize("clause", ["未发现叶轮开裂", "怀疑是叶轮开裂", "如果发现叶轮开裂"])
def test_no_belief_of_the_model_cuts_off_a_negation_doubt_or_condition(clause):
    assert vetted(clause, {"叶轮开裂": Role.FINDING})[0].text == clause


def test_a_statement_of_two_clauses_is_quoted_whole():
    first, second = vetted("测量线圈，阻值为零", {"测量线圈，阻值为零": Role.FINDING})
    assert second in first.with_needs()


def test_a_word_that_refers_back_is_not_trusted():
    units = vetted("油缸漏油。这个阀芯卡死", {"油缸漏油": Role.SYMPTOM, "这个阀芯卡死": Role.CAUSE})
    assert [unit.is_flawed for unit in units] == [False, True]


def test_a_clause_that_would_mislead_takes_in_the_one_that_explains_it():
    subject, finding = vetted("拆下电磁阀，里面全是油泥", {"拆下电磁阀，里面全是油泥": Role.FINDING})
    assert subject in finding.with_needs()
    assert not finding.is_flawed


def test_labels_follow_what_a_clause_states():
    code, suspect = vetted("原因：报警代码E05。分析：皮带打滑", {"报警代码E05": Role.FINDING, "皮带打滑": Role.SUSPECT})
    assert (code.part, suspect.part) == (Field.ANALYSIS, Field.SUSPECTS)


def test_a_list_of_causes_keeps_one_label():
    units = vetted("原因：1、皮带打滑；2、电压偏低", {"皮带打滑": Role.CAUSE, "电压偏低": Role.FINDING})
    assert {unit.part for unit in units} == {Field.CAUSE}


def test_a_narrative_gets_its_symptom_cause_and_repair():
    roles = {"封口不牢": Role.SYMPTOM, "压辊间隙太大": Role.CAUSE, "调小压辊间隙": Role.REMEDY}
    symptom, cause, remedy = vetted("。".join(roles), roles)
    assert (symptom.comes_first, cause.concludes, remedy.is_repair) == (True, True, True)


def test_a_record_of_doubtful_clauses_still_has_some_to_quote():
    assert not all(unit.is_flawed for unit in vetted("油缸漏油。阀芯卡死", {}))


@pytest.mark.parametrize(
    ("by_cues", "kinds", "genre"),
    [
        (Genre.PROSE, Kinds(0.98, 0.01, 0.01), Genre.RECORD),
        (Genre.PROSE, Kinds(0.7, 0, 0.3), Genre.PROSE),
        (Genre.RECORD, Kinds(0.3, 0, 0.7), Genre.RECORD),
        (Genre.RECORD, Kinds(0.01, 0.01, 0.98), Genre.PROSE),
        (Genre.RECORD, Kinds(0.01, 0.98, 0.01), Genre.DIALOGUE),
        (Genre.CONTRACT, Kinds(0.01, 0.01, 0.98), Genre.CONTRACT),
    ],
)
def test_cue_words_are_overruled_only_by_a_sure_network(by_cues, kinds, genre):
    assert settle_genre(by_cues, kinds, has_fields=False) is genre


def test_a_record_with_field_names_stays_one():
    assert settle_genre(Genre.RECORD, Kinds(0, 0, 1), has_fields=True) is Genre.RECORD


def test_a_story_without_cue_words_is_summarised_as_a_record():
    text = (
        "贴标机今天早上标签老是贴歪，标签卷换了一卷还是歪，输送带速度跟昨天一样，光电眼也擦过了，"
        "后来把护板掀开看到压标海绵轮已经磨偏，换上新的海绵轮，连贴五百瓶都很正。"
    )
    assert read_passage(text).genre is Genre.PROSE
    summary = load_summarizer().digest(text, Options(summary_chars=50)).summary
    assert "贴歪" in summary
    assert "海绵轮已经磨偏" in summary
    assert "光电眼" not in summary


@pytest.mark.parametrize("name", ["statements.onnx", "genre.onnx", "problems.onnx"])
def test_a_damaged_file_of_the_record_model_is_named(tmp_path, name):
    folder = shutil.copytree(SHIPPED_RECORDS, tmp_path / "模型")
    (folder / name).write_bytes(b"\xff damaged")
    with pytest.raises(FanbenError, match=name):
        RecordModel(folder)
