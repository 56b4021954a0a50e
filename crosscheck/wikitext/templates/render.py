"""Templates and links to the text that they show, by way of mwparserfromhell."""

import re

import mwparserfromhell
from mwparserfromhell.nodes import Argument, ExternalLink, Node, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from crosscheck.wikitext.cleanup import clean, strip_emphasis
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import (
    ANY_MARK,
    FIRST_LINK_NUMBER,
    FOOTNOTE,
    HOLE,
    INNER_NEWLINE,
    LINK,
    LINK_END,
    MAX_LINK_NUMBER,
    NOTHING,
    escape,
    unmarked,
)
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates import links
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.formats import expand
from crosscheck.wikitext.templates.tags import strip_tags

_TEMPLATE_NAMESPACE = 10
# A format may repeat an argument, and nested repeats would double the text at every level.
_MAX_GROWTH = 2000
_TAG_ARGUMENTS = {"date", "reason"}
_TAG_DATE = re.compile(r"[A-Z][a-z]+ 20\d\d")
_INNERMOST_PARAMETER = re.compile(r"\{\{\{[^{}]*+\}\}\}")
_ODD_BRACE = re.compile(r"(?<=\{\{)\{(?!\{)")
# Without a colon, a target is in no namespace and no address.
_PLAIN_LINK = re.compile(r"\[\[([^\[\]{}<>|:\n]++)(?:\|([^\[\]{}<>\n]*+))?\]\]")
_OTHER_MARKUP = re.compile(r"[\[\]{}]")


class Renderer:
    """Renders one block, and keeps what it meets on the way: link targets and infoboxes."""

    def __init__(self, dialect: Dialect, title: str | None = None) -> None:
        self.dialect = dialect
        self.targets: list[str] = []
        self.infoboxes: list[tuple[str, Arguments]] = []
        self._title = title

    def render(self, wikitext: str) -> str:
        """Balanced wikitext as marked text, with its lines, emphasis and entities as they were."""
        text = strip_tags(wikitext.replace(INNER_NEWLINE, "\n"))
        if "{{" not in text and "[[" not in text:
            return text
        text = _ODD_BRACE.sub(HOLE, _INNERMOST_PARAMETER.sub(HOLE, text)).replace("{|", "&#123;|")
        # The parser would try each such line as a heading, and reread the rest of the block on failing.
        text = text.replace("\n=", f"\n{NOTHING}=")
        if not _OTHER_MARKUP.search(_PLAIN_LINK.sub("", text)):
            # Most paragraphs have only such links, and parsing takes longer than all the rest.
            return _PLAIN_LINK.sub(lambda link: self._link(*link.groups()), text)
        return self._code(mwparserfromhell.parse(text, skip_style_tags=True))

    def _code(self, code: Wikicode) -> str:
        return "".join(map(self._node, code.nodes))

    def _node(self, node: Node) -> str:
        if isinstance(node, Text):
            return str(node.value)
        if isinstance(node, Wikilink):
            return self._wikilink(node)
        if isinstance(node, Template):
            return self._template(node)
        if isinstance(node, ExternalLink):
            return self._code(node.title or node.url)
        return HOLE if isinstance(node, Argument) else str(node)

    def _wikilink(self, link: Wikilink) -> str:
        target = self._code(link.title)
        if not links.is_shown(unmarked(target), self.dialect):
            return FOOTNOTE
        return self._link(target, None if link.text is None else self._code(link.text))

    def _link(self, target: str, text: str | None) -> str:
        """A link that is shown. `text` is what follows its pipe."""
        target, label = unmarked(target), (text or "").replace("\n", " ")
        if not label.strip():
            label = links.default_label(target, piped=text is not None)
        title = links.article_title(target, self.dialect)
        number = FIRST_LINK_NUMBER + len(self.targets)
        if title is None or number > MAX_LINK_NUMBER or LINK in label or not label.strip():
            return label
        self.targets.append(title)
        before, after = " " * label.startswith(" "), " " * label.endswith(" ")
        return f"{before}{LINK}{chr(number)}{label.strip()}{LINK_END}{after}"

    def _template(self, template: Template) -> str:
        key, inline = self._name(template)
        arguments = Arguments(template, self._code, inline)
        templates = self.dialect.rules.templates
        if (
            key in templates.switches
            and (case := f"{key}={name_key(arguments.plain('1'))}") in templates.forms
        ):
            key = case
            arguments.drop_first()
        forms = templates.get(key)
        if key not in templates.forms and self.dialect.rules.infoboxes.get(key) is not None:
            self.infoboxes.append((key, arguments))
            return "\n\n"
        if forms is not None:
            text = expand(forms, arguments)
            return text if len(text) <= arguments.rendered_length() + _MAX_GROWTH else HOLE
        if key == "pagename" and self._title:
            return escape(ANY_MARK.sub("", self._title))
        # Bots date every maintenance tag, which gives away those that the table does not list.
        dated = set(arguments.names()) <= _TAG_ARGUMENTS and _TAG_DATE.fullmatch(arguments.plain("date"))
        return FOOTNOTE if dated else HOLE

    def _name(self, template: Template) -> tuple[str, str | None]:
        """A template's key in the table, and a parser function's argument: "formatnum:" and "1234"."""
        name = self._code(template.name).replace(FOOTNOTE, "")
        name = re.sub(r"(?i)^\s*+(?:safe)?subst:", "", name)
        prefix, colon, rest = name.partition(":")
        key = name_key(prefix)
        if not colon:
            return key, None
        if self.dialect.namespaces.get(key) == _TEMPLATE_NAMESPACE:
            return name_key(rest), None
        if self.dialect.rules.templates.get(name_key(name)) is not None:
            return name_key(name), None
        return f"{key}:", rest


def plain_text(wikitext: str, dialect: Dialect) -> str:
    """A heading or a name as a reader sees it, less whatever cannot be rendered."""
    text = clean(strip_emphasis(Renderer(dialect).render(wikitext)), dialect.language)
    return " ".join(ANY_MARK.sub("", unmarked(text)).split())
