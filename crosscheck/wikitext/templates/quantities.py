"""Templates that show a number or a measurement."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from crosscheck.language import ENGLISH
from crosscheck.wikitext.marks import FOOTNOTE, HOLE, unmarked
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.tags import superscript

_NUMBER = re.compile(r"[-−+]?(?:\d[\d,]*+(?:\.\d*+)?|\.\d++)(?:e-?\d++|(?:[-+]\d++)?/{1,2}\d++)?")
_DIGITS = re.compile(r"(?<![\d.,])\d{4,}+")
_RANGES = {
    **dict.fromkeys(("-", "–"), "–"),
    **dict.fromkeys(("to", "to(-)"), " to "),
    **dict.fromkeys(("and", "and(-)", "&"), " and "),
    **dict.fromkeys(("x", "×", "xx", "*"), " × "),
    **dict.fromkeys(("+/-", "±"), " ± "),
    "or": " or ",
    "by": " by ",
    ",": ", ",
    ", and": ", and ",
    ", or": ", or ",
    "+": " + ",
}
# The codes of {{convert}} that are not the unit's symbol as they stand.
_SYMBOLS = {
    "C": "°C",
    "F": "°F",
    "C-change": "°C",
    "F-change": "°F",
    "kph": "km/h",
    "kn": "knots",
    "sqmi": "sq mi",
    "mi2": "sq mi",
    "sqft": "sq ft",
    "ft2": "sq ft",
    "sqyd": "sq yd",
    "sqin": "sq in",
    "sqkm": "km²",
    "sqm": "m²",
    "cuft": "cu ft",
    "ft3": "cu ft",
    "cuin": "cu in",
    "cuyd": "cu yd",
    "cumi": "cu mi",
    "cuft/s": "cu ft/s",
    "acre": "acres",
    "lbft": "lb⋅ft",
    "Nm": "N⋅m",
    "USgal": "US gal",
    "impgal": "imp gal",
    "LT": "long tons",
    "ST": "short tons",
    "MT": "t",
    "oilbbl": "barrels",
    "oilbbl/d": "barrels per day",
    "um": "μm",
    "foot": "ft",
    "smi": "mi",
    "PD/km2": "per km²",
    "PD/sqkm": "per km²",
    "PD/sqmi": "per sq mi",
    "/km2": "per km²",
    "/sqmi": "per sq mi",
    "/sqkm": "per km²",
    "Moilbbl": "million barrels",
    "Goilbbl": "billion barrels",
    "Moilbbl/d": "million barrels per day",
    "Tcuft": "trillion cu ft",
    "Gcuft": "billion cu ft",
}
_MULTIPLES = {"3": "thousand", "6": "million", "9": "billion", "12": "trillion"}


def group_digits(text: str) -> str:
    """1234567.891 as 1,234,567.891."""
    return _DIGITS.sub(lambda match: re.sub(r"\d{3}(?=\d)", r"\g<0>,", match[0][::-1])[::-1], unmarked(text))


def ordinal(text: str) -> str:
    return ENGLISH.ordinal(unmarked(text))


def unit_symbol(code: str) -> str:
    if multiple := re.fullmatch(r"e(3|6|9|12)(\D.*)", code):
        return f"{_MULTIPLES[multiple[1]]} {_symbol(multiple[2])}"
    return _symbol(code)


def convert(arguments: Arguments) -> str:
    """The measurement as the editor gave it. Its conversion adds no fact, so it is left out."""
    parts = [*arguments.plain_positional()[:12], "", "", ""]
    amount = _amount(parts[0])
    position = 1
    while parts[position] in _RANGES and _NUMBER.fullmatch(parts[position + 1]):
        amount += _RANGES[parts[position]] + _amount(parts[position + 1])
        position += 2
    # With these the sentence supplies the unit or the number itself.
    shows_half = re.search(r"number|unit", arguments.plain("disp"))
    if shows_half or not parts[position] or _NUMBER.fullmatch(parts[position]):
        return HOLE
    unit = unit_symbol(parts[position])
    if unit == "acres" and (amount == "1" or arguments.plain("adj") in ("on", "mid")):
        unit = "acre"
    # In 6|ft|2|in a unit follows the second number. In 6|ft|2 that number is only the precision.
    while _NUMBER.fullmatch(parts[position + 1]) and parts[position + 2] in (
        "ft",
        "in",
        "lb",
        "oz",
        "yd",
        "ch",
    ):
        unit += f" {_amount(parts[position + 1])} {parts[position + 2]}"
        position += 2
    if arguments.plain("adj") == "mid":
        unit += next((part for part in parts[position + 1 :] if re.match(r"-[a-z]", part)), "")
    return f"{amount} {unit}"


def fraction(arguments: Arguments) -> str:
    """The mark parts a fraction from a whole number written before it, so that 2 1/4 is not 21/4."""
    match [part for part in arguments.positional() if part]:
        case [denominator]:
            return f"{FOOTNOTE}1/{denominator}"
        case [numerator, denominator]:
            return f"{FOOTNOTE}{numerator}/{denominator}"
        case [whole, numerator, denominator]:
            return f"{whole} {numerator}/{denominator}"
    return HOLE


def value(arguments: Arguments) -> str:
    """{{val}}: a number with its uncertainty, its power of ten and its unit."""
    number, error, lower = (arguments.plain(name) for name in "123")
    if not number:
        return HOLE
    if lower:
        error = f" {error}/{lower}"
    elif error and not error.startswith("("):
        error = f" ± {error}"
    power = f"×10{superscript(arguments.plain('e'))}" if arguments.plain("e") else ""
    unit = arguments.get("u") or arguments.get("ul")
    per = arguments.get("up") or arguments.get("upl")
    units = (unit and f" {_symbol(unit)}") + (per and f"/{per}")
    return f"{arguments.get('p')}{group_digits(number)}{error}{power}{units}{arguments.get('s')}"


def percentage(arguments: Arguments) -> str:
    part, whole = _decimal(arguments.plain("1")), _decimal(arguments.plain("2") or "100")
    return _to_places(100 * part / whole, arguments.plain("3")) + "%" if part is not None and whole else HOLE


def rounded(arguments: Arguments) -> str:
    number = _decimal(arguments.plain("1"))
    return HOLE if number is None else _to_places(number, arguments.plain("2"))


def coordinates(arguments: Arguments) -> str:
    if arguments.plain("display") in ("title", "t"):
        return ""
    parts = [part for part in arguments.plain_positional() if part and ":" not in part]
    if len(parts) == 2 and all(map(_NUMBER.fullmatch, parts)):
        return " ".join(
            f"{part.lstrip('-−+')}°{sides[part[0] in '-−']}"
            for part, sides in zip(parts, ("NS", "EW"), strict=True)
        )
    halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    if len(parts) not in (4, 6, 8) or halves[0][-1] not in "NS" or halves[1][-1] not in "EW":
        return HOLE
    return " ".join("".join(map(str.__add__, half[:-1], "°′″")) + half[-1] for half in halves)


def _decimal(text: str) -> Decimal | None:
    text = text.replace(",", "").replace("−", "-")
    return Decimal(text) if re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?", text) else None


def _to_places(number: Decimal, places: str) -> str:
    if not re.fullmatch(r"(?:-?[0-9])?", places):
        return HOLE
    step = Decimal(1).scaleb(-int(places or 0))
    return f"{number.quantize(step, ROUND_HALF_UP, Context(prec=60)):,f}"


def _amount(text: str) -> str:
    ends = re.split(r"(?<=\d)\s?[-–]\s?(?=[\d.]++$)", text, maxsplit=1)
    if not all(map(_NUMBER.fullmatch, ends)):
        return HOLE
    return "–".join(re.sub(r"(?<=\d)[-+]", " ", group_digits(end)).replace("//", "/") for end in ends)


def _symbol(code: str) -> str:
    return _SYMBOLS.get(code) or re.sub(r"(?<=m)[23]\b", lambda power: superscript(power[0]), code)
