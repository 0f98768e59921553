"""Scores every stretch of a record, from the states of its first, last and inner words."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.summarizing.record_model import MARK_IDS, MOST_WORDS, Role
from onnx_models.training.summarizer.network import WIDTH, WordStates

_STRETCH_WIDTH = 96
_SCORES = 2 * len(Role)  # as the shortest wording of a statement, and as a quotation
_RARE = -6.0  # the logit that a stretch starts with, since few are statements
_MOST_CROSSED = 3


class StatementNetwork(WordStates):
    def __init__(self, bert_width: int = 768, width: int = WIDTH) -> None:
        super().__init__(bert_width, width, dropout=0.35)
        self.marks = nn.Embedding(MARK_IDS, width)
        nn.init.normal_(self.marks.weight, std=0.05)
        self.places = nn.Linear(width, 3 * (_STRETCH_WIDTH + _SCORES))  # as a first, last or inner word
        self.lengths = nn.Parameter(torch.zeros(MOST_WORDS, _STRETCH_WIDTH))
        self.crossed = nn.Linear(2, _STRETCH_WIDTH)
        self.score_stretches, self.score_roles = nn.Linear(_STRETCH_WIDTH, _SCORES), nn.Linear(width, len(Role))
        self.score_stretches.bias.data[1 : len(Role)] = _RARE

    def logits(self, vectors: Tensor, traits: Tensor, groups: Tensor, marks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Of each role: for a stretch as marked, for a stretch as judged, and for a word, which only helps training."""
        states = self.states(vectors, traits, groups, self.marks(marks).sum(2))
        first, last, inner = self.places(states).chunk(3, -1)
        lengths = torch.arange(1, MOST_WORDS + 1, device=states.device)[:, None]
        sums = first[:, :, None] + _ahead(last) + _ahead(inner).cumsum(2) / lengths
        hidden, direct = sums.split([_STRETCH_WIDTH, _SCORES], -1)
        clause_and_sentence = groups[..., 1:].float()
        crossed = (_ahead(clause_and_sentence) - clause_and_sentence[:, :, None]).clamp(0, _MOST_CROSSED)
        scores = direct + self.score_stretches((hidden + self.lengths + self.crossed(crossed)).relu())
        return scores[..., : len(Role)], scores[..., len(Role) :], self.score_roles(states)

    def forward(self, vectors: Tensor, traits: Tensor, groups: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        """The two arrays of `record_model.Scores`."""
        marked, judged, _ = self.logits(vectors, traits, groups, marks)
        return 1 - marked.softmax(-1)[..., Role.NONE], judged.softmax(-1)


class GenreNetwork(nn.Module):
    """Logistic regression on the mean of a text's word vectors."""

    def __init__(self, bert_width: int = 768) -> None:
        super().__init__()
        self.score = nn.Linear(bert_width, 3)

    def forward(self, means: Tensor) -> Tensor:
        return self.score(means).softmax(-1)


def _ahead(states: Tensor) -> Tensor:
    """(texts, words, MOST_WORDS, width): each word, and those after it."""
    places = torch.arange(states.shape[1], device=states.device)[:, None] + torch.arange(
        MOST_WORDS, device=states.device
    )
    return functional.pad(states, (0, 0, 0, MOST_WORDS))[:, places]
