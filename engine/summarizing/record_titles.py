"""What a fault record's title may be made of."""

from engine.summarizing.beam import Written
from engine.summarizing.faithfulness import meaning_words, opens_condition
from engine.summarizing.findings import Worth, is_consequence, names_a_repair, worth_of
from engine.summarizing.passage import Passage

HANDLING = "的处理"


def stale_clauses(passage: Passage) -> set[int]:
    """Those that give no title: a consequence, an all-clear, a step of the search, an old suspicion."""
    worths = worth_of(passage)
    stale = {number for number, worth in enumerate(worths) if worth is not Worth.NEWS and Worth.NEWS in worths}
    return stale | {number for number, clause in enumerate(passage.clauses) if is_consequence(passage, clause)}


def is_one_finding(written: Written, passage: Passage) -> bool:
    words, first = written.words(passage), written.copied[0]
    if first > passage.clause_at(first).first and names_a_repair(words[1:]):
        return False  # 如有断线更换导线 would become a thing that was done.
    sentences = {passage.clause_at(index).sentence for index in written.copied}
    return len(sentences) == 1 and meaning_words("questions").isdisjoint(words)


def hangs(written: Written, passage: Passage) -> bool:
    """Whether it has a condition or reason without what follows from it, or both halves without the 如果."""
    first, last = passage.clause_at(written.copied[0]), passage.clause_at(written.copied[-1])
    words = [passage.spellings[index] for index in written.copied if index >= last.first]
    if any(map(opens_condition, words)) or "由于" in words:
        return passage.goes_on(passage.clause_of[last.first] + 1)
    return first is not last and names_a_case(written, passage)


def names_a_case(written: Written, passage: Passage) -> bool:
    """Whether it is the case that a procedure is for, which need not have happened: 如果油泵漏水，应…"""
    first = written.copied[0]
    return any(map(opens_condition, passage.spellings[passage.clause_at(first).first : first]))
