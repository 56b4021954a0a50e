"""A template's arguments, as formats and renderers see them."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from crosscheck.wikitext.cleanup import decode_entities
from crosscheck.wikitext.marks import unmarked
from crosscheck.wikitext.templates.parser import Code

if TYPE_CHECKING:
    from crosscheck.wikitext.dialect import Dialect
    from crosscheck.wikitext.templates.render import Renderer
    from crosscheck.wikitext.vocabulary import Vocabulary

_POSITION = re.compile(r"[0-9]{1,4}")


class Arguments:
    """Renders each argument when it is first asked for: most, such as a citation's, never are."""

    def __init__(self, name: str, sources: Mapping[str, Code], renderer: "Renderer") -> None:
        self.name = name
        self.dialect: Dialect = renderer.dialect
        self.vocabulary: Vocabulary = renderer.dialect.vocabulary
        self.link = renderer.link
        self.cite: Callable[[Arguments], str] = renderer.cite
        self.tables = renderer.tables
        self._render = renderer.code
        self._sources = {unmarked(key).lower(): source for key, source in sources.items()}
        self._texts: dict[str, str] = {}

    def names(self) -> list[str]:
        return list(self._sources)

    def get(self, name: str) -> str:
        """An argument's text with its marks, or "" if it is not given."""
        name = name.strip().lower()
        if name not in self._texts and name in self._sources:
            self._texts[name] = self._render(self._sources[name]).strip()
        return self._texts.get(name, "")

    def plain(self, name: str) -> str:
        return unmarked(decode_entities(self.get(name)))

    def positional(self) -> list[str]:
        return [self.get(name) for name in self._numbers()]

    def plain_positional(self) -> list[str]:
        return [self.plain(name) for name in self._numbers()]

    def drop_first(self) -> None:
        """Renumbers the arguments, so that the second is the first."""
        names = {name: _previous(name) for name in self._sources if name != "1"}
        self._sources = {new: self._sources[old] for old, new in names.items()}
        self._texts = {new: self._texts[old] for old, new in names.items() if old in self._texts}

    def is_on(self, name: str) -> bool:
        return self.plain(name).lower() not in ("", "n", "no", "off", "false", "0")

    def rendered_length(self) -> int:
        return sum(map(len, self._texts.values()))

    def _numbers(self) -> list[str]:
        return sorted((name for name in self.names() if name.isdecimal()), key=lambda name: (len(name), name))


def _previous(name: str) -> str:
    return str(int(name) - 1) if _POSITION.fullmatch(name) else name
