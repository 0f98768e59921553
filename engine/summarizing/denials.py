"""Core words as their text states them. On its own, the 漏油 of 未发现漏油 would report a fault."""

from collections.abc import Iterable, Iterator

from engine.summarizing.faithfulness import negates
from engine.summarizing.findings import is_denied
from engine.summarizing.passage import Clause, Passage


def as_stated(core: Iterable[str], passages: Iterable[Passage]) -> list[str]:
    """A word that is always denied comes with its negation (无法启动), or is left out if that is not beside it."""
    forms: dict[str, set[str]] = {word: set() for word in core}
    for passage in passages:
        for clause in passage.clauses:
            if not forms.keys().isdisjoint(passage.spellings[clause.first : clause.stop]):
                for word, form in _forms(passage, clause):
                    forms.get(word, set()).add(form)
    shown = [word if word in found or not found else max(found) for word, found in forms.items()]
    negations = {form.removesuffix(word) for word, form in zip(forms, shown, strict=True) if form != word}
    return [form for form in shown if form and form not in negations]


def _forms(passage: Passage, clause: Clause) -> Iterator[tuple[str, str]]:
    """Each word, and the least that says the same. That is empty for a word of an all-clear."""
    is_clear = is_denied(passage, clause)
    negation = next((index for index in clause.indexes if negates(passage.words[index])), clause.stop)
    for index in clause.indexes:
        is_left_out = is_clear or index > negation + 1
        yield (
            passage.spellings[index],
            "" if is_left_out else "".join(passage.spellings[min(negation, index) : index + 1]),
        )
