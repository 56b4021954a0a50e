"""What an edit to one statement leaves behind in the rest of its article."""

from collections.abc import Iterator
from typing import NamedTuple

from crosscheck.join.differences import is_among
from crosscheck.join.joined import Joined
from crosscheck.join.mentions import Mention
from crosscheck.join.pairs import may_state_one_fact
from crosscheck.join.sameness import is_range, precision
from crosscheck.language import Date, Language, Quantity, Slot
from crosscheck.scoring.trees import chance

# Of the places that still have an overwritten value, no more are scored.
MAX_LEFT_BEHIND = 40
LIKELY_SAME = 0.3
UNSEEN_DATES, LEAST_YEARS_COINCIDENCE = 5, 0.15


class Found(NamedTuple):
    score: float
    ours: Mention
    theirs: Mention


def is_worth_telling(joined: Joined, language: Language, found: Found) -> bool:
    """An edit that put a date in several places meant it. Only a date as exact is then held against it."""
    ours, theirs = found.ours, found.theirs
    if _is_update(ours, theirs, language):
        return False
    if ours.measure != "date" or precision(theirs.slot) >= precision(ours.slot):
        return True
    return not any(each.place is not ours.place and each.slot.restates(ours.slot) for each in joined.mentions)


def _is_update(ours: Mention, theirs: Mention, language: Language) -> bool:
    """A new "as of", or a new figure beside one as of another time. The old statement is still true."""
    text, other = (each.place.passage.statement.text for each in (ours, theirs))
    if ours.measure == "date":
        return text.partition(ours.words)[0].lower().endswith(language.as_of_phrases)
    dates = (each for each in theirs.place.slots if isinstance(each.value, Date))
    is_as_of = any(phrase in f"{text} {other}".lower() for phrase in language.as_of_phrases)
    return is_as_of and not all(is_among(each, ours.place.slots) for each in dates)


def left_behind(joined: Joined, index: int, old: tuple[Slot, ...]) -> Iterator[Found]:
    """The places that agreed with a mention before an edit changed it. `old` has its statement's values."""
    ours = joined.mentions[index]
    gone = [each for each in old if each.comparable(ours.slot) and not is_among(each, ours.place.slots)]
    # One that is merely put less exactly is not gone: "25 June 2022" in "2014–2022".
    added = [each for each in ours.place.slots if each.value not in [before.value for before in old]]
    gone = [each for each in gone if not any(map(each.agrees, added))]
    if not gone:
        return
    was = min(gone, key=lambda each: abs(each.first - ours.slot.first))
    like = [n for n, each in enumerate(joined.mentions) if each.measure == ours.measure]
    holders = [n for n in like if joined.values[n].agrees(was)]
    pairs = [
        (index, other)
        for other in holders
        if may_state_one_fact(ours, joined.mentions[other]) and joined.differs((index, other), joined.values)
    ][:MAX_LEFT_BEHIND]
    sameness = [chance(logit) for logit in joined.sameness(pairs)]
    # A year may be that of half the events in an article on a war, and of just one in a bridge's.
    others = len(holders) - sum(same >= LIKELY_SAME for same in sameness)
    by_chance = max((others + 1) / (len(like) + UNSEEN_DATES), LEAST_YEARS_COINCIDENCE)
    for (_, other), same in zip(pairs, sameness, strict=True):
        theirs = joined.mentions[other]
        forms = (by_chance if _is_year(each) else coincidence(each) for each in (was, theirs.slot))
        # They did agree. That shows them to be one fact as far as it is more than a coincidence.
        yield Found(same / (same + max(forms)), ours, theirs)


def _is_year(slot: Slot) -> bool:
    return isinstance(slot.value, Date) and not slot.value.month and not is_range(slot)


def coincidence(slot: Slot) -> float:
    """About how often two facts of one article share a value of this form."""
    digits = precision(slot)
    match slot.value:
        case Date(years=years, days=days) if days:
            return 0.005 if years else 0.04
        case Date():
            return 0.08 if digits > 1 and not is_range(slot) else 0.25
        case Quantity(measure=measure, amount=amount) if not is_range(slot):
            is_small = measure == "count" and abs(amount) < 13
            return 0.4 if is_small else 0.01 if digits >= 2.8 and amount % 10 else 0.1
    return 0.4
