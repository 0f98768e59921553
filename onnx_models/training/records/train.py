"""Builds the shipped record model: python -m onnx_models.training.records.train DATA OUTPUT"""

import argparse
import random
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import torch

from engine.summarizing.encoder import WordEncoder
from engine.summarizing.model import READER_FILE, SHIPPED_MODEL
from engine.summarizing.passage import Passage, read_passage
from engine.summarizing.record_model import GENRE_FILE, PROBLEMS_FILE, STATEMENTS_FILE, Role
from onnx_models.training.common import seed_everything
from onnx_models.training.records.examples import Example, made_up_texts, make_example, split_records, to_examples
from onnx_models.training.records.fitting import StatementLosses, fit_genres
from onnx_models.training.records.network import GenreNetwork, StatementNetwork
from onnx_models.training.records.problems import ProblemLoss, ProblemNetwork, read_stretches
from onnx_models.training.summarizer import corpora
from onnx_models.training.summarizer.export import export_halved, load_weights
from onnx_models.training.summarizer.fitting import Schedule, fit
from onnx_models.training.summarizer.vectors import VectorCache

_TEXTS_OF_A_SET = 1500
_OTHERS_REPEATED = 3  # The made-up office texts are few, and the most like records.
_BATCH_WORDS = 1200


def export(statements: StatementNetwork, genres: GenreNetwork, problems: ProblemNetwork, folder: Path) -> None:
    example, bert_width = make_example("油泵漏油，更换密封圈后恢复正常。", [], []), genres.score.in_features
    feeds = {name: torch.from_numpy(array[None]) for name, array in example.features.items()}
    vectors = torch.zeros(1, len(example.word_roles), bert_width)
    export_halved(statements, {"vectors": vectors, **feeds}, ["marked", "roles"], folder / STATEMENTS_FILE)
    export_halved(genres, {"means": vectors[0]}, ["chances"], folder / GENRE_FILE)
    clauses = {"vectors": vectors, "members": torch.ones(1, 2, vectors.shape[1])}
    export_halved(problems, clauses, ["chances"], folder / PROBLEMS_FILE, kinds=",".join(problems.kinds))


def train_genres(data: Path, records: list[Example], cache: VectorCache) -> GenreNetwork:
    """A sheet's cell is often a few words, so one stretch of each record and of each other text is taught too."""

    def of_sets(*names: str) -> list[Passage]:
        rows = {name: corpora.split_rows(data, name)[0][:_TEXTS_OF_A_SET] for name in names}
        return [example.passage for name in names for example in corpora.to_examples(rows[name], name)]

    def means(passages: list[Passage], stretches: list[list[str]]) -> np.ndarray:
        texts = [passage.spellings for passage in passages] + stretches
        cache.fill(texts)
        return np.array([cache.encode([words])[0].mean(0, dtype=np.float32) for words in texts])

    others = of_sets("csl", "news", "tenders") + list(map(read_passage, made_up_texts("others"))) * _OTHERS_REPEATED
    clauses = [(passage, random.choice(passage.clauses)) for passage in others]
    symptoms = [
        example.passage.spellings[first : first + extra + 1]
        for example in records
        for first, extra in np.argwhere(example.marked == Role.SYMPTOM)[:1]
    ]
    return fit_genres(
        [
            means([example.passage for example in records], symptoms),
            means(of_sets("automaster"), []),
            means(others, [passage.spellings[clause.first : clause.stop] for passage, clause in clauses]),
        ]
    )


def train_problems(records: list[Example], cache: VectorCache, seed: int, checkpoint: Path) -> ProblemNetwork:
    kinds, stretches = read_stretches(records, list(map(read_passage, made_up_texts("others"))))
    cache.fill([each.passage.spellings for each in stretches])
    network = ProblemNetwork(kinds)
    return fit(
        network,
        ProblemLoss(network, cache),
        [stretches],
        Schedule(12, rate=2e-3, seed=seed, batch_words=4000),
        checkpoint,
    )


@torch.no_grad()
def report_losses(losses: StatementLosses, held_out: list[Example]) -> None:
    found = [[loss.item() for loss in losses([example])] for example in held_out]
    means = np.average(found, 0, [len(example.word_roles) for example in held_out])
    print(f"held-out losses {means.round(4)}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="as for the summary model")
    parser.add_argument("output", type=Path, help="the model folder to write")
    parser.add_argument("--work", type=Path, default=Path("checkpoints/summarizer"), help="vectors and the checkpoint")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    seed_everything(options.seed)
    training, held_out = map(to_examples, split_records(options.data))
    network = StatementNetwork()
    load_weights(network, SHIPPED_MODEL / READER_FILE, strict=False)  # the layers that the two have in common
    with closing(VectorCache(options.work / "vectors.db", WordEncoder(SHIPPED_MODEL))) as cache:
        cache.fill([example.passage.spellings for example in training])
        network = fit(
            network,
            StatementLosses(network, cache),
            [training],
            Schedule(options.epochs, rate=2e-3, seed=options.seed, batch_words=_BATCH_WORDS),
            options.work / "statements.pt",
            lambda average: report_losses(StatementLosses(average, cache), held_out),
        )
        problems = train_problems(training, cache, options.seed, options.work / "problems.pt")
        export(network, train_genres(options.data, training, cache), problems, options.output)


if __name__ == "__main__":
    main()
