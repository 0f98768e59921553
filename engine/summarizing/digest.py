"""What is asked for a text, and what is written."""

from dataclasses import dataclass, field

SUMMARY_CHARS = 80
TITLE_CHARS = 32


@dataclass(frozen=True, slots=True)
class Options:
    titles: bool = True
    summary: bool = True
    summary_chars: int = SUMMARY_CHARS
    title_chars: int = TITLE_CHARS
    # These are turned off only to measure what each adds.
    rewriting: bool = True
    copying: bool = True
    coverage: bool = True
    core_attention: bool = True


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
