"""The rules for templates, infobox fields and headings: the built-in files, and an operator's on top."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import translate
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from crosscheck.errors import SettingsError
from crosscheck.text import tidy
from crosscheck.wikitext.templates.formats import mistake

FORMAT_VERSION = 1
_MAX_FILE_BYTES = 2**20
_FORMAT_SECTIONS = ("templates", "fields", "labels")
_NAME_LISTS = ("infoboxes", "infobox_parts", "columns", "end_matter", "language_codes", "interwiki")

Forms = tuple[str, ...]


def name_key(name: str) -> str:
    """One spelling for a name, whatever its letter case, spaces and underscores."""
    return tidy(name.replace("_", " ")).lower()


@dataclass(frozen=True)
class Entries:
    """Formats by name. A name may hold `*`; an exact name wins, and then the pattern that was added last."""

    forms: Mapping[str, Forms] = field(default_factory=dict)

    def get(self, key: str) -> Forms | None:
        if key in self.forms:
            return self.forms[key]
        names, pattern = self._patterns
        match = pattern.match(key) if names else None
        return self.forms[names[int(str(match.lastgroup)[1:])]] if match else None

    @cached_property
    def switches(self) -> frozenset[str]:
        """The names that have entries for particular first arguments: "music" for "music=flat"."""
        return frozenset(name.partition("=")[0] for name in self.forms if "=" in name[1:])

    def extended(self, forms: Mapping[str, Forms]) -> "Entries":
        return Entries({name: old for name, old in self.forms.items() if name not in forms} | dict(forms))

    @cached_property
    def _patterns(self) -> tuple[list[str], re.Pattern[str]]:
        names = [name for name in reversed(list(self.forms)) if "*" in name]
        return names, re.compile("|".join(f"(?P<n{i}>{translate(name)})" for i, name in enumerate(names)))


@dataclass(frozen=True)
class Rules:
    templates: Entries = field(default_factory=Entries)
    fields: Entries = field(default_factory=Entries)
    labels: Entries = field(default_factory=Entries)
    infoboxes: Entries = field(default_factory=Entries)
    infobox_parts: Entries = field(default_factory=Entries)
    columns: frozenset[str] = frozenset()
    end_matter: frozenset[str] = frozenset()
    language_codes: frozenset[str] = frozenset()
    interwiki: frozenset[str] = frozenset()

    def is_infobox(self, key: str) -> bool:
        return key not in self.templates.forms and self.infoboxes.get(key) is not None


@cache
def built_in_rules() -> Rules:
    rules = Rules()
    for path in sorted(Path(__file__).with_name("data").glob("*.toml")):
        rules = read_rules(path, rules)
    return rules


def read_rules(path: Path, base: Rules) -> Rules:
    """`base` with the entries of a file added. They replace those of the same name."""
    try:
        data = _load(path)
        templates, fields, labels = (_entries(data, section) for section in _FORMAT_SECTIONS)
        infoboxes, parts, columns, end_matter, codes, interwiki = (_names(data, key) for key in _NAME_LISTS)
    except OSError as error:
        raise SettingsError(
            f"Cannot read the templates file {path}: {error.strerror}. Check the path."
        ) from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"The templates file {path} is not UTF-8 text. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"The templates file {path} is not valid TOML: {error}.") from error
    except ValueError as error:
        raise SettingsError(f"In the templates file {path}, {error}.") from error
    return Rules(
        base.templates.extended(templates),
        base.fields.extended(fields),
        # A format is found by its field's label, so a field that is given a format labels itself.
        Entries({key: label for key, label in base.labels.forms.items() if key not in fields} | labels),
        base.infoboxes.extended(dict.fromkeys([*infoboxes, *parts], ())),
        base.infobox_parts.extended(dict.fromkeys(parts, ())),
        base.columns.union(columns),
        base.end_matter.union(end_matter),
        base.language_codes.union(codes),
        base.interwiki.union(interwiki),
    )


def _load(path: Path) -> dict[str, Any]:
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(_MAX_FILE_BYTES + 1)
    if len(text) > _MAX_FILE_BYTES:
        raise ValueError(f"there is more than {_MAX_FILE_BYTES >> 20} MB of text; shorten it")
    data = {key.lower(): value for key, value in tomllib.loads(text).items()}
    version = data.pop("version", None)
    if version is None:
        raise ValueError(f"the version is missing; begin the file with version = {FORMAT_VERSION}")
    if str(version) != str(FORMAT_VERSION):
        raise ValueError(f"the version is {version!r}, and this Crosscheck reads version {FORMAT_VERSION}")
    known = (*_FORMAT_SECTIONS, *_NAME_LISTS)
    for key in data:
        if key not in known:
            raise ValueError(f"{key!r} is unknown; choose from {', '.join(known)}")
    return data


def _entries(data: dict[str, Any], section: str) -> dict[str, Forms]:
    written = data.get(section, {})
    if not isinstance(written, dict):
        raise ValueError(f"{section} must be a section that begins with [{section}]")
    entries: dict[str, Forms] = {}
    for key, value in written.items():
        forms = tuple(value) if isinstance(value, list) else (value,)
        if not forms or not all(isinstance(form, str) for form in forms):
            raise ValueError(f"{key!r} must be a format in quotes, or a list of them")
        # A key that begins with @ turns the entry round, which suits the long lists of silent templates.
        names, forms = ("|".join(forms), (key,)) if key.startswith("@") else (key, forms)
        for form in forms:
            if section != "templates" and form.startswith("@") and form != "@silent":
                raise ValueError(f"{key!r} is wrong: a field takes a format or @silent")
            if problem := mistake(form):
                raise ValueError(f"{key!r} is wrong: {problem}")
        entries |= dict.fromkeys((name.removeprefix("template:") for name in _split(names)), forms)
    return entries


def _names(data: dict[str, Any], key: str) -> list[str]:
    names = data.get(key, [])
    names = names if isinstance(names, list) else [names]
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f"{key} must be a list of names in quotes")
    return _split("|".join(names))


def _split(names: str) -> list[str]:
    """No title can hold a pipe, so a pipe parts names."""
    return [key for key in map(name_key, names.split("|")) if key]
