"""What differs from one wiki to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from crosscheck.language import ENGLISH, Language
from crosscheck.wikitext.rules import Rules, built_in_rules, name_key, read_rules
from crosscheck.wikitext.vocabulary import Vocabulary, vocabulary_of

_SUBJECT_NAMESPACES = {
    "user": 2,
    "project": 4,
    "wikipedia": 4,
    "file": 6,
    "image": 6,
    "mediawiki": 8,
    "template": 10,
    "help": 12,
    "category": 14,
    "portal": 100,
    "draft": 118,
    "module": 828,
}
_NAMESPACES = {
    **_SUBJECT_NAMESPACES,
    **{f"{name} talk": number + 1 for name, number in _SUBJECT_NAMESPACES.items()},
    "media": -2,
    "special": -1,
    "talk": 1,
    "wp": 4,
    "wt": 5,
}


@dataclass(frozen=True)
class Dialect:
    """A wiki's namespace names and its rules for templates. The defaults are English Wikipedia's."""

    namespaces: Mapping[str, int] = field(default_factory=_NAMESPACES.copy, hash=False, repr=False)
    rules: Rules = field(default_factory=built_in_rules, hash=False, repr=False)
    language: Language = field(default=ENGLISH, repr=False)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.language.code)

    @classmethod
    def load(cls, templates: Path | None) -> "Dialect":
        """The defaults, extended by an operator's file of templates if there is one."""
        return cls() if templates is None else cls(rules=read_rules(templates, built_in_rules()))

    def with_namespaces(self, names: Mapping[str, int]) -> "Dialect":
        """Adds a wiki's own names and aliases, each with its namespace's number."""
        own = {name_key(name): number for name, number in names.items() if name.strip()}
        return replace(self, namespaces={**self.namespaces, **own})


ENGLISH_WIKIPEDIA = Dialect()
