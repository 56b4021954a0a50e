"""Each value of a statement, with the words that say what it is the value of."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from crosscheck.compare.facts import facts_of
from crosscheck.language import Date, Language, Name, Parsed, Quantity, Slot
from crosscheck.statements import Passage
from crosscheck.titles import subject_of

# In words: a word this far from a value counts half. One nearer to a like value counts far less.
HALF_AT, OF_ANOTHER_VALUE = 7, 0.3
RUN = 4  # words kept on either side
# Times of day are in unlike zones, a coordinate is read as several angles, and most ordinals name a unit.
UNCOMPARED = ("clock", "angle", "rank")
# The "45" of "340mm/45", the "1968" of "X3.4-1968", and "Nos. 3 and 77".
_CODE_BEFORE = re.compile(r"(?:[^\s\d] ?/|\d/|[A-Z][\d.]*-|Nos?\. (?:\d+,? (?:and )?)*)$")
KINDS = ("infobox", "table", "lead", "prose", "list", "quote")


@dataclass(frozen=True, eq=False)
class Place:
    """A statement, parsed. `wording` is its `stems` less its figures, and `setting` adds its surroundings."""

    passage: Passage
    subject: str
    subject_stems: frozenset[str]
    kind: int
    links: frozenset[str]
    slots: tuple[Slot, ...]
    stems: frozenset[str]
    wording: frozenset[str]
    setting: frozenset[str]
    label: frozenset[str]
    qualifier: frozenset[str]
    years: frozenset[int]
    notes_dissent: bool
    doubts: int
    plans: int
    length: int

    @property
    def is_field(self) -> bool:
        return self.kind < KINDS.index("lead")

    @property
    def title(self) -> str:
        return self.passage.title


@dataclass(frozen=True, eq=False)
class Mention:
    """`plain` and `names` weigh the stems around the value by rarity and nearness, less the subject's own."""

    place: Place
    slot: Slot
    words: str
    measure: str
    event: tuple[str, ...]
    plain: Mapping[str, float]
    names: Mapping[str, float]
    before: tuple[str, ...]
    after: tuple[str, ...]

    @cached_property
    def norms(self) -> tuple[float, float]:
        plain, names = (sqrt(sum(w * w for w in own.values())) for own in (self.plain, self.names))
        return plain, names

    @cached_property
    def like_values(self) -> tuple[Slot, ...]:
        """The statement's other values of this measure."""
        slots = self.place.slots
        return tuple(each for each in slots if each != self.slot and measure_of(each) == self.measure)


def measure_of(slot: Slot) -> str:
    value = slot.value
    return value.measure if isinstance(value, Quantity) else "date" if isinstance(value, Date) else "name"


def mentions_in(passage: Passage, language: Language) -> list[Mention]:
    statement = passage.statement
    # Prose names too many people and places. Only a lead says of the subject what its infobox does.
    has_names = statement.field or not statement.section
    if not (has_names or language.may_have_figure(statement.sentence)):
        return []
    facts = facts_of(statement, statement.sentence, language)
    if not (facts := tuple(each for each in facts if has_names or not isinstance(each.slot.value, Name))):
        return []
    parsed = language.parse(statement.sentence)
    place = _place(passage, parsed, language)
    return [
        _mention(place, parsed, slot, event, language)
        for slot, event in facts
        if measure_of(slot) not in UNCOMPARED and not _is_in_code(parsed, slot)
        if not (isinstance(slot.value, Name) and language.stems(parsed.quote(slot)) <= place.subject_stems)
    ]


def _is_in_code(parsed: Parsed, slot: Slot) -> bool:
    is_bare = parsed.quote(slot).isdecimal()
    return is_bare and bool(_CODE_BEFORE.search(parsed.text, max(slot.start - 30, 0), slot.start))


def _place(passage: Passage, parsed: Parsed, language: Language) -> Place:
    statement, stems = passage.statement, language.stems
    subject = statement.subject or passage.title
    kind = "lead" if (statement.kind, statement.section) == ("prose", "") else statement.kind
    around = stems(passage.context) | stems(statement.section)
    own, figures = stems(statement.text), [each for each in parsed.slots if not isinstance(each.value, Name)]
    return Place(
        passage=passage,
        subject=subject,
        subject_stems=stems(subject_of(subject)),
        kind=KINDS.index(kind),
        links=frozenset(statement.links),
        slots=tuple(each for each in parsed.slots if parsed.quote(each) in statement.value),
        stems=own,
        wording=own.difference(
            word.stem for slot in figures for word in parsed.words[slot.first : slot.stop]
        ),
        setting=own | around | stems(subject) | stems(passage.title),
        label=stems(statement.field),
        qualifier=stems(statement.text.removesuffix(statement.value)) - stems(statement.field),
        years=frozenset(int(stem) for stem in own | around if len(stem) == 4 and stem.isdecimal()),
        notes_dissent=bool(language.dissent.search(statement.text)),
        doubts=len(own & language.doubting_stems),
        plans=len(own & language.planning_stems),
        length=len(parsed.words),
    )


def _mention(place: Place, parsed: Parsed, slot: Slot, event: tuple[str, ...], language: Language) -> Mention:
    plain = {stem: language.weight(stem) for stem in place.label | place.qualifier if stem.isalpha()}
    names: dict[str, float] = {}
    for index, nearness in _nearness(place, parsed, slot):
        word = parsed.words[index]
        if word.stem in place.stems and word.stem not in place.subject_stems:
            own = plain if word.text.islower() or (not index and language.is_common_word(word)) else names
            own[word.stem] = max(own.get(word.stem, 0), word.weight * nearness)
    before = tuple(word.key for word in reversed(parsed.words[max(slot.first - RUN, 0) : slot.first]))
    after = tuple(word.key for word in parsed.words[slot.stop : slot.stop + RUN])
    return Mention(place, slot, parsed.quote(slot), measure_of(slot), event, plain, names, before, after)


def _nearness(place: Place, parsed: Parsed, slot: Slot) -> Iterator[tuple[int, float]]:
    """For each word that is part of no date or amount, from 1 next to the value down towards 0."""
    words, measure = parsed.words, measure_of(slot)
    figures = [each for each in parsed.slots if each == slot or not isinstance(each.value, Name)]
    taken = {index for each in figures for index in range(each.first, each.stop)}
    others = [each for each in figures if each != slot and measure_of(each) == measure]

    def distance(index: int, to: Slot) -> float:
        if index < to.first:
            return words[to.first].place - words[index].place
        # An event's words stand before its date, and what is counted after its number.
        return (words[index].place - words[to.stop - 1].place) * (1.5 if measure == "date" else 0.8)

    for index, word in enumerate(words):
        if word.stem and index not in taken:
            own = distance(index, slot)
            is_anothers = any(distance(index, each) < own for each in others)
            yield index, (OF_ANOTHER_VALUE if is_anothers else 1) / (1 + (own / HALF_AT) ** 2)
