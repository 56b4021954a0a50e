"""Checks against a local index: a batch, single claims, and a command from start to end."""

import json
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from real_articles import untouched

from crosscheck.batch import ClaimFields
from crosscheck.sources.local import LocalIndex
from measuring.bench import Bench, Measure, Row, share, write_rows
from measuring.commands import command, run
from measuring.report import Figure

_KEYS = ClaimFields.model_fields.keys() - {"claim"}


def batch(bench: Bench, count: int) -> Measure:
    return _batch("Batch", "An ordinary claim", bench, bench.index, bench.ordinary, count)


def articles(bench: Bench, count: int) -> Measure:
    claims = untouched(LocalIndex(bench.linked_index), bench.rounds * count)
    rows = [{"claim": each.text, **{key: getattr(each, key) for key in _KEYS}} for each in claims]
    return _batch("Real articles", "A statement of a real article", bench, bench.linked_index, rows, count)


def _batch(name: str, what: str, bench: Bench, index: Path, rows: list[Row], count: int) -> Measure:
    file = bench.work / "batch.jsonl"
    check = command("crosscheck", "check", "--batch", file, "--json", "--index", index)

    def measure(turn: int, baseline: float) -> Iterator[Figure]:
        write_rows(file, share(rows, turn, count))
        done = run(check)
        each = done.seconds / count
        yield Figure(f"{what} in a batch, against the baseline", baseline / each, "×")
        yield Figure(f"{name}: peak memory of a process", done.peak, "MB")
        yield Figure(f"{name}: memory of all its processes", done.shared, "MB")
        yield Figure(f"{name}: a claim", 1000 * each, "ms")
        yield Figure(f"{name}: CPU time a claim", 1000 * done.cpu_seconds / count, "ms")
        yield from stages(name, [json.loads(line)["timings"] for line in done.output.splitlines()])

    return measure


def fever(bench: Bench, count: int) -> Measure:
    checker = bench.checker

    def measure(turn: int, baseline: float) -> Iterator[Figure]:
        times, timings = [], []
        for row in share(bench.fever, turn, count):
            started = time.perf_counter()
            timings.append(checker.check(row["claim"]).timings)
            times.append(time.perf_counter() - started)
        median = statistics.median(times)
        yield Figure("The median FEVER claim, against the baseline", baseline / median, "×")
        yield Figure("FEVER: the median claim", 1000 * median, "ms")
        yield from stages("FEVER", timings)

    return measure


def start(bench: Bench, count: int) -> Measure:
    """A FEVER claim needs every model, and most ordinary sentences need none."""
    check = command("crosscheck", "check", "--index", bench.index)

    def measure(turn: int, baseline: float) -> Iterator[Figure]:
        for name, rows in (("a FEVER claim", bench.fever), ("an ordinary claim", bench.ordinary)):
            commands = [
                [*check, *(["--page", row["page"]] if "page" in row else []), "--", row["claim"]]
                for row in share(rows, turn, count)
            ]
            median = statistics.median(run(each).seconds for each in commands)
            yield Figure(f"`crosscheck check` with {name}", median / baseline, "baselines")
            yield Figure(f"Start to answer: {name}", median, "s")

    return measure


def stages(name: str, timings: Sequence[Mapping[str, float]]) -> Iterator[Figure]:
    for stage in timings[0]:
        yield Figure(f"{name}: mean `{stage}`", 1000 * statistics.mean(row[stage] for row in timings), "ms")
