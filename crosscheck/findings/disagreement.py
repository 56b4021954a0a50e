"""Whether two articles, or two places in one, still disagree on a fact, in whatever words."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product

from crosscheck.findings.quotes import ALIKE, Quote
from crosscheck.language import Parsed, Slot
from crosscheck.statements import Statement

Pair = tuple[Quote, Quote]


@dataclass(frozen=True)
class Version:
    """An article now. `before` is the article when the disagreement was last seen, if that is known."""

    title: str
    statements: Sequence[Statement]
    before: Sequence[Statement] | None = None

    def find(self, statement: Statement) -> Statement | None:
        """The same statement here. A move changes a field's wording, but not its text."""
        return self._by_identity.get(_identity(statement)) or self._by_identity.get(statement.sentence)

    @cached_property
    def _by_identity(self) -> dict[Hashable, Statement]:
        return {key: each for each in reversed(self.statements) for key in (_identity(each), each.sentence)}

    @cached_property
    def fresh(self) -> list[Statement]:
        old = set(map(_identity, self.before or ()))
        return [each for each in self.statements if _identity(each) not in old]

    def in_place_of(self, statement: Statement) -> Statement | None:
        """The one statement that overwrote this one and no other."""
        old, new = ([each.sentence for each in side] for side in (self.before or (), self.statements))
        for _, first, stop, new_first, new_stop in SequenceMatcher(None, old, new).get_opcodes():
            if old[first:stop] == [statement.sentence] and new_stop - new_first == 1:
                return self.statements[new_first]
        return None


def _place(statement: Statement) -> Hashable:
    """Which field or cell it is. All prose has one place."""
    return statement.field, statement.subject if statement.kind == "table" else None


def _identity(statement: Statement) -> Hashable:
    return _place(statement), statement.text


def find_disagreement(
    was: Sequence[Pair], article: Version, other: Version, *, had_ended: bool = False
) -> list[Pair]:
    """The disagreement in today's words, or nothing if no statement of one article disputes one of the other.

    Both may be one article. Once it `had_ended`, a sentence that is merely new and alike is no sign that
    it is back.
    """
    claim, evidence = article.find(was[0][0].statement), other.find(was[0][1].statement)
    if claim and evidence:
        return [(_in(article, ours, claim), _in(other, theirs, evidence)) for ours, theirs in was]
    for old in was:
        ours, theirs = values_now(*old, article, had_ended), values_now(old[1], old[0], other, had_ended)
        for pair in product(ours, theirs):
            if _disagree(pair, old) and not (article.title == other.title and _is_on_purpose(pair, old)):
                return [pair]
    return []


def _is_on_purpose(now: Pair, old: Pair) -> bool:
    """An article may give both values, once it says that sources differ or has the two side by side."""
    if _identity(now[0].statement) == _identity(now[1].statement):
        return True
    return any(
        quote.language.dissent.search(quote.statement.text) or _has_beside(quote, rival)
        for quote, rival in (now, now[::-1])
        if quote.statement.text not in (each.statement.text for each in old)
    )


def _has_beside(quote: Quote, rival: Quote) -> bool:
    """As in "1913 or 1931"."""
    if not ((own := quote.slot) and rival.slot):
        return False
    same = filter(rival.slot.agrees, quote.parsed.slots)
    return any(max(slot.first - own.stop, own.first - slot.stop) <= 1 for slot in same)


def _in(article: Version, quote: Quote, statement: Statement, words: str | None = None) -> Quote:
    return replace(
        quote, title=article.title, statement=statement, words=quote.words if words is None else words
    )


def _disagree(now: Pair, old: Pair) -> bool:
    one, other = now[0].slot, now[1].slot
    if not (one and other) or (now[0].words, now[1].words) == (old[0].words, old[1].words):
        return True  # each was found because it still says what it said
    if one.comparable(other):
        return not one.agrees(other)
    return now[0].has_value_of(old[0]) and now[1].has_value_of(old[1])


def values_now(quote: Quote, rival: Quote, article: Version, had_ended: bool) -> list[Quote]:
    """Each value that the article now gives, that of the statement's own successor first."""
    if same := article.find(quote.statement):
        successor: Quote | None = _in(article, quote, same)
    elif quote.slot:
        successor = None if had_ended else _follow_value(quote, quote.slot, rival, article)
    else:
        successor = _follow_words(quote, rival, article)
    others = _restatements(quote, rival, article) if quote.slot and rival.slot else ()
    by_value: dict[str, Quote] = {}
    for each in (*filter(None, [successor]), *others):
        by_value.setdefault(each.words, each)
    return list(by_value.values())


def _follow_words(quote: Quote, rival: Quote, article: Version) -> Quote | None:
    candidates = (each for each in article.fresh if _place(each) == _place(quote.statement))
    successor = max(candidates, key=lambda each: quote.likeness(each.sentence), default=None)
    if (
        not successor
        or quote.likeness(successor.sentence) < ALIKE
        or not quote.is_said_by(successor.sentence)
    ):
        return None
    parsed = quote.language.parse(successor.sentence)
    if not (quote.words or rival.words) and not all(map(parsed.holds, quote.parsed.slots)):
        return None  # nothing says which fact was in dispute, so a change to any may have ended it
    if quote.words in parsed.text:
        return _in(article, quote, successor)
    stems = quote.language.stems(quote.words)
    same = [word.text for word in parsed.words if word.stem in stems]
    return _in(article, quote, successor, next(iter([*same, *map(parsed.quote, parsed.negations)]), ""))


def _follow_value(quote: Quote, slot: Slot, rival: Quote, article: Version) -> Quote | None:
    in_place, found = article.in_place_of(quote.statement), []
    for each in article.fresh:
        if _place(each) != _place(quote.statement):
            continue
        alike = max(quote.likeness(each.sentence), rival.likeness(each.sentence), ALIKE * (each is in_place))
        parsed = quote.language.parse(each.sentence) if alike else None
        if parsed and (now := _counterpart(quote.parsed, slot, rival, parsed)):
            is_kept = now.agrees(slot)
            # In a new sentence the same value is itself a sign of a rewording. Another value is none.
            if alike >= ALIKE or (is_kept and article.before is not None):
                found.append(((alike, is_kept), _in(article, quote, each, parsed.quote(now))))
    return max(found, key=lambda each: each[0])[1] if found else None


def _counterpart(old: Parsed, slot: Slot, rival: Quote, new: Parsed) -> Slot | None:
    """The value that `new` gives in the place of `slot`."""
    added = [each for each in new.slots if each.comparable(slot) and not old.holds(each)]
    conceded = [each for each in added if rival.slot and each.agrees(rival.slot)]
    kept = [each for each in new.slots if each.agrees(slot)]
    # "Opened in 1931, though work began in 1913" has come round. "Opened in 1913, widened in 1931" has not.
    return max(
        [*conceded, *kept] or (added if len(added) == 1 else []),
        key=lambda each: _lead_in(new, each) == _lead_in(old, slot),
        default=None,
    )


def _lead_in(parsed: Parsed, slot: Slot) -> str:
    """The last word of any weight before the value."""
    return next((word.stem for word in reversed(parsed.words[: slot.first]) if word.stem), "")


def _restatements(quote: Quote, rival: Quote, article: Version) -> Iterator[Quote]:
    """Wherever else the article gives the fact: a lead repeats an infobox, and a section the lead."""
    subject = quote.names & rival.names
    vocabulary = quote.topic | rival.topic | quote.subject | rival.subject
    in_place = [each for each in article.statements if each.field and _place(each) == _place(quote.statement)]
    values = [each for each in (quote, rival) if each.slot]
    for statement in article.statements:
        whole, stems = _in(article, quote, statement, ""), quote.stems(statement.sentence)
        is_another_rows = statement.kind == "table" and not whole.subject <= vocabulary
        if is_another_rows or 2 * len(subject & (stems | whole.subject)) < len(subject):
            continue
        # A ship that served two navies has two fields called "Commissioned".
        is_own_field = in_place == [statement]
        # Below the lead, "it" and "the bridge" may be anything.
        is_plainly_of_subject = subject <= (stems if statement.section else stems | whole.subject)
        slots = [slot for slot in whole.parsed.slots if quote.slot and slot.comparable(quote.slot)]
        known = {slot: [each for each in values if each.slot and slot.agrees(each.slot)] for slot in slots}
        is_another_field = bool(statement.field and quote.statement.field and not is_own_field)
        for slot in slots:
            found = replace(whole, words=whole.parsed.quote(slot))
            has_predicate = is_own_field or bool(found.predicate & (quote.predicate | rival.predicate))
            if known[slot]:
                repeats = not is_another_field and _repeats(found, known[slot][0], quote.topic | rival.topic)
                # "1915" takes no side between two days of that year.
                is_same_fact = len(known[slot]) == 1 and (has_predicate or repeats)
            elif (
                is_another_field
                or any(known.values())
                or quote.parsed.holds(slot)
                or rival.parsed.holds(slot)
            ):
                is_same_fact = False
            else:
                # Any third value needs a statement that says this of this subject, and nothing more.
                says_no_more = found.topic - _stems_of(found, slot) <= vocabulary
                is_same_fact = is_own_field or (is_plainly_of_subject and has_predicate and says_no_more)
            if is_same_fact:
                yield found


def _stems_of(quote: Quote, slot: Slot) -> frozenset[str]:
    """Of the value and its conversions."""
    return quote.stems(" ".join(map(quote.parsed.quote, filter(slot.agrees, quote.parsed.slots))))


def _repeats(found: Quote, known: Quote, topic: frozenset[str]) -> bool:
    """The very figures, in a like place. With a unit or a month they seldom recur by chance, anywhere."""
    value = known.parsed.quote(known.slot) if known.slot else ""
    if not set(re.findall(r"\d+", value)) <= set(re.findall(r"\d+", found.words)):
        return False
    return bool(found.predicate & topic or (re.search(r"\d\d", value) and re.search(r"[^\W\d]", value)))
