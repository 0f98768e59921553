import numpy as np
import onnxruntime
import pytest

from engine.errors import FanbenError
from engine.inference import session
from engine.inference.batching import batches_by_length, pad
from engine.inference.session import Model, batch_size, device_in_use

CUDA = "CUDAExecutionProvider"
SQUARE = {"x": np.array([[1, 2], [3, 4]], np.float32)}
SQUARED = [[7, 10], [15, 22]]


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "模型 文件.onnx"
    file.write_bytes(session._PROBE)
    return file


@pytest.fixture(autouse=True)
def fresh_device(monkeypatch):
    monkeypatch.setattr(session, "_gpu_failure", "")
    monkeypatch.delenv("FANBEN_DEVICE", raising=False)
    session._probe.cache_clear()
    yield
    session._probe.cache_clear()


@pytest.fixture
def gpu(monkeypatch):
    """A pretended card, which computes on the CPU and fails in the way that `fault` names."""
    real = onnxruntime.InferenceSession

    class Card:
        fault = None

        def __init__(self, content, options, providers, **more):
            self.on_gpu = CUDA in providers and Card.fault != "dropped"
            if self.on_gpu and Card.fault == "start":
                raise RuntimeError("CUDA failure 35")
            self.inner = real(content, options, providers=["CPUExecutionProvider"], **more)

        def get_providers(self):
            return [CUDA] * self.on_gpu + self.inner.get_providers()

        def run(self, outputs, feeds):
            if self.on_gpu and Card.fault == "memory":
                raise RuntimeError("Failed to allocate memory")
            return self.inner.run(outputs, feeds)

    monkeypatch.setattr(onnxruntime, "InferenceSession", Card)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print("a library is missing"))
    return Card


def test_runs_a_file_with_a_chinese_name(path):
    assert Model(path).run(SQUARE)[0].tolist() == SQUARED


def test_a_missing_or_damaged_file_is_named(path):
    path.write_bytes(session._PROBE[:20])
    with pytest.raises(FanbenError, match=r"模型 文件\.onnx 已损坏"):
        Model(path)
    path.unlink()
    with pytest.raises(FanbenError, match=r"找不到.*模型 文件\.onnx"):
        Model(path)


def test_another_kind_of_model_is_named(path):
    with pytest.raises(FanbenError, match=r"模型 文件\.onnx 无法运行"):
        Model(path).run({"pieces": np.ones(2)})


def test_a_working_gpu_gets_larger_batches_and_prints_nothing(gpu, capsys):
    assert device_in_use().is_gpu
    assert batch_size(4) > 4
    assert capsys.readouterr().out == ""


def test_the_environment_can_insist_on_the_cpu(gpu, monkeypatch):
    monkeypatch.setenv("FANBEN_DEVICE", "CPU")
    assert (device_in_use().name, batch_size(4)) == ("CPU", 4)


@pytest.mark.parametrize("fault", ["start", "dropped", "memory"])
def test_a_listed_provider_is_not_trusted_until_it_has_run(gpu, path, fault):
    gpu.fault = fault
    assert not device_in_use().is_gpu
    assert Model(path).run(SQUARE)[0].tolist() == SQUARED


def test_running_out_of_memory_loses_no_work(gpu, path):
    model = Model(path)
    gpu.fault = "memory"
    assert model.run(SQUARE)[0].tolist() == SQUARED
    assert "显存" in device_in_use().reason


def test_a_model_that_the_gpu_cannot_load_runs_on_the_cpu(gpu, path):
    assert device_in_use().is_gpu
    gpu.fault = "start"
    assert Model(path).run(SQUARE)[0].tolist() == SQUARED
    assert not device_in_use().is_gpu


def test_a_damaged_file_is_not_blamed_on_the_gpu(gpu, path):
    path.write_bytes(b"not a model")
    with pytest.raises(FanbenError, match="已损坏"):
        Model(path)
    assert device_in_use().is_gpu


def test_batches_hold_similar_lengths_within_the_budget():
    assert list(batches_by_length([9, 2, 30, 3, 10], 20)) == [[1, 3], [0, 4], [2]]
    assert pad([np.array([1]), np.array([2, 3])], -1).tolist() == [[1, -1], [2, 3]]
