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
    """One round's value."""

    name: str
    value: float
    unit: str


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


def summary(figures: Iterable[Figure]) -> str:
    """The median of the rounds, and their range."""
    rounds: dict[tuple[str, str], list[float]] = {}
    for name, value, unit in figures:
        rounds.setdefault((name, unit), []).append(value)
    rows = (
        [
            name,
            f"{number(statistics.median(values))} {unit}".strip(),
            f"{number(min(values))} to {number(max(values))}",
        ]
        for (name, unit), values in rounds.items()
    )
    return table(["", "Median", "Range"], rows)
