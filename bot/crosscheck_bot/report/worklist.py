"""The worklist and its archives as wikitext. Nothing here talks to a wiki."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck.errors import CrosscheckError
from crosscheck.findings.tables import Finding
from crosscheck.times import iso_time
from crosscheck_bot.report.markup import FORMAT, NO_QUOTATION, OPEN, page_link, quotations, url_link
from crosscheck_bot.wiki.account import Account

_INTRODUCTION = """\
__NOINDEX__
After each of these edits, two articles disagree. Either may be wrong, so please check the sources of both. \
Sentences are not quoted where a living person may be concerned.

To close a row, change its status to "fixed" or "false alarm". A bot keeps this table, and leaves the \
Status and Notes columns to you. [[Special:PrefixIndex/{worklist}/|Closed rows]] · \
[[User talk:{bot}|Report a false alarm]] · [[{switch}|Stop the bot]]
"""
_ARCHIVE_INTRODUCTION = "__NOINDEX__\nClosed rows of [[{worklist}]].\n"
_HEAD = """\
{| class="wikitable sortable"
! Article !! class="unsortable" | It says !! Other article !! class="unsortable" | That says \
!! Score !! Edited !! Status !! Notes
"""
_ARCHIVE_HEAD = (
    '{| class="wikitable sortable"\n! Article !! Other article !! Score !! Edited !! Status !! Notes\n'
)
_END = re.compile(r"^\|\}\s*<!-- crosscheck:(\d{1,9}) end(?: archive=(\d{1,9}))?[^>]*-->", re.M)
_ROW = re.compile(r'^\|-.*?id="?crosscheck-(\w+).*\n', re.M)
_COLUMNS = 8
_QUOTED = (1, 3)


class DamagedTableError(CrosscheckError):
    code = "worklist_unusable"


@dataclass(frozen=True, slots=True)
class Row:
    """`cells` are the bot's. `status` and `notes` are the editors', and are kept to the letter."""

    token: str
    cells: tuple[str, ...]
    status: str = OPEN
    notes: str = ""

    @classmethod
    def of(cls, finding: Finding, *, quote: bool) -> "Row":
        claim, evidence = quotations(finding) if quote else (NO_QUOTATION, NO_QUOTATION)
        cells = (
            f"{page_link(finding.page)} ({url_link(finding.diff_url, 'diff')})",
            claim,
            f"{page_link(finding.evidence_title)} ({url_link(finding.evidence_url, 'revision')})",
            evidence,
            f"{finding.conflict_score:.3f}",
            f'<span style="white-space: nowrap">{iso_time(finding.edited_at)[:10]}</span>',
        )
        return cls(finding.token, cells)

    @property
    def is_touched(self) -> bool:
        return (self.status, self.notes) != (OPEN, "")

    def archived(self) -> "Row":
        """Without its quotations, so that an archive never needs redacting."""
        return replace(self, cells=tuple(cell for n, cell in enumerate(self.cells) if n not in _QUOTED))

    def __str__(self) -> str:
        lines = (f"| {cell}".rstrip() for cell in (*self.cells, self.status, self.notes))
        return "\n".join((f'|- id="crosscheck-{self.token}"', *lines, ""))


@dataclass(frozen=True, slots=True)
class Table:
    """A page with the bot's table in it. `archive` is the number of the archive being filled."""

    before: str
    body: str
    after: str
    archive: int = 1

    @classmethod
    def worklist(cls, title: str, text: str, account: Account) -> "Table":
        introduction = _INTRODUCTION.format(worklist=title, bot=account.name, switch=account.page("Run"))
        return cls._parse(title, text, f"{introduction}\n{_HEAD}")

    @classmethod
    def archive_of(cls, worklist: str, title: str, text: str) -> "Table":
        return cls._parse(title, text, f"{_ARCHIVE_INTRODUCTION.format(worklist=worklist)}\n{_ARCHIVE_HEAD}")

    @classmethod
    def _parse(cls, title: str, text: str, opening: str) -> "Table":
        end, first = _END.search(text), _ROW.search(text)
        if not (end or first):
            return cls(f"{text.rstrip()}\n\n{opening}".lstrip("\n"), "", "")
        if not end or _ROW.search(text, end.end()):
            raise DamagedTableError(f"The table on {title} has lost its end. Revert the edit that broke it.")
        if int(end[1]) > FORMAT:
            raise DamagedTableError(f"{title} was written by a later release. Upgrade Crosscheck.")
        start = first.start() if first else end.start()
        return cls(text[:start], text[start : end.start()], text[end.end() :], int(end[2] or 1))

    def tokens(self) -> list[str]:
        return _ROW.findall(self.body)

    def rows(self) -> list[Row]:
        """Of a worklist. A row that an editor added by hand counts as notes on the row before."""
        _, *parts = _ROW.split(self.body)
        return [_row(token, text) for token, text in zip(parts[::2], parts[1::2], strict=True)]

    def with_rows(self, rows: Sequence[Row], *, keep: bool = False) -> "Table":
        return replace(self, body=self.body * keep + "".join(map(str, rows)))

    def __str__(self) -> str:
        end = f"|}}<!-- crosscheck:{FORMAT} end archive={self.archive} -->"
        return f"{self.before}{self.body}{end}{self.after}".rstrip()


def _row(token: str, text: str) -> Row:
    _, *cells = re.split(r"(?m)^\|", text, maxsplit=_COLUMNS)
    if len(cells) < _COLUMNS:  # an editor has put cells on one line
        _, *cells = re.split(r"(?m)^\||\|\|", text, maxsplit=_COLUMNS)
    *own, status, notes = (cell.strip() for cell in cells + [""] * (_COLUMNS - len(cells)))
    return Row(token, tuple(own), status or OPEN, notes)
