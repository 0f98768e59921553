"""Builds the shipped model: python -m onnx_models.training.summarizer.train DATA BERT OUTPUT"""

import argparse
import math
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import torch

from engine.inference.batching import batches_by_length
from engine.resources import lexicon
from engine.summarizing.encoder import WordEncoder
from onnx_models.training.common import seed_everything
from onnx_models.training.summarizer.bert import BASE_MODEL, export_encoder, load_pretrained
from onnx_models.training.summarizer.corpora import HELD_OUT, REPEATS, split_rows, to_examples
from onnx_models.training.summarizer.examples import Example
from onnx_models.training.summarizer.export import export_network
from onnx_models.training.summarizer.fitting import Losses, Schedule, fit
from onnx_models.training.summarizer.network import Network
from onnx_models.training.summarizer.vectors import VectorCache


@torch.no_grad()
def report_losses(network: Network, held_out: dict[str, list[Example]], cache: VectorCache) -> None:
    losses = Losses(network, cache)
    for name, examples in held_out.items():
        batches = list(batches_by_length([len(example.labels) for example in examples], 1000))
        found = [[loss.item() for loss in losses([examples[index] for index in batch])] for batch in batches]
        means = np.average(found, 0, [len(batch) for batch in batches])
        print(f"held-out {name}: losses {means.round(3)}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data",
        type=Path,
        help=f"holds tenders/documents, and text/NAME/train.jsonl.gz for each of {', '.join(HELD_OUT)}",
    )
    parser.add_argument("bert", type=Path, help=f"holds vocab.txt and model.safetensors of {BASE_MODEL}")
    parser.add_argument("output", type=Path, help="the model folder to write")
    parser.add_argument("--work", type=Path, default=Path("checkpoints/summarizer"), help="vectors and the checkpoint")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--minutes", type=float, default=math.inf, help="end the training after this long")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    export_encoder(*load_pretrained(options.bert), options.output)
    seed_everything(options.seed)
    training, held_out = {}, {}
    for name in REPEATS:
        training[name], held_out[name] = (to_examples(rows, name) for rows in split_rows(options.data, name))
    with closing(VectorCache(options.work / "vectors.db", WordEncoder(options.output))) as cache:
        cache.fill([example.passage.spellings for examples in training.values() for example in examples])
        network = Network(lexicon("summaries")["writing"]["free_words"])
        network = fit(
            network,
            Losses(network, cache),
            [examples for name, examples in training.items() for _ in range(REPEATS[name])],
            Schedule(options.epochs, rate=1.2e-3, seed=options.seed, minutes=options.minutes),
            options.work / "checkpoint.pt",
            lambda network: report_losses(network, held_out, cache),
        )
    export_network(network, options.output)


if __name__ == "__main__":
    main()
