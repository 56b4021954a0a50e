"""The words of one language that reading a page depends on. They are data, in data/vocabulary."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crosscheck.wikitext import marks

_MARK = re.compile(r"<([A-Z_]+)>")


@dataclass(frozen=True)
class Vocabulary:
    patterns: Mapping[str, re.Pattern[str]]
    phrases: Mapping[str, str]
    lists: Mapping[str, tuple[str, ...]]
    spellings: Mapping[str, Mapping[str, str]]

    def matches(self, pattern: str, text: str) -> bool:
        return self.patterns[pattern].search(text) is not None

    def phrase(self, name: str, *parts: object) -> str:
        return self.phrases[name].format(*parts)


@cache
def vocabulary_of(code: str) -> Vocabulary:
    path = Path(__file__).with_name("data") / "vocabulary" / f"{code}.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    return Vocabulary(
        {
            name: re.compile(_MARK.sub(lambda mark: getattr(marks, mark[1]), pattern))
            for name, pattern in data["patterns"].items()
        },
        data["phrases"],
        {name: tuple(word.strip() for word in words.split("|")) for name, words in data["lists"].items()},
        {
            name: {code.strip(): shown for codes, shown in entries.items() for code in codes.split("|")}
            for name, entries in data["spellings"].items()
        },
    )
