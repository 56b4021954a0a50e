"""An infobox's fields as statements. Fields that belong together are read together."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from crosscheck.titles import subject_of
from crosscheck.wikitext.fields import field_forms, other_fields
from crosscheck.wikitext.marks import HOLE, LINK, first_citation, unmarked
from crosscheck.wikitext.page.rendered import Origin, Rendered, locate_links, titles
from crosscheck.wikitext.page.values import MAX_LABEL, field_statements, label_text, lines, name_in, values
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.quantities import group_digits, unit_symbol
from crosscheck.wikitext.templates.render import Renderer

_SERIAL = re.compile(r"(?<=[a-z]{2}) ?(\d{1,2})\b(?<!km2)")
_LAST_WORD = re.compile(r"\b[a-z]++(?=\d*+(?: sec\d)?$)")
_NUMBER = re.compile(r"[-−]?[\d,.]++(?: \d/\d{1,2}|(?: ?[–-] ?| [a-z]{2} )[\d,.]++)?")
_NAMES_IN_A_QUALIFIER = 3


class Infobox:
    """A box's fields, by keys that ignore how their names are spaced: "term start2"."""

    def __init__(self, arguments: Arguments, renderer: Renderer) -> None:
        self.template = arguments.name
        self._arguments, self._renderer = arguments, renderer
        self._dialect, self._vocabulary = renderer.dialect, renderer.dialect.vocabulary
        self._names = {_field_key(name): name for name in arguments.names()}
        self._values: dict[str, list[str]] = {}

    @cached_property
    def name(self) -> tuple[str, str]:
        """The article that the box's name links to, if any, and the name as shown."""
        for key in self._vocabulary.lists["names"]:
            written = lines(self._raw(key), self._dialect) if key in self._names else []
            if written and HOLE not in written[0] and not self._vocabulary.matches("not a name", written[0]):
                return name_in(written[0], self._renderer)
        return "", ""

    @property
    def is_about_a_person(self) -> bool:
        return any(self._vocabulary.matches("field of a person", key) for key in self._names)

    @property
    def career(self) -> str | None:
        """The field that tells this box from others of its kind about the same ship."""
        return next((key for key in self._vocabulary.lists["career"] if self._get(key)), None)

    def embedded(self) -> list["Infobox"]:
        """The boxes that stand in this one's fields, which rendering those fields brings to light."""
        found = self._renderer.infoboxes
        found.clear()
        for key in self._names:
            if self._vocabulary.matches("field of a module", key) or not self._is_silent(key):
                self._raw(key)
        return [Infobox(arguments, self._renderer) for arguments in found]

    def statements(self, subject: str, title: str, career: str | None) -> Iterator[Rendered]:
        """`subject` is empty for the page's own, whose `title` it then has."""
        given = self._given_labels()
        taken = set(given.values())
        for key in self._names:
            if (
                key in taken
                or (key == "title" and not self._raw("name"))
                or not self._raw_if_shown(key, given)
            ):
                continue
            label, found = self._measured(key, self._get(key))
            plain = unmarked(found[0]) if len(found) == 1 else ""
            is_look = self._vocabulary.matches("sets the look", plain) or (
                key == "width" and re.fullmatch(r"\d+%?", plain)
            )
            if key in given:
                label = label_text(self._raw(given[key]), self._dialect)
            if not (label and found) or is_look or (plain and plain == subject_of(subject or title)):
                continue
            others = [
                *self._taken_in(key, label),
                *([career] if career and career != key else []),
                *self._dated_by(key),
            ]
            located = [locate_links(self._qualifier(other), self._renderer.targets) for other in others]
            links = titles([link for _, each in located for link in each])
            citation = self._citation(key)
            template = Rendered("", links, "infobox", bool(citation), subject, origin=Origin(citation))
            yield from field_statements(
                template, label, [text[:MAX_LABEL] for text, _ in located], found, self._renderer
            )

    def _raw(self, key: str) -> str:
        return self._arguments.get(self._names[key]) if key in self._names else ""

    def _get(self, key: str) -> list[str]:
        if key not in self._values:
            self._values[key] = values(raw, self._dialect) if (raw := self._raw(key)) else []
        return self._values[key]

    def _raw_if_shown(self, key: str, given: dict[str, str]) -> str:
        is_unlabelled = key.isdecimal() or (_SERIAL.sub("", key) == "data" and key not in given)
        return "" if is_unlabelled or self._is_silent(key) else self._raw(key)

    def _is_silent(self, key: str) -> bool:
        fields = self._dialect.rules.fields
        return (fields.get(key) or fields.get(_SERIAL.sub("", key))) == ("@silent",)

    def _given_labels(self) -> dict[str, str]:
        """For each field whose label is given by another field, the key of that other."""
        partners, labels = self._vocabulary.spellings["partners"], {}
        for key in self._names:
            word = _LAST_WORD.search(key)
            # A bare "title" or "type" is a fact, and labels no "name".
            if word and word[0] in partners and key not in partners:
                others = (
                    _field_key(key[: word.start()] + each + key[word.end() :])
                    for each in partners[word[0]].split("|")
                )
                other = next((each for each in others if each in self._names), None)
                if other and self._get(key):
                    labels[other] = key
        return labels

    def _measured(self, key: str, found: list[str]) -> tuple[str, list[str]]:
        """A field's label and values. A unit moves from its name, as in "area km2", to its number."""
        vocabulary, rules = self._vocabulary, self._dialect.rules
        stem = key if key in rules.fields.forms else _SERIAL.sub("", key)
        unit = vocabulary.patterns["unit of a field"].search(stem)
        measure = stem[: unit.start()] if unit else stem
        label = self._label(stem if stem in rules.fields.forms else measure)
        if not found or LINK in found[0] or not (number := _NUMBER.match(found[0])):
            return label, found
        rest = found[0][number.end() :]
        if rest and not rest.startswith(" ("):
            return label, found
        if unit is None:
            return label, [group_digits(number[0]) + rest, *found[1:]] if vocabulary.matches(
                "field of a count", measure
            ) else found
        followed_by = vocabulary.spellings["followed by"]
        if any(
            smaller == unit[1] and self._number(f"{measure} {larger}")
            for larger, smaller in followed_by.items()
        ):
            return label, []
        code = "km2" if unit[1] == "km" and vocabulary.matches("field of an area", measure) else unit[1]
        symbol = unit_symbol(code, vocabulary)
        if vocabulary.matches("field of a density", measure):
            symbol = vocabulary.phrase("per", symbol)
        text = f"{group_digits(number[0])} {symbol}"
        if unit[1] in followed_by and (more := self._number(f"{measure} {followed_by[unit[1]]}")):
            text += f" {more} {unit_symbol(followed_by[unit[1]], vocabulary)}"
        return label, [text + rest, *found[1:]]

    def _number(self, key: str) -> str:
        return next((value for value in self._get(key) if value[0].isdigit()), "")

    def _label(self, stem: str) -> str:
        rules = self._dialect.rules
        if stem not in rules.fields.forms:
            stem = self._vocabulary.patterns["label's affixes"].sub("", stem)
        usual = rules.labels.get(stem)
        return usual[0] if usual else label_text(stem[:1].upper() + stem[1:], self._dialect)

    def _taken_in(self, key: str, label: str) -> list[str]:
        """The fields that a field's wording names: "office2" for "term start2"."""
        serial = "".join(re.findall(r"\d{1,2}$", key))
        for form in field_forms(label, self._dialect):
            others = [_field_key(name) + serial for name in other_fields(form)]
            if all(self._qualifier(other) for other in others):
                return others
        return []

    def _dated_by(self, key: str) -> list[str]:
        """The field that gives the date of a figure, if there is one."""
        if not re.search(r"\d", unmarked(self._raw(key))) or self._vocabulary.matches("field of a time", key):
            return []
        words, (*shared, own) = key.split()[:5], self._vocabulary.lists["dates of a figure"]
        # An estimate has a year of its own, or none: never the census's.
        special = self._vocabulary.spellings["dated by"].get(key)
        candidates = [special] if special else []
        for length in [len(words)] if special else range(len(words), 0, -1):
            candidates += (
                " ".join([*words[:length], suffix]) for suffix in [*shared, *[own] * (length == len(words))]
            )
        return [other for other in candidates if other in self._names and self._qualifier(other)][:1]

    def _qualifier(self, key: str) -> str:
        found = [value for value in self._get(key)[: _NAMES_IN_A_QUALIFIER + 1] if HOLE not in value]
        if len(found) > _NAMES_IN_A_QUALIFIER or sum(map(len, found)) > MAX_LABEL // 2:
            return (
                self._vocabulary.phrase("and others", found[0][:MAX_LABEL])
                if found[1:]
                else found[0][:MAX_LABEL]
            )
        return ", ".join(found)

    def _citation(self, key: str) -> str:
        beside = (
            f"{start} {suffix}"
            for start in (key, key.partition(" ")[0])
            for suffix in self._vocabulary.lists["sources of a field"]
        )
        return first_citation(*map(self._raw, (key, *beside)))


def careers(boxes: Sequence[Infobox]) -> list[str | None]:
    """For each box, the field that qualifies all its others where a ship had several careers."""
    found = [box.career for box in boxes]
    return found if len(found) - found.count(None) > 1 else [None] * len(found)


def _field_key(name: str) -> str:
    key = " ".join(name[:MAX_LABEL].lower().replace("_", " ").replace("-", " ").split())
    return re.sub(r" (?=\d{1,2}$)", "", key) if key[-1:].isdigit() else key
