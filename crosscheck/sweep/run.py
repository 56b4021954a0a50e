"""The stages of a sweep, in order."""

import hashlib
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from crosscheck.index.subjects import Subject, SubjectIndex
from crosscheck.inference.cpus import usable_cpus
from crosscheck.language import Language
from crosscheck.parallel import mapping
from crosscheck.settings import Settings
from crosscheck.sides import SweepFinding
from crosscheck.sweep import state as saved_work
from crosscheck.sweep.describing import Describer
from crosscheck.sweep.joining import Joining, Scored, method_digest
from crosscheck.sweep.merging import Merged
from crosscheck.sweep.plan import Plan, make_plan, planned
from crosscheck.sweep.scope import Scope

# A batch is what a worker takes at once, and what a kill can lose. It is full at so many statements.
BATCH_SIZE = 2_000
BATCHES_AHEAD = 8
# Fewer statements are joined before a worker would have started.
MIN_SIZE_FOR_WORKERS = 20_000

# For each batch, in order, the conflicts of each of its subjects.
JoinBatches = Callable[[Iterable[list[Subject]]], Iterator[list[list[Scored]]]]
Workers = Callable[[Settings, Plan], AbstractContextManager[JoinBatches]]
OnProgress = Callable[[str, int, int], None]


def own_cores(settings: Settings, plan: Plan) -> AbstractContextManager[JoinBatches]:
    processes = (settings.threads or usable_cpus()) if plan.size >= MIN_SIZE_FOR_WORKERS else 1
    # Spawned, since a forked worker would share the open state.
    return mapping(Joining(replace(settings, threads=1)), processes, ahead=BATCHES_AHEAD, start="spawn")


@dataclass(frozen=True)
class Outcome:
    """Of the plan's subjects, `joined` were new or had changed. It reads from the index and the state."""

    plan: Plan
    joined: int
    merged: Merged
    describer: Describer

    def __len__(self) -> int:
        return len(self.merged)

    def findings(self, limit: int | None = None) -> Iterator[SweepFinding]:
        """The surest first."""
        return map(self.describer.finding, islice(self.merged, limit))


def sweep(
    index: SubjectIndex,
    language: Language,
    scope: Scope,
    settings: Settings,
    state: sqlite3.Connection,
    workers: Workers = own_cores,
    on_progress: OnProgress = lambda _stage, _done, _total: None,
) -> Outcome:
    """`on_progress` is given the stage's name, the work that is done, and the work in all."""
    plan = make_plan(state, index, scope, lambda done, total: on_progress("Planning", done, total))
    method = f"{method_digest(settings)} {settings.false_alarm_rate}".encode()
    backlog = _Backlog(state, index, method, lambda done: on_progress("Sweeping", done, plan.size))
    with workers(settings, plan) as join:
        for conflicts in join(backlog.batches()):
            backlog.finish(conflicts)
    state.commit()
    if scope.keys is None:
        saved_work.forget_unplanned(state)
    merged = Merged(state, saved_work.planned_conflicts(state), lambda title: scope.covers(index.key(title)))
    return Outcome(plan, backlog.joined, merged, Describer(index, language))


class _Sent(NamedTuple):
    key: str
    digest: bytes
    size: int


class _Backlog:
    """The subjects that have no saved result for what the index now says of them."""

    def __init__(
        self,
        state: sqlite3.Connection,
        index: SubjectIndex,
        method: bytes,
        on_progress: Callable[[int], None],
    ) -> None:
        self._state, self._index, self._method, self._on_progress = state, index, method, on_progress
        self._run = _digest([method, index.commit])
        self._sent: deque[list[_Sent]] = deque()
        self.joined = self._done = 0

    def batches(self) -> Iterator[list[Subject]]:
        batch: dict[_Sent, Subject] = {}
        size = 0
        for sent, subject in self._changed():
            batch[sent] = subject
            size += sent.size
            if size >= BATCH_SIZE:
                yield self._send(batch)
                batch, size = {}, 0
        if batch:
            yield self._send(batch)

    def finish(self, conflicts: list[list[Scored]]) -> None:
        """Takes the results of the oldest batch."""
        for sent, found in zip(self._sent.popleft(), conflicts, strict=True):
            saved_work.replace_conflicts(self._state, sent.key, found)
            saved_work.mark(self._state, sent.key, self._run, sent.digest)
            self.joined += 1
            self._advance(sent.size)
        self._state.commit()

    def _changed(self) -> Iterator[tuple[_Sent, Subject]]:
        for key, size in planned(self._state):
            run, before = saved_work.saved(self._state, key)
            if run != self._run:  # else the index has had no commit since, and need not be read
                subject = self._index.subject(key)
                spellings = "\n".join(sorted(subject.spellings)).encode()
                digest = _digest([self._method, spellings, *sorted(subject.records)])
                if digest != before:
                    yield _Sent(key, digest, size), subject
                    continue
                saved_work.mark(self._state, key, self._run, digest)
            self._advance(size)

    def _send(self, batch: dict[_Sent, Subject]) -> list[Subject]:
        self._sent.append(list(batch))
        return list(batch.values())

    def _advance(self, size: int) -> None:
        self._done += size
        self._on_progress(self._done)


def _digest(parts: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"\0".join(parts)).digest()[:16]
