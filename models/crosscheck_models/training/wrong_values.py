"""Wrong versions of a sentence, of the kinds that slips and vandals make."""

import re
from collections.abc import Sequence
from random import Random

from crosscheck.language import ENGLISH, Date, Name, Parsed, Slot

MONTHS, CARDINALS, ORDINALS = ENGLISH.months, ENGLISH.cardinals, ENGLISH.ordinals
_PART = re.compile(rf"\d+(?:,\d{{3}})*(?:\.\d+)?|(?i:\b(?:{'|'.join([*MONTHS, *CARDINALS, *ORDINALS])})\b)")
_STEPS = (1, 1, 1, 2, 2, 3, 4, 5, 7, 10, 10, 20)
_FACTORS = (0.1, 0.5, 0.6, 0.75, 0.85, 0.95, 1.05, 1.15, 1.3, 1.5, 2, 3, 10)


def alter(parsed: Parsed, slot: Slot, neighbours: Sequence[str], chance: Random) -> str | None:
    """The sentence with that value made wrong. Other names come from `neighbours`."""
    if isinstance(slot.value, Name):
        wrong = _other_name(parsed, slot, neighbours, chance)
    else:
        wrong = _other_value(parsed.quote(slot), chance, is_date=isinstance(slot.value, Date))
    if wrong is None or wrong == parsed.quote(slot):
        return None
    return parsed.text[: slot.start] + wrong + parsed.text[slot.end :]


def _other_value(text: str, chance: Random, *, is_date: bool) -> str | None:
    parts = list(_PART.finditer(text))
    if not parts:
        return None
    part = chance.choice(parts)
    step = chance.choice(_STEPS) * chance.choice((-1, 1))
    step *= 10 if is_date and text.endswith("0s") else 1
    if part[0] in MONTHS:
        wrong = MONTHS[(MONTHS.index(part[0]) + step) % 12]
    elif part[0].isalpha():
        spelt = list(ORDINALS if part[0].lower() in ORDINALS else CARDINALS)
        wrong = chance.choice(spelt[1:12]) if part[0].lower() in spelt[:12] else chance.choice(spelt[9:])
    else:
        number, decimals = float(part[0].replace(",", "")), len(part[0].partition(".")[2])
        if is_date or (number < 30 and not decimals):
            number = abs(number + step) or 1
            is_day = is_date and len(part[0]) <= 2 and any(month in text for month in MONTHS)
            number = (number - 1) % 28 + 1 if is_day else number
        else:
            zeros = 0 if decimals else len(str(int(number))) - len(str(int(number)).rstrip("0"))
            number = round(number * chance.choice(_FACTORS), decimals or -max(0, zeros - 1))
        wrong = f"{number:{',' if ',' in part[0] else ''}.{decimals}f}"
    return text[: part.start()] + wrong + text[part.end() :]


def _other_name(parsed: Parsed, slot: Slot, neighbours: Sequence[str], chance: Random) -> str | None:
    """A name of the same length that follows the same word is likely to be of the same type."""

    def shape(sentence: Parsed, name: Slot) -> tuple[int, bool, str]:
        before = sentence.words[name.first - 1].text.lower() if name.first else ""
        return min(name.stop - name.first, 2), sentence.quote(name).endswith(("an", "ish", "ese")), before

    wanted = shape(parsed, slot)
    donors = [
        (shape(sentence, name), sentence.quote(name))
        for sentence in map(ENGLISH.parse, neighbours)
        for name in sentence.slots
        if isinstance(name.value, Name) and not parsed.holds(name)
    ]
    names = [name for form, name in donors if form == wanted] or [n for f, n in donors if f[:2] == wanted[:2]]
    if not names:
        return None
    name, (*kept, _) = chance.choice(names), parsed.quote(slot).split()
    return " ".join([*kept, name.split()[-1]]) if chance.random() < 0.15 else name
