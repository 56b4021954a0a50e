"""Which words name one property, as learnt from values that stand under both in a wiki."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Properties:
    """`likeness` goes from 0 to 1, for pairs of stems in sorted order."""

    likeness: Mapping[tuple[str, str], float]

    @classmethod
    def read(cls, path: Path) -> "Properties":
        rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
        return cls({(one, other): int(percent) / 100 for one, other, percent in rows})

    def write(self, path: Path) -> None:
        lines = (
            f"{one}\t{other}\t{round(100 * value)}\n" for (one, other), value in sorted(self.likeness.items())
        )
        path.write_text("".join(lines), encoding="utf-8")

    def between(self, ours: Iterable[str], theirs: Iterable[str]) -> float:
        """That of the two words that are most alike."""
        pairs = ((one, other) if one < other else (other, one) for other in theirs for one in ours)
        return max((self.likeness.get(pair, UNSEEN * (pair[0] == pair[1])) for pair in pairs), default=0)


# What a word that the wiki seldom used for a value says of itself.
UNSEEN = 0.5
