"""Grades that have an order: IP and IK codes, and the ladders of the lexicon."""

import re
from functools import cache

from engine.extraction.parameters.phrases import plain
from engine.resources import lexicon
from engine.responses.model import Judgement
from engine.text import any_of

_PROTECTION = (re.compile(r"IP ?([0-6X])([0-9X])(?![0-9])"), re.compile(r"IK ?([0-9]{2})"))


def judge_grades(required: str, offered: str) -> Judgement | None:
    """The worst outcome among the grades that both texts give; None if they share no kind of grade."""
    required, offered = plain(required).upper(), plain(offered).upper()
    found = [_protection(code, required, offered) for code in _PROTECTION]
    found += [_ladder(steps, step, required, offered) for about, steps, step in _ladders() if about.search(required)]
    order = ("fails", "review", "exceeds", "meets")
    return min(filter(None, found), key=lambda judgement: order.index(judgement.verdict), default=None)


def without_grades(text: str) -> str:
    text = plain(text).upper()
    for code in (*_PROTECTION, *(step for about, _, step in _ladders() if about.search(text))):
        text = code.sub(" ", text)
    return text


@cache
def _ladders() -> list[tuple[re.Pattern[str], list[str], re.Pattern[str]]]:
    return [
        (
            re.compile(any_of(ladder["about"]), re.IGNORECASE),
            ladder["steps"],
            re.compile(rf"(?:(?<=SUS)|(?<![A-Z0-9.×*])){any_of(ladder['steps'])}(?![A-Z0-9.×*])"),
        )
        for ladder in lexicon("responses")["ladders"]
    ]


def _protection(code: re.Pattern[str], required: str, offered: str) -> Judgement | None:
    wanted, stated = code.search(required), code.search(offered)
    if not wanted or not stated:
        return None
    pairs = [pair for pair in zip(wanted.groups(), stated.groups(), strict=True) if pair[0] != "X"]
    if any(theirs != "X" and theirs < ours for ours, theirs in pairs):
        return Judgement("fails", f"{stated[0]} 低于要求的 {wanted[0]}")
    if any(theirs == "X" for _, theirs in pairs):
        return Judgement("review", f"{stated[0]} 没有给出 {wanted[0]} 要求的全部防护")
    return _passed(stated[0], wanted[0], any(theirs > ours for ours, theirs in pairs))


def _ladder(steps: list[str], step: re.Pattern[str], required: str, offered: str) -> Judgement | None:
    wanted, stated = (min(step.findall(text), key=steps.index, default="") for text in (required, offered))
    if not wanted or not stated:
        return None
    if steps.index(stated) < steps.index(wanted):
        return Judgement("fails", f"{stated} 低于要求的 {wanted}")
    return _passed(stated, wanted, stated != wanted)


def _passed(stated: str, wanted: str, higher: bool) -> Judgement:
    return Judgement("exceeds", f"{stated} 高于要求的 {wanted}") if higher else Judgement("meets", f"{stated} 达到要求")
