"""Numbers as English spells them."""

import re

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FIRSTS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""

CARDINALS = {word: n for n, word in enumerate(_ONES.split())}
CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
ORDINALS = {word: n for n, word in enumerate(_FIRSTS.split(), 1)}
ORDINALS |= {word[:-1] + "ieth": 10 * n for n, word in enumerate(_TENS.split(), 2)}

_TENS_THEN = rf"(?:(?:{'|'.join(_TENS.split())})[- ])?"
CARDINAL = rf"{_TENS_THEN}(?:{'|'.join(CARDINALS)})\b"
ORDINAL = rf"(?:\d{{1,4}}(?:st|nd|rd|th)|{_TENS_THEN}(?:{'|'.join(ORDINALS)}))\b"


def spelt_value(text: str) -> int:
    """25 for "twenty-five" or "twenty-fifth"."""
    return sum(CARDINALS.get(word) or ORDINALS.get(word, 0) for word in re.split("[- ]", text.casefold()))


def ordinal_value(text: str) -> int:
    return int(text[:-2]) if text[0].isdigit() else spelt_value(text)


def ordinal(digits: str) -> str:
    """ "21st" for "21"."""
    return digits + (
        "th" if digits[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1:], "th")
    )
