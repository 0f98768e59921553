"""What the model writes for a text, as the library stores it."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Digest:
    titles: list[str] = field(default_factory=list)  # the best first
    summary: str = ""
    spans: list[tuple[int, int]] = field(default_factory=list)  # the characters of the text that the summary draws on
    core_words: list[str] = field(default_factory=list)
    problem: str = ""  # the kind of fault that the text reports, if any
    part: str = ""  # what has that fault

    @property
    def title(self) -> str:
        return self.titles[0] if self.titles else ""
