import pytest

from engine.reporting.planner import Planner
from engine.reporting.records import FEATURE_COUNT, lay_out
from tests.engine.reporting.report_tables import stored

torch = pytest.importorskip("torch")

from onnx_models.training.planner.__main__ import generated_examples, main  # noqa: E402
from onnx_models.training.planner.decoding import EncodedBatch  # noqa: E402
from onnx_models.training.planner.fitting import fit, likelihood_loss, policy_loss  # noqa: E402
from onnx_models.training.planner.network import PlannerNetwork  # noqa: E402
from onnx_models.training.planner.number_ranking import pretrained_numbers  # noqa: E402
from onnx_models.training.planner.own_reports import plan_of_text  # noqa: E402
from onnx_models.training.planner.rewards import Example, five_rewards  # noqa: E402


def test_all_three_steps_train_and_onnx_plans_as_pytorch_does(tmp_path):
    torch.manual_seed(0)
    examples = generated_examples(12, seed=0)
    network = PlannerNetwork(FEATURE_COUNT, pretrained_numbers(tmp_path / "numbers.pt", steps=5), width=16)

    def loss():
        return likelihood_loss(EncodedBatch(network, [example.records for example in examples]), examples).item()

    before = loss()
    fit(network, likelihood_loss, examples, examples, tmp_path / "likelihood.pt", 4, 1e-2)
    assert loss() < before
    fit(network, policy_loss, examples, examples, tmp_path / "policy.pt", 1, 1e-3)
    network.export(tmp_path)
    planner = Planner(tmp_path)
    expected = EncodedBatch(network, [example.records for example in examples]).decode()
    assert [[planner.plan(example.records)] for example in examples] == expected


def test_the_five_rewards():
    records = lay_out(stored(1).dataset({})).inputs  # Three records to a row.
    assert five_rewards([0, 1, 6], Example(records, [1, 0, 3, 4])) == pytest.approx((0, 0.5, 0.25, 0.5, 0.25))


def test_a_users_report_becomes_a_plan():
    dataset = stored(1).dataset({})
    grid = lay_out(dataset)
    plan = plan_of_text(dataset, grid, "本月形势平稳。焊装线产量为9650件。不良率整体为1.3%。涂装线产量为1件。")
    assert [(grid.records[number].measure.name, bool(grid.records[number].scope)) for number in plan] == [
        ("产量", True),
        ("不良率", False),
    ]


def test_fine_tuning_teaches_the_users_habit(tmp_path, fanben):
    """These reports always open with the line that made least."""
    for number in range(11):
        amounts = [100 + (37 * number + 53 * line) % 97 for line in range(4)]
        table = "产线,产量\n" + "".join(f"{line + 1}号线,{amount}\n" for line, amount in enumerate(amounts))
        (tmp_path / f"{number}.csv").write_text(table, encoding="utf-8")
        if number < 10:
            report = f"{amounts.index(min(amounts)) + 1}号线产量最低，为{min(amounts)}。"
            (tmp_path / f"{number}.txt").write_text(report, encoding="utf-8")
    main([str(tmp_path / "model"), "--data", str(tmp_path), "--epochs", "25", "1"])
    assert "最低" not in fanben("report", tmp_path / "10.csv")[1][1]["text"]
    assert "最低" in fanben("report", tmp_path / "10.csv", "--model", tmp_path / "model")[1][1]["text"]
