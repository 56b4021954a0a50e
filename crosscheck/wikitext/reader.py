"""Wikitext to sentences: the stages in order."""

import re
from functools import cached_property

from crosscheck.statements import MAX_TITLE_LENGTH, Statement
from crosscheck.text import tidy
from crosscheck.titles import subject_of
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect
from crosscheck.wikitext.marks import ANY_MARK
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.page.infobox import infobox_name, infobox_statements
from crosscheck.wikitext.page.outline import Block, outline
from crosscheck.wikitext.page.prose import Rendered, prose_statements
from crosscheck.wikitext.templates.render import Renderer, plain_text

_BOLD = re.compile(r"^(?![:|*]).{0,100}?(?<!')'''(.{1,200}?)'''", re.M)


def read_sentences(
    wikitext: str, title: str | None = None, dialect: Dialect = ENGLISH_WIKIPEDIA
) -> list[Statement]:
    """The sentences that a reader sees, in order. `title` is the subject of infobox statements."""
    page = Outline(normalize(wikitext), title, dialect)
    return [each for block in page.blocks for each in page.sentences(block)]


def sentence(statement: Rendered, block: Block) -> Statement:
    return Statement(statement.text, block.section, statement.links, statement.kind)


class Outline:
    """A page that renders a block only when it is asked to."""

    def __init__(self, normalized: str, title: str | None, dialect: Dialect) -> None:
        self.blocks = outline(normalized, dialect)
        self._title = tidy(ANY_MARK.sub("", title or "").replace("_", " "))
        self._dialect = dialect
        self.language = dialect.language
        self._read: dict[tuple[str, bool], list[Rendered]] = {}

    def sentences(self, block: Block) -> list[Statement]:
        statements = () if block.is_end_matter else self.read(block)
        return [sentence(statement, block) for statement in statements if not statement.has_hole]

    def read(self, block: Block) -> list[Rendered]:
        """A block's statements, those with holes included. The block may be another revision's."""
        key = block.wikitext, block.part == 0
        if key not in self._read:
            self._read[key] = self._statements(*key)
        return self._read[key]

    def _statements(self, wikitext: str, in_lead: bool) -> list[Rendered]:
        renderer = Renderer(self._dialect, self._title)
        rendered = renderer.render(wikitext)
        statements: list[Rendered] = []
        subject = None
        # The list grows as the fields of one box turn out to hold another.
        for name, arguments in renderer.infoboxes:
            # Below the lead a box is often about something else, such as a film's soundtrack.
            own = infobox_name(arguments)
            about_page = self._title and (in_lead or not own)
            subject = subject_of(self._title) if about_page else own or subject or self._bold_name
            called = (subject or _common_noun(name))[:MAX_TITLE_LENGTH]
            statements += infobox_statements(arguments, called, self._dialect.rules, renderer.targets)
        return [*dict.fromkeys(statements), *prose_statements(rendered, renderer.targets, self.language)]

    @cached_property
    def _bold_name(self) -> str | None:
        for block in self.blocks:
            if block.part == 0 and "'''" in block.wikitext:
                renderer = Renderer(self._dialect)
                if bold := _BOLD.search(renderer.render(block.wikitext)):
                    return plain_text(bold[1].strip("'"), self._dialect)
        return None


def _common_noun(infobox: str) -> str:
    """A last resort for the subject: "the bridge" for {{Infobox bridge}}."""
    kind = infobox.removeprefix("infobox").strip()
    return f"the {kind}" if infobox.startswith("infobox") and re.fullmatch(r"[\w ]+", kind) else "the subject"
