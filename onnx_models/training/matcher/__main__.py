"""Fine-tune the document matcher. The result is a folder for `fanben match --model`."""

import argparse
import sys
from pathlib import Path

from engine.errors import FanbenError
from engine.matching.model import SHIPPED, Matcher
from onnx_models.training.matcher.examples import labelled_examples
from onnx_models.training.matcher.fit import WEIGHTS_FILE, Recipe, train
from onnx_models.training.matcher.tenders import MANIFEST, read_tenders, tender_examples
from onnx_models.training.matcher.words import vocabulary_from_bert


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m onnx_models.training.matcher", description=__doc__)
    parser.add_argument(
        "data",
        type=Path,
        help="a table with columns a, b and label; a folder with train.jsonl and dev.jsonl of such rows; "
        f"or a folder with documents/ and a {MANIFEST} with columns file and goods",
    )
    parser.add_argument("out", type=Path, help="the folder to write; an interrupted run resumes from it")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--base", type=Path, default=SHIPPED, help="the model to start from (default: the shipped one)")
    start.add_argument("--fresh", action="store_true", help="start anew, which downloads bert-base-chinese")
    parser.add_argument("--epochs", type=int, default=Recipe.epochs)
    parser.add_argument("--seed", type=int, default=Recipe.seed)
    parser.add_argument("--no-gcn", dest="gcn", action="store_false", help="pass nothing between concepts")
    parser.add_argument("--no-siamese", dest="siamese", action="store_false", help="leave out the encoder's features")
    parser.add_argument("--communities", action="store_true", help="group keywords into concepts by Louvain's method")
    options = parser.parse_args(arguments)
    if options.epochs < 1:
        parser.error("--epochs must be at least 1")
    recipe = Recipe(options.epochs, options.gcn, options.siamese, options.communities, options.seed)
    vocabulary = vocabulary_from_bert() if options.fresh else Matcher(options.base).vocabulary
    has_manifest = (options.data / MANIFEST).exists()
    examples = tender_examples(read_tenders(options.data)) if has_manifest else labelled_examples(options.data)
    print(f"{len(examples.train)} training pairs, {len(examples.dev)} dev pairs", flush=True)
    train(examples, vocabulary, None if options.fresh else options.base / WEIGHTS_FILE, options.out, recipe)


if __name__ == "__main__":
    try:
        main()
    except FanbenError as error:
        sys.exit(str(error))
