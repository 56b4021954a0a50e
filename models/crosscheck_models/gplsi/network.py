"""ESIM (Chen et al. 2017) in torch, and the ranker and the reader that Team Athene built on it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from crosscheck.results import Verdict

ATTENTION_UNITS = 100
_NEVER = -1e4


class BiLstm(nn.Module):
    """Two one-way LSTMs over padded rows, since torch's packed sequences are slow on a CPU."""

    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.forwards, self.backwards = (nn.LSTM(width, units, batch_first=True) for _ in range(2))

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        places = torch.arange(words.shape[1], device=words.device)
        starts = torch.arange(words.shape[0], device=words.device)[:, None] * words.shape[1]
        mirrored = (starts + (lengths[:, None] - 1 - places).clamp(min=0)).flatten()

        def mirror(rows: Tensor) -> Tensor:
            return rows.flatten(end_dim=1).index_select(0, mirrored).view(words.shape[0], words.shape[1], -1)

        states = torch.cat([self.forwards(words)[0], mirror(self.backwards(mirror(words))[0])], dim=-1)
        return states * _is_word(words, lengths)


class Esim(nn.Module):
    """Each row is a pair of a claim and a sentence."""

    def __init__(self, width: int, encoding: int, composing: int) -> None:
        super().__init__()
        self.encode = BiLstm(width, encoding)
        self.project = nn.Linear(8 * encoding, composing)
        self.compose = BiLstm(composing, composing)

    def forward(
        self, claims: Tensor, claim_lengths: Tensor, sentences: Tensor, sentence_lengths: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The pair's vector; then the sum of the claim's encoded words, and that of the sentence's."""
        ours, theirs = self.encode(claims, claim_lengths), self.encode(sentences, sentence_lengths)
        pair = [
            *self._composed(ours, claim_lengths, theirs, sentence_lengths),
            *self._composed(theirs, sentence_lengths, ours, claim_lengths),
        ]
        return torch.cat(pair, dim=-1), ours.sum(1), theirs.sum(1)

    def _composed(self, own: Tensor, lengths: Tensor, other: Tensor, other_lengths: Tensor) -> list[Tensor]:
        """Each word beside those of the other text that it attends to, pooled by mean and by maximum."""
        likeness = own @ other.transpose(1, 2) + _NEVER * (1 - _is_word(other, other_lengths).transpose(1, 2))
        aligned = likeness.softmax(dim=-1) @ other
        enhanced = torch.cat([own, aligned, own - aligned, own * aligned], dim=-1)
        states = self.compose(self.project(enhanced).relu(), lengths)
        return [states.sum(1) / lengths[:, None], (states + _NEVER * (1 - _is_word(own, lengths))).amax(1)]


class Ranker(nn.Module):
    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.esim = Esim(width, units, units)
        self.score = nn.Sequential(nn.Linear(8 * units, 2 * units), nn.Tanh(), nn.Linear(2 * units, 1))

    def forward(self, *pairs: Tensor) -> Tensor:
        scores: Tensor = self.score(self.esim(*pairs)[0])
        return scores[:, 0]


class Ensemble(nn.Module):
    def __init__(self, members: Iterable[Ranker]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *pairs: Tensor) -> Tensor:
        return torch.stack([member(*pairs) for member in self.members]).mean(0)


class Reader(nn.Module):
    def __init__(self, width: int, units: Sequence[int]) -> None:
        super().__init__()
        encoding, composing, *hidden = units
        self.esim = Esim(width, encoding, composing)
        self.attend = nn.Linear(2 * encoding, ATTENTION_UNITS)
        layers = (
            each for sizes in pairwise([16 * composing, *hidden]) for each in (nn.Linear(*sizes), nn.ReLU())
        )
        self.classify = nn.Sequential(*layers, nn.Linear(hidden[-1], len(Verdict)))
        for layer in [*self.classify][:-1:2]:
            nn.init.kaiming_normal_(layer.get_parameter("weight"))

    def forward(self, *pairs: Tensor) -> Tensor:
        """The logits of one claim, which every pair has."""
        return self.pooled(self.weighted(*pairs)[None])

    def weighted(self, *pairs: Tensor) -> Tensor:
        """Each pair's vector times its attention: the cosine of its two texts after one layer."""
        vectors, claims, sentences = self.esim(*pairs)
        attention = torch.cosine_similarity(self.attend(claims).relu(), self.attend(sentences).relu())
        weighted: Tensor = vectors * attention[:, None]
        return weighted

    def pooled(self, weighted: Tensor) -> Tensor:
        """From claims × sentences × vector."""
        logits: Tensor = self.classify(torch.cat([weighted.mean(1), weighted.amax(1)], dim=-1))
        return logits


def _is_word(words: Tensor, lengths: Tensor) -> Tensor:
    return (torch.arange(words.shape[1], device=words.device) < lengths[:, None])[..., None].to(words.dtype)
