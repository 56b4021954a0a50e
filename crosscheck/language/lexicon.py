"""The word lists of a language, as its folder holds them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path


class Lexicon:
    """One TOML file of lists. Spaces part the entries of a list, and "_" is a space within one."""

    def __init__(self, path: Path) -> None:
        self.code = path.parent.name
        self._data = tomllib.loads(path.read_text(encoding="utf-8"))

    def words(self, key: str) -> tuple[str, ...]:
        return entries(self._data[key])

    def set(self, key: str) -> frozenset[str]:
        return frozenset(self.words(key))

    def any_of(self, key: str) -> str:
        return any_of(self.words(key))

    def pattern(self, key: str) -> str:
        """An entry that is a regular expression already. Its line ends mean nothing."""
        return str(self._data[key]).replace("\n", "")

    def groups(self, key: str) -> list[tuple[str, ...]]:
        """A list of lists, parted by commas."""
        return [entries(group) for group in self._data[key].split(",")]

    def labels(self, key: str) -> dict[str, str]:
        """Each word of a table of lists, with the name of its list."""
        return {word: label for label, words in self._data[key].items() for word in entries(words)}

    def numbers(self, key: str) -> dict[str, float]:
        """Each word of a table whose keys are lists, with its number."""
        return {word: number for words, number in self._data[key].items() for word in entries(words)}

    def sizes(self, key: str) -> Iterator[tuple[str, str, float, float]]:
        """From tables of numbers or pairs of them: each table's name, a word, and its least and most."""
        for name, table in self._data[key].items():
            for words, size in table.items():
                least, most = size if isinstance(size, list) else (size, size)
                yield from ((name, word, least, most) for word in entries(words))


def entries(words: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in words.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these that fits."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"
