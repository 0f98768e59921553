"""The trained layers above BERT: a reader that scores words and clauses, and a writer that copies and generates."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.summarizing.features import FIRST_FREE_WORD, IN_SUMMARY, IN_TITLE, PICKED, TRAIT_IDS

WIDTH = 256
SCORES = 5
_HINTS = 18
_NEVER = -1e4


class Dropout(nn.Dropout):
    """One mask for a whole sequence, which suits recurrent layers and is far cheaper to draw."""

    def forward(self, states: Tensor) -> Tensor:
        return states * super().forward(torch.ones_like(states[:, :1])) if self.training else states


def _same(ids: Tensor) -> Tensor:
    return (ids[:, :, None] == ids[:, None, :]).float()


def _mean(weights: Tensor, states: Tensor) -> Tensor:
    return (weights / (weights.sum(-1, keepdim=True) + 1e-3)) @ states


def _shift(marks: Tensor, by: int) -> Tensor:
    return functional.pad(marks, (by, 0))[..., :-by]


class WordStates(nn.Module):
    """Two BiLSTM layers. Between them, each word hears from its other occurrences."""

    def __init__(self, bert_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.narrow, self.traits = nn.Linear(bert_width, width), nn.Embedding(TRAIT_IDS, width)
        nn.init.normal_(self.traits.weight, std=0.08)
        self.lower, self.upper = (nn.LSTM(width, width // 2, batch_first=True, bidirectional=True) for _ in range(2))
        self.echo, self.gist = (nn.Linear(width, width) for _ in range(2))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))
        self.drop = Dropout(dropout)

    def states(self, vectors: Tensor, traits: Tensor, groups: Tensor, extra: Tensor | float = 0) -> Tensor:
        counts = torch.zeros(*traits.shape[:2], TRAIT_IDS, device=traits.device).scatter(2, traits, 1.0)
        states = self.norms[0](self.narrow(self.drop(vectors)) + counts @ self.traits.weight + extra)
        context = self.lower(self.drop(states))[0]
        echo = self.echo(_mean(_same(groups[..., 0]), context)) + self.gist(context.mean(1, keepdim=True))
        states = self.norms[1](states + 2 * context + echo)
        return self.drop(self.norms[2](states + 3 * self.upper(self.drop(states))[0]))


class Reader(WordStates):
    def __init__(self, bert_width: int, width: int) -> None:
        super().__init__(bert_width, width, dropout=0.2)
        self.key = nn.Linear(width, width)
        self.score_words = nn.Sequential(nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, SCORES))
        self.score_clauses = nn.Linear(width, 1)

    def forward(self, vectors: Tensor, traits: Tensor, groups: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each word's state, its attention key, and the logits named in `features`."""
        states = self.states(vectors, traits, groups)
        scores = self.score_words(states)
        # A clause is scored as a whole, as BERTSUM scores a sentence.
        picked = _mean(_same(groups[..., 1]), scores[..., PICKED, None] + self.score_clauses(states))
        return states, self.key(states), torch.cat([scores[..., :PICKED], picked, scores[..., PICKED + 1 :]], -1)


class Writer(nn.Module):
    """A GRU with attention. A gate mixes a few free words with a pointer that knows coverage and core words."""

    def __init__(self, free_words: int, width: int) -> None:
        super().__init__()
        self.tokens = nn.Embedding(FIRST_FREE_WORD + free_words, width)
        nn.init.normal_(self.tokens.weight, std=0.5)
        self.cell = nn.GRU(width, width, batch_first=True)
        self.amounts = nn.Linear(4, width)
        self.look, self.point = nn.Linear(width, width + _HINTS), nn.Linear(width, width + _HINTS)
        self.combine = nn.Sequential(nn.Linear(5 * width, width * 3 // 2), nn.GELU(), nn.Linear(width * 3 // 2, width))
        self.norm = nn.LayerNorm(width)
        self.generate, self.gate = nn.Linear(width, FIRST_FREE_WORD + free_words), nn.Linear(width, 1)
        self.drop = Dropout(0.2)
        self.width = width

    def forward(
        self,
        states: Tensor,
        keys: Tensor,
        scores: Tensor,
        groups: Tensor,
        core: Tensor,
        allowed: Tensor,
        tokens: Tensor,
        trail: Tensor,
        memory: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The chances of each token and of each source word coming next, and the GRU's memory.

        `tokens` is (texts, steps) in training. In a beam search it is (beams, 1), and all share one text's arrays.
        """
        run, place, coverage = trail.unbind(2)
        used = coverage.clamp(max=1)
        latest = place * run.clamp(max=1)
        owed = scores[:, None, :, IN_TITLE].sigmoid() * allowed[:, None] * (1 - used)
        amounts = [(marks.sum(-1) + 1).log() for marks in (owed, used, allowed[:, None] * (1 - used), latest * run)]
        word = self.tokens(tokens) + _mean(latest, states)
        output, memory = self.cell(self.drop(word), memory)
        output = output + self.amounts(torch.stack(amounts, -1))
        hints = self._hints(scores, groups, core, allowed, run, place, used)
        context = self._attend(self.look(output + word), keys, hints, allowed) @ states
        seen = torch.cat([output, word, context, _mean(_shift(place, 1), states), _mean(owed, states)], -1)
        output = self.drop(self.norm(output + self.combine(self.drop(seen))))
        gate = self.gate(output).sigmoid()
        copied = self._attend(self.point(output), keys, hints, allowed)
        return gate * self.generate(output).softmax(-1), (1 - gate) * copied, memory

    def _attend(self, query: Tensor, keys: Tensor, hints: Tensor, allowed: Tensor) -> Tensor:
        content = query[..., : self.width] @ keys.transpose(1, 2) / self.width**0.5
        guided = (query[..., None, self.width :] @ hints).squeeze(2)
        return (content + guided + (1 - allowed[:, None]) * _NEVER).softmax(-1)

    @staticmethod
    def _hints(
        scores: Tensor, groups: Tensor, core: Tensor, allowed: Tensor, run: Tensor, place: Tensor, used: Tensor
    ) -> Tensor:
        """What each source word is to the output so far. The query weighs these beside the word's content."""
        clause, sentence = groups[..., 1], groups[..., 2]
        ahead = _shift(place.cumsum(-1).clamp(max=1), 1)
        in_clause = (place @ _same(clause)).clamp(max=1)
        in_next_clause = (place @ (clause[:, :, None] + 1 == clause[:, None, :]).float()).clamp(max=1)
        allowed_ahead = (ahead * (1 - in_clause) * allowed[:, None]).cumsum(-1)
        fresh = 1 - used
        hints = [
            *(_shift(place, by) for by in (1, 2, 3, 4)),
            _shift((run - 1).clamp(0, 2), 1) / 2,
            _shift(run.clamp(max=1), 1),
            ahead,
            in_clause,
            in_clause * ahead,
            in_next_clause,
            (place @ _same(sentence)).clamp(max=1),
            ahead * (-allowed_ahead / 6).exp(),
            used,
            _shift(used, 1),
            core[:, None] * fresh,
            core[:, None] * used,
            scores[:, None, :, IN_TITLE] * fresh / 2,
            scores[:, None, :, IN_SUMMARY] * fresh / 2,
        ]
        return torch.stack(hints, 2)


class Network(nn.Module):
    def __init__(self, free_words: list[str], bert_width: int = 768, width: int = WIDTH) -> None:
        super().__init__()
        self.free_words, self.bert_width, self.width = free_words, bert_width, width
        self.reader, self.writer = Reader(bert_width, width), Writer(len(free_words), width)
