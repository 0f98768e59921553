"""Cuts a sentence into the table's names, numbers and the words that make claims about them."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from typing import Any

from engine.reporting.dataset import Dataset
from engine.text import any_of


class Kind(Enum):
    LABEL = auto()
    DIMENSION = auto()
    MEASURE = auto()
    TARGET = auto()
    CLEAR = auto()  # 全部达标
    NUMBER = auto()
    RANK = auto()
    ORDER = auto()
    STATISTIC = auto()
    EXTREME = auto()
    MERIT = auto()  # 最好, 最差
    SHARE = auto()
    THAN = auto()  # Opens a comparison; its value is the direction, if the word gives one.
    RATIO = auto()
    PREVIOUS = auto()
    ADJECTIVE = auto()  # 高 or 低, which claims something only after 比.
    CHANGE = auto()
    TO = auto()
    BETTER = auto()
    FAR = auto()
    STREAK = auto()
    SPAN = auto()
    LATEST = auto()
    UNCHECKABLE = auto()
    PROSPECT = auto()  # What follows is advice or a forecast, which no table can bear out.
    OF = auto()
    AND = auto()
    PAUSE = auto()
    STOP = auto()
    FILLER = auto()  # A word that holds a cue but is none, such as 比例.


_WORDS: list[tuple[Kind, Any, str]] = [
    (Kind.STATISTIC, "sum", "合计 总计 共计 总共"),
    (Kind.STATISTIC, "mean", "平均 均值"),
    (Kind.STATISTIC, "median", "中位数"),
    (Kind.STATISTIC, "mode", "最常见"),
    (Kind.STATISTIC, "every", "均为 都是"),
    (Kind.STATISTIC, "overall", "整体 总体"),
    (Kind.STATISTIC, "others", "其余"),
    (Kind.STATISTIC, "stated", "合计行"),
    (Kind.EXTREME, 1, "最高 最多 最大 最长 最贵 居首 峰值"),
    (Kind.EXTREME, -1, "最低 最少 最小 最短 最便宜 垫底"),
    (Kind.RANK, 2, "次高 次多 次长"),
    (Kind.RANK, -2, "次低 次少 次短"),
    (Kind.ORDER, 1, "从高到低"),
    (Kind.ORDER, -1, "从低到高"),
    (Kind.MERIT, 1, "最好 最佳 最优"),
    (Kind.MERIT, -1, "最差"),
    (Kind.SHARE, None, "占 占比"),
    (Kind.THAN, 0, "比 较"),
    (Kind.THAN, 1, "高于 多于 大于 超过 超出 高出"),
    (Kind.THAN, -1, "低于 少于 小于"),
    (Kind.RATIO, None, "相当于 完成"),
    (Kind.PREVIOUS, None, "环比"),
    (Kind.ADJECTIVE, 1, "高 多 长 贵"),
    (Kind.ADJECTIVE, -1, "低 少 短 便宜"),
    (Kind.CHANGE, 1, "增长 增加 上升 上涨 提高 提升"),
    (Kind.CHANGE, -1, "下降 减少 降低 下跌 回落"),
    (Kind.CHANGE, 0, "持平"),
    (Kind.TO, 1, "增至 升至 涨至 增加到 上升到 提高到"),
    (Kind.TO, -1, "降至 减至 跌至 下降到 减少到"),
    (Kind.BETTER, 1, "有所改善 得到改善 明显改善 好转"),
    (Kind.BETTER, -1, "有所变差 变差 恶化"),
    (Kind.FAR, None, "明显"),
    (Kind.STREAK, None, "连续"),
    (Kind.SPAN, None, "时间跨度"),
    (Kind.LATEST, None, "最近一次"),
    (Kind.UNCHECKABLE, None, "不是 并非 不高于 不低于 不超过 未超过 不如 不及 同比 翻番 翻倍 一半 减半"),
    (Kind.PROSPECT, None, "建议 力争 争取 预计 下月 下周 下季度 明年 下一步 下阶段"),
    (Kind.OF, None, "的"),
    (Kind.AND, None, "、 和"),
    (Kind.PAUSE, None, "， , ： : （ ） ( )"),
    (Kind.STOP, None, "； ; 。 ！ ？"),
    (Kind.FILLER, None, "对比 相比 比较 比例 较为 之和"),
]
CUES = {word: (kind, value) for kind, value, words in _WORDS for word in words.split()}

_COMMON_UNITS = [
    "%",
    "％",
    "个百分点",
    "倍",
    "元",
    "件",
    "个",
    "台",
    "次",
    "吨",
    "天",
    "项",
    "条",
    "家",
    "小时",
    "分钟",
]
_NUMERALS = "一二三四五六七八九十"
_RANK = re.compile(rf"(倒数)?第(\d+|[{_NUMERALS}])[位名]")
_SPELLED_NUMBER = re.compile(rf"百分之[零{_NUMERALS}]+|[两{_NUMERALS[1:]}][{_NUMERALS}百千万]*[倍成个条项件家台次元]")


@dataclass(frozen=True)
class Number:
    value: float
    precision: float
    """Half of its last digit."""
    unit: str


@dataclass(frozen=True)
class Token:
    kind: Kind
    value: Any
    text: str


class Tokenizer:
    def __init__(self, dataset: Dataset) -> None:
        self._words: dict[str, tuple[Kind, Any]] = dict(CUES)
        dimensions = [dataset.rows, *dataset.dimensions]
        for dimension in dimensions:
            names = (
                [dimension.name, f"各{dimension.each}", f"每{dimension.each}"] if dimension.each else [dimension.name]
            )
            self._words.update(dict.fromkeys(names, (Kind.DIMENSION, dimension)))
        del self._words[dataset.rows.name]
        measures = [*dataset.all_flags, *dataset.measures]
        self._words.update((target.name, (Kind.TARGET, target.name)) for m in measures for target in m.targets)
        self._words.update((measure.name, (Kind.MEASURE, measure)) for measure in measures)
        self._words.update((phrase, (Kind.CLEAR, flags)) for phrase, flags in dataset.clear_phrases.items())
        self._labels = {d: dict(zip(d.labels, range(len(d.labels)), strict=True)) for d in reversed(dimensions)}
        self._lengths = sorted(set(map(len, chain(self._words, *self._labels.values()))), reverse=True)
        self.counted = {dimension.counter + dimension.name: dimension for dimension in dimensions}
        """Units such as 条产线, which count a dimension's labels."""
        units = {*_COMMON_UNITS, *self.counted, *(unit for m in measures for unit in {m.unit, *(m.units or ())})}
        self._number = re.compile(
            r"(?P<digits>[-−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(?P<decimals>\d+))?) ?"
            rf"(?P<unit>[万亿]?(?:{any_of(units - {''})}(?![A-Za-z])|[A-Za-z℃‰]+)|[万亿])?"
        )

    def tokens(self, text: str) -> list[Token]:
        found, place = [], 0
        while place < len(text):
            token = self._longest_at(text, place)
            if token and token.kind is not Kind.FILLER:
                found.append(token)
            place += len(token.text) if token else 1
        return found

    def _look_up(self, word: str) -> Token | None:
        if word in self._words:
            return Token(*self._words[word], word)
        for dimension, codes in self._labels.items():
            if word in codes:
                return Token(Kind.LABEL, (dimension, codes[word]), word)
        return None

    def _longest_at(self, text: str, place: int) -> Token | None:
        candidates = [word for size in self._lengths if (word := self._look_up(text[place : place + size]))][:1]
        if number := self._number.match(text, place):
            value = float(number["digits"].replace(",", "").replace("−", "-"))
            unit = (number["unit"] or "").replace("％", "%")
            candidates.append(
                Token(Kind.NUMBER, Number(value, 0.5 / 10 ** len(number["decimals"] or ""), unit), number[0])
            )
        if rank := _RANK.match(text, place):
            order = _NUMERALS.index(rank[2]) + 1 if rank[2] in _NUMERALS else int(rank[2])
            candidates.append(Token(Kind.RANK, -order if rank[1] else order, rank[0]))
        if spelled := _SPELLED_NUMBER.match(text, place):
            candidates.append(Token(Kind.UNCHECKABLE, None, spelled[0]))
        return max(candidates, key=lambda token: len(token.text), default=None)
