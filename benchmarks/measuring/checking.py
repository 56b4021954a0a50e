"""Checks against a local index: a batch, single claims, and a command from start to end."""

import json
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence

from measuring.bench import Bench, Measure, share, write_rows
from measuring.commands import command, run
from measuring.report import Figure


def batch(bench: Bench, count: int) -> Measure:
    file = bench.work / "batch.jsonl"
    check = command("crosscheck", "check", "--batch", file, "--json", "--index", bench.index)

    def measure(turn: int, baseline: float) -> Iterator[Figure]:
        write_rows(file, share(bench.ordinary, turn, count))
        done = run(check)
        each = done.seconds / count
        yield Figure("An ordinary claim in a batch, against the baseline", baseline / each, "×")
        yield Figure("Peak memory of a checking process", done.peak, "MB")
        yield Figure("Batch: memory of all its processes", done.shared, "MB")
        yield Figure("Batch: a claim", 1000 * each, "ms")
        yield Figure("Batch: CPU time a claim", 1000 * done.cpu_seconds / count, "ms")
        yield from stages("Batch", [json.loads(line)["timings"] for line in done.output.splitlines()])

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
