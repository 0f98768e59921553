"""Titles and summaries, beside the same networks in eager PyTorch fp32 with the same beam."""

from statistics import median

import psutil
import torch

from engine.summarizing.model import SHIPPED_MODEL, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.record_model import SHIPPED_RECORDS
from engine.summarizing.summarizer import Summarizer
from onnx_models.training.common import read_jsonl
from tests.benchmarks.harness import Timing, command, in_window, open_window, timed
from tests.quality_records import write_csv
from tests.support import settle

TITLES = Options(summary=False)
EAGER = "eager PyTorch fp32"


def eager_summarizer():
    """The encoder's weights are those of the shipped file, widened to fp32."""
    from onnx_models.training.summarizer.export import load_network
    from tests.eager_summarizer import Eager, eager_records, widened_encoder

    model, network = SummaryModel(), load_network(SHIPPED_MODEL)
    model.encoder.model = Eager(widened_encoder(SHIPPED_MODEL))
    model.reader, model.writer = Eager(network.reader), Eager(network.writer)
    model.records = eager_records(SHIPPED_RECORDS)
    return Summarizer(model)


def run(data, scratch):
    abstracts = [row["text"] for row in read_jsonl(data / "text/csl/test.jsonl.gz")][:60]
    records = [row["text"] for row in read_jsonl(data / "text/faults/train.jsonl.gz")]
    ours = Summarizer(SummaryModel())
    ours.digest(records[0], Options())

    each = [timed(lambda text=text: ours.digest(text, TITLES))[0] for text in abstracts[:20]]
    yield Timing("title", "small: 1 abstract", "engine", sorted(each)[10], f"slowest of 20: {max(each):.2f} s")

    for size, count in (("usual", 40), ("ten times", 400)):
        seconds = timed(lambda count=count: list(ours.digest_all(records[:count], Options())))[0]
        memory = f"{psutil.Process().memory_info().rss / 2**20:.0f} MB resident"
        yield Timing("title and summary", f"{size}: {count} records", "engine", seconds, memory)

    sheet = write_csv(scratch / "records.csv", [["描述"], *([text] for text in records[:40])])
    yield Timing("summary", "usual: 40 records", "command", command(scratch / "records.db", "summarize", sheet)[0])
    with open_window(scratch / "records.db") as window:
        page = window.show_page("summaries")
        page.accept_files([sheet])
        settle(window)
        filling = in_window(window, page.records_tab.dialog.accept)
        yield Timing("title and summary", "usual: 40 records", "window", *filling)

    yield from beside_eager(ours, abstracts, TITLES, "title", "usual: 60 abstracts")
    yield from beside_eager(ours, records[:40], Options(), "title and summary", "usual: 40 records")


def beside_eager(ours, texts, options, feature, size):
    """The median of five rounds taken in turn, since a shared processor's speed drifts."""
    eager, cores = eager_summarizer(), torch.get_num_threads()
    eager.digest(texts[0], options)
    ways = {
        ("engine", ""): (cores, lambda: list(ours.digest_all(texts, options))),
        (EAGER, "a text at a time, on every core"): (cores, lambda: [eager.digest(each, options) for each in texts]),
        (EAGER, "with our batches and threads"): (1, lambda: list(eager.digest_all(texts, options))),
    }
    seconds = {way: [] for way in ways}
    for _ in range(5):
        for way, (threads, work) in ways.items():
            torch.set_num_threads(threads)
            seconds[way].append(timed(work)[0])
    torch.set_num_threads(cores)
    for (name, note), times in seconds.items():
        yield Timing(feature, size, name, median(times), f"{note} ({min(times):.1f} to {max(times):.1f})")
