"""Templates that show a number or a measurement."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from crosscheck.wikitext.marks import FOOTNOTE, HOLE, unmarked
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.tags import superscript
from crosscheck.wikitext.vocabulary import Vocabulary

_NUMBER = re.compile(r"[-−+]?(?:\d[\d,]*+(?:\.\d*+)?|\.\d++)(?:e-?\d++|(?:[-+]\d++)?/{1,2}\d++)?")
_DIGITS = re.compile(r"(?<![\d.,])\d{4,}+")
_ONLY_OUTPUT = ("out", "output only", "number", "output number only", "2")


def group_digits(text: str) -> str:
    """1234567.891 as 1,234,567.891."""
    return _DIGITS.sub(lambda match: re.sub(r"\d{3}(?=\d)", r"\g<0>,", match[0][::-1])[::-1], unmarked(text))


def unit_symbol(code: str, vocabulary: Vocabulary) -> str:
    if multiple := re.fullmatch(r"(e(?:3|6|9|12))(\D.*)", code):
        return f"{vocabulary.spellings['scales'][multiple[1]]} {_symbol(multiple[2], vocabulary)}"
    return _symbol(code, vocabulary)


def convert(arguments: Arguments) -> str:
    """The measurement as the editor gave it. Its conversion adds no fact, so it is left out."""
    vocabulary, ranges = arguments.vocabulary, arguments.vocabulary.spellings["ranges"]
    first, *rest = arguments.plain_positional()[:16] or [""]
    words = first.split(" ")
    parts = [*(words if len(words) == 3 and words[1] in ranges else [first]), *rest, "", "", ""]
    amount = _amount(parts[0])
    position = 1
    while parts[position] in ranges and _NUMBER.fullmatch(parts[position + 1]):
        amount += ranges[parts[position]] + _amount(parts[position + 1])
        position += 2
    display = arguments.plain("disp")
    if "unit" in display or not parts[position] or _NUMBER.fullmatch(parts[position]):
        return HOLE
    if display in _ONLY_OUTPUT or display.startswith("table"):
        return _output(amount, parts[position:], arguments)
    is_adjective = arguments.plain("adj") in ("on", "mid")
    text = _measure(amount, parts[position], vocabulary, is_adjective=is_adjective)
    # In 6|ft|2|in a unit follows the second number. In 6|ft|2 that number is only the precision.
    while _NUMBER.fullmatch(parts[position + 1]) and parts[position + 2] in vocabulary.lists["smaller units"]:
        text += " " + _measure(_amount(parts[position + 1]), parts[position + 2], vocabulary)
        position += 2
    if arguments.plain("adj") == "mid":
        text += next((part for part in parts[position + 1 :] if re.match(r"-[a-z]", part)), "")
    return text


def _measure(amount: str, code: str, vocabulary: Vocabulary, *, is_adjective: bool = False) -> str:
    unit = unit_symbol(code, vocabulary)
    if amount == "1" or is_adjective:
        unit = vocabulary.spellings["singular"].get(unit, unit)
    return f"{amount} {unit}"


def _output(amount: str, parts: list[str], arguments: Arguments) -> str:
    """What {{convert}} shows when it hides its input, or puts each side into a cell of its own."""
    vocabulary, display = arguments.vocabulary, arguments.plain("disp")
    source, target, places = parts[:3]
    if not target or _NUMBER.fullmatch(target):
        target, places = vocabulary.spellings["default outputs"].get(source, ""), target
    given, units = _decimal(amount), (unit_symbol(code, vocabulary) for code in (source, target))
    result = None if given is None else arguments.dialect.language.converted(float(given), *units)
    number = HOLE
    if given and result:
        # As precise as the input, and to two figures at least: the template's own rule.
        zeros = int((given if "." in amount else given.normalize()).as_tuple().exponent)
        alike = math.floor(math.log10(2 * abs(float(given) / result))) - zeros
        fewest = 1 - math.floor(math.log10(abs(result)))
        number = _to_places(Decimal(result), places or str(max(alike, fewest)))
    if display.startswith("table"):
        sides = [amount, number]
        return "||".join(sides[::-1] if arguments.plain("order") == "flip" else sides)
    return number if "number" in display else _measure(number, target, vocabulary)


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
    power = f"×10{superscript(arguments.plain('e'), arguments.vocabulary)}" if arguments.plain("e") else ""
    unit = arguments.get("u") or arguments.get("ul")
    per = arguments.get("up") or arguments.get("upl")
    units = (unit and f" {_symbol(unit, arguments.vocabulary)}") + (per and f"/{per}")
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
    ends = re.split(r"(?<=\d)\s?[-–]\s?(?=[\d.,]++$)", text, maxsplit=1)
    if not all(map(_NUMBER.fullmatch, ends)):
        return HOLE
    return "–".join(re.sub(r"(?<=\d)[-+]", " ", group_digits(end)).replace("//", "/") for end in ends)


def _symbol(code: str, vocabulary: Vocabulary) -> str:
    raised = re.sub(r"(?<=m)[23]\b", lambda power: superscript(power[0], vocabulary), code)
    return vocabulary.spellings["units"].get(code, raised)
