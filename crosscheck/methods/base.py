"""What the checker asks of a method."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple, Protocol

from crosscheck.inference.interfaces import Reader
from crosscheck.results import Evidence, Verdict
from crosscheck.sources.base import Candidates
from crosscheck.statements import Claim

# Gives the title of the article that each name leads to.
Resolve = Callable[[Iterable[str]], dict[str, str]]


class Stopwatch:
    """A method's stages take turns at searching, ranking and reading, so each says which it is doing."""

    def __init__(self) -> None:
        self.seconds = dict.fromkeys(("search", "rank", "read"), 0.0)

    @contextmanager
    def __call__(self, activity: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds[activity] += perf_counter() - start


class Outcome(NamedTuple):
    verdict: Verdict
    confidence: float
    evidence: tuple[Evidence, ...]


class Assessment(NamedTuple):
    """`outcome` is told whether the score raised an alarm. It costs more, and the bot seldom asks for it."""

    conflict_score: float
    outcome: Callable[[bool], Outcome]


class Method(Protocol):
    """From a claim's candidates to its conflict score and its verdict."""

    @property
    def reader(self) -> Reader: ...

    @property
    def alarm_kinds(self) -> Sequence[str]:
        """The kinds of claim for which the thresholds were measured."""

    def alarm_threshold(self, false_alarm_rate: float) -> float: ...

    def assess(
        self, claim: Claim, candidates: Candidates, resolve: Resolve, timed: Stopwatch
    ) -> Assessment: ...
