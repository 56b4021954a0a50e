"""How many cores, and how much memory, this process may really use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def usable_cpus(cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")) -> int:
    """A container sees all of its host's cores, and is throttled if it starts a thread for each."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min([visible, *map(math.floor, _quotas(cgroups, membership))]))


def usable_memory(
    cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> int:
    """In bytes."""
    files = (
        file
        for group in _groups(membership)
        for file in (cgroups / group / "memory.max", cgroups / "memory" / group / "memory.limit_in_bytes")
    )
    limits = (int(word) for file in files for word in _words(file) if word.isdigit())
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *limits])


def _groups(membership: Path) -> set[Path]:
    """This process's control groups, and those above them."""
    own = [Path(line.split(":", 2)[-1].lstrip("/")) for line in _words(membership)]
    return {Path(), *own, *(parent for group in own for parent in group.parents)}


def _quotas(cgroups: Path, membership: Path) -> Iterator[float]:
    """The CPU limits of control groups, in version 2 and version 1."""
    for group in _groups(membership):
        old = cgroups / "cpu" / group
        limit = _words(cgroups / group / "cpu.max") or [
            *_words(old / "cpu.cfs_quota_us"),
            *_words(old / "cpu.cfs_period_us"),
        ]
        if len(limit) == 2 and limit[0].isdigit():
            yield int(limit[0]) / int(limit[1])


def _words(path: Path) -> list[str]:
    return path.read_text().split() if path.is_file() else []
