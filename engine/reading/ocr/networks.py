"""RapidOCR's text detector and recogniser.

They run from the files in its wheel, through engine.inference. RapidOCR's own pipeline is not imported: it would
download a model that it missed, and it knows nothing of table borders.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from engine.inference.session import Model
from engine.resources import package_file

_DETECTION_SIDE = 1120  # pixels; print on A4 is found as well as at twice this
_STRIP_HEIGHT = 48
_SQUEEZE = 0.6  # Time goes by width, and narrowed print is read almost as well.
_SURE = 0.9


class Reading(NamedTuple):
    text: str
    centres: list[float]  # of each character, as a fraction of the strip's width
    confidences: list[float]

    @property
    def confidence(self) -> float:
        return sum(self.confidences) / len(self.confidences) if self.confidences else 0.0


@cache
def _model(role: str) -> Model:
    return Model(package_file("rapidocr", f"models/*_{role}_*.onnx"))


@cache
def _alphabet() -> list[str]:
    return ["", *_model("rec").metadata("character").splitlines(), " "]


def _run(role: str, grey: np.ndarray, width: int, height: int) -> np.ndarray:
    resized = cv2.resize(
        grey, (width, height), interpolation=cv2.INTER_AREA if width < grey.shape[1] else cv2.INTER_LINEAR
    )
    pixels = resized.astype(np.float32) / 127.5 - 1
    return _model(role).run({"x": np.repeat(pixels[None, None], 3, axis=1)})[0][0]


def find_text(grey: np.ndarray) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom of each line of text."""
    height, width = grey.shape
    size = [max(1, round(side * _DETECTION_SIDE / max(height, width) / 32)) * 32 for side in (width, height)]
    cores = (_run("det", grey, *size)[0] > 0.3).astype(np.uint8)
    across, down = width / size[0], height / size[1]
    boxes = []
    for x, y, w, h, area in cv2.connectedComponentsWithStats(cores)[2][1:].tolist():
        if area >= 12:
            grow = 0.8 * area / (w + h) + 1  # The network marks a shrunken core of each line.
            left, top, right, bottom = (
                (x - grow) * across,
                (y - grow) * down,
                (x + w + grow) * across,
                (y + h + grow) * down,
            )
            boxes.append(
                (max(0, int(left)), max(0, int(top)), min(width, int(right) + 1), min(height, int(bottom) + 1))
            )
    return boxes


def read_strip(strip: np.ndarray) -> Reading:
    """One line of print, read narrowed, and again at full width if a digit or letter is in doubt."""
    quick = _read(strip, _SQUEEZE)
    doubts = (
        sure < _SURE
        for char, sure in zip(quick.text, quick.confidences, strict=True)
        if char.isascii() and char.isalnum()
    )
    if quick.confidence > _SURE and not any(doubts):
        return quick
    return max(_read(strip, 1.0), quick, key=lambda reading: reading.confidence)


def _read(strip: np.ndarray, squeeze: float) -> Reading:
    width = round(strip.shape[1] * squeeze * _STRIP_HEIGHT / strip.shape[0] / 8) * 8
    scores = _run("rec", strip, min(4000, max(32, width)), _STRIP_HEIGHT)
    best = scores.argmax(axis=1)
    frames = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    alphabet = _alphabet()
    found = [(char, frame) for frame in frames.tolist() for char in alphabet[best[frame]]]
    return Reading(
        "".join(char for char, _ in found),
        [(frame + 0.5) / len(best) for _, frame in found],
        [float(scores[frame, best[frame]]) for _, frame in found],
    )
