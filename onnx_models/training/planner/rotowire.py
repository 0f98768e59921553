"""Measures the planner's architecture on RotoWire's player records, with ablations. Nothing trained here ships.

python -m onnx_models.training.planner.rotowire DATA_FOLDER
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from engine.reporting.planner import Planner, Records
from onnx_models.training.common import read_jsonl, seed_everything
from onnx_models.training.planner.fitting import evaluate, fit, likelihood_loss, policy_loss
from onnx_models.training.planner.network import NumberEncoder, PlannerNetwork
from onnx_models.training.planner.number_ranking import pretrained_numbers
from onnx_models.training.planner.rewards import Example, score_plans

STATISTICS = ["PTS", "REB", "AST", "MIN", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "STL", "OREB"]
VARIANTS = ["full", "no-pretraining", "no-number-understanding"]
_HELD_OUT = 90


def game_example(game: dict[str, Any]) -> Example:
    """Players by statistics. The reference matches players by full name; other mentions stay in it, out of reach."""
    box = game["box_score"]
    players = list(box["PLAYER_NAME"])
    values = np.array([[_number(box[name][player]) for name in STATISTICS] for player in players])
    at_home = np.array([box["TEAM_NAME"][player] == game["home_name"] for player in players])
    lead = (_number(game["home_line"]["TEAM-PTS"]) - _number(game["vis_line"]["TEAM-PTS"])) * np.where(at_home, 1, -1)
    starter = [box["STARTER"][player] == "Y" for player in players]
    of_row = np.column_stack([at_home, lead > 0, np.nan_to_num(lead) / 20, starter])
    shape = (len(players), len(STATISTICS))
    features = np.concatenate(
        [np.broadcast_to(np.eye(shape[1]), (*shape, shape[1])), np.repeat(of_row[:, None], shape[1], axis=1)], axis=2
    )
    records = Records(values, at_home.astype(int), features, np.nan_to_num(values) > 0)

    row_of = {box["PLAYER_NAME"][player]: row for row, player in enumerate(players)}
    numbers: dict[tuple[str, ...], int] = {}
    for entity, value, kind in game["ie_records"]:
        name = kind.removeprefix("PLAYER-")
        if name == kind:
            continue
        if entity in row_of and name in STATISTICS and records.allowed[row_of[entity], STATISTICS.index(name)]:
            numbers[entity, name] = row_of[entity] * shape[1] + STATISTICS.index(name)
        else:
            numbers.setdefault((entity, name) if entity in row_of else (entity, value, name), -1 - len(numbers))
    return Example(records, list(numbers.values()))


def _number(text: str) -> float:
    return float(text) if text.isdigit() else np.nan


def top_scorers_plan(records: Records) -> list[int]:
    """The rule to beat: points and rebounds of the top 8 scorers."""
    rows = np.argsort(-np.nan_to_num(records.values[:, 0]), kind="stable")[:8]
    return [int(row) * len(STATISTICS) + column for row in rows for column in (0, 1)]


def _examples(path: Path) -> list[Example]:
    return [example for example in map(game_example, read_jsonl(path)) if example.reference]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train.jsonl.gz and test.jsonl.gz")
    parser.add_argument("--work", type=Path, default=Path("checkpoints/rotowire"))
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--epochs", type=int, nargs=2, default=(30, 24), metavar=("LIKELIHOOD", "POLICY"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--held-out", action="store_true", help="score held-out training games, not the test split")
    options = parser.parse_args()

    games = _examples(options.data / "train.jsonl.gz")
    held_out = games[:: len(games) // _HELD_OUT]
    train = [game for place, game in enumerate(games) if place % (len(games) // _HELD_OUT) and max(game.reference) >= 0]
    test = held_out if options.held_out else _examples(options.data / "test.jsonl.gz")
    print("RESULT rule:", score_plans([top_scorers_plan(game.records) for game in test], test), flush=True)
    for variant in options.variants:
        seed_everything(options.seed)
        if variant == "full":
            numbers = pretrained_numbers(options.work / "numbers.pt")
        else:
            numbers = NumberEncoder(context=variant == "no-pretraining")
        seed_everything(options.seed)
        network = PlannerNetwork(games[0].records.features.shape[2], numbers, dropout=0.1)
        stages = (("likelihood", likelihood_loss, 4e-3), ("policy", policy_loss, 1e-3))
        for (stage, loss, rate), epochs in zip(stages, options.epochs, strict=True):
            folder = options.work / f"{variant}-{options.seed}"
            fit(network, loss, train, held_out, folder / f"{stage}.pt", epochs, rate)
            print(f"RESULT {variant}, after {stage} training: {evaluate(network, test)}", flush=True)
        if variant == "full":
            network.export(folder)
            planner = Planner(folder)
            print("RESULT full, through ONNX:", score_plans([planner.plan(game.records) for game in test], test))


if __name__ == "__main__":
    main()
