"""The networks that know a fault record, judge each stretch of it as a quotation, and name its kind of problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

from engine.inference.session import Model
from engine.resources import MODELS
from engine.summarizing.dependence import find_needs
from engine.summarizing.faithfulness import Joints
from engine.summarizing.features import word_features
from engine.summarizing.findings import Worth, concludes, worth_of
from engine.summarizing.genre import Kinds
from engine.summarizing.lead_ins import Field
from engine.summarizing.passage import Clause, Passage

SHIPPED_RECORDS = MODELS / "records"
STATEMENTS_FILE, GENRE_FILE, PROBLEMS_FILE = "statements.onnx", "genre.onnx", "problems.onnx"
MOST_WORDS = 28  # of a statement
_JUDGED = 0.1  # Of the stretches inside a clause, only those as likely to be marked were judged in training.
_MARKS, _MARK_VALUES = 8, 8
MARK_IDS = _MARKS * _MARK_VALUES


class Role(IntEnum):
    """What a statement says."""

    NONE = 0  # It is no statement, or would mislead.
    GIST = 1  # of a record that reports no fault
    SYMPTOM = 2
    FINDING = 3
    SUSPECT = 4
    CAUSE = 5
    REMEDY = 6


@dataclass(frozen=True, slots=True)
class Scores:
    """Each array is by a stretch's first word and its length less one. A longer stretch gets no opinion."""

    marked: np.ndarray
    roles: np.ndarray

    def marked_as(self, first: int, stop: int) -> float:
        """The chance that it is the shortest wording of a statement."""
        return float(self.marked[first, stop - first - 1]) if 0 < stop - first <= MOST_WORDS else 0

    def sound(self, first: int, stop: int) -> float:
        """The chance that it is fluent, clear and true on its own."""
        return 1 - float(self.roles[first, stop - first - 1, Role.NONE]) if 0 < stop - first <= MOST_WORDS else 0.5

    def states_a_fault(self, clause: Clause) -> float:
        """The chance that it is a sound symptom, finding or cause, from its first word or a later one."""
        firsts = np.arange(max(clause.first, clause.stop - MOST_WORDS), clause.stop)
        chances = self.roles[firsts, clause.stop - firsts - 1][:, [Role.SYMPTOM, Role.FINDING, Role.CAUSE]].sum(1)
        is_judged = (firsts == firsts[0]) | (self.marked[firsts, clause.stop - firsts - 1] > _JUDGED)
        return float(chances[is_judged].max())

    def shares(self, first: int, stop: int) -> np.ndarray:
        """The chance of each role, if it is sound."""
        chances = np.zeros(len(Role))
        if 0 < stop - first <= MOST_WORDS:
            chances[1:] = self.roles[first, stop - first - 1, 1:]
        return chances / max(chances.sum(), 1e-9)


class RecordModel:
    def __init__(self, folder: Path = SHIPPED_RECORDS) -> None:
        files = (STATEMENTS_FILE, GENRE_FILE, PROBLEMS_FILE)
        self.statements, self.genres, self.problems = (Model(folder / name, threads=1) for name in files)
        self._problem_names = self.problems.metadata("kinds").split(",")

    def kinds(self, vectors: np.ndarray) -> Kinds:
        (chances,) = self.genres.run({"means": vectors.mean(0, keepdims=True)})
        return Kinds(*chances[0].tolist())

    def likeliest_problems(self, clauses: Sequence[Clause], vectors: np.ndarray) -> list[tuple[str, float]]:
        """For each clause, a kind of problem and its chance."""
        members = np.zeros((len(clauses), len(vectors)), np.float32)
        for row, clause in zip(members, clauses, strict=True):
            row[clause.first : clause.stop] = 1
        (chances,) = self.problems.run({"vectors": vectors[None], "members": members[None]})
        return [(self._problem_names[1 + row.argmax()], float(row.max())) for row in chances[0, :, 1:]]

    def score(self, passage: Passage, joints: Joints, vectors: np.ndarray) -> Scores:
        feeds = {"vectors": vectors, **statement_features(passage, joints)}
        marked, roles = self.statements.run({name: array[None] for name, array in feeds.items()})
        return Scores(marked[0], roles[0])


def statement_features(passage: Passage, joints: Joints) -> dict[str, np.ndarray]:
    """`marks` tell the network what the lexicon knows, such as a field name that it never saw."""
    worths, needs = worth_of(passage), find_needs(passage, [False] * len(passage.clauses))
    of_clauses = [
        [
            list(Field).index(clause.field),
            list(Worth).index(worths[number]),
            clause.is_item,
            concludes(passage, clause),
            any(other < number for other in needs[number]),
            any(other > number for other in needs[number]),
        ]
        for number, clause in enumerate(passage.clauses)
    ]
    marks = np.column_stack([np.array(of_clauses)[passage.clause_of], passage.is_content, joints.governor >= 0])
    features = word_features(passage)
    return {
        "traits": features["traits"],
        "groups": features["groups"],
        "marks": marks.astype(np.int64) + np.arange(_MARKS) * _MARK_VALUES,
    }
