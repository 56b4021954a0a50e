"""A value as a slip, a vandal or another source would have it."""

from dataclasses import replace
from random import Random

from crosscheck.language import Date, Name, Quantity, Slot

_STEPS = (1, 1, 1, 1, 2, 2, 3, 4, 5, 7, 10, 10, 20)
_FACTORS = (1.01, 1.02, 1.03, 1.05, 1.1, 1.15, 1.25, 1.4, 1.6, 2, 3, 10)
# Two real dates for one event often differ in more than one part.
TWICE_WRONG = 0.15


def slipped(slot: Slot, chance: Random) -> Slot:
    """It may still agree with the right one, if that is vague."""
    match slot.value:
        case Date() as date:
            wrong = _other_date(date, chance)
            return replace(slot, value=_other_date(wrong, chance) if chance.random() < TWICE_WRONG else wrong)
        case Quantity() as quantity:
            return replace(slot, value=_other_amount(quantity, chance))
        case Name() as name:
            return replace(slot, value=replace(name, parts=(f"{chance.random():.9f}",), initials="-"))
    return slot


def _other_date(date: Date, chance: Random) -> Date:
    step = chance.choice(_STEPS) * chance.choice((-1, 1))
    part = chance.choice(
        ["years"] * bool(date.years) + ["month"] * bool(date.month) + ["days"] * 2 * bool(date.days)
    )
    date = replace(date, alternative=None)
    if date.years and part == "years":
        return replace(date, years=(date.years[0] + step, date.years[1] + step))
    if date.month and part == "month":
        return replace(date, month=(date.month - 1 + step) % 12 + 1)
    if date.days:
        first = (date.days[0] - 1 + step) % 28 + 1
        return replace(date, days=(first, first + date.days[1] - date.days[0]))
    return date


def _other_amount(quantity: Quantity, chance: Random) -> Quantity:
    sign, unit = chance.choice((-1, 1)), quantity.high - quantity.low
    change = quantity.amount * (chance.choice(_FACTORS) ** sign - 1)
    # It is written as exactly as before, so it differs by at least its last digit.
    least = 1.01 * (unit or 1) if unit < abs(quantity.amount) else 0
    change = change if abs(change) >= least else sign * least
    return Quantity(quantity.measure, quantity.amount + change, quantity.low + change, quantity.high + change)
