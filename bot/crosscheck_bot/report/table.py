"""The worklist and its archives as wikitext. Nothing here talks to a wiki."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck.errors import CrosscheckError
from crosscheck.findings.markup import page_link, url_link
from crosscheck.findings.tables import Finding
from crosscheck.times import iso_time
from crosscheck_bot.report.markup import FORMAT, redact
from crosscheck_bot.report.statuses import OPEN, is_true, read_status, remark_in
from crosscheck_bot.report.writer import Writer
from crosscheck_bot.wiki.account import Account

_OPENING = "In each row, an article disagrees with another, with itself or with Wikidata."
_INTRODUCTION = f"""\
__NOINDEX__
{_OPENING} Either side may be wrong, so please check the sources of both. \
Sentences are not quoted where a living person may be concerned.

"""
_INSTRUCTIONS = """\
To mark a row, follow a link in it and publish. A bot keeps this table, and leaves the Notes column to you. \
[[Special:PrefixIndex/{worklist}/|Closed rows]] · [[User talk:{bot}|Write to its operator]] · \
[[{switch}|Stop the bot]]"""
_ARCHIVE_INTRODUCTION = "__NOINDEX__\nClosed rows of [[{worklist}]].\n"
# Three columns are what a phone can show.
_COLUMNS = '! Disagreement !! Status !! class="unsortable" | Notes'
_HEAD = f'{{| class="wikitable sortable"\n{_COLUMNS}\n'
_END = re.compile(r"^\|\}\s*<!-- crosscheck:(\d{1,9}) end(?: archive=(\d{1,9}))?[^>]*-->", re.M)
_ROW = re.compile(r'^\|-.*?id="?crosscheck-(\w+).*\n', re.M)

_OPENING_1 = "After each of these edits, two articles disagree."
_COLUMNS_1 = re.compile(r"^! Article !!.*", re.M)
_INSTRUCTIONS_1 = re.compile(r"To close a row, change its status[^\n]{0,1000}?\|Stop the bot\]\]")
# Of the cells before the status: how many there were, and which named the two articles.
_WORKLIST_1, _ARCHIVE_1 = (6, (0, 2)), (4, (0, 1))


class DamagedTableError(CrosscheckError):
    code = "worklist_unusable"


@dataclass(frozen=True, slots=True)
class Row:
    """`cell` is the bot's. `notes` are the editors', as is `status` while it is true."""

    token: str
    cell: str = ""
    status: str = OPEN
    notes: str = ""

    @property
    def is_touched(self) -> bool:
        return (self.status, self.notes) != (OPEN, "")

    def showing(self, finding: Finding, writer: Writer, *, may_quote: bool) -> "Row":
        sides = writer.sides(finding, own_name=page_link(finding.claim.title), may_quote=may_quote)
        day = iso_time(finding.edited_at or finding.found_at)[:10]
        origin = url_link(finding.diff_url, f"Edited {day}") if finding.diff_url else f"Found {day}"
        if finding.talk_url:
            note = url_link(finding.talk_url, "Read the report")
        else:
            note = writer.note(finding, f"{writer.account.page('Worklist')}#crosscheck-{self.token}")
        lines = [*sides, f"<small>{origin}, score {finding.conflict_score:.3f}.</small>", note]
        return replace(self, cell=f'<span class="plainlinks">{"<br>".join(lines)}</span>')

    def with_status(self, word: str) -> "Row":
        if is_true(self.status, word):
            return self
        # After the first line, a cell is ordinary wikitext.
        notes = "\n\n".join(filter(None, (self.notes, remark_in(self.status))))
        return replace(self, status=word, notes=notes)

    def redacted(self) -> "Row":
        return replace(self, cell=redact(self.cell, self.token))

    def __str__(self) -> str:
        lines = (f"| {cell}".rstrip() for cell in (self.cell, self.status, self.notes))
        return "\n".join((f'|- id="crosscheck-{self.token}" style="vertical-align: top"', *lines, ""))


@dataclass(frozen=True, slots=True)
class Table:
    """A page with the bot's table in it. `archive` is the number of the archive being filled.

    One in format 1 is read as it would be in today's, and `is_outdated`.
    """

    before: str
    rows: Sequence[Row]
    after: str
    archive: int = 1
    is_outdated: bool = False

    @classmethod
    def worklist(cls, text: str, account: Account) -> "Table":
        title = account.page("Worklist")
        instructions = _INSTRUCTIONS.format(worklist=title, bot=account.name, switch=account.page("Run"))
        table = cls._parse(title, text, f"{_INTRODUCTION}{instructions}\n\n{_HEAD}", _WORKLIST_1)
        before = _INSTRUCTIONS_1.sub(lambda _: instructions, table.before).replace(_OPENING_1, _OPENING)
        return replace(table, before=before)

    @classmethod
    def archive_of(cls, text: str, account: Account, number: int) -> "Table":
        opening = f"{_ARCHIVE_INTRODUCTION.format(worklist=account.page('Worklist'))}\n{_HEAD}"
        return replace(cls._parse(archive_title(account, number), text, opening, _ARCHIVE_1), archive=number)

    @classmethod
    def _parse(cls, title: str, text: str, opening: str, cells_1: tuple[int, Sequence[int]]) -> "Table":
        end, first = _END.search(text), _ROW.search(text)
        if not (end or first):
            return cls(f"{text.rstrip()}\n\n{opening}".lstrip("\n"), [], "")
        if not end or _ROW.search(text, end.end()):
            raise DamagedTableError(f"The table on {title} has lost its end. Revert the edit that broke it.")
        if int(end[1]) > FORMAT:
            raise DamagedTableError(f"{title} was written by a later release. Upgrade Crosscheck.")
        start, is_outdated = first.start() if first else end.start(), int(end[1]) < FORMAT
        # A row that an editor added by hand counts as notes on the row before.
        _, *parts = _ROW.split(text[start : end.start()])
        cells = cells_1 if is_outdated else (1, (0,))
        rows = [_row(token, body, *cells) for token, body in zip(parts[::2], parts[1::2], strict=True)]
        before = _COLUMNS_1.sub(_COLUMNS, text[:start]) if is_outdated else text[:start]
        return cls(before, rows, text[end.end() :], int(end[2] or 1), is_outdated)

    def statuses(self) -> dict[str, list[str]]:
        return {row.token: [read_status(row.status)] for row in self.rows}

    def __str__(self) -> str:
        end = f"|}}<!-- crosscheck:{FORMAT} end archive={self.archive} -->"
        return f"{self.before}{''.join(map(str, self.rows))}{end}{self.after}".rstrip()


def archive_title(account: Account, number: int) -> str:
    return account.page(f"Worklist/Archive {number}")


def _row(token: str, text: str, own: int, kept: Sequence[int]) -> Row:
    columns = own + 2
    _, *cells = re.split(r"(?m)^\|", text, maxsplit=columns)
    if len(cells) < columns:  # an editor has put cells on one line
        _, *cells = re.split(r"(?m)^\||\|\|", text, maxsplit=columns)
    *ours, status, notes = (cell.strip() for cell in cells + [""] * (columns - len(cells)))
    return Row(token, "<br>".join(ours[n] for n in kept), status or OPEN, notes)
