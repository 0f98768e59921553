"""Fine-tunes the summary and title model on a sheet of your own, or on the edits saved in a library."""

import argparse
import hashlib
import math
import random
import shutil
import sys
from contextlib import closing
from pathlib import Path

from engine.errors import FanbenError
from engine.library.database import Library
from engine.library.records import Field, edited_pairs
from engine.reading.sheet_table import read_table
from engine.summarizing.encoder import ENCODER_FILE, VOCABULARY_FILE, WordEncoder
from engine.summarizing.model import SHIPPED_MODEL, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.sheets import columns_by_text
from engine.summarizing.summarizer import Summarizer
from onnx_models.training.common import seed_everything
from onnx_models.training.summarizer.examples import summary_example, title_example
from onnx_models.training.summarizer.export import export_network, load_network
from onnx_models.training.summarizer.fitting import Losses, Schedule, fit
from onnx_models.training.summarizer.rouge import mean_rouge
from onnx_models.training.summarizer.vectors import VectorCache

_FEWEST_PAIRS = 20
_MOST_HELD_OUT = 200
_MOST_WORDS = 320

Pair = tuple[str, str]


def read_pairs(options: argparse.Namespace) -> list[Pair]:
    """(text, its title or summary). Each text comes once, so that no held-out text is also trained on."""
    if options.data.suffix.lower() == ".db":
        if not options.data.is_file():
            raise FanbenError(f"找不到资料库 {options.data}")
        with Library(options.data) as library:
            pairs = edited_pairs(library, options.task)
    else:
        table = read_table(options.data)
        if options.columns:
            text, wanted = map(table.column, options.columns)
        elif len(filled := columns_by_text(table)) == 2:
            (_, text), (_, wanted) = filled
        else:
            raise FanbenError(
                f"表中应有两列，否则请用 --columns 指定正文列和答案列。现有的列：{'、'.join(table.columns)}"
            )
        pairs = [(row[text], row[wanted]) for row in table.rows]
    pairs = list({text: wanted for text, wanted in pairs if text.strip() and wanted.strip()}.items())
    if len(pairs) < _FEWEST_PAIRS:
        raise FanbenError(f"至少需要 {_FEWEST_PAIRS} 条不同的记录，现在只有 {len(pairs)} 条")
    return pairs


def score(model: SummaryModel, pairs: list[Pair], task: Field) -> str:
    """Through the same ONNX path as the product."""
    options = Options(titles=task == "title", summary=task == "summary")
    digests = Summarizer(model).digest_all([text for text, _ in pairs], options)
    scores = mean_rouge([getattr(digest, task) for digest in digests], [wanted for _, wanted in pairs])
    return " / ".join(f"{each:.1f}" for each in scores)


def fine_tune(options: argparse.Namespace) -> None:
    if options.output.resolve() in (options.base.resolve(), SHIPPED_MODEL):
        raise FanbenError("输出文件夹不能是原模型的文件夹")
    pairs = read_pairs(options)
    seed_everything(options.seed)
    random.shuffle(pairs)
    held_out = pairs[: min(_MOST_HELD_OUT, len(pairs) // 5)]
    base = SummaryModel(options.base)
    print(f"训练 {len(pairs) - len(held_out)} 条，留出 {len(held_out)} 条作检验（ROUGE-1 / 2 / L）")
    print(f"微调前：{score(base, held_out, options.task)}", flush=True)
    make = title_example if options.task == "title" else summary_example
    examples = [make(*pair, _MOST_WORDS) for pair in pairs[len(held_out) :]]
    examples = [example for example in examples if example.passage.clauses]
    work = options.work or options.output / "work"
    # Only the same run resumes: other data or settings start afresh.
    run = hashlib.sha256(repr((pairs, base.stamp, options.task, options.epochs)).encode()).hexdigest()[:12]
    with closing(VectorCache(work / "vectors.db", WordEncoder(options.base))) as cache:
        cache.fill([example.passage.spellings for example in examples])
        schedule = Schedule(options.epochs, rate=6e-4, seed=options.seed, minutes=options.minutes)
        network = load_network(options.base)
        network = fit(network, Losses(network, cache), [examples], schedule, work / f"{run}.pt")
    export_network(network, options.output)
    for name in (ENCODER_FILE, VOCABULARY_FILE):
        shutil.copyfile(options.base / name, options.output / name)
    print(f"微调后：{score(SummaryModel(options.output), held_out, options.task)}")
    print(f"模型已存入 {options.output}。可在“设置”中选择它，或用 --model 指定。{work} 可以删除。")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m onnx_models.training.summarizer", description=__doc__)
    parser.add_argument("task", choices=("title", "summary"))
    parser.add_argument(
        "data", type=Path, help="a sheet with a text and its title or summary in each row, or a library"
    )
    parser.add_argument("output", type=Path, help="the model folder to write")
    parser.add_argument("--columns", nargs=2, metavar=("TEXT", "ANSWER"), help="needed if the sheet has more than two")
    parser.add_argument("--base", type=Path, default=SHIPPED_MODEL, help="the model folder to start from")
    parser.add_argument("--work", type=Path, help="for vectors and the checkpoint (default: OUTPUT/work)")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--minutes", type=float, default=math.inf, help="end the training after this long")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(argv)
    if options.epochs < 1 or options.minutes <= 0:
        parser.error("--epochs and --minutes must be positive")
    try:
        fine_tune(options)
    except FanbenError as error:
        print(f"错误：{error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
