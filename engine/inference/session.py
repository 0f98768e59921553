"""Runs an ONNX file on CUDA when that really works, and on the CPU otherwise."""

import io
import logging
import os
import threading
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.errors import FanbenError

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_GPU_BATCH_FACTOR = 8
# A serialised ONNX graph, y = MatMul(x, x). Running it needs the driver, the CUDA runtime and cuBLAS.
_PROBE = bytes.fromhex(
    "08083a400a110a01780a017812017922064d61744d756c1201705a130a0178120e0a0c080112080a"
    "0208020a02080262130a0179120e0a0c080112080a0208020a02080242040a001011"
)

_log = logging.getLogger(__name__)
_gpu_failure = ""  # set once CUDA has let a model down; later models go straight to the CPU


@dataclass(frozen=True, slots=True)
class Device:
    name: str  # "GPU" or "CPU"
    reason: str  # in Chinese, for the status bar and `doctor`

    @property
    def is_gpu(self) -> bool:
        return self.name == "GPU"


def device_in_use() -> Device:
    """The first call starts CUDA, which can take seconds: keep it off the window's thread."""
    if os.environ.get("FANBEN_DEVICE", "").lower() == "cpu":
        return Device("CPU", "已由 FANBEN_DEVICE=cpu 指定")
    return Device("CPU", _gpu_failure) if _gpu_failure else _probe()


def batch_size(on_cpu: int) -> int:
    """The batch to use on the present device, given the one that suits a CPU."""
    return on_cpu * _GPU_BATCH_FACTOR if device_in_use().is_gpu else on_cpu


class Model:
    """One ONNX file. `run` may be called from several threads."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        """`threads` is the number of CPU threads for one run; 0 means one for each core."""
        self._path, self._threads = path, threads
        self._lock = threading.Lock()
        self._session = self._start_on_gpu() if device_in_use().is_gpu else self._start_on_cpu()

    def run(self, feeds: dict[str, np.ndarray]) -> list[np.ndarray]:
        session = self._session
        try:
            return session.run(None, feeds)
        except Exception as error:  # onnxruntime's errors share no base class.
            if _CUDA not in session.get_providers():
                raise FanbenError(f"模型 {self._path} 无法运行，它可能不属于此功能或此版本：{error}") from error
            with self._lock:
                if self._session is session:
                    _give_up_gpu("显卡运行出错（如显存不足），已改用 CPU", error)
                    self._session = self._start_on_cpu()
            return self.run(feeds)

    def metadata(self, key: str) -> str:
        return self._session.get_modelmeta().custom_metadata_map[key]

    def _start_on_gpu(self) -> Any:
        content = self._read()
        try:
            return _cuda_session(content)
        except Exception as error:
            session = self._start_on_cpu()  # Raises if the file is to blame, and not the GPU.
            _give_up_gpu("显卡无法载入模型，已改用 CPU", error)
            return session

    def _start_on_cpu(self) -> Any:
        content = self._read()
        try:
            return _session(content, [_CPU], self._threads)
        except Exception as error:
            raise FanbenError(f"模型文件 {self._path} 已损坏，请重新安装或重新复制该文件") from error

    def _read(self) -> bytes:
        # The native loader fails on Chinese Windows paths, so it is given bytes.
        try:
            return self._path.read_bytes()
        except OSError as error:
            raise FanbenError(f"找不到或无法读取模型文件 {self._path}，请重新安装或检查模型文件夹") from error


def _session(content: bytes, providers: list[str], threads: int = 0) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Failures arrive as exceptions.
    options.intra_op_num_threads = threads
    # Idle threads that spin would take the cores from the window and from the next model.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Its own fallback prints to standard output, and hides that the GPU failed.
    return onnxruntime.InferenceSession(content, options, providers=providers, enable_fallback=0)


def _cuda_session(content: bytes) -> Any:
    session = _session(content, [_CUDA, _CPU])
    if _CUDA not in session.get_providers():
        raise RuntimeError("the session dropped the CUDA provider")
    return session


@cache
def _probe() -> Device:
    import onnxruntime

    if _CUDA not in onnxruntime.get_available_providers():
        return Device("CPU", "所装的 onnxruntime 不含 CUDA 支持")
    try:
        onnxruntime.set_default_logger_severity(4)
        with redirect_stdout(io.StringIO()):  # It prints each library that it cannot find.
            onnxruntime.preload_dlls()
        _cuda_session(_PROBE).run(None, {"x": np.ones((2, 2), np.float32)})
    except Exception as error:
        _log.info("CUDA did not start: %s", error)
        return Device("CPU", "未找到可用的 NVIDIA 显卡、驱动或 CUDA 运行库")
    return Device("GPU", "CUDA 已通过试运行")


def _give_up_gpu(reason: str, error: Exception) -> None:
    global _gpu_failure
    _gpu_failure = reason
    _log.warning("Falling back to the CPU: %s", error)
