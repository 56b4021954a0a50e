"""An infobox's fields as short statements about the article's subject."""

import re
from collections.abc import Iterator, Sequence

from crosscheck.text import tidy
from crosscheck.wikitext.cleanup import clean, strip_emphasis
from crosscheck.wikitext.marks import BREAK, BROKEN, HOLE, LINK, QUOTE, unmarked
from crosscheck.wikitext.page.prose import Rendered, locate_links
from crosscheck.wikitext.rules import Rules
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.formats import fill
from crosscheck.wikitext.templates.quantities import group_digits, unit_symbol

_PLURAL_LABEL = re.compile(r"(?:[^\Wsuia]s|people)$(?<!series)(?<!species)")
_NAMED_KINDS = ("ship", "show", "bridge", "building", "company", "election", "river", "school")
_NAMES = (
    *("name", "common name", "official name", "conventional long name"),
    *("title", "above", "conflict", "clubname"),
    *(f"{kind} name" for kind in _NAMED_KINDS),
)
_ITEM_GAP = re.compile(rf"[{BREAK}{QUOTE}]|\n[*#:;]*+|^[*#]++")
_SERIAL = re.compile(r"(?<=[a-z]{2}) ?\d{1,2}\b")
# The word that marks a label's field, and the words that stand in its place in the field of the value.
_PAIRS = {
    "label": ("data", "value", "text", ""),
    "title": ("name", "date", "info", ""),
    "type": ("name", ""),
    "event": ("date",),
    "name": ("info",),
}
_LABEL_WORD = re.compile(rf"\b({'|'.join(_PAIRS)})(?=\d*(?: sec\d)?$)")
_UNIT = re.compile(r" (km2|sq mi|km|mi|m|ft|cm|kg|lbs?|ha|acres?)$")
_LOOK = re.compile(
    r"yes|no|y|n|true|false|on|off|none|n/a|unknown|auto|inherit|#[0-9a-f]{3,6}|[\dx.]+ ?(?:px|em|pt)"
    r"|present|incumbent|current|tb[acd]"
    r"|(?:background|border|color|float|font|line-height|margin|padding|text-align|width)[a-z-]*+ ?:.*"
    r"|.*\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|mid|pdf)|(?:https?://|www\.)\S+",
    re.I,
)
_COUNTED = re.compile(r"population|area|elevation|employees|students|enrol|capacity|membership")


def infobox_name(arguments: Arguments) -> str | None:
    """What the box calls its subject."""
    fields = _Fields(arguments)
    for key in _NAMES:
        items = _items(fields.raw(key))
        if items and HOLE not in items[0]:
            return unmarked(items[0])
    return None


def infobox_statements(
    arguments: Arguments, subject: str, table: Rules, targets: Sequence[str]
) -> Iterator[Rendered]:
    fields = _Fields(arguments)
    labels = fields.labels()
    captions = set(labels.values())
    for key in fields.names:
        # Modules are infoboxes in their own right, which rendering brings to light.
        if key.startswith(("module", "embed", "misc")):
            fields.raw(key)
        stem = _SERIAL.sub("", key)
        forms = table.fields.get(key) or table.fields.get(stem)
        is_unlabelled = key.isdecimal() or (stem == "data" and key not in labels)
        if key in captions or is_unlabelled or forms == ("@silent",):
            continue
        value = fields.value(key)
        if not _is_fact(key, unmarked(value), subject):
            continue
        label, value = _with_unit(stem, value)
        if key in labels:
            label = fields.value(labels[key]).strip(":•·-– ")
            forms = _paired_forms(stem, unmarked(label), table)
        else:
            forms = forms or table.fields.get(label)
        known = {"subject": subject, "label": label, "value": value + fields.as_of(key)}
        known["given label"] = label if key in labels else ""
        text = _word(
            [*(forms or ()), _general_form(label, value)], known, fields, "".join(re.findall(r"\d+$", key))
        )
        if text:
            text, links = locate_links(tidy(text), targets)
            titles = tuple(dict.fromkeys(title for _, _, title in links))
            field = unmarked(label) if key in labels else key
            yield Rendered(text, titles, "infobox", field, subject, unmarked(value))


def _is_fact(key: str, value: str, subject: str) -> bool:
    # With no unit, a width is the box's own.
    if key == "width" and re.fullmatch(r"\d+%?", value):
        return False
    points_elsewhere = value.startswith(("List of ", "See ", "see ")) or value.lower() in (
        "list",
        "full list",
    )
    is_empty = not re.search(rf"[^\W_]|{HOLE}", value)
    return not (is_empty or points_elsewhere or value == subject or _LOOK.fullmatch(value))


def _general_form(label: str, value: str) -> str:
    if not _PLURAL_LABEL.search(unmarked(label)):
        return "The {label} of {subject} is {value}."
    if re.fullmatch(r"[\d,]+", value) and not re.search(r"year|date|number|num ", label):
        return "The number of {label} of {subject} is {value}."
    return "The {label} of {subject} are {value}."


def _paired_forms(stem: str, label: str, table: Rules) -> tuple[str, ...]:
    """A field labelled "Founded" is worded as a field named "founded" is."""
    labelled = (form for form in table.fields.get(stem) or () if "{given label}" in form)
    return (*table.fields.forms.get(_field_key(label), ()), *labelled)


def _word(forms: list[str], known: dict[str, str], fields: "_Fields", serial: str) -> str | None:
    """The statement, in the first format that the box has the fields for."""

    def lookup(name: str) -> str:
        return known[name] if name in known else fields.value(_field_key(name) + serial)

    text = next(filter(None, (fill(form, lookup) for form in forms if form != "@silent")), None)
    if text is None:
        return None
    if text.startswith("the "):
        text = "T" + text[1:]
    return text[:-1] if unmarked(text).endswith("..") else text


class _Fields:
    def __init__(self, arguments: Arguments) -> None:
        self._arguments = arguments
        self.names = {_field_key(name): name for name in arguments.names()}

    def raw(self, key: str) -> str:
        return self._arguments.get(self.names[key]) if key in self.names else ""

    def value(self, key: str) -> str:
        """A field's items on one line."""
        pieces: list[str] = []
        for item in _items(self.raw(key)):
            if pieces:
                bare = unmarked(item)
                runs_on = unmarked(pieces[-1]).endswith((",", ";", ":", "–", " and", " of", " from", "&"))
                pieces.append(" " if runs_on or bare.startswith(("(", "–", "and ", "of ")) else ", ")
            pieces.append(item)
        return "".join(pieces).rstrip(",;: ")

    def labels(self) -> dict[str, str]:
        """For each field whose label is given by another field, the name of that other."""
        labels = {}
        for key in self.names:
            word = _LABEL_WORD.search(key)
            for partner in _PAIRS[word[1]] if word else ():
                other = _field_key(_LABEL_WORD.sub(partner, key))
                # A bare "title" or "type" is a fact, and labels no "name".
                if key not in _PAIRS and other in self.names and self.value(key):
                    labels[other] = key
                    break
        return labels

    def as_of(self, key: str) -> str:
        """The date that the box gives for a figure, as " as of 2011"."""
        if not re.search(r"\d", unmarked(self.raw(key))) or key.endswith((" year", " date")):
            return ""
        words = key.split()[:5]
        for length in range(len(words), 0, -1):
            for suffix in ("as of", "year", "date") if length == len(words) else ("as of", "year"):
                if when := self.value(" ".join([*words[:length], suffix])):
                    return f" as of {when}" if HOLE not in when else ""
        when = self.value("pop est as of") if key == "population est" else ""
        return when and f" as of {when}"


def _field_key(name: str) -> str:
    return re.sub(r" (?=\d{1,2}$)", "", " ".join(re.split(r"[\s_-]+", name.lower())).strip())


def _items(text: str) -> list[str]:
    # In prose an unknown template that stands alone is a banner. Here it is the value.
    written = _ITEM_GAP.split(text.partition(BROKEN)[0])
    items = (clean(strip_emphasis(item)) or HOLE * (HOLE in item) for item in written)
    return [item for item in items if unmarked(item)]


def _with_unit(stem: str, value: str) -> tuple[str, str]:
    """Moves a unit from the field's name to its value: "area km2" and "1200" to "area" and "1,200 km²"."""
    stem = re.sub(r" km$", " km2", stem) if re.search(r"area|density", stem) else stem
    unit = _UNIT.search(stem)
    label = stem[: unit.start()] if unit else stem
    if LINK in value or not re.fullmatch(r"[-−]?[\d,.]+", value):
        return label, value
    if unit:
        per = "per " if "density" in label else ""
        return label, f"{group_digits(value)} {per}{unit_symbol(unit[1])}"
    is_count = _COUNTED.search(label) and not re.search(r"year|date|code", label)
    return label, group_digits(value) if is_count else value
