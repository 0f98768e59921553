import numpy as np
import pytest
import torch

from engine.inference.session import Model
from engine.summarizing.encoder import ENCODER_FILE, WordEncoder
from engine.summarizing.features import FAULT, START_SUMMARY, START_TITLE, Trail
from engine.summarizing.model import SHIPPED_MODEL, SummaryModel
from engine.summarizing.passage import read_passage
from engine.summarizing.record_model import SHIPPED_RECORDS
from onnx_models.training.summarizer.__main__ import main
from onnx_models.training.summarizer.bert import Bert, export_encoder
from onnx_models.training.summarizer.examples import UNLABELLED, fault_example, summary_example, title_example
from onnx_models.training.summarizer.export import export_network, load_network
from onnx_models.training.summarizer.fitting import Losses, Schedule, fit
from onnx_models.training.summarizer.network import Network
from onnx_models.training.summarizer.sections import sections
from onnx_models.training.summarizer.vectors import VectorCache
from tests.eager_summarizer import Eager
from tests.quality_records import PRESS, PUMP, RECORDS, VALVE, write_csv

EXAMPLES = [
    title_example(PRESS, "液压机主油缸漏油的处理", 100),
    summary_example(VALVE, "截止阀法兰渗漏，更换垫片", 100),
    fault_example(PUMP, [("泵体", "异响"), ("保持架", "断裂")], "泵体异响", 100),
]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A tiny model, trained for a few steps and exported."""
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("小模型")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted(set("".join(RECORDS)))]
    bert = Bert(len(vocabulary), width=64, layers=1)
    for weight in bert.parameters():
        weight.data += 0.01 * torch.randn_like(weight)
    export_encoder(bert, vocabulary, folder)
    cache = VectorCache(folder / "vectors.db", WordEncoder(folder))
    network = Network(["的", "；"], bert_width=64, width=32)
    before = sum(Losses(network.eval(), cache)(EXAMPLES)).item()
    network = fit(network, Losses(network, cache), [EXAMPLES], Schedule(epochs=8, rate=1e-2), folder / "checkpoint.pt")
    export_network(network, folder)
    yield {"folder": folder, "bert": bert, "network": network, "cache": cache, "before": before}
    cache.close()


def test_targets_are_cut_as_the_source_is():
    assert "".join(EXAMPLES[0].targets[START_TITLE].words) == "液压机主油缸漏油的处理"
    assert "".join(EXAMPLES[2].targets[START_SUMMARY].words) == "泵体异响；保持架断裂"


def test_a_record_with_only_a_title_teaches_nothing_about_faults():
    example = fault_example(PUMP, None, "泵体异响", 100)
    assert list(example.targets) == [START_TITLE]
    assert (example.labels[:, FAULT] == UNLABELLED).all()


def test_a_heading_titles_its_section_only_if_the_section_has_its_words():
    body = "卖方应对货物进行包装，包装须适合长途运输和多次装卸，并能防潮、防震、防锈，因包装不当造成的损失由卖方承担。"
    assert list(sections(["一、货物包装", body, "二、其他事项", body])) == [("货物包装", body)]


def test_training_lowers_the_loss_and_a_finished_run_resumes_to_the_same_weights(tiny):
    after = sum(Losses(tiny["network"], tiny["cache"])(EXAMPLES)).item()
    assert after < 0.7 * tiny["before"]
    fresh = Network(["的", "；"], bert_width=64, width=32)
    resumed = fit(
        fresh, Losses(fresh, tiny["cache"]), [EXAMPLES], Schedule(epochs=8, rate=1e-2), tiny["folder"] / "checkpoint.pt"
    )
    assert sum(Losses(resumed, tiny["cache"])(EXAMPLES)).item() == after


def test_the_int8_encoder_matches_pytorch(tiny):
    feeds = {"pieces": np.array([[2, 9, 17, 30, 8, 21, 3], [2, 40, 3, 0, 0, 0, 0]])}
    (ours,), (theirs,) = Model(tiny["folder"] / ENCODER_FILE).run(feeds), Eager(tiny["bert"]).run(feeds)
    assert np.abs(ours - theirs).max() < 0.1


def test_the_reader_and_a_beam_step_match_pytorch(tiny):
    ours, theirs = SummaryModel(tiny["folder"]), SummaryModel(tiny["folder"])
    network = load_network(tiny["folder"])
    theirs.reader, theirs.writer = Eager(network.reader), Eager(network.writer)
    passage = read_passage(VALVE)
    words = len(passage.words)
    trail = Trail.start(words).after(np.zeros(2, int), np.eye(2, words, 3, np.float32))
    step = (np.ones(words, np.float32), np.array([1, 4]), trail, np.full((2, 32), 0.1, np.float32))
    readings = [model.read([passage])[0] for model in (ours, theirs)]
    np.testing.assert_allclose(readings[0].chances, readings[1].chances, atol=1e-4)
    for first, second in zip(ours.step(readings[0], *step), theirs.step(readings[1], *step), strict=True):
        np.testing.assert_allclose(first, second, atol=1e-4)


def test_the_shipped_files_use_no_operator_that_only_the_cpu_has():
    import onnx

    for path in [*SHIPPED_MODEL.glob("*.onnx"), *SHIPPED_RECORDS.glob("*.onnx")]:
        nodes = onnx.load_from_string(path.read_bytes()).graph.node
        assert {node.domain for node in nodes} == {""}
        assert not {node.op_type for node in nodes} & {"DynamicQuantizeLinear", "MatMulInteger", "QLinearMatMul"}


def test_fine_tuning_learns_a_house_style_and_writes_a_model_that_loads(tiny, tmp_path, capsys, fanben):
    parts = ["水泵", "阀门", "电机", "油缸", "法兰", "轴承"]
    rows = [[f"第{n}班巡检，发现{part}渗漏，已经通知车间。", f"{part}渗漏"] for n in range(5) for part in parts]
    sheet, output = write_csv(tmp_path / "样例.csv", [["原文", "标题"], *rows]), tmp_path / "新模型"
    assert main(["title", str(sheet), str(output), "--base", str(tiny["folder"]), "--epochs", "60"]) == 0
    before, after = (float(line[4:].split()[0]) for line in capsys.readouterr().out.split("\n")[1:3])
    assert after > before
    assert fanben("title", sheet, "--model", output)[1][0]["title"] == "水泵渗漏"


def test_too_few_rows_are_refused(tmp_path, capsys):
    sheet = write_csv(tmp_path / "少.csv", [["原文", "标题"], [PUMP, "水泵异响"]])
    assert main(["title", str(sheet), str(tmp_path / "模型")]) == 1
    assert "至少需要" in capsys.readouterr().err
