"""Rows to learn from: repeated values made wrong, and statements as they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from crosscheck.compare.mismatches import Mismatch
from crosscheck.language import Date, Language
from crosscheck.statements import MAX_LINKS, Claim
from crosscheck.titles import subject_of
from crosscheck.wikitext import page_claims
from crosscheck_models.subjects.repeats import Mention, Pair
from crosscheck_models.training.cases import UNKNOWN
from crosscheck_models.training.runner import Stages
from crosscheck_models.training.wrong_values import alter

# So that neither one list nor one kind of table is most of what is learnt.
MAX_A_PAGE = 8
# The shares of wrong values that overwrite the right one, and of right ones that correct a wrong one.
OVERWRITING, CORRECTING = 0.35, 0.4
# The share of sentences that are posed as a person types them, without links.
TYPED = 0.15
# Two real dates for one event often differ in more than one part.
TWICE_WRONG = 0.15
RIGHT_TOO = 0.7
NEIGHBOURS = 60


class Repeat(NamedTuple):
    """A value of a statement, and the other places that have to do with it."""

    page: str
    position: int
    words: str
    partners: tuple[tuple[str, int], ...]


class Row(NamedTuple):
    """`part` is "wrong", "right", "disputed" or "untouched". A wrong claim was `original`.

    The claim comes from the article `origin`, whose statement number `hidden` is no evidence.
    """

    part: str
    claim: Claim
    origin: str
    hidden: int | None = None
    repeat: Repeat | None = None
    original: str = ""


class PageDraw(NamedTuple):
    """`rate` is the chance of each statement to be taken untouched."""

    title: str
    agreeing: tuple[Repeat, ...]
    disputed: tuple[Repeat, ...]
    rate: float


def choose(pairs: Iterable[Pair], most_a_group: int) -> dict[str, tuple[Repeat, ...]]:
    """By page, a fair draw of each pairing of kinds and values."""
    partners: dict[Mention, list[Mention]] = defaultdict(list)
    for one, other in pairs:
        partners[one].append(other)
        partners[other].append(one)
    shuffled = sorted(partners, key=lambda each: Random(f"{each.page} {each.position} {each.words}").random())
    taken: Counter[object] = Counter()
    chosen: dict[str, tuple[Repeat, ...]] = defaultdict(tuple)
    for each in shuffled:
        measure = each.measure if each.measure in ("date", "name") else "amount"
        # A field that is repeated nowhere else is its own partner.
        other = max(partners[each], key=lambda one: (one.page != each.page, one is not each))
        is_within = other.page == each.page
        others = [
            one
            for one in partners[each]
            if (one.page == each.page, one is each) == (is_within, other is each)
        ]
        group = (
            each.is_field and each.kind,
            other.is_field,
            measure,
            each.is_precise,
            is_within,
            other is each,
        )
        most = most_a_group * (2 if each.is_precise else 1)
        if (
            taken[group] < most
            and len(chosen[each.page]) < MAX_A_PAGE
            and not taken[each.page, each.position]
        ):
            taken.update([group, (each.page, each.position)])
            places = tuple(sorted({(one.page, one.position) for one in others}))
            chosen[each.page] += (Repeat(each.page, each.position, each.words, places),)
    return chosen


def page_rows(stages: Stages, draw: PageDraw) -> list[Row]:
    title, chance = draw.title, Random(draw.title)
    statements, language = stages.source.article(title).statements, stages.source.language
    claims = page_claims(statements, title, language)
    rows = [Row("untouched", each, title) for each in claims if chance.random() < draw.rate]
    by_text, texts = {(each.text, each.subject): each for each in claims}, [each.text for each in statements]
    for repeat in (*draw.agreeing, *draw.disputed):
        statement, chance = statements[repeat.position], Random(repr(repeat))
        if not (claim := by_text.get((statement.text, statement.subject))):
            continue
        hidden = None
        if repeat.partners[0][0] == title:
            claim = _moved(claim, chance)
            hidden = None if (title, repeat.position) in repeat.partners else repeat.position
        elif not claim.field and chance.random() < TYPED:
            claim = replace(claim, links=(), subject=None)
        wrong = _wrong(
            claim, repeat.words, chance.sample(texts, min(len(texts), NEIGHBOURS)), language, chance
        )
        right = _edit(claim, claim.text, wrong if chance.random() < CORRECTING else None)
        if repeat not in draw.agreeing:
            rows.append(Row("disputed", right, title))
        elif wrong:
            overwritten = claim.text if chance.random() < OVERWRITING else None
            rows.append(Row("wrong", _edit(claim, wrong, overwritten), title, hidden, repeat, claim.text))
            rows += [Row("right", right, title, hidden)] * (chance.random() < RIGHT_TOO)
    return rows


def _moved(claim: Claim, chance: Random) -> Claim:
    """As another article would have it. An article repeats its own values far more often than others do."""
    if claim.kind == "table" and claim.subject != claim.page:
        return replace(claim, page=claim.subject, kind="infobox", context=None, caption="", section="")
    subject = claim.subject or ""
    if claim.field:
        return replace(claim, page=None, kind="table")
    if subject_of(subject) in claim.text and chance.random() < 0.6:
        links = () if chance.random() < 0.4 else (subject, *claim.links)[:MAX_LINKS]
        return replace(claim, page=None, subject=None, links=links)
    return replace(claim, page=None)


def label(row: Row, mismatch: Mismatch) -> int:
    """A wrong value conflicts with the places that gave the right one. Elsewhere that may be another fact."""
    if not row.repeat:
        return 0
    language, passage = mismatch.match.language, mismatch.match.passage
    original = language.parse(row.original)
    right = [slot for slot in original.slots if original.quote(slot) == row.repeat.words]
    if original.holds(mismatch.contrast.ours) and mismatch.difference.claim in row.original:
        return UNKNOWN  # a value that was left as it was
    if not any(map(mismatch.contrast.theirs.agrees, right)):
        return 0
    return 1 if (passage.title, passage.position) in row.repeat.partners else UNKNOWN


def _wrong(
    claim: Claim, words: str, neighbours: Sequence[str], language: Language, chance: Random
) -> str | None:
    parsed = language.parse(claim.text)
    slots = [
        slot
        for slot in parsed.slots
        if parsed.quote(slot) == words and slot.start >= len(claim.text) - len(claim.value)
    ]
    wrong = alter(parsed, slots[0], neighbours, chance) if len(slots) == 1 else None
    if wrong and isinstance(slots[0].value, Date) and chance.random() < TWICE_WRONG:
        again = language.parse(wrong)
        return next((alter(again, s, [], chance) for s in again.slots if s.start == slots[0].start), wrong)
    return wrong


def _edit(claim: Claim, text: str, replaces: str | None) -> Claim:
    return replace(claim, text=text, replaces=replaces, wording="")
