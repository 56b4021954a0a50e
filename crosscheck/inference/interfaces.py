"""What the checker asks of each model."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from crosscheck.results import Verdict

Span = tuple[int, int]
States = NDArray[np.float16]


class Reading(NamedTuple):
    """How probable it is that the evidence supports, refutes or says nothing of the claim."""

    supports: float
    refutes: float
    neutral: float


def likeliest(reading: Reading) -> Verdict:
    return list(Verdict)[reading.index(max(reading))]


class Reader(Protocol):
    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """One reading for each (evidence, claim)."""


class ReadingWithStates(NamedTuple):
    """`states` has a row for each place: the reader's hidden state at those words, on both sides.

    `states_at` gives the rows of other places, without reading again.
    """

    reading: Reading
    states: States
    states_at: Callable[[Sequence[tuple[Span, Span]]], States]


class StateReader(Reader, Protocol):
    def read_with_states(
        self, pair: tuple[str, str], places: Sequence[tuple[Span, Span]]
    ) -> ReadingWithStates:
        """Reads (evidence, claim) once. A place is some characters of the one and some of the other."""


class Ranker(Protocol):
    def rank(self, claim: str, passages: Sequence[str]) -> list[float]:
        """How much each passage has to do with the claim, as a logit."""


class Tagger(Protocol):
    def entities(self, text: str) -> list[str]:
        """The names in a text, in order, each once."""
