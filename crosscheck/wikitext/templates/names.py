"""Templates that show a name, or how it is spoken."""

import re

from crosscheck.wikitext.marks import HOLE, SOUND
from crosscheck.wikitext.templates.arguments import Arguments

_CODE = re.compile(r"[A-Z]{2,4}")
_LINK = re.compile(r"\[\[(?:[^|{}]++\|)?([^|{}\]]++)\]\]")


def ship(arguments: Arguments, prefix: str | None = None) -> str:
    """{{HMS|name|id|display}}, or {{ship}}, whose first argument is the prefix."""
    if prefix is None:
        prefix = arguments.plain("1")
        arguments.drop_first()
    name, number, display = (arguments.plain(position) for position in "123")
    if not name:
        return HOLE
    full = f"{prefix} {name}".strip()
    # A year of launch that only tells two articles apart would read as a date in the sentence.
    shown = {"1": number, "2": name, "3": name}.get(display) or full
    return arguments.link(f"{full} ({number})" if number else full, shown)


def ship_class(arguments: Arguments) -> str:
    """{{sclass|name|type|display}}."""
    name, kind, display = (arguments.plain(position) for position in "123")
    adjective = arguments.vocabulary.phrase("of a ship class", name)
    shown = {"0": adjective, "4": arguments.vocabulary.phrase("ship class", name), "5": name}.get(display)
    return arguments.link(f"{adjective} {kind}", shown) if name and kind else HOLE


def country(text: str, arguments: Arguments) -> str:
    """The country that a code such as SWE stands for, as its own template has it."""
    forms = _CODE.fullmatch(text) and arguments.dialect.rules.templates.get(text.lower())
    link = forms and _LINK.fullmatch(forms[0])
    return link[1] if link else text


def interlanguage_link(arguments: Arguments) -> str:
    # Until 2016 the language's code came before the title.
    code_first = re.fullmatch(r"[a-z]{2,3}", arguments.plain("1"))
    title = arguments.get("2" if code_first else "1")
    return arguments.link(title, arguments.get("lt") or title) if title else arguments.get("lt") or HOLE


def transcription(arguments: Arguments) -> str:
    """{{IPA}} gives a name's pronunciation, but also the single sounds that a sentence may be about."""
    is_word = arguments.plain("2") or re.fullmatch(r"[/\[][^,]{4,}[/\]]", arguments.plain("1"))
    return SOUND if is_word else arguments.get("1") or HOLE


def recording(arguments: Arguments) -> str:
    """The label of a sound file is either the name that is spoken or an invitation to play it."""
    invites = arguments.vocabulary.matches("invitation to listen", arguments.plain("2"))
    return SOUND if invites else arguments.get("2")
