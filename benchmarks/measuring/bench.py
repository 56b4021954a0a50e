"""What the rows of the speed benchmark share."""

import json
import os
import random
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from crosscheck import Settings, build_checker
from crosscheck.checker import Checker
from crosscheck.rows import read_rows
from measuring.commands import command, run
from measuring.report import Figure

Row = dict[str, Any]
# Given the round's number and its baseline in seconds.
Measure = Callable[[int, float], Iterable[Figure]]


def all_rows(path: Path) -> list[Row]:
    return [row for _, row in read_rows(path)]


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def shuffled(path: Path) -> list[Row]:
    rows = all_rows(path)
    random.Random(0).shuffle(rows)
    return rows


def share(rows: list[Row], turn: int, count: int) -> list[Row]:
    """Each round has rows of its own, so that no cache has seen them."""
    if (turn + 1) * count > len(rows):
        raise click.UsageError(f"There are only {len(rows)} such rows. Ask for fewer, or for fewer rounds.")
    return rows[turn * count : (turn + 1) * count]


@dataclass
class Bench:
    """`servers` is closed at the end of the run."""

    shared: Path
    work: Path
    given_index: Path | None
    rounds: int
    servers: ExitStack = field(default_factory=ExitStack)

    @property
    def data(self) -> Path:
        return self.shared / "data"

    @cached_property
    def index(self) -> Path:
        return self.given_index or self._indexed("articles.xml.bz2", "corpus.index")

    @cached_property
    def linked_index(self) -> Path:
        return self._indexed("linked.xml.bz2", "linked.index")

    def _indexed(self, export: str, name: str) -> Path:
        if not (self.work / name / "crosscheck.json").exists():
            click.echo(f"Indexing {export}", err=True)
            run(command("crosscheck", "index", self.data / export, "--index", self.work / name))
        return self.work / name

    @cached_property
    def checker(self) -> Checker:
        return build_checker(Settings(index=self.index, models=models_folder()))

    @cached_property
    def fever(self) -> list[Row]:
        return shuffled(self.data / "fever.jsonl")

    @cached_property
    def edits(self) -> list[Row]:
        return shuffled(self.data / "edits.jsonl")

    @cached_property
    def ordinary(self) -> list[Row]:
        return [row for row in self.edits if row["kind"] == "ordinary"]


def models_folder() -> Path:
    """The one that the commands use."""
    return Path(os.environ.get("CROSSCHECK_MODELS") or Settings().models)
