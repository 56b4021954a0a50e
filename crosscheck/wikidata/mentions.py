"""The values of a claim that an item may have too, each with its property and its subject."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.language import Date, Language, Parsed, Quantity, Slot
from crosscheck.statements import FIELD_KINDS, Claim, Statement
from crosscheck.wikidata.properties import Properties, Property, properties_for
from crosscheck.wikidata.sentences import Marked, Sentence, Wording
from crosscheck.wikidata.subjects import Subject, Subjects
from crosscheck.wikidata.values import read_quantity

# In characters: how far before a mere year the word for its event may stand. After it, half as far.
CUE_REACH = 60
_LABEL = re.compile(r"(?:(?P<year>\d{4}) )?(?P<name>.*?)(?: ?\((?P<remark>[^()]*)\)| (?P<last>\d{4}))?")


@dataclass(frozen=True, slots=True)
class Mention:
    """`is_explicit`: the claim says that it is this property. Otherwise only `old`, the value that an edit
    overwrote, can show that. `beside` has the claim's other values, and `when` its point in time.
    """

    about: Property
    subject: Subject
    value: Date | Quantity
    words: str
    is_explicit: bool
    old: Date | Quantity | None
    when: Date | None
    beside: tuple[Date | Quantity, ...]
    text: str


class _Found(NamedTuple):
    wording: Wording
    is_explicit: bool
    when: Date | None


def mentions(claim: Claim, language: Language) -> list[Mention]:
    properties = properties_for(language.code)
    if claim.kind == "quote" or not re.search(r"\d", claim.text) or properties.has("doubt", claim.text):
        return []
    read = _field if claim.kind in FIELD_KINDS else _sentence
    return list(read(claim, language, properties))


def _sentence(claim: Claim, language: Language, properties: Properties) -> Iterator[Mention]:
    hinted = [each for each in properties.by_key.values() if each.any_word.search(claim.text)]
    if not hinted and "(" not in claim.text and not claim.replaces:
        return
    parsed, subjects = language.parse(claim.text), Subjects(claim, properties)
    sentence, before = Sentence(parsed, subjects, properties), language.parse(claim.replaces or "")
    overwritten = _overwritten(parsed, before)
    found = dict.fromkeys(sentence.wordings(hinted), True)
    if subjects.own and _other_words(parsed) <= _other_words(before):
        spans = [(properties.by_key[key], slot) for key, slot in sentence.life_span()]
        cued = [
            (each, slot)
            for slot in overwritten
            for each in properties.by_key.values()
            if _is_cued(parsed, slot, each)
        ]
        is_own = subjects.is_named_in(claim.text) and not properties.has("other_person", claim.text)
        for about, slot in spans + cued:
            if slot in overwritten and (is_own or _is_distinctive(parsed, slot)):
                found.setdefault(Wording(about, slot, Subject(subjects.own)), False)
    for wording, is_explicit in found.items():
        when = None if wording.about.is_date else sentence.point_in_time(wording.slot)
        yield from _mentions(claim, parsed, overwritten, _Found(wording, is_explicit, when))


def _is_distinctive(parsed: Parsed, slot: Slot) -> bool:
    """Whether two statements would hardly share it by chance."""
    if isinstance(slot.value, Date):
        return bool(slot.value.years and slot.value.days)
    return len(re.sub(r"\D", "", parsed.quote(slot)).strip("0")) >= 4


def _other_words(parsed: Parsed) -> set[str]:
    spans = [range(slot.first, slot.stop) for slot in Marked.of(parsed).slots.values()]
    return {
        word.stem for n, word in enumerate(parsed.words) if word.stem and not any(n in each for each in spans)
    }


def _is_cued(parsed: Parsed, slot: Slot, about: Property) -> bool:
    if not isinstance(slot.value, Date if about.is_date else Quantity):
        return False
    if _is_distinctive(parsed, slot):
        # Many things happen on one day, but a long figure is seldom that of two.
        return not about.is_date or bool(about.any_word.search(parsed.text))
    # The word must be nearer to this value than to any other of its kind.
    alike = [each for each in parsed.slots if type(each.value) is type(slot.value)]
    for cue in about.clear_word.finditer(parsed.text):
        gaps = {each: max(each.start - cue.end(), 2 * (cue.start() - each.end)) for each in alike}
        if gaps[slot] == min(gaps.values()) and gaps[slot] <= CUE_REACH:
            return True
    return False


def _overwritten(new: Parsed, old: Parsed) -> dict[Slot, Slot]:
    """For each value that an edit changed, the one that stood there."""
    found: dict[Slot, Slot] = {}
    for kind in (Date, Quantity):
        ours, theirs = ([each for each in side.slots if isinstance(each.value, kind)] for side in (new, old))
        if len(ours) != len(theirs):
            ours, theirs = (
                [each for each in ours if not old.holds(each)],
                [e for e in theirs if not new.holds(e)],
            )
        if len(ours) == len(theirs):
            found |= {one: other for one, other in zip(ours, theirs, strict=True) if one.value != other.value}
        if found or len(ours) != len(theirs):
            break  # a new date beside a new amount is an update
    return found


def _field(claim: Claim, language: Language, properties: Properties) -> Iterator[Mention]:
    # An infobox about something else goes by a name that need not be a title, and a row may have no subject.
    is_cell, title = claim.kind == "table", claim.subject or claim.page
    label = _LABEL.fullmatch(claim.field or "")
    if not label or not title or (title not in claim.links if is_cell else title != (claim.page or title)):
        return
    qualifier = claim.text.removesuffix(claim.value).removeprefix(claim.field or "").strip(" ():")
    remarks = " ".join(filter(None, (label["year"], label["last"], label["remark"], qualifier)))
    unit = label["remark"] if _is_unit(label["remark"], language) else ""
    dated = language.parse(properties.words["before_a_date"] + remarks.removeprefix(unit).strip())
    when = next((slot.value for slot in dated.slots if isinstance(slot.value, Date)), None)
    was = Statement(claim.replaces or "", field=claim.field)
    for about in properties.by_key.values():
        if not about.any_word.search(claim.field or "") and not _is_label(about.span_fields, label["name"]):
            continue
        if is_cell and not about.in_tables:
            continue
        read = _value_reader(about, unit or about.unit, language, properties)
        parsed = read(claim.value)
        is_same_field = claim.text.removesuffix(claim.value) == was.text.removesuffix(was.value)
        overwritten = _overwritten(parsed, read(was.value)) if is_same_field else {}
        stated = _stated_in_field(about, label["name"], parsed, properties)
        is_plain = _is_harmless(dated, 0, len(dated.text), properties) and not (about.is_date and when)
        for slot in dict.fromkeys([*stated, *overwritten]):
            if isinstance(slot.value, Date if about.is_date else Quantity):
                time = None if about.is_date else when or _date_after(parsed, slot)
                found = _Found(Wording(about, slot, Subject(title)), slot in stated and is_plain, time)
                yield from _mentions(claim, parsed, overwritten, found)


def _is_unit(words: str | None, language: Language) -> bool:
    quantity = read_quantity(f"7 {words}", language) if words and not words[0].isdigit() else None
    return quantity is not None and quantity.measure != "count"


def _is_label(labels: str, name: str) -> bool:
    return bool(labels and re.fullmatch(labels, name, re.IGNORECASE))


def _value_reader(
    about: Property, unit: str, language: Language, properties: Properties
) -> Callable[[str], Parsed]:
    opening = properties.words["before_a_date" if about.is_date else "before_an_amount"]
    return lambda value: language.parse(opening + value + f" {unit}" * bool(unit and value[-1:].isdigit()))


def _stated_in_field(about: Property, name: str, parsed: Parsed, properties: Properties) -> list[Slot]:
    """The value, if the field holds no more than that: not "3 May 1900 (baptised)", nor one for each part."""
    slots = [each for each in parsed.slots if isinstance(each.value, Date if about.is_date else Quantity)]
    is_span = len(slots) == 2 and parsed.text[slots[0].end : slots[1].start].strip() in ("–", "-", "—")
    if is_span and about.is_date:
        slots = [slots[about.ends_span]] if _is_label(about.span_fields, name) else []
    elif not _is_label(about.fields, name):
        return []
    if not slots:
        return []
    start, end = parsed.text.rfind(";", 0, slots[0].start) + 1, f"{parsed.text};".find(";", slots[0].end)
    is_alone = all(each.start < end for each in slots)
    return slots[:1] if is_alone and _is_harmless(parsed, start, end, properties) else []


def _is_harmless(parsed: Parsed, start: int, end: int, properties: Properties) -> bool:
    values = Marked.of(parsed).slots.values()
    return all(
        properties.has("harmless", word.text)
        or not word.stem
        or any(s.start <= word.start < s.end for s in values)
        for word in parsed.words
        if start <= word.start < end
    )


def _date_after(parsed: Parsed, slot: Slot) -> Date | None:
    later = (each for each in parsed.slots if each.start > slot.start)
    dates = (each.value for each in later if ";" not in parsed.text[slot.end : each.start])
    return next((each for each in dates if isinstance(each, Date)), None)


def _mentions(
    claim: Claim, parsed: Parsed, overwritten: dict[Slot, Slot], found: _Found
) -> Iterator[Mention]:
    """One for the value, and one for its conversion in brackets."""
    about, first, subject = found.wording
    values = list(Marked.of(parsed).slots.values())
    same = [each for each in values if each == first or _is_conversion(parsed, first, each)]
    beside = tuple(e.value for e in values if e not in same and isinstance(e.value, Date | Quantity))
    for slot in same:
        old = overwritten[slot].value if slot in overwritten else None
        if isinstance(slot.value, Date | Quantity) and (found.is_explicit or old):
            words = parsed.quote(slot)
            words = words if words in claim.text else words.rpartition(" ")[0]  # its unit is in the label
            known = old if isinstance(old, Date | Quantity) else None
            yield Mention(
                about, subject, slot.value, words, found.is_explicit, known, found.when, beside, claim.text
            )


def _is_conversion(parsed: Parsed, one: Slot, other: Slot) -> bool:
    first, last = sorted((one, other), key=lambda each: each.start)
    is_measure = isinstance(one.value, Quantity) and one.value.measure != "count"
    return is_measure and one.comparable(other) and parsed.text[first.end : last.start].strip() in ("(", "[")
