"""What is asked for a text."""

from dataclasses import dataclass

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
