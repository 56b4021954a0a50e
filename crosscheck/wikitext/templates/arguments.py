"""A template's arguments, as the table's formats and renderers see them."""

import re
from collections.abc import Callable
from typing import TypeVar

from mwparserfromhell.nodes import Template
from mwparserfromhell.wikicode import Wikicode

from crosscheck.wikitext.cleanup import decode_entities
from crosscheck.wikitext.marks import unmarked

_Value = TypeVar("_Value")
_POSITION = re.compile(r"[0-9]{1,4}")


class Arguments:
    """Renders each argument when it is first asked for: most, such as a citation's, never are."""

    def __init__(
        self, template: Template, render: Callable[[Wikicode], str], inline: str | None = None
    ) -> None:
        """`inline` is the first argument of a parser function, which stands after the colon."""
        self._render = render
        self._sources = {unmarked(str(param.name)).lower(): param.value for param in template.params}
        self._texts: dict[str, str] = {}
        if inline is not None:
            self._sources = {}
            self._texts["1"] = inline.strip()

    def names(self) -> list[str]:
        return [*(self._sources or self._texts)]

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
        self._sources, self._texts = _renumbered(self._sources), _renumbered(self._texts)

    def is_on(self, name: str) -> bool:
        return self.plain(name).lower() not in ("", "n", "no", "off", "false", "0")

    def rendered_length(self) -> int:
        return sum(map(len, self._texts.values()))

    def _numbers(self) -> list[str]:
        return sorted((name for name in self.names() if name.isdecimal()), key=lambda name: (len(name), name))


def _renumbered(values: dict[str, _Value]) -> dict[str, _Value]:
    return {
        str(int(name) - 1) if _POSITION.fullmatch(name) else name: value
        for name, value in values.items()
        if name != "1"
    }
