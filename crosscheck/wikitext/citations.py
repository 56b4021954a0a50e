"""A page's citations: numbered while the page is read, and each worded in a line if it is asked for."""

import re
from functools import cached_property

from crosscheck.errors import InputError
from crosscheck.wikitext.cleanup import clean, strip_emphasis
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import ANY_MARK, BROKEN, citation_mark, unmarked
from crosscheck.wikitext.page.brackets import balance
from crosscheck.wikitext.page.hidden import hide
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.render import Renderer

MAX_LENGTH = 200
_MAX_WIKITEXT = 5_000
_NAME = re.compile(r"""\bname\s{0,9}=\s{0,9}(?:"([^"]*+)"|'([^']*+)'|([^\s/>]++))""", re.I)
_DEFINITION = re.compile(r"<ref(\s[^<>]*+)(?<!/)>((?:[^<]++|<(?!/?ref\b))*+)</ref", re.I)
_ADDRESS = re.compile(r"https?://[^\s\[\]|<>{}]++")
_PLAIN = re.compile(r"[\w.,:;()–-]++(?: [\w.,:;()–-]++)*+")


class Citations:
    def __init__(self, wikitext: str, dialect: Dialect) -> None:
        self._wikitext, self._dialect = wikitext, dialect
        self._sources: dict[str, tuple[str, str] | Arguments] = {}
        self._worded: dict[str, str] = {}

    def mark_footnote(self, attributes: str, content: str) -> str:
        return self._mark((attributes, content))

    def mark_template(self, arguments: Arguments) -> str:
        return self._mark(arguments)

    def text(self, mark: str) -> str:
        """Empty for one that cannot be read, or is defined elsewhere."""
        source = self._sources.get(mark, ("", ""))
        if isinstance(source, Arguments):
            return self._plain(self._named.get(source.plain("1")) or self._template(source))
        attributes, content = source
        return self._footnote(content.strip() or self._named.get(_name(attributes), ""))

    def _mark(self, source: tuple[str, str] | Arguments) -> str:
        mark = citation_mark(len(self._sources))
        self._sources[mark] = source
        return mark

    @cached_property
    def _named(self) -> dict[str, str]:
        found = ((_name(match[1]), match[2].strip()) for match in _DEFINITION.finditer(self._wikitext))
        return {name: content for name, content in found if name and content}

    def _footnote(self, content: str) -> str:
        if content not in self._worded:
            address = _ADDRESS.search(content)
            self._worded[content] = self._plain(content) or _shortened(address[0] if address else "")
        return self._worded[content]

    def _plain(self, wikitext: str) -> str:
        if _PLAIN.fullmatch(wikitext):  # as most short footnotes are
            return _shortened(wikitext)
        try:
            balanced = balance(hide(wikitext[:_MAX_WIKITEXT], self._dialect.vocabulary))
        except InputError:
            return ""
        rendered = Renderer(self._dialect, cite=self._template).render(balanced).partition(BROKEN)[0]
        text = ANY_MARK.sub("", unmarked(clean(strip_emphasis(rendered), self._dialect)))
        return _shortened(" ".join(text.split())) if any(map(str.isalnum, text)) else ""

    def _template(self, arguments: Arguments) -> str:
        """ "Voss (1931), Bridges of Marlund, p. 4", from a full citation or a short one."""
        vocabulary, given = self._dialect.vocabulary, set(arguments.names())

        def part(role: str) -> str:
            names = (name for name in vocabulary.lists[f"{role} of a citation"] if name in given)
            return next(filter(None, map(arguments.plain, names)), "")

        title, date, pages = part("title"), part("date"), part("pages")
        author = part("author") or ("" if title else " ".join(arguments.plain_positional()))
        opening = f"{author} ({date})" if author and date else author
        parts = (
            opening,
            title,
            part("work"),
            "" if author else date,
            pages and vocabulary.phrase("page", pages),
        )
        return ", ".join(filter(None, parts))


def _name(attributes: str) -> str:
    match = _NAME.search(attributes)
    return "".join(match.groups("")).strip() if match else ""


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1].rstrip() + "…"
