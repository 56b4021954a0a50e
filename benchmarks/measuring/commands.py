"""Runs the product's commands, and watches their time and memory from outside."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

SAMPLE_SECONDS = 0.5


def command(name: str, *arguments: object) -> list[str]:
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


def forget_settings() -> None:
    """An index, a broker or a scope that is set in the environment would change what is measured."""
    for name in list(os.environ):
        if name.startswith("CROSSCHECK_") and name != "CROSSCHECK_MODELS":
            del os.environ[name]


@dataclass
class Run:
    """Memory is in MB: `peak` of the largest process, the others of all the command's processes together.

    `shared` counts a page that several share once. `heap` leaves out the files that are mapped.
    """

    output: str = ""
    seconds: float = 0
    cpu_seconds: float = 0
    peak: float = 0
    shared: float = 0
    heap: float = 0


def run(arguments: list[str]) -> Run:
    result, ended = Run(), threading.Event()
    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=errors, text=True) as process:
            watcher = threading.Thread(target=_watch, args=(process.pid, result, ended))
            watcher.start()
            try:
                result.output = process.stdout.read()
                _, status, usage = os.wait4(process.pid, 0)
                result.seconds = time.perf_counter() - started
            finally:
                ended.set()
                watcher.join()
        if status:
            errors.seek(0)
            raise click.ClickException(f"{' '.join(arguments)} failed:\n{errors.read()[-2000:]}")
    result.cpu_seconds = usage.ru_utime + usage.ru_stime
    return result


def _watch(root: int, result: Run, ended: threading.Event) -> None:
    # The peak that wait4 reports begins at this process's own, which holds PyTorch's models.
    while not ended.wait(SAMPLE_SECONDS):
        sizes = [megabytes(process) for process in _family(root)]
        result.peak = max(result.peak, *(each.get("VmHWM", 0) for each in sizes))
        result.shared = max(result.shared, sum(each.get("Pss", 0) for each in sizes))
        result.heap = max(result.heap, sum(each.get("RssAnon", 0) for each in sizes))


def _family(root: int) -> list[int]:
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    family = [root]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return family


def megabytes(process: int) -> dict[str, float]:
    try:
        text = "".join(Path(f"/proc/{process}/{name}").read_text() for name in ("status", "smaps_rollup"))
    except OSError:
        return {}
    rows = (line.split() for line in text.splitlines() if line.endswith(" kB"))
    return {name.rstrip(":"): int(size) * 1024 / 1e6 for name, size, _ in rows}
