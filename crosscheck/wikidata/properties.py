"""The data file of properties, and the words in which articles state them."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"
# Each stands for one value, in a sentence that is matched against wordings.
DATE, AMOUNT = "\ue000", "\ue001"


@dataclass(frozen=True)
class Property:
    """One table of the data file. docs/wikidata.md says what each key means."""

    key: str
    is_date: bool
    label: str
    fields: str
    span_fields: str = ""
    ends_span: bool = False
    in_tables: bool = False
    verbs: str = ""
    nouns: str = ""
    after: str = ""
    cues: str = ""
    faint_cues: str = ""
    also: tuple[str, ...] = ()
    years_only: bool = False
    recurs: bool = False
    days_of_slack: int = 0
    varies: bool = False
    tolerance: float = 0.05
    slack: float = 0
    unit: str = ""

    @cached_property
    def any_word(self) -> re.Pattern[str]:
        """Any word that hints at the property."""
        return _any_of(self.fields, self.verbs, self.nouns, self.after, self.cues, self.faint_cues)

    @cached_property
    def clear_word(self) -> re.Pattern[str]:
        return _any_of(self.verbs, self.nouns, self.after, self.cues)


class Properties:
    def __init__(self, path: Path) -> None:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        self.words: dict[str, str] = data["words"]
        self.units: dict[str, str] = data["units"]
        self.qualifiers = {name: frozenset(ids) for name, ids in data["qualifiers"].items()}
        self._patterns = {name: _pattern(text) for name, text in data["patterns"].items()}
        self.by_key = {
            key: Property(key, kind == "dates", **{name: _setting(each) for name, each in table.items()})
            for kind in ("dates", "amounts")
            for key, table in data[kind].items()
        }
        self.regex = cache(self._regex)

    def _regex(self, template: str, flags: int = 0) -> re.Pattern[str]:
        """In a template, <name> stands for the list of that name."""
        return re.compile(
            re.sub(r"(?<!\?P)<(\w+)>", lambda m: f"(?:{self._patterns[m[1]]})", template), flags
        )

    def has(self, name: str, text: str) -> bool:
        """Whether the text has a word of that list."""
        return bool(self.regex(rf"\b<{name}>\b", re.IGNORECASE).search(text))


@cache
def properties_for(language_code: str) -> Properties:
    return Properties(DATA / f"{language_code}.toml")


def _any_of(*lists: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(filter(None, lists)) or '(?!)'})\b", re.IGNORECASE)


def _pattern(text: str) -> str:
    return text.replace("\n", "").replace("{date}", DATE)


def _setting(value: Any) -> Any:
    return _pattern(value) if isinstance(value, str) else tuple(value) if isinstance(value, list) else value
