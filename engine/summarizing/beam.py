"""Beam search over whole words, which may leave and enter the source only where its meaning allows."""

from dataclasses import dataclass, replace

import numpy as np

from engine.resources import lexicon
from engine.summarizing.faithfulness import Joints
from engine.summarizing.features import END, FIRST_FREE_WORD, OTHER, Trail
from engine.summarizing.model import Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.passage import Passage
from engine.summarizing.words import Word, is_chinese

_HOPELESS = 7.0  # a beam this far behind the best, in log probability, is dropped
_SAME_WORD_TIMES = 2


@dataclass(frozen=True, slots=True)
class Written:
    pieces: tuple[int | str, ...]  # the index of a copied word, or a free word
    costs: tuple[float, ...]  # minus the log probability of each piece, and then of the end

    def words(self, passage: Passage) -> list[str]:
        return [piece if isinstance(piece, str) else passage.spellings[piece] for piece in self.pieces]

    def tagged(self, passage: Passage) -> list[Word]:
        return [Word(piece, 0, 0, "") if isinstance(piece, str) else passage.words[piece] for piece in self.pieces]

    def text(self, passage: Passage) -> str:
        parts: list[str] = []
        for before, piece, word in zip((None, *self.pieces), self.pieces, self.words(passage), strict=False):
            if isinstance(piece, int) and before == piece - 1:
                parts.append(" " * (passage.words[piece - 1].end < passage.words[piece].start))
            elif parts and _is_latin(parts[-1][-1]) and _is_latin(word[0]):
                parts.append(" ")
            parts.append(word)
        return "".join(parts).strip()

    @property
    def copied(self) -> list[int]:
        return [piece for piece in self.pieces if isinstance(piece, int)]


def _is_latin(character: str) -> bool:
    return character.isalnum() and not is_chinese(character)


@dataclass(frozen=True, slots=True)
class Pull:
    """Draws a search towards content, away from the shortest and safest outputs."""

    gains: np.ndarray  # in log probability, for each source word the first time that it is written
    going_on: float  # what is left of the cost of the first word, and of each that follows its neighbour in the source


class Search:
    """One text's search. A choice is a source word's index, or the count of source words plus a token."""

    def __init__(
        self, model: SummaryModel, reading: Reading, joints: Joints, allowed: np.ndarray, options: Options
    ) -> None:
        if not options.core_attention:
            arrays = reading.arrays | {"core": np.zeros_like(reading.arrays["core"])}
            reading = replace(reading, arrays=arrays)
        self._model, self._reading, self._joints, self._options = model, reading, joints, options
        self._allowed = allowed.astype(np.float32)
        passage = reading.passage
        self._count = count = len(passage.words)
        self._spellings = [*passage.spellings, *[""] * FIRST_FREE_WORD, *model.free_words]
        ids: dict[str, int] = {}
        self._spelling = np.array([ids.setdefault(word, index) for index, word in enumerate(self._spellings)])
        self._spelling[count : count + FIRST_FREE_WORD] = range(count, count + FIRST_FREE_WORD)
        self._sizes = np.array([len(word) for word in self._spellings])
        tokens = {word: token for token, word in enumerate(model.free_words, FIRST_FREE_WORD)}
        self._tokens = np.array([tokens.get(word, OTHER) for word in self._spellings])
        copyable = allowed & (np.array(passage.spellings) != "\n") & options.copying
        free = [_has_evidence(word, passage.text) for word in model.free_words]
        self._possible = np.array([*copyable, *(token == END for token in range(FIRST_FREE_WORD)), *free])
        self._may_repeat = np.where(self._sizes[:count] > 1, 1, _SAME_WORD_TIMES)
        self._moves = self._legal_moves(reading.arrays["groups"][0])

    def _legal_moves(self, groups: np.ndarray) -> np.ndarray:
        """Whether a word may be copied after the one last copied. The last row is for the first word."""
        joints = self._joints
        last, following = np.append(np.arange(self._count), -1)[:, None], np.arange(self._count)
        within_scope = (joints.governor < 0) | ((joints.governor <= last) & (last < following))
        own_sentence = ~joints.amount | (last < 0) | ((groups[last, 2] == groups[:, 2]) & (last < following))
        return (joints.opens & within_scope & own_sentence) | (following == last + 1)

    def run(self, start: int, width: int, most_chars: int, pull: Pull | None = None) -> list[Written]:
        """The outputs that ended within the limit, the likeliest first."""
        count, end = self._count, self._count + END
        beams, finished = [Written((), ())], []
        tokens, trail = np.array([start]), Trail.start(count)
        memory = np.zeros((1, self._model.width), np.float32)
        totals, sizes, last, held = np.zeros(1), np.zeros(1, int), np.array([-1]), np.zeros(1, bool)
        best_finished = np.inf
        while beams:
            seen = trail if self._options.coverage else Trail(trail.run, trail.place, np.zeros_like(trail.coverage))
            generated, copied, memory = self._model.step(self._reading, self._allowed, tokens, seen, memory)
            chances = np.concatenate([copied, generated], axis=1)
            legal = self._legal(last, held, trail) & (sizes[:, None] + self._sizes <= most_chars)
            legal[:, end] &= sizes > 0
            # A word's chance is the sum over its places. It is credited to the likeliest legal one, if it is copied.
            costs = -np.log(self._by_spelling(chances) + 1e-12)
            ranks = np.where(
                legal, totals[:, None] + (self._pulled(costs, last, trail, pull) if pull else costs), np.inf
            )
            preference = chances.copy()
            preference[np.arange(len(beams)), last + 1] += 1
            parents: list[int] = []
            choices: list[int] = []
            lead = ranks.min()
            for parent, choice in self._best_choices(ranks, preference, 2 * width):
                total = ranks[parent, choice]
                if len(parents) == width or total > min(lead, best_finished) + _HOPELESS:
                    break
                if choice == end:
                    finished.append(Written(beams[parent].pieces, (*beams[parent].costs, float(costs[parent, end]))))
                    best_finished = min(best_finished, total)
                else:
                    parents.append(parent)
                    choices.append(choice)
            if not parents:
                break
            beams = [
                Written(
                    (*beams[parent].pieces, choice if choice < count else self._spellings[choice]),
                    (*beams[parent].costs, float(costs[parent, choice])),
                )
                for parent, choice in zip(parents, choices, strict=True)
            ]
            kept, chosen = np.array(parents), np.array(choices)
            is_copy = chosen < count
            trail = trail.after(kept, (self._spelling[chosen, None] == self._spelling[:count]) * self._allowed)
            tokens, memory, totals = self._tokens[chosen], memory[kept], ranks[kept, chosen]
            sizes, last = sizes[kept] + self._sizes[chosen], np.where(is_copy, chosen, last[kept])
            held = is_copy & ~self._joints.closes[last]
        return sorted(finished, key=lambda written: sum(written.costs))

    def _by_spelling(self, chances: np.ndarray) -> np.ndarray:
        bins = self._spelling + chances.shape[1] * np.arange(len(chances))[:, None]
        return np.bincount(bins.ravel(), chances.ravel())[bins]

    def _pulled(self, costs: np.ndarray, last: np.ndarray, trail: Trail, pull: Pull) -> np.ndarray:
        pulled = costs.copy()
        copies = pulled[:, : self._count]
        copies[(last[:, None] < 0) | (np.arange(self._count) == last[:, None] + 1)] *= pull.going_on
        copies -= np.where(trail.coverage == 0, pull.gains, np.minimum(pull.gains, 0))
        return pulled

    def _legal(self, last: np.ndarray, held: np.ndarray, trail: Trail) -> np.ndarray:
        legal = np.tile(self._possible, (len(last), 1))
        legal[:, : self._count] &= self._moves[last]
        continues = np.arange(legal.shape[1]) == last[:, None] + 1
        if self._options.coverage:
            legal[:, : self._count] &= (trail.coverage < self._may_repeat) | continues[:, : self._count]
        return legal & (continues | ~held[:, None])

    def _best_choices(self, ranks: np.ndarray, preference: np.ndarray, most: int) -> list[tuple[int, int]]:
        """The best (beam, choice) pairs, with one choice for each spelling."""
        flat = ranks.ravel()
        top = np.argpartition(flat, min(4 * most, len(flat) - 1))[: 4 * most]
        top = top[np.isfinite(flat[top])]
        top = top[np.lexsort((-preference.ravel()[top], flat[top].round(4)))]
        found: dict[tuple[int, int], tuple[int, int]] = {}
        parents, choices = np.divmod(top, ranks.shape[1])
        for parent, choice, spelling in np.stack([parents, choices, self._spelling[choices]], 1).tolist():
            found.setdefault((parent, spelling), (parent, choice))
        return list(found.values())[:most]


def _has_evidence(word: str, source: str) -> bool:
    evidence = lexicon("summaries")["writing"]["evidence"]
    return word not in evidence or any(cue in source for cue in (word, *evidence[word]))
