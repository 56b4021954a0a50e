"""What a report says of one finding, on a talk page and in the worklist alike."""

from dataclasses import dataclass
from urllib.parse import urlencode

from crosscheck.findings.lifecycle import LIVE, Cutoffs
from crosscheck.findings.quotes import Quote, locate, quote_pairs
from crosscheck.findings.tables import Finding, Side, Status
from crosscheck.language import Language, Name
from crosscheck_bot.report.markup import NO_QUOTATION, quotation, url_link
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
_WORDS_BEFORE, _WORDS_AFTER = 5, 2


@dataclass(frozen=True, slots=True)
class Writer:
    account: Account
    script_url: str
    cutoffs: Cutoffs
    language: Language

    def side(self, finding: Finding, side: Side, *, may_quote: bool = True) -> str:
        """What follows the article's name."""
        if finding.status not in LIVE:
            return f"({url_link(side.url, 'as it was')})"
        is_quoted = may_quote and self.cutoffs.may_quote(finding)
        words = quotation(side, finding.token) if is_quoted else NO_QUOTATION
        return f"({url_link(side.url, 'revision')}{_CITED[side.cited]}): {words}"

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
        if label := theirs.statement.field or ours.statement.field:
            return f"{label}, {values}?" if are_figures else label
        before, after = _around(*((ours, theirs) if ours.words else (theirs, ours)))
        phrase = f"{before} {values} {after}".strip()
        return f"{phrase}?" if are_figures else f"“{phrase}”" * bool(before or after)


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
