import json
from pathlib import Path

import numpy as np
import pytest
import torch

from engine.summarizing.faithfulness import find_joints
from engine.summarizing.record_model import RecordModel, Role
from onnx_models.training.records import examples
from onnx_models.training.records.examples import UNLABELLED, make_example
from onnx_models.training.records.fitting import StatementLosses, fit_genres
from onnx_models.training.records.network import StatementNetwork
from onnx_models.training.records.problems import ProblemLoss, ProblemNetwork, Stretch
from onnx_models.training.records.train import export
from onnx_models.training.summarizer.corpora import key_of
from onnx_models.training.summarizer.fitting import Schedule, fit
from tests.eager_summarizer import eager_records
from tests.quality_records import PUMP

WIDTH = 16
CLAUSES = ["电机电流正常", "3号循环水泵运行约2小时后泵体异响", "保持架断裂"]


def label(phrase, role):
    return PUMP.index(phrase), PUMP.index(phrase) + len(phrase), role


def place(phrase):
    return EXAMPLE.passage.words_in(*label(phrase, Role.NONE)[:2])


EXAMPLE = make_example(PUMP, [label("保持架断裂", Role.CAUSE)], [label("值班人员到现场检查", Role.NONE)])


class RandomVectors:
    def encode(self, texts):
        return [np.random.default_rng(0).normal(size=(len(words), WIDTH)).astype(np.float32) for words in texts]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    torch.manual_seed(0)
    folder, network = tmp_path_factory.mktemp("小模型"), StatementNetwork(WIDTH, WIDTH)
    losses = StatementLosses(network, RandomVectors())
    network = fit(network, losses, [[EXAMPLE] * 2], Schedule(epochs=40, rate=3e-2, batch_words=1), folder / "work.pt")
    problems = ProblemNetwork(["", "异响", "开裂与断裂"], WIDTH)
    stretches = [Stretch(EXAMPLE.passage, *place(phrase), kind) for kind, phrase in enumerate(CLAUSES)]
    losses = ProblemLoss(problems, RandomVectors())
    problems = fit(problems, losses, [stretches], Schedule(epochs=40, rate=1e-2), folder / "problems.pt")
    export(network, fit_genres(np.split(np.eye(WIDTH, dtype=np.float32), [2, 4])), problems, folder)
    return folder


def scores_of(model):
    passage = EXAMPLE.passage
    return model.score(passage, find_joints(passage), RandomVectors().encode([passage.spellings])[0])


def test_only_the_stretches_that_were_judged_teach_soundness():
    assert sorted(EXAMPLE.judged[EXAMPLE.judged != UNLABELLED]) == [Role.NONE, Role.CAUSE]
    assert (EXAMPLE.marked > Role.NONE).sum() == 1


def test_training_teaches_which_stretch_is_sound_and_its_role(folder):
    scores = scores_of(RecordModel(folder))
    assert scores.sound(*place("保持架断裂")) > 0.8 > 0.2 > scores.sound(*place("值班人员到现场检查"))
    assert scores.shares(*place("保持架断裂")).argmax() == Role.CAUSE


def test_training_teaches_a_clause_its_problem_and_the_file_matches_pytorch(folder):
    clauses = [EXAMPLE.passage.clause_at(place(phrase)[0]) for phrase in CLAUSES]
    (vectors,) = RandomVectors().encode([EXAMPLE.passage.spellings])
    ours, theirs = (
        dict(model.likeliest_problems(clauses[1:], vectors))
        for model in (RecordModel(folder), eager_records(folder, WIDTH, WIDTH))
    )
    assert list(ours) == ["异响", "开裂与断裂"]
    assert ours == pytest.approx(theirs, abs=1e-4)
    assert RecordModel(folder).likeliest_problems(clauses[:1], vectors)[0][1] < 0.2


def test_the_statement_and_genre_networks_match_pytorch(folder):
    ours, theirs = RecordModel(folder), eager_records(folder, WIDTH, WIDTH)
    np.testing.assert_allclose(scores_of(ours).roles, scores_of(theirs).roles, atol=1e-4)
    np.testing.assert_allclose(scores_of(ours).marked, scores_of(theirs).marked, atol=1e-4)
    dialogue = np.eye(WIDTH, dtype=np.float32)[2:3]
    assert ours.kinds(dialogue) == pytest.approx(theirs.kinds(dialogue), abs=1e-4)
    assert ours.kinds(dialogue).dialogue > 0.9


def test_every_made_up_record_has_labels_that_lie_inside_it():
    labels = json.loads(Path(examples.__file__).with_name("statement_labels.json").read_bytes())
    for text in examples.made_up_texts("records"):
        statements, verdicts = labels[key_of(text)]
        assert all(0 <= start < end <= len(text) for start, end, _ in statements + verdicts)
