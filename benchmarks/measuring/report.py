"""Figures from several rounds, as Markdown."""

import platform
import re
import statistics
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from crosscheck.inference.cpus import usable_cpus


class Figure(NamedTuple):
    """One round's value. The target is met at `least` or more, or at `most` or less."""

    name: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None


def hardware() -> str:
    info = Path("/proc/cpuinfo").read_text()
    name = re.search(r"^model name\s*: (.*)", info, re.M)
    extensions = {"avx2": "AVX2", "avx512f": "AVX-512", "avx512_vnni": "VNNI", "avx_vnni": "AVX-VNNI"}
    found = [shown for flag, shown in extensions.items() if flag in info.split()]
    return (
        f"{name[1] if name else platform.machine()} ({', '.join(found) or 'no AVX2'}"
        f"{'' if '_vnni' in info else '; no VNNI'}), cores used: {usable_cpus()}. "
        f"Python {platform.python_version()}, ONNX Runtime {version('onnxruntime')}."
    )


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [header, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def tables(figures: Iterable[Figure]) -> str:
    """Those with a target, then the rest: the median of the rounds, and their range."""
    rounds: dict[str, list[Figure]] = {}
    for figure in figures:
        rounds.setdefault(figure.name, []).append(figure)
    rows = [_row(each) for each in rounds.values()]
    parts = [
        (["", "Median", "Range", "Target", "Met"], [row for row in rows if len(row) > 3]),
        (["", "Median", "Range"], [row for row in rows if len(row) == 3]),
    ]
    return "\n\n".join(table(header, chosen) for header, chosen in parts if chosen)


def _row(rounds: Sequence[Figure]) -> list[str]:
    name, _, unit, least, most = rounds[0]
    values = [each.value for each in rounds]
    median = statistics.median(values)
    row = [name, f"{number(median)} {unit}".strip(), f"{number(min(values))} to {number(max(values))}"]
    if least is not None:
        row += [f"{least:g} or more", "yes" if median >= least else "no"]
    elif most is not None:
        row += [f"{most:g} or less", "yes" if median <= most else "no"]
    return row
