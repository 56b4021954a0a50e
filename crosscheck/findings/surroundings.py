"""What stands around a side's statement in its article."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from crosscheck.errors import InputError
from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import changing
from crosscheck.findings.tables import Finding, Side
from crosscheck.sides import Context, Part
from crosscheck.statements import Article
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext.layout import context_of, part_of, read_with_layout


@dataclass(frozen=True, slots=True)
class Surroundings:
    """`before` is the sentence before, as the models take it."""

    context: Context
    citation: str = ""
    before: str = ""

    def to_json(self) -> dict[str, Any]:
        """As `Side.context` stores it."""
        return {
            "parts": [[part.label, part.text] for part in self.context.parts],
            "own": self.context.own,
            "caption": self.context.caption,
            "citation": self.citation,
            "before": self.before,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Surroundings":
        parts = tuple(Part(*each) for each in stored["parts"])
        return cls(Context(parts, stored["own"], stored["caption"]), stored["citation"], stored["before"])


def fetch_surroundings(database: Database, wiki: Wiki, finding: Finding) -> None:
    """The bot stores statements alone, since most of its findings close before anyone looks."""
    bare = {side.revision for side in finding.sides if side.page_id and side.text and not side.context}
    if not (revisions := wiki.revisions(bare, text=True)):
        return
    with changing(database, finding):
        for id, revision in revisions.items():
            sides = [side for side in finding.sides if side.page_id and side.text and side.revision == id]
            surround(wiki, sides, revision.text or "")


def surround(wiki: Wiki, sides: Iterable[Side], wikitext: str) -> None:
    """Gives sides of one article their context, citation and link to the editor."""
    for side in sides:
        side.context = Surroundings(Context((part_of(side.statement),), 0)).to_json()
        side.edit_url = f"{wiki.page_url(side.title)}&action=edit"
        try:
            statements, layout = read_with_layout(wikitext, side.title, wiki.dialect)
        except InputError:
            continue
        passages = Article(side.title, side.revision, side.url, tuple(statements)).passages()
        alike = [each for each in passages if side.text in (each.statement.text, each.statement.sentence)]
        # Two rows of a table may have the same cell.
        if own := max(
            alike, key=lambda each: each.statement.sentence == side.statement.sentence, default=None
        ):
            context, citation = (
                context_of(statements, layout, own.position),
                layout.citations.get(own.position, ""),
            )
            side.context = Surroundings(context, citation, own.context).to_json()
            side.edit_url += f"&section={layout.group_of(own.position).section_number}"
