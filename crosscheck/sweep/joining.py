"""A sweep's unit of work: what is said of one subject, to its conflicts. It needs no index."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import crosscheck
from crosscheck.assembly import build_joiner
from crosscheck.index.subjects import Subject
from crosscheck.join import Joiner
from crosscheck.settings import Settings


class SidePlace(NamedTuple):
    """The `words` in dispute of the statement at `position` in an article."""

    title: str
    position: int
    words: str


class Scored(NamedTuple):
    """A conflict. The score is of its first two sides."""

    score: float
    subject: str
    sides: list[SidePlace]


@dataclass(frozen=True)
class Joining:
    """It may be sent to another process, which builds its own joiner."""

    settings: Settings

    def __call__(self, subjects: Iterable[Subject]) -> list[list[Scored]]:
        return [self._conflicts(each) for each in subjects]

    @cached_property
    def _joiner(self) -> Joiner:
        return build_joiner(self.settings)

    def _conflicts(self, subject: Subject) -> list[Scored]:
        title, passages = subject.title, subject.passages()
        return [
            Scored(
                float(conflict.score),
                title,
                [SidePlace(each.passage.title, each.passage.position, each.words) for each in conflict.sides],
            )
            for conflict in self._joiner.conflicts(title, passages)
        ]


def method_digest(settings: Settings) -> str:
    """Of the code and the trained models, since saved work is void if any of them changes."""
    digest = hashlib.sha256()
    for folder in filter(None, (Path(crosscheck.__file__).parent, settings.aggregation)):
        for file in sorted(Path(folder).rglob("*")):
            if file.is_file() and file.parent.name != "__pycache__":
                digest.update(file.read_bytes())
    return digest.hexdigest()
