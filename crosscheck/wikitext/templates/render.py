"""Templates and links to the text that they show."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from crosscheck.wikitext.cleanup import clean, strip_emphasis
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import (
    ANY_MARK,
    CITATION,
    FIRST_LINK_NUMBER,
    FOOTNOTE,
    HOLE,
    INNER_NEWLINE,
    LINK,
    LINK_END,
    MAX_LINK_NUMBER,
    NOTES,
    escape,
    unmarked,
)
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates import links
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.formats import expand
from crosscheck.wikitext.templates.parser import Code, Node, named, parse
from crosscheck.wikitext.templates.rows import DrawnTables
from crosscheck.wikitext.templates.tags import strip_tags

_TEMPLATE_NAMESPACE = 10
# A format may repeat an argument, and nested repeats would double the text at every level.
_MAX_GROWTH = 2000
_TAG_ARGUMENTS = {"date", "reason", "text"}
_INNERMOST_PARAMETER = re.compile(r"\{\{\{[^{}]*+\}\}\}")
_ODD_BRACE = re.compile(r"(?<=\{\{)\{(?!\{)")
# Without a colon, a target is in no namespace and no address.
_PLAIN_LINK = re.compile(r"\[\[([^\[\]{}<>|:\n]++)(?:\|([^\[\]{}<>\n]*+))?\]\]")
_OTHER_MARKUP = re.compile(r"[\[\]{}]")
_NOT_IN_TITLES = re.compile(r"[\[\]{}<>\n]")
_SUBSTITUTION = re.compile(r"(?i)^\s*+(?:safe)?subst:")
_NOTES = re.compile(f"[{NOTES}]")
_MAX_NAME = 300
_template_key = lru_cache(maxsize=4096)(name_key)


class Target(NamedTuple):
    """Where a link leads. A link to a section names something that the article only mentions."""

    title: str
    is_section: bool


class Renderer:
    """Renders one block, and keeps what it meets on the way: link targets, infoboxes and tables.

    `cite` gives what stands for a citation's template.
    """

    def __init__(
        self,
        dialect: Dialect,
        title: str | None = None,
        cite: Callable[[Arguments], str] = lambda _arguments: CITATION,
    ) -> None:
        self.dialect, self.cite = dialect, cite
        self.targets: list[Target] = []
        self.infoboxes: list[Arguments] = []
        self.tables = DrawnTables()
        self._title = title

    def render(self, wikitext: str) -> str:
        """Balanced wikitext as marked text, with its lines, emphasis and entities as they were."""
        text = strip_tags(wikitext.replace(INNER_NEWLINE, "\n"), self.dialect.vocabulary)
        if "{{" not in text and "[[" not in text:
            return text
        text = _ODD_BRACE.sub(HOLE, _INNERMOST_PARAMETER.sub(HOLE, text)).replace("{|", "&#123;|")
        if not _OTHER_MARKUP.search(_PLAIN_LINK.sub("", text)):
            # Most paragraphs have only such links.
            return _PLAIN_LINK.sub(lambda link: self.link(*link.groups()), text)
        try:
            return self.code(parse(text))
        except RecursionError:  # a dropped tag has taken closing brackets with it
            return HOLE

    def code(self, code: Code) -> str:
        return "".join([piece if isinstance(piece, str) else self._node(piece) for piece in code])

    def link(self, target: str, text: str | None) -> str:
        """A link that is shown. `text` is what follows its pipe."""
        target, label = unmarked(target), (text or "").replace("\n", " ")
        if not label.strip():
            label = links.default_label(target, piped=text is not None)
        title = links.article_title(target, self.dialect)
        number = FIRST_LINK_NUMBER + len(self.targets)
        if title is None or number > MAX_LINK_NUMBER or LINK in label or not label.strip():
            return label
        self.targets.append(Target(title, "#" in target))
        before, after = " " * label.startswith(" "), " " * label.endswith(" ")
        return f"{before}{LINK}{chr(number)}{label.strip()}{LINK_END}{after}"

    def _node(self, node: Node) -> str:
        if node.opener == "{{":
            return self._template(node)
        target = self.code(node.parts[0])
        if not links.is_shown(unmarked(target), self.dialect):
            return FOOTNOTE
        if _NOT_IN_TITLES.search(target.strip()):
            return HOLE
        return self.link(target, "|".join(map(self.code, node.parts[1:])) if node.parts[1:] else None)

    def _template(self, template: Node) -> str:
        key, inline = self._name(template)
        arguments = Arguments(key, named(template.parts[1:]) if inline is None else {"1": [inline]}, self)
        templates = self.dialect.rules.templates
        if self.dialect.rules.is_infobox(key):
            self.infoboxes.append(arguments)
            return "\n\n"
        if (
            key in templates.switches
            and (case := f"{key}={name_key(arguments.plain('1'))}") in templates.forms
        ):
            key = case
            arguments.drop_first()
        if (forms := templates.get(key)) is not None:
            text = expand(forms, arguments)
            return text if len(text) <= arguments.rendered_length() + _MAX_GROWTH else HOLE
        if key == "pagename" and self._title:
            return escape(ANY_MARK.sub("", self._title))
        # Bots date every maintenance tag, which gives away those that no rule lists.
        is_dated = self.dialect.vocabulary.matches("date of a tag", arguments.plain("date"))
        return expand(["@tag"], arguments) if is_dated and set(arguments.names()) <= _TAG_ARGUMENTS else HOLE

    def _name(self, template: Node) -> tuple[str, str | None]:
        """A template's key in the rules, and a parser function's argument: "formatnum:" and "1234"."""
        name = self.code(template.parts[0])
        name = name if name.isascii() else _NOTES.sub("", name)
        if ":" not in name:
            return _template_key(name.strip()[:_MAX_NAME]), None
        name = _SUBSTITUTION.sub("", name)
        prefix, colon, rest = name.partition(":")
        key, whole = name_key(prefix[:_MAX_NAME]), name_key(name[:_MAX_NAME])
        if self.dialect.namespaces.get(key) == _TEMPLATE_NAMESPACE:
            return name_key(rest[:_MAX_NAME]), None
        if not colon or self.dialect.rules.templates.get(whole) is not None:
            return whole, None
        return f"{key}:", rest


def plain_text(wikitext: str, dialect: Dialect) -> str:
    """A heading or a name as a reader sees it, less whatever cannot be rendered."""
    text = clean(strip_emphasis(Renderer(dialect).render(wikitext)), dialect)
    return " ".join(ANY_MARK.sub("", unmarked(text)).split())
