import csv
import json

import numpy as np
import pytest

from engine.matching.features import graph_features, stack
from engine.matching.model import SHIPPED, Matcher
from tests.engine.matching.specimens import CURTAIN, DISHWASHER, SWITCH

torch = pytest.importorskip("torch")

from onnx_models.training.matcher import fit  # noqa: E402
from onnx_models.training.matcher.__main__ import main  # noqa: E402
from onnx_models.training.matcher.examples import labelled_examples  # noqa: E402
from onnx_models.training.matcher.tenders import Tender, make_pairs, split_by_project  # noqa: E402

KINDS = {"洗碗机": DISHWASHER, "交换机": SWITCH, "窗帘": CURTAIN}


@pytest.fixture
def table(tmp_path):
    texts = [(kind, "\n".join(lines[start : start + 4])) for kind, lines in KINDS.items() for start in range(2)]
    rows = [(a, b, int(one == other)) for one, a in texts for other, b in texts if a < b]
    with (tmp_path / "对.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("a", "b", "label"), *rows])
    return tmp_path / "对.csv"


@pytest.mark.parametrize("recipe", [fit.Recipe(2), fit.Recipe(2, gcn=False, siamese=False, communities=True)])
def test_onnx_agrees_with_pytorch(table, tmp_path, recipe):
    committee = fit.train(labelled_examples(table), Matcher().vocabulary, None, tmp_path / "模型", recipe)
    matcher = Matcher(tmp_path / "模型")
    graphs = [
        matcher.graph(matcher.profile(DISHWASHER), matcher.profile(lines))
        for lines in (SWITCH, CURTAIN, SWITCH + DISHWASHER)
    ]
    with torch.no_grad():
        expected = committee(*map(torch.from_numpy, stack([graph_features(graph) for graph in graphs]))).sigmoid()
    assert [verdict.score for verdict in matcher.judge(graphs)] == pytest.approx(expected.tolist(), abs=2e-4)


def test_fine_tuning_starts_from_the_shipped_model_and_resumes(table, tmp_path, monkeypatch, capsys):
    arguments = [str(table), str(tmp_path / "模型"), "--epochs", "2"]
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(fit, "_write", lambda *_: 1 / 0)
        main(arguments)
    assert "epoch 2" in capsys.readouterr().out
    main(arguments)
    assert "epoch" not in capsys.readouterr().out
    assert json.loads((tmp_path / "模型" / "matcher.json").read_bytes())["epochs"] == 2
    with np.load(SHIPPED / fit.WEIGHTS_FILE) as old, np.load(tmp_path / "模型" / fit.WEIGHTS_FILE) as new:
        name = "members.0.classifier.1.weight"
        assert 0 < np.abs(old[name] - new[name]).max() < 0.02


def test_projects_never_straddle_splits_and_labels_follow_the_goods():
    tenders = [
        Tender(f"{kind}{n}{copy}", f"{kind}{n}", kind, [(kind, [*lines, f"型式：第{n}种"])], lines)
        for kind, lines in KINDS.items()
        for n in range(6)
        for copy in "ab"
    ]
    splits = [{tender.project for tender in members} for members in split_by_project(tenders).values()]
    assert all(splits) and sum(map(len, splits)) == 18
    pairs = [pair for pair in make_pairs(tenders[::6]) if pair.group == "tenders"]
    assert len(pairs) == 15
    assert all((pair.target > 0.5) == (pair.first[:2] == pair.second[:2]) for pair in pairs)
