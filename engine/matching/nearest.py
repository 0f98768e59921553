"""The library's documents nearest to a given one: the index picks candidates, and the graph model ranks them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from engine.errors import FanbenError
from engine.library import similarity
from engine.library.database import Library
from engine.library.documents import StoredDocument, document_by_id
from engine.matching.concepts import shared_concepts
from engine.matching.graph import ConceptGraph
from engine.matching.model import Matcher, Verdict
from engine.matching.profile import Profile
from engine.matching.subject import Subject
from engine.progress import Progress, no_progress
from engine.text import fold

NEAREST = 10
NEAR_COPY = 0.7
_CANDIDATES = 16


@dataclass(frozen=True, slots=True)
class Neighbour:
    document: StoredDocument
    verdict: Verdict
    overlap: float  # the share of the two specifications' text that is word for word the same
    concepts: list[str]

    @property
    def relation(self) -> str:
        if self.verdict.score == 1:
            return "技术内容相同"
        return "修订版或沿用" if self.overlap >= NEAR_COPY else self.verdict.name


def nearest_documents(
    library: Library,
    matcher: Matcher,
    subject: Subject,
    progress: Progress = no_progress,
    *,
    leave_out: int | None = None,
) -> list[Neighbour]:
    """Best first. `leave_out` is a document's id."""
    lines = subject.specification
    wanted = matcher.profile(lines, f"“{subject.name}”")
    wanted_sentences = _sentences(wanted)
    candidates = [i for i in similarity.candidates(library, lines, _CANDIDATES, progress) if i != leave_out]
    if not candidates:
        raise FanbenError("资料库中还没有可以比对的其他文档。请先导入招标文件。")
    found: list[tuple[StoredDocument, float, list[str]]] = []

    def graphs() -> Iterator[ConceptGraph]:
        for done, document_id in enumerate(candidates):
            progress(done, len(candidates), "正在比对候选文档")
            if profile := _stored_profile(library, matcher, document_id):
                graph = matcher.graph(wanted, profile)
                overlap = _overlap(wanted_sentences, _sentences(profile))
                found.append((document_by_id(library, document_id), overlap, shared_concepts(graph)))
                yield graph

    verdicts = list(matcher.judge(graphs()))
    neighbours = [
        Neighbour(document, verdict, overlap, concepts)
        for (document, overlap, concepts), verdict in zip(found, verdicts, strict=True)
    ]
    neighbours.sort(key=lambda each: (-each.verdict.score, each.document.name != subject.name, -each.overlap))
    return neighbours[:NEAREST]


def _stored_profile(library: Library, matcher: Matcher, document_id: int) -> Profile | None:
    lines = similarity.stored_specification(library, document_id)
    with suppress(FanbenError):  # It has nothing but boilerplate.
        return matcher.profile(lines)
    return None


def _sentences(profile: Profile) -> set[str]:
    return set(map(fold, profile.sentences))


def _overlap(first: set[str], second: set[str]) -> float:
    return sum(map(len, first & second)) / max(1, *(sum(map(len, side)) for side in (first, second)))
