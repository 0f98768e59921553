"""A specification, the offers checked against it, and what was found. A check keeps its own copy of all text."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Literal, NamedTuple

from engine.extraction.model import Parameter

Verdict = Literal["meets", "exceeds", "fails", "missing", "review"]
VERDICT_WORDS: dict[Verdict, str] = {
    "meets": "满足",
    "exceeds": "优于",
    "fails": "不满足",
    "missing": "未响应",
    "review": "待复核",
}
CONTEXT_PARAGRAPHS = 6  # kept on each side of the evidence
MANDATORY_MARKERS = ("★", "*", "＊", "☆")


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str


@dataclass(slots=True)
class Requirement:
    """One parameter of a specification."""

    parameter: Parameter
    clause: str  # the whole clause that it stands in
    item: str = ""
    component: str = ""
    marker: str = ""

    @property
    def name(self) -> str:
        return self.parameter.name

    @property
    def mandatory(self) -> bool:
        return any(marker in self.marker for marker in MANDATORY_MARKERS)

    @property
    def demand(self) -> str:
        """What is asked, to show beside the name; "" where the name is the whole sentence."""
        return stated_value(self.parameter)


@dataclass(slots=True)
class Specification:
    name: str
    requirements: list[Requirement]


@dataclass(slots=True)
class Evidence:
    text: str  # the supplier's own words
    paragraph: int  # index into Offer.paragraphs
    page: int | None = None


@dataclass(slots=True)
class Finding:
    judged: Verdict
    reason: str
    value: str = ""  # what the supplier states for this parameter
    evidence: list[Evidence] = field(default_factory=list)
    overruled: Verdict | None = None
    note: str = ""  # the user's reason for overruling

    @property
    def verdict(self) -> Verdict:
        return self.overruled or self.judged

    @property
    def quote(self) -> str:
        return "；".join(dict.fromkeys(evidence.text for evidence in self.evidence))


@dataclass(slots=True)
class Offer:
    supplier: str
    file: str
    findings: list[Finding]  # one for each requirement
    paragraphs: dict[int, str] = field(default_factory=dict)  # around the evidence; each ends its line or cell
    notice: str = ""  # a doubt about the file as a whole

    def tally(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.findings)


@dataclass(slots=True)
class Check:
    specification: Specification
    offers: list[Offer] = field(default_factory=list)

    def add(self, offer: Offer) -> None:
        """A file checked again takes its own place, unless that would lose one of the user's verdicts."""
        for place, earlier in enumerate(self.offers):
            if earlier.file == offer.file and all(
                old.quote == new.quote
                for old, new in zip(earlier.findings, offer.findings, strict=True)
                if old.overruled
            ):
                for old, new in zip(earlier.findings, offer.findings, strict=True):
                    new.overruled, new.note = old.overruled, old.note
                offer.supplier, self.offers[place] = earlier.supplier, offer
                return
        taken = {each.supplier for each in self.offers}
        numbered = (f"{offer.supplier}（{number}）" for number in count(2))
        offer.supplier = next(name for name in chain([offer.supplier], numbered) if name not in taken)
        self.offers.append(offer)

    def find(self, words: str, verdicts: set[Verdict]) -> list[int]:
        """By urgency, the requirements that hold these words and, if any are given, got one of these verdicts."""
        requirements, wanted = self.specification.requirements, words.strip().lower()
        return [
            place
            for place in self.by_urgency()
            if wanted in f"{requirements[place].item} {requirements[place].name} {requirements[place].clause}".lower()
            and (not verdicts or verdicts & self.verdicts(place))
        ]

    def mandatory_failures(self, offer: Offer) -> int:
        pairs = zip(self.specification.requirements, offer.findings, strict=True)
        return sum(requirement.mandatory and finding.verdict in ("fails", "missing") for requirement, finding in pairs)

    def verdicts(self, index: int) -> set[Verdict]:
        return {offer.findings[index].verdict for offer in self.offers}

    def by_urgency(self) -> list[int]:
        """Requirement indexes: those with ★ that some offer fails or omits, then the rest in their own order."""
        requirements = self.specification.requirements

        def rank(index: int) -> int:
            verdicts = self.verdicts(index) if requirements[index].mandatory else set()
            return 0 if "fails" in verdicts else 1 if "missing" in verdicts else 2

        return sorted(range(len(requirements)), key=rank)


def stated_value(parameter: Parameter) -> str:
    """A value as written, with the unit that stood in its name."""
    return parameter.value if parameter.unit in parameter.value else f"{parameter.value} {parameter.unit}"
