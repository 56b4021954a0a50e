"""What a report says of one finding, on a talk page and in the worklist alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from crosscheck import display
from crosscheck.findings.lifecycle import LIVE, Cutoffs
from crosscheck.findings.markup import NO_QUOTATION, page_link, url_link
from crosscheck.findings.quotes import Quote, locate, quote_pairs
from crosscheck.findings.scope import Scope, scope_of, supporting_side
from crosscheck.findings.tables import Finding, Side, Status
from crosscheck.language import Language, Name
from crosscheck.statements import FIELD_KINDS
from crosscheck_bot.report.markup import quotation
from crosscheck_bot.report.statuses import MARKS
from crosscheck_bot.wiki.account import Account

_LINKS = {"fixed": "Mark as fixed", "false alarm": "Report a false alarm", "open": "Take the mark back"}
_NOTES: dict[str, str] = {
    Status.RESOLVED: "The values no longer differ.",
    Status.FIXED: "An editor marked this, and the values no longer differ.",
    Status.FALSE_ALARM: "An editor marked this.",
    Status.HIDDEN: "A revision that this rested on was hidden or deleted.",
    Status.DUPLICATE: "Another report has the same disagreement.",
    Status.EXPIRED: "The bot no longer follows this.",
}
_CITED = {True: ", with a citation", False: ", with no citation", None: ""}
_REFERENCED = {True: ", with a reference", False: ", with no reference of its own", None: ""}
_WORDS_BEFORE, _WORDS_AFTER = 5, 2


@dataclass(frozen=True, slots=True)
class Writer:
    account: Account
    script_url: str
    cutoffs: Cutoffs
    language: Language

    def sides(self, finding: Finding, *, own_name: str | None, may_quote: bool = True) -> list[str]:
        """A line for each side. `own_name` is None on the talk page of the claim's article."""
        claim, is_live = finding.claim, finding.status in LIVE
        shown = [*finding.sides[:2], *filter(None, [supporting_side(finding)])]
        # A sweep's finding has no edit, and after a rewording the edit's words are gone.
        is_edits = claim.revision == finding.revision
        lines = []
        for side in shown:
            scope = scope_of(finding, None if side is claim else side)
            is_placed = scope == Scope.WITHIN and not (side is claim and is_edits)
            if scope == Scope.WITHIN:
                name = _place(side, finding).capitalize() if is_placed else "This edit"
                is_left = side is not claim and side.revision == finding.revision and finding.is_changed_fact
                name += (" still says" if is_left else " says") * is_live
            elif side is claim:
                name = own_name or "This article"
            else:
                name = "Wikidata" + " says" * is_live if scope == Scope.WIKIDATA else page_link(side.title)
            lines.append(f"{name} {self._side(finding, side, may_quote=may_quote, is_placed=is_placed)}")
        if own_name and scope_of(finding) == Scope.WITHIN:
            lines.insert(0, f"Within {own_name}:")
        return lines + _others(finding.sides[len(shown) :], shown)

    def _side(self, finding: Finding, side: Side, *, may_quote: bool, is_placed: bool) -> str:
        is_wikidata = side.kind == Scope.WIKIDATA
        if finding.status not in LIVE:
            return f"({url_link(side.url, 'statement' if is_wikidata else 'as it was')})"
        is_quoted = may_quote and self.cutoffs.may_quote(finding)
        words = quotation(side, finding.token, is_placed=is_placed) if is_quoted else NO_QUOTATION
        label, cited = ("statement", _REFERENCED) if is_wikidata else ("revision", _CITED)
        return f"({url_link(side.url, label)}{cited[side.cited]}): {words}"

    def note(self, finding: Finding, place: str) -> str:
        """Why it has its status, and a link for each mark that it could get. `place` leads back here."""
        note = _NOTES.get(finding.status, "")
        if finding.status == Status.OPEN and finding.mark:
            note = "An editor marked this as fixed, but the values still differ."
        marks = [word for word, mark in MARKS.items() if mark != (finding.mark or Status.OPEN)]
        links = [self._link(finding, word, place) for word in _LINKS if word in marks]
        is_markable = finding.status not in (Status.HIDDEN, Status.DUPLICATE, Status.EXPIRED)
        return f"{note} {' · '.join(links) * is_markable}".strip()

    def _link(self, finding: Finding, word: str, place: str) -> str:
        """It opens an edit that is already written, so that publishing is the only step."""
        parameters = [
            ("title", self.account.marks_page(finding.token).replace(" ", "_")),
            ("action", "edit"),
            ("section", "new"),
            ("preloadtitle", word.capitalize()),
            ("preload", self.account.page("Mark")),
            ("preloadparams[]", word),
            ("preloadparams[]", place),
            ("editintro", self.account.page("Mark/Notice")),
            ("vehidebetadialog", "1"),  # VisualEditor's welcome would cover the button
        ]
        return url_link(f"{self.script_url}?{urlencode(parameters, safe=':/')}", _LINKS[word])

    def fact(self, finding: Finding) -> str:
        """Such as "opened in 1913 or 1931?", as plain text. It may be empty.

        A heading goes into the summary of every reply, where the bot cannot take it down. So it has only
        figures, and words that the other article has too.
        """
        ours, theirs = quote_pairs(finding, self.language)[0]
        if not (ours.words or theirs.words):
            return ""
        are_figures = all(each.slot and not isinstance(each.slot.value, Name) for each in (ours, theirs))
        values = f"{_value(ours)} or {_value(theirs)}" if are_figures else "…"
        if scope_of(finding) == Scope.WITHIN:  # where one editor may have written both sides
            return f"{values}?" * are_figures
        if label := theirs.statement.field or ours.statement.field:
            return f"{label}, {values}?" if are_figures else label
        before, after = _around(*((ours, theirs) if ours.words else (theirs, ours)))
        phrase = f"{before} {values} {after}".strip()
        return f"{phrase}?" if are_figures else f"“{phrase}”" * bool(before or after)


def _place(side: Side, finding: Finding) -> str:
    """A purge leaves no telling the lead from the body."""
    return "the text" if finding.is_hidden and side.kind not in FIELD_KINDS else display.place(side.statement)


def _others(rest: Sequence[Side], shown: Sequence[Side]) -> list[str]:
    """A sweep finds every place that gives the fact. A row shows two, and counts the rest."""
    articles = {side.title for side in rest} - {side.title for side in shown}
    count, noun = (len(articles), "article") if articles else (len(rest), "place")
    return [f"The fact is in {count:,} more {noun}{'s' * (count > 1)}."] * bool(count)


def _value(quote: Quote) -> str:
    return quote.parsed.quote(quote.slot) if quote.slot else quote.words


def _around(quote: Quote, other: Quote) -> tuple[str, str]:
    """The words next to those in dispute, as far as the other side has them too."""
    parsed, slot = quote.parsed, quote.slot
    start, end = (slot.start, slot.end) if slot else locate(quote.words, parsed.text) or (0, 0)
    shared = other.topic | other.subject
    runs = []
    for words in (
        [each for each in reversed(parsed.words) if each.end <= start][:_WORDS_BEFORE],
        [each for each in parsed.words if each.start >= end][:_WORDS_AFTER],
    ):
        run = []
        for word in words:
            gap = parsed.text[word.end : start] if word.end <= start else parsed.text[end : word.start]
            if not quote.stems(word.text) <= shared or set(gap) & set(",;:()"):
                break
            run.append(word)
        # It ends on a word of some weight, and not in the middle of a name.
        while run and (not run[-1].stem or _splits_a_value(quote, run[-1].start, run[-1].end, start)):
            run.pop()
        runs.append(parsed.text[min(w.start for w in run) : max(w.end for w in run)] if run else "")
    return runs[0], runs[1]


def _splits_a_value(quote: Quote, start: int, end: int, disputed: int) -> bool:
    edge = start if end <= disputed else end
    return any(slot.start < edge < slot.end for slot in quote.parsed.slots)
