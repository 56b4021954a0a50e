"""Wikitext to statements: the stages in order."""

import re
from collections.abc import Hashable
from dataclasses import replace

from crosscheck.statements import MAX_TITLE_LENGTH, Statement
from crosscheck.text import tidy
from crosscheck.wikitext.citations import Citations
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect
from crosscheck.wikitext.fields import wording
from crosscheck.wikitext.marks import ANY_MARK, HOLE
from crosscheck.wikitext.page.hidden import normalize, unnumbered
from crosscheck.wikitext.page.infobox import Infobox
from crosscheck.wikitext.page.outline import Block, outline
from crosscheck.wikitext.page.prose import prose_statements
from crosscheck.wikitext.page.referents import Referents
from crosscheck.wikitext.page.rendered import Rendered
from crosscheck.wikitext.page.subjects import Subjects
from crosscheck.wikitext.page.tables import table_statements
from crosscheck.wikitext.templates.render import Renderer, plain_text

_BOLD = re.compile(r"(?<!')'''(.{1,200}?)'''")
_OPENING = 1000  # characters of a paragraph, within which its subject is named


def read_sentences(
    wikitext: str, title: str | None = None, dialect: Dialect = ENGLISH_WIKIPEDIA
) -> list[Statement]:
    """The sentences, infobox fields and table cells that a reader sees, in order."""
    page = Outline(normalize(wikitext), title, dialect)
    return [each for block in page.blocks for each in page.sentences(block)]


class Outline:
    """A page that renders a block only when it is asked to. With `citations`, it tells them apart."""

    def __init__(
        self, normalized: str, title: str | None, dialect: Dialect, citations: Citations | None = None
    ) -> None:
        self.blocks = outline(normalized, dialect, citations.mark_footnote if citations else unnumbered)
        self._cite = citations.mark_template if citations else unnumbered
        self.language = dialect.language
        self._title = tidy(ANY_MARK.sub("", title or "").replace("_", " "))[:MAX_TITLE_LENGTH]
        self._dialect = dialect
        self._read: dict[Hashable, list[Rendered]] = {}
        self._placed: dict[int, list[Statement]] = {}
        self._referents = Referents(self.blocks, self._title, dialect)
        self._bold: list[str] | None = None

    def sentences(self, block: Block) -> list[Statement]:
        """A block's statements, less those with holes."""
        return [] if block.is_end_matter else [each for each in self.placed(block) if HOLE not in each.text]

    def placed(self, block: Block) -> list[Statement]:
        """What `read` gives for one of this page's blocks, with what the rest of the page tells of it."""
        if block.number not in self._placed:
            found, section, title = self.read(block), block.section, self._title or None
            self._placed[block.number] = [
                self._field(each, section)
                if each.field
                else Statement(each.text, section, each.links, each.kind, subject or title, None, each.cited)
                for each, subject in zip(found, self._referents.subjects(block, found), strict=True)
            ]
        return self._placed[block.number]

    def read(self, block: Block) -> list[Rendered]:
        """A block's statements, those with holes included. The block may be another revision's."""
        key = block.wikitext, block.section, block.part == 0, block.is_table, block.follows_infobox
        if key not in self._read:
            self._read[key] = self._statements(block)
        return self._read[key]

    def _field(self, found: Rendered, section: str) -> Statement:
        subject, label = tidy(found.subject) or self._title or None, found.field and found.field.label
        statement = Statement(found.text, section, found.links, found.kind, subject, label, found.cited)
        return replace(
            statement, wording=wording(statement, self._title, self._dialect), caption=found.caption
        )

    def _statements(self, block: Block) -> list[Rendered]:
        if not (block.is_table or "{{" in block.wikitext or "[[" in block.wikitext or "<" in block.wikitext):
            return list(prose_statements(block.wikitext, (), self._dialect))
        renderer = Renderer(self._dialect, self._title, self._cite)
        rendered = renderer.render(block.wikitext)
        found: list[Rendered] = []
        if boxes := [Infobox(arguments, renderer) for arguments in renderer.infoboxes]:
            found += Subjects(self._title, self._bold_names, self._dialect).statements(boxes, block)
        for table in [rendered] * block.is_table + renderer.tables.rendered():
            found += table_statements(table, self._title, renderer)
        sentences = () if block.is_table else prose_statements(rendered, renderer.targets, self._dialect)
        return [*dict.fromkeys(found), *sentences]

    def _bold_names(self) -> list[str]:
        """The names in the lead's first paragraph that has any."""
        if self._bold is None:
            lead = (block.wikitext for block in self.blocks if block.part == 0 and not block.is_table)
            shown = (
                Renderer(self._dialect).render(text) for text in lead if "'''" in text and text[0] not in ":*"
            )
            names = next(filter(None, (_BOLD.findall(text.strip()[:_OPENING]) for text in shown)), [])
            self._bold = [plain_text(name.strip("'"), self._dialect) for name in names]
        return self._bold
