"""What the checker asks of a method."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple, Protocol, TypeVar

from crosscheck.inference.interfaces import Reader
from crosscheck.results import Evidence, Verdict
from crosscheck.sources.base import Candidates, Source
from crosscheck.statements import Claim

Selected_co = TypeVar("Selected_co", covariant=True)
Selected_contra = TypeVar("Selected_contra", contravariant=True)


class Stopwatch:
    """A method's stages take turns at searching, ranking and reading, so each says which it is doing."""

    def __init__(self) -> None:
        self.seconds = dict.fromkeys(("search", "rank", "read"), 0.0)

    @contextmanager
    def __call__(self, activity: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds[activity] += perf_counter() - start


class Ruling(NamedTuple):
    verdict: Verdict
    confidence: float
    conflict_score: float
    alarm: bool
    evidence: tuple[Evidence, ...]


class Selector(Protocol[Selected_co]):
    def select(self, claim: Claim, candidates: Candidates, timed: Stopwatch) -> Selected_co:
        """The sentences that bear on the claim, in the form that the method's judge takes."""


class Judge(Protocol[Selected_contra]):
    @property
    def reader(self) -> Reader: ...

    @property
    def alarm_kinds(self) -> Sequence[str]:
        """The kinds of claim for which the thresholds were measured."""

    def alarm_threshold(self, false_alarm_rate: float) -> float: ...

    def may_alarm(self, selected: Selected_contra, source: Source, threshold: float) -> bool:
        """False only if `rule` would raise no alarm."""

    def rule(self, selected: Selected_contra, source: Source, threshold: float, timed: Stopwatch) -> Ruling:
        """A `conflict_score` that reaches `threshold` is an alarm."""
