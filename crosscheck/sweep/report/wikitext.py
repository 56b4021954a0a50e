"""Findings as a table to paste into a project's page."""

from collections.abc import Iterable, Iterator

from crosscheck.display import labelled
from crosscheck.findings.markup import NO_QUOTATION, inert, page_link, url_link, with_bold
from crosscheck.sides import SweepFinding, SweepSide
from crosscheck.sweep.report.summary import Value, counted, topic, values_of

# Three quarters of what MediaWiki lets a page hold, which leaves room for notes.
MAX_BYTES = 1_500_000
_HEAD = """\
__NOINDEX__
In each row, statements disagree. Any of them may be wrong, so please check the sources. \
Nothing is quoted where a living person may be concerned.

{| class="wikitable sortable plainlinks"
! No. !! Disagreement !! Score !! class="unsortable" | Notes"""


def table_lines(findings: Iterable[SweepFinding], total: int) -> Iterator[str]:
    """It ends early rather than outgrow a page, and then says so."""
    yield _HEAD
    size = listed = 0
    for finding in findings:
        row = _row(listed + 1, finding)
        size += len(row.encode())
        if size > MAX_BYTES:
            break
        listed += 1
        yield row
    yield "|}"
    if listed < total:
        yield f"These are the surest {listed:,} of {counted(total, 'finding')}."


def _row(number: int, finding: SweepFinding) -> str:
    if finding.living:
        # Even a field's label, a heading or a row's name is an editor's words.
        links = ", ".join(dict.fromkeys(f"{page_link(each.title)} ({_edit(each)})" for each in finding.sides))
        cell = f"{links} {NO_QUOTATION}"
    else:
        lines = (line for value in values_of(finding) for line in _value(value))
        cell = "\n".join([f"'''{inert(topic(finding))}'''", *lines])
    return f'|- style="vertical-align: top"\n| {number}\n| {cell}\n| {finding.conflict_score:.3f}\n|'


def _value(value: Value) -> Iterator[str]:
    yield f"* '''{inert(value.words)}''', in {value.support}{' (the odd one)' * value.odd}"
    for side in value.shown:
        cited = {True: ", cited", False: ", no citation", None: ""}[side.cited]
        text = with_bold(labelled(side, side.title), [side.value])
        yield f"** {page_link(side.title)} <small>({_edit(side)}{cited})</small>: <bdi>{text}</bdi>"
    if value.unshown:
        yield f"** Also in {', '.join(dict.fromkeys(page_link(side.title) for side in value.unshown))}"


def _edit(side: SweepSide) -> str:
    link = url_link(side.edit_url, "edit")
    # An export that does not say where its wiki is gives addresses relative to the script's folder.
    return link if side.edit_url.startswith("http") else "[{{SERVER}}{{SCRIPTPATH}}/" + link[1:]
