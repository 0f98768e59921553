"""Checks in the library."""

from dataclasses import asdict
from typing import Any

from engine.errors import FanbenError
from engine.extraction.model import Parameter
from engine.library.database import Library
from engine.library.saved import load_work, save_work
from engine.responses.model import Check, Evidence, Finding, Offer, Requirement, Specification

KIND = "check"
_FORMAT = 1


def save_check(library: Library, name: str, check: Check) -> None:
    save_work(library, KIND, name, {"format": _FORMAT, **asdict(check)})


def load_check(library: Library, name: str) -> Check:
    content = load_work(library, KIND, name)
    if content is None:
        raise FanbenError(f"没有名为“{name}”的核对")
    if content["format"] > _FORMAT:
        raise FanbenError(f"核对“{name}”由更新版本的程序保存，请先升级")
    requirements = [
        Requirement(**each | {"parameter": Parameter(**each["parameter"])})
        for each in content["specification"]["requirements"]
    ]
    return Check(Specification(content["specification"]["name"], requirements), list(map(_offer, content["offers"])))


def _offer(content: dict[str, Any]) -> Offer:
    findings = [
        Finding(**each | {"evidence": [Evidence(**evidence) for evidence in each["evidence"]]})
        for each in content["findings"]
    ]
    paragraphs = {int(index): text for index, text in content["paragraphs"].items()}
    return Offer(content["supplier"], content["file"], findings, paragraphs, content["notice"])
