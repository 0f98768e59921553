"""Trains the report planner: on generated tables, as the shipped one is, or further on your own tables and reports."""

import argparse
import random
from contextlib import suppress
from pathlib import Path

import torch

from engine.errors import FanbenError
from engine.reporting.building import Table
from engine.reporting.fields import NothingToReport
from engine.reporting.planner import SHIPPED_PLANNER, Planner
from engine.reporting.records import FEATURE_COUNT, lay_out
from onnx_models.training.common import seed_everything
from onnx_models.training.planner.editor import reference_plan
from onnx_models.training.planner.factory_tables import random_table
from onnx_models.training.planner.fitting import evaluate, fit, likelihood_loss, policy_loss
from onnx_models.training.planner.network import NumberEncoder, PlannerNetwork
from onnx_models.training.planner.number_ranking import pretrained_numbers
from onnx_models.training.planner.own_reports import read_examples
from onnx_models.training.planner.rewards import Example, score_plans

WEIGHTS_FILE = "weights.pt"
_FEWEST_PAIRS = 5
_WIDTH = 64


def generated_examples(count: int, seed: int) -> list[Example]:
    rng = random.Random(seed)
    examples: list[Example] = []
    while len(examples) < count:
        with suppress(NothingToReport):
            dataset = Table(random_table(rng)).dataset({})
            if dataset.measures and (plan := reference_plan(dataset, grid := lay_out(dataset), rng)):
                examples.append(Example(grid.inputs, plan))
    return examples


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m onnx_models.training.planner", description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for the model, to give to `fanben report --model`")
    parser.add_argument("--data", type=Path, help="a folder of tables, each beside a DOCX, PDF or TXT of the same name")
    parser.add_argument("--tables", type=int, default=6000, help="how many to generate, without --data")
    parser.add_argument("--epochs", type=int, nargs=2, metavar=("LIKELIHOOD", "POLICY"))
    parser.add_argument(
        "--work", type=Path, help="checkpoints; a run goes on from those it finds (default: OUTPUT/work)"
    )
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(words)
    work = options.work or options.output / "work"

    seed_everything(options.seed)
    if options.data:
        examples = read_examples(options.data) if options.data.is_dir() else []
        if len(examples) < _FEWEST_PAIRS:
            raise FanbenError(f"{options.data} 中可用的表格和报告只有 {len(examples)} 对，至少需要 {_FEWEST_PAIRS} 对")
        network = PlannerNetwork(FEATURE_COUNT, NumberEncoder(), _WIDTH)
        network.load_state_dict(torch.load(SHIPPED_PLANNER / WEIGHTS_FILE, weights_only=True))
        train, held_out = [example for place, example in enumerate(examples) if place % 5], examples[::5]
        print("before fine-tuning:", evaluate(network, held_out))
    else:
        network = PlannerNetwork(FEATURE_COUNT, pretrained_numbers(work / "numbers.pt"), _WIDTH)
        train, held_out = generated_examples(options.tables, options.seed), generated_examples(300, options.seed + 1)
    likelihood_epochs, policy_epochs = options.epochs or ((40, 10) if options.data else (12, 1))
    fit(network, likelihood_loss, train, held_out, work / "likelihood.pt", likelihood_epochs, 3e-3)
    fit(network, policy_loss, train, held_out, work / "policy.pt", policy_epochs, 3e-4)
    network.export(options.output)
    torch.save(network.state_dict(), options.output / WEIGHTS_FILE)
    test = held_out if options.data else generated_examples(500, options.seed + 2)
    planner = Planner(options.output)
    print("through ONNX:", score_plans([planner.plan(example.records) for example in test], test))


if __name__ == "__main__":
    try:
        main()
    except FanbenError as error:
        raise SystemExit(str(error)) from error
