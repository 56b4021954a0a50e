"""A talk page section: written from a fixed template, read back and put right. Nothing here talks to a wiki.

The bot's own words stand in named spans, so that it can change them and leave all else as editors wrote it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.findings.lifecycle import LIVE
from crosscheck.findings.markup import inert, page_link, url_link
from crosscheck.findings.scope import Scope, scope_of
from crosscheck.findings.tables import Finding, Status
from crosscheck_bot.report.markup import FORMAT, redact
from crosscheck_bot.report.statuses import OPEN, is_true, read_status, remark_in, status_word
from crosscheck_bot.report.writer import Writer

_HEADING = "Possible disagreement"
_COMPARED = {
    Scope.ARTICLES: "this article with others",
    Scope.WITHIN: "the parts of this article",
    Scope.WIKIDATA: "this article with Wikidata",
}
_FOOTER = (
    "<small>A bot made this report from a fixed template, and keeps it up to date. It does not read replies: "
    "to mark the report, follow a link above and publish. [[User talk:{bot}|Write to its operator]] · "
    "[[{switch}|Stop the bot]].</small>"
)
_ANY_HEADING = re.compile(r"^==?[^=\n].*=[ \t]*$", re.M)
_MARKER = re.compile(r"<!-- crosscheck:(\d{1,9}) edit=(\d+)")
_COMMENT = re.compile(r"<!-- ?crosscheck:(\d{1,9}) finding=(\w+) ?-->")
_STATUS = re.compile(r"[* \t']*+status'*+ ?:", re.I)
_TOKEN = re.compile(r'crosscheck-(\w+)(?:-\d)?"')

_QUOTED_1 = r"""(?:<q class="crosscheck-\w+">[^<]*</q>|''\(not quoted\)'')"""
_SIDES_1 = (
    re.compile(rf"This article: {_QUOTED_1}"),
    re.compile(rf'\[\[:[^\[\]]*\]\] \(<span class="plainlinks">[^<]*</span>\): {_QUOTED_1}'),
)
_INTRODUCTION_1 = re.compile(r'After <span class="plainlinks">[^<]*</span>, this article [^<\n]*? of both\.')
_BANNER_1 = re.compile(r"'''Resolved\.''' [^<\n]*<!-- crosscheck:1 resolved -->\n*")
_FOOTER_1 = re.compile(r"<small>To close this report, change its status[^<]*</small>")


def render(findings: Sequence[Finding], place: str, writer: Writer) -> str:
    """The section for one edit's findings, on the page `place`."""
    revision = findings[0].revision or 0
    blocks = (
        "\n".join(
            [
                *(f"* {_span(f'{each.token}-{n}')}" for n in (0, 1)),
                _status_line(each),
                _note_line(each.token),
            ]
        )
        for each in findings
    )
    opening = (
        f"== {_HEADING} with ==\n<!-- crosscheck:{FORMAT} edit={revision} -->\n{_introduction_span(revision)}"
    )
    blank = "\n\n".join([opening, *blocks, f"{_footer(writer)} ~~~~"])
    return _filled(blank, findings, place, writer, is_new=True)


def anchor(revision: int) -> str:
    """It outlasts a change of heading."""
    return f"crosscheck-edit-{revision}"


def summary(revision: int) -> str:
    return f"Report a possible disagreement {summary_end(revision)}"


def summary_end(revision: int) -> str:
    """After a crash, this is how the bot finds the edit among its contributions, in every release."""
    return f"([[Special:Diff/{revision}]])"


def append(talk_page: str, section: str) -> str:
    return f"{talk_page.rstrip()}\n\n{section}".lstrip("\n")


def mentions(talk_page: str, revision: int) -> bool:
    """Whether the page has a section on the edit, in any format."""
    return bool(re.search(rf"<!-- crosscheck:\d+ edit={revision}\b", talk_page))


def statuses(talk_page: str) -> dict[str, list[str]]:
    """By token."""
    lines = talk_page.split("\n")
    return {token: [read_status(_typed(lines[n]))] for token, n in _status_lines(lines).items()}


def statuses_in(text: str) -> list[str]:
    """Of every status line, whatever finding it belongs to."""
    return [read_status(_typed(line)) for line in text.split("\n") if _STATUS.match(line)]


@dataclass(frozen=True, slots=True)
class Section:
    """Characters `start` to `end` of a talk page."""

    page: str
    start: int
    end: int
    revision: int

    @classmethod
    def find(cls, talk_page: str, revision: int, tokens: Sequence[str] = ()) -> "Section | None":
        """By its comment, or if an editor has removed that, by what else is the bot's."""
        markers = list(_MARKER.finditer(talk_page))
        own = next((each for each in markers if each[2] == str(revision)), None)
        signs = (
            talk_page.find(f'{name}"') for name in (anchor(revision), *(f"crosscheck-{t}" for t in tokens))
        )
        place = own.start() if own else min((each for each in signs if each >= 0), default=-1)
        if place < 0 or (own and int(own[1]) > FORMAT):
            return None
        headings = [each.start() for each in _ANY_HEADING.finditer(talk_page)]
        others = [each.start() for each in markers if each is not own]
        start = max((each for each in headings if each <= place), default=0)
        if any(start <= each < place for each in others):
            start = talk_page.rfind("\n", 0, place) + 1
        end = min((each for each in (*headings, *others) if each > place), default=len(talk_page))
        return cls(talk_page, start, end, revision)

    @property
    def text(self) -> str:
        return self.page[self.start : self.end]

    @property
    def is_format_1(self) -> bool:
        return "<!-- crosscheck:1 " in self.text or bool(_FOOTER_1.search(self.text))

    def shows(self, finding: Finding) -> str:
        """The status that it gives the finding, if any."""
        return statuses(self.text).get(finding.token, [""])[0]

    def is_as_when_open(self, finding: Finding) -> bool:
        return self.shows(finding) == OPEN and f'class="crosscheck-{finding.token}"' in self.text

    def updated(self, findings: Sequence[Finding], place: str, writer: Writer) -> str:
        """The whole page, with this section as the findings now are."""
        text = _upgraded(self.text, self.revision, writer) if self.is_format_1 else self.text
        text = _filled(text, findings, place, writer, is_new=self.is_format_1)
        return self.page[: self.start] + text + self.page[self.end :]


def redacted(talk_page: str, findings: Sequence[Finding]) -> str:
    for finding in findings:
        if finding.is_living or finding.is_hidden:
            talk_page = redact(talk_page, finding.token)
    return talk_page


def _span(name: str, attributes: str = "") -> str:
    return f'<span class="plainlinks crosscheck-{name}"{attributes}></span>'


def _introduction_span(revision: int) -> str:
    return _span("introduction", f' id="{anchor(revision)}"')


def _status_line(finding: Finding) -> str:
    return f"* Status: {status_word(finding)} <!-- crosscheck:{FORMAT} finding={finding.token} -->"


def _note_line(token: str) -> str:
    return f"*: {_span(f'{token}-note')}"


def _footer(writer: Writer) -> str:
    return _FOOTER.format(bot=writer.account.name, switch=writer.account.page("Run"))


def _filled(text: str, findings: Sequence[Finding], place: str, writer: Writer, *, is_new: bool) -> str:
    lines = text.split("\n")
    numbers = _status_lines(lines)
    spans = {"introduction": _introduction(findings)}
    for finding in findings:
        token, (claim, *others) = finding.token, writer.sides(finding, own_name=None)
        spans[f"{token}-0"], spans[f"{token}-1"] = claim, "<br>".join(others)
        spans[f"{token}-note"] = writer.note(finding, f"{place}#{anchor(finding.revision or 0)}")
        if token in numbers and not is_true(typed := _typed(lines[numbers[token]]), status_word(finding)):
            remark = remark_in(typed)
            lines[numbers[token]] = _status_line(finding) + f"\n*: An editor had written: {remark}" * bool(
                remark
            )
    if lines[0].startswith(f"== {_HEADING} with") and (heading := _heading(findings, writer, is_new=is_new)):
        lines[0] = f"== {_HEADING} {heading} =="
    text = "\n".join(lines)
    for name, words in spans.items():
        span = re.search(
            rf'<span class="plainlinks crosscheck-{name}"[^<>]*>((?:(?!</?span).)*)</span>', text
        )
        text = text[: span.start(1)] + words + text[span.end(1) :] if span else text
    return text


def _heading(findings: Sequence[Finding], writer: Writer, *, is_new: bool) -> str | None:
    """None where the one that stands may stay, since links and replies go by it."""
    if quoted := [each for each in findings if writer.cutoffs.may_quote(each)]:
        fact, more = writer.fact(quoted[0]), f" (and {len(quoted) - 1} more)" * (len(quoted) > 1)
        return _against(quoted[0]) + f": {inert(fact)}" * bool(fact) + more
    is_stale = any(each.is_living or each.is_hidden or each.status in LIVE for each in findings)
    return _against(findings[0]) if is_new or is_stale else None


def _against(finding: Finding) -> str:
    own = {Scope.WITHIN: "within this article", Scope.WIKIDATA: "with Wikidata"}
    return own.get(scope_of(finding)) or f"with {page_link(finding.evidence.title)}"


def _introduction(findings: Sequence[Finding]) -> str:
    edit, found = url_link(findings[0].diff_url or "", "this edit"), {each.status for each in findings}
    scopes = {scope_of(each) for each in findings}
    if found.intersection(LIVE):
        did = f"compared {_COMPARED[min(scopes)]}" if len(scopes) == 1 else "checked this article"
        return (
            f"The bot {did} after {edit}, and found a disagreement. "
            "Either may be wrong, so please check the sources of both."
        )
    if found <= {Status.RESOLVED, Status.FIXED}:
        sides = "articles" if scopes == {Scope.ARTICLES} else "statements"
        return f"'''Resolved.''' The {sides} no longer disagree on this. The bot reported it after {edit}."
    return f"'''Closed.''' The bot made this report after {edit}."


def _status_lines(lines: Sequence[str]) -> dict[str, int]:
    """Each finding's is the one with its comment, or if that is gone, the first after its sides."""
    found: dict[str, int] = {}
    token = None
    for number, line in enumerate(lines):
        if comment := _COMMENT.search(line):
            if int(comment[1]) <= FORMAT:
                found.setdefault(comment[2], number)
            token = None
        elif token and _STATUS.match(line):
            found.setdefault(token, number)
        elif line.startswith("="):
            token = None
        elif line.startswith("*") and (named := _TOKEN.search(line)):
            token = named[1]
    return found


def _typed(line: str) -> str:
    """What stands for the status. An editor may have typed it after the comment, and left "open" before."""
    label = _STATUS.match(line)
    before, *rest = _COMMENT.split(line[label.end() :] if label else line.lstrip("*: "), maxsplit=1)
    after = rest[-1].strip() if rest else ""
    return after if read_status(after) else f"{before.strip()} {after}".strip()


def _upgraded(text: str, revision: int, writer: Writer) -> str:
    """Format 1 with empty spans in the place of the bot's words."""
    lines = text.split("\n")
    first = 0
    for token, number in sorted(_status_lines(lines).items(), key=lambda each: each[1]):
        for position, side in enumerate(_SIDES_1):
            for n in range(first, number):
                lines[n] = side.sub(_span(f"{token}-{position}"), lines[n], count=1)
        lines[number] += f"\n{_note_line(token)}"
        first = number + 1
    text = _INTRODUCTION_1.sub(_introduction_span(revision), _BANNER_1.sub("", "\n".join(lines)), count=1)
    text = _FOOTER_1.sub(lambda _: _footer(writer), text)
    return text.replace("<!-- crosscheck:1 ", f"<!-- crosscheck:{FORMAT} ")
