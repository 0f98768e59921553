"""Cleaning a scan: seals out, paper white, lines level, and ruling lines taken off it."""

import math

import cv2
import numpy as np

from engine.reading.layout.page import Rule
from engine.reading.layout.rules import whole_rules

INK = 150  # darker than this, on whitened paper
_RULE_INK, _PALE_RULE_INK = 190, 232  # A hairline scans as pale grey, but so do the short strokes of a watermark.
_MOST_SKEW = 6.0  # degrees


def whitened(picture: np.ndarray, scale: float) -> np.ndarray:
    """Grey, with shadows, tinted paper and shading lifted to white. `scale` is pixels a point."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    _remove_seals(picture, grey, scale)
    small = cv2.resize(cv2.blur(grey, (3, 3)), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_NEAREST)
    paper = cv2.resize(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)), grey.shape[::-1])
    grey = cv2.divide(grey, np.maximum(paper, 128), scale=265)
    rim = round(5 * scale)  # the scanner's own dark edge
    grey[:rim] = grey[-rim:] = grey[:, :rim] = grey[:, -rim:] = 255
    inked = grey[grey < 200]
    black = min(120.0, float(np.percentile(inked, 5))) if len(inked) else 0.0
    return cv2.LUT(grey, np.interp(np.arange(256), [black, 255], [0, 255]).astype(np.uint8))


def _remove_seals(picture: np.ndarray, grey: np.ndarray, scale: float) -> None:
    """Red ink vanishes in the red channel. That is used only inside large red shapes, since print can be red too."""
    red = picture[:, :, 0]
    reddish = (cv2.subtract(red[::2, ::2], picture[::2, ::2, 1]) > 45).astype(np.uint8)
    for x, y, width, height, _ in (
        2 * cv2.connectedComponentsWithStats(cv2.dilate(reddish, np.ones((2, 2))))[2][1:]
    ).tolist():
        if min(width, height) > 55 * scale:
            place = np.s_[y : y + height, x : x + width]
            paper = np.median(red[place])
            grey[place] = np.where(red[place] > 0.8 * paper, paper, red[place])  # with the trace that the seal leaves


def find_skew(grey: np.ndarray) -> float:
    """The clockwise turn, in radians, at which the ink falls most sharply into rows and columns."""
    ys, xs = np.nonzero(grey < INK)
    if len(xs) < 500:
        return 0.0
    chosen = np.random.default_rng(0).choice(len(xs), min(len(xs), 30_000), replace=False)
    ys, xs = ys[chosen], xs[chosen]

    def sharpness(angle: float) -> float:
        profiles = (np.bincount(((at - at.min()) / 2).astype(int)) for at in (ys + angle * xs, xs - angle * ys))
        return float(sum((np.diff(profile) ** 2).sum() for profile in profiles))

    coarse = max(np.radians(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.2)), key=sharpness)
    return math.atan(max(coarse + np.radians(np.arange(-0.2, 0.21, 0.02)), key=sharpness))


def straightened(grey: np.ndarray, skew: float) -> np.ndarray:
    if abs(skew) < 0.0004:
        return grey
    height, width = grey.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), -math.degrees(skew), 1)
    return cv2.warpAffine(grey, turn, (width, height), flags=cv2.INTER_CUBIC, borderValue=255)


def take_rules(grey: np.ndarray, scale: float) -> tuple[list[Rule], list[Rule]]:
    """Erase the ruling lines, and return those across and those down, in pixels."""
    across = _long_strokes(grey, round(26 * scale), scale)
    # A stroke of a large character is as long as the side of a cell, but does not end on two rules.
    down = [
        rule
        for rule in _long_strokes(cv2.transpose(grey), round(12 * scale), scale)
        if _crossings(rule, across, 3 * scale) >= (2 if rule.end - rule.start < 30 * scale else 1)
    ]
    # The strokes of neighbouring characters can line up into what looks like a short rule.
    across = [rule for rule in across if rule.end - rule.start > 100 * scale or _crossings(rule, down, 3 * scale)]
    reach = round(scale)
    for surface, rules in ((grey, across), (grey.T, down)):
        for at, start, end in rules:
            surface[max(0, round(at) - reach) : round(at) + reach + 1, int(start) : int(end)] = 255
    return across, down


def _long_strokes(grey: np.ndarray, length: int, scale: float) -> list[Rule]:
    """The thin dark strokes that run across the picture."""

    def bar(size: float) -> np.ndarray:
        return np.ones((1, round(size) | 1), np.uint8)

    strokes = cv2.morphologyEx(cv2.erode(grey, np.ones((2, 1), np.uint8)), cv2.MORPH_CLOSE, bar(length))
    strokes = cv2.morphologyEx(strokes, cv2.MORPH_OPEN, bar(3 * scale))  # over breaks in the print
    rules = []
    for ink, shortest in ((_RULE_INK, length), (_PALE_RULE_INK, 60 * scale)):
        _, _, stats, centres = cv2.connectedComponentsWithStats((strokes < ink).astype(np.uint8))
        for (x, _, width, _, area), (_, y) in zip(stats[1:].tolist(), centres[1:].tolist(), strict=True):
            if width >= shortest and area / width < 3.2 * scale:
                rules.append(Rule(y - 0.5, x, x + width))
    return whole_rules(rules)


def _crossings(rule: Rule, others: list[Rule], reach: float) -> int:
    return sum(
        start - reach < rule.at < end + reach and rule.start - reach < at < rule.end + reach
        for at, start, end in others
    )
