"""A finding in the words that the page shows. Whatever an editor wrote passes through `may_quote` here."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import urlencode

from crosscheck.findings.decisions import Reason
from crosscheck.findings.queue import Kind, Stage
from crosscheck.findings.quotes import locate
from crosscheck.findings.surroundings import Surroundings
from crosscheck.findings.tables import Finding, Origin, Side
from crosscheck.findings.values import value_groups
from crosscheck.sides import Context
from crosscheck.statements import FIELD_KINDS
from crosscheck.titles import section_url
from crosscheck.wikitext.layout import part_of

STAGES = {
    Stage.OPEN: "To review",
    Stage.SKIPPED: "Skipped",
    Stage.FIXED: "Fixed",
    Stage.FALSE_ALARM: "Not a conflict",
    Stage.RESOLVED: "Closed itself",
    Stage.OTHER: "Other",
}
KINDS = {
    "Sides": {
        Kind.ARTICLES: "Between articles",
        Kind.WITHIN: "Within one article",
        Kind.WIKIDATA: "Against Wikidata",
    },
    "Place": {Kind.PROSE: "In prose", Kind.INFOBOX: "In an infobox", Kind.TABLE: "In a table"},
    "Origin": {Kind.SWEEP: "From a sweep", Kind.EDIT: "From an edit"},
}
REASONS = {
    Reason.OTHER_SUBJECT: ("Other subject", "They are about different things"),
    Reason.OTHER_TIME: ("Other time", "Each is true of its own date or event"),
    Reason.SOURCES_DIFFER: ("Sources differ", "Each follows its source, and that can stay"),
    Reason.MISREAD: ("Misread", "Crosscheck got the text or the value wrong"),
}
# The parts on either side of a statement that are shown before the reviewer asks for more.
NEAR_SENTENCES, NEAR_FIELDS = 1, 2


class Piece(NamedTuple):
    text: str
    is_marked: bool


@dataclass(frozen=True)
class ShownPart:
    label: str
    pieces: list[Piece]
    is_own: bool
    is_far: bool


@dataclass(frozen=True)
class ShownSide:
    """`layout` is "prose", "infobox" or "table". `parts` is empty if nothing may be quoted."""

    position: int
    title: str
    is_wikidata: bool
    place: str
    url: str | None
    edit_url: str | None
    layout: str
    caption: str
    parts: list[ShownPart]
    cited: bool | None
    citation: str
    has_history: bool


@dataclass(frozen=True)
class ShownValue:
    words: str
    support: str
    badge: str
    is_suspect: bool
    sides: list[ShownSide]


@dataclass(frozen=True)
class Heading:
    subject: str
    question: str
    scope: str


def heading(finding: Finding, *, may_quote: bool) -> Heading:
    if not may_quote:
        return Heading(finding.claim.title, "", _scope(finding))
    words = dict.fromkeys(filter(None, (_words(group[0]) for group in value_groups(finding))))
    field = next((side.field for side in finding.sides if side.field), None)
    *others, last = [*words, *["not"] * (len(words) < 2)]
    question = f"{', '.join(others)} or {last}?" if others else ""
    # Within one article, the subject may be just a link that two of its sentences share.
    subject = (not _is_within(finding) and (finding.subject or finding.claim.subject)) or finding.claim.title
    return Heading(subject, f"{field}: {question}" if field and words else question, _scope(finding))


def values(finding: Finding, *, may_quote: bool) -> list[ShownValue]:
    shown = []
    is_within, groups = _is_within(finding), value_groups(finding)
    odd = "Odd one out" if sum(group[0].is_odd for group in groups) == 1 else "Outnumbered"
    for number, group in enumerate(groups):
        is_edit = number == 0 and finding.origin == Origin.EDIT
        is_odd = any(side.is_odd for side in group)
        badge = "From the edit" if is_edit else odd if is_odd else ""
        cited_first = sorted(group, key=lambda side: not side.cited)
        sides = [_side(side, may_quote) for side in cited_first]
        words = (_words(group[0]) or "Says otherwise") if may_quote else f"Value {number + 1}"
        shown.append(ShownValue(words, _support(group, is_within), badge, is_edit or is_odd, sides))
    return shown


def day(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    return f"{moment.day} {moment:%B %Y}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def web_link(url: str | None) -> str | None:
    """An export may name no wiki, or anything as one."""
    return url if url and url.startswith(("https://", "http://")) else None


def _words(side: Side) -> str:
    return next(iter(side.words), "")


def _scope(finding: Finding) -> str:
    if any(side.kind == Kind.WIKIDATA for side in finding.sides):
        return "Against Wikidata"
    return (
        "Within one article" if _is_within(finding) else f"{len({s.title for s in finding.sides})} articles"
    )


def _is_within(finding: Finding) -> bool:
    return all(side.title == finding.claim.title for side in finding.sides)


def _support(group: list[Side], is_within: bool) -> str:
    if group[0].kind == Kind.WIKIDATA:
        others = len({side.title for side in group[1:]})
        return f"Wikidata and {counted(others, 'article')} say this" if others else "Wikidata says this"
    number = len(group) if is_within else len({side.title for side in group})
    support = f"{counted(number, 'place' if is_within else 'article')} say{'s' * (number == 1)} this"
    cited = len({side.position if is_within else side.title for side in group if side.cited})
    if not cited:
        return support
    return f"{support}, {'with' if number == 1 else f'{cited} with'} a citation"


def _side(side: Side, may_quote: bool) -> ShownSide:
    is_wikidata, url = side.kind == Kind.WIKIDATA, web_link(side.url)
    stored = Surroundings.from_json(side.context) if side.context and may_quote else None
    context = stored.context if stored else Context((part_of(side.statement),), 0)
    section = side.section if may_quote and not is_wikidata else None
    # An old finding has a field only as a sentence.
    layout = ("infobox" if is_wikidata else side.kind) if side.field else "prose"
    return ShownSide(
        position=side.position,
        title=side.title,
        is_wikidata=is_wikidata,
        place=_place(side, section),
        url=url and section_url(url, section or ""),
        edit_url=url if is_wikidata else web_link(side.edit_url or _whole_editor(side)),
        layout=layout,
        caption=context.caption,
        parts=_parts(context, side.words, layout) if may_quote else [],
        cited=side.cited,
        citation=stored.citation if stored else "",
        has_history=bool(side.page_id and side.text),
    )


def _place(side: Side, section: str | None) -> str:
    if side.kind in FIELD_KINDS:
        return side.kind.capitalize() + (f" in § {section}" if section else "")
    return f"§ {section}" if section else "Lead" if side.section == "" else ""


def _whole_editor(side: Side) -> str:
    """By title, since saving an old revision would undo all later edits."""
    return f"{side.url.partition('?')[0]}?{urlencode({'title': side.title, 'action': 'edit'})}"


def _parts(context: Context, words: list[str], layout: str) -> list[ShownPart]:
    near = {"prose": NEAR_SENTENCES, "infobox": NEAR_FIELDS}.get(layout, len(context.parts))
    return [
        ShownPart(
            part.label,
            _marked(part.text, words * (n == context.own)),
            n == context.own,
            abs(n - context.own) > near,
        )
        for n, part in enumerate(context.parts)
    ]


def _marked(text: str, words: list[str]) -> list[Piece]:
    pieces, done = [], 0
    for start, end in sorted(filter(None, (locate(each, text) for each in words))):
        if start >= done:
            pieces += [Piece(text[done:start], False), Piece(text[start:end], True)]
            done = end
    return [*pieces, Piece(text[done:], False)]
