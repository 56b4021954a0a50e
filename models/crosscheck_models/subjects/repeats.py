"""Values that a wiki gives twice: found by joining its facts on subject and value, with no search."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from crosscheck.compare.facts import facts_of
from crosscheck.compare.properties import Properties
from crosscheck.compare.subject_features import significant_digits
from crosscheck.language import Date, Language, Name, Quantity, Slot
from crosscheck.statements import FIELD_KINDS
from crosscheck.titles import subject_of
from crosscheck_models.training.runner import Stages

# A value that stands in more places is a commonplace, such as the day that a war ended.
MAX_PLACES = 40
EVENT_WORDS = 2
# A label that so many infoboxes have is a property. One with more values for a subject is a list.
MIN_BOXES, MAX_VALUES = 8, 2
# Two words name one property if they have one value for so many subjects. Unseen ones count against them.
MIN_SUBJECTS, UNSEEN_SUBJECTS = 4, 3
# For a value that could hardly be the same by chance, and for any other: how alike the two properties
# must be, or failing that the two sentences.
MIN_LIKENESS = {True: 0.12, False: 0.35}
MIN_OVERLAP = {True: 0.45, False: 0.65}


class Mention(NamedTuple):
    """A value in statement number `position` of `page`. `titles` are its subject, and then its links."""

    page: str
    position: int
    kind: str
    titles: tuple[str, ...]
    stems: frozenset[str]
    words: str
    measure: str
    value: Hashable
    is_precise: bool
    event: tuple[str, ...]

    @property
    def is_field(self) -> bool:
        return self.kind in FIELD_KINDS


Pair = tuple[Mention, Mention]


def mentions(stages: Stages, title: str) -> list[Mention]:
    """Every date and amount of an article, and the names in its fields, its lead and its links' sentences."""
    language, found = stages.source.language, []
    for passage in stages.source.article(title).passages():
        each = passage.statement
        titles = (each.subject or title, *each.links)
        has_names = each.field or not each.section or titles[0] != title
        if has_names or any(map(str.isdigit, each.text)):
            sentence = language.with_subject(each.sentence, titles[0], passage.context, each.section)
            parsed = language.parse(sentence)
            found += [
                Mention(
                    title,
                    passage.position,
                    each.kind,
                    titles,
                    parsed.stems,
                    parsed.quote(slot),
                    *_value(slot),
                    event,
                )
                for slot, event in facts_of(each, sentence, language)
                if event and not _is_small(slot) and (has_names or not isinstance(slot.value, Name))
            ]
    return found


def _is_small(slot: Slot) -> bool:
    """Any two sentences may count two of something."""
    value = slot.value
    return isinstance(value, Quantity) and value.measure in ("count", "rank") and abs(value.amount) < 10


def _value(slot: Slot) -> tuple[str, Hashable, bool]:
    match slot.value:
        case Date(years=years, month=month, days=days):
            return "date", (years, month, days), bool(years and days)
        case Quantity(measure=measure, amount=amount) as quantity:
            return measure, f"{amount:.4g}", significant_digits(quantity) >= 2.8 and bool(amount % 10)
        case Name(parts=parts):
            return "name", parts, False
    raise ValueError(slot)


def learn_properties(found: Iterable[Mention]) -> Properties:
    """For two words: of the subjects that have a value under each, in two places, how many have the same."""
    by_subject: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    for each in found:
        by_subject[each.titles[0], each.measure].append(each)
    same: Counter[tuple[str, str]] = Counter()
    for own in by_subject.values():
        # Within an article, years and names recur by chance. A field's value seldom does.
        equal = (
            (a, b) for a, b in _pairs(own, lambda m: [m.value]) if a.is_precise or a.is_field or b.is_field
        )
        same.update({_sorted(*words) for pair in equal for words in _word_pairs(*pair)})
    partners = defaultdict(list)
    for (one, other), count in same.items():
        if count >= MIN_SUBJECTS:
            partners[one].append(other)
    both: Counter[tuple[str, str]] = Counter()
    for own in by_subject.values():
        places = Counter(
            word for word, _ in {(w, (m.page, m.position)) for m in own for w in m.event[:EVENT_WORDS]}
        )
        both.update((a, b) for a in places for b in partners.get(a, ()) if a != b and b in places)
        both.update((word, word) for word, count in places.items() if count > 1)
    likeness = {
        pair: same[pair] / (count + UNSEEN_SUBJECTS) for pair, count in both.items() if count >= MIN_SUBJECTS
    }
    return Properties(
        {(a, b): min(value, 1) for (a, b), value in likeness.items() if a == b or value >= 0.05}
    )


def agreeing(
    found: Sequence[Mention], titles: Collection[str], properties: Properties, language: Language
) -> Iterator[Pair]:
    """Mentions that give one value for what seems to be one fact, in two articles or in one."""

    def keys(each: Mention) -> list[Hashable]:
        about = [title for title in each.titles if title in titles or title == each.titles[0]]
        return [(title, each.measure, each.value) for title in (*about, *[None] * each.is_precise)]

    for one, other in dict.fromkeys(_pairs(found, keys)):
        if one.page == other.page and (one.kind == other.kind != "prose" or "list" in (one.kind, other.kind)):
            continue  # the rows of one table are as many facts
        is_precise, likeness = (
            one.is_precise,
            properties.between(one.event[:EVENT_WORDS], other.event[:EVENT_WORDS]),
        )
        is_tied = one.titles[0] == other.titles[0] or (one.measure != "name" and _is_direct(one, other))
        has_field = one.is_field or other.is_field
        is_alike = likeness >= MIN_LIKENESS[is_precise] and (has_field or is_precise)
        if (is_tied and is_alike) or (not has_field and _are_worded_alike(one, other, language)):
            yield one, other


def _are_worded_alike(one: Mention, other: Mention, language: Language) -> bool:
    """Sister ships have one length and one sentence for it, and yet that is two facts."""
    shared = language.share(one.stems | other.stems, one.stems & other.stems)
    has_own_subject = any(
        language.share(name, ours.stems) > 0.5 and language.share(name, theirs.stems) < 1
        for ours, theirs in ((one, other), (other, one))
        for name in [language.stems(subject_of(ours.titles[0]))]
    )
    is_of_one_event = one.measure == "date" and not {*one.titles[1:]}.isdisjoint(other.titles[1:])
    is_enough = 2 * shared / (1 + shared) >= MIN_OVERLAP[one.is_precise]
    return is_enough and one.kind == other.kind == "prose" and (is_of_one_event or not has_own_subject)


def differing(found: Sequence[Mention], titles: Collection[str], properties: Properties) -> Iterator[Pair]:
    """Mentions in two articles that seem to be of one fact, and differ. Most are of two facts after all."""

    def keys(each: Mention) -> list[Hashable]:
        events = {
            each.event[0],
            *["any"] * (each.measure == "date" and (each.is_field or each.titles[0] != each.page)),
        }
        return [
            (t, each.measure, e)
            for t in each.titles
            if t in titles or t == each.titles[0]
            for e in sorted(events)
        ]

    for one, other in dict.fromkeys(_pairs(found, keys)):
        is_alike = properties.between(one.event, other.event) >= MIN_LIKENESS[True]
        if one.page != other.page and one.value != other.value and is_alike and _is_direct(one, other):
            yield one, other


def _pairs(found: Iterable[Mention], keys: Callable[[Mention], Iterable[Hashable]]) -> Iterator[Pair]:
    """Those in two statements that share a key."""
    groups = defaultdict(list)
    for each in found:
        for key in set(keys(each)):
            groups[key].append(each)
    for group in groups.values():
        if len(group) <= MAX_PLACES:
            yield from (
                (a, b) for a, b in combinations(group, 2) if (a.page, a.position) != (b.page, b.position)
            )


def _is_direct(one: Mention, other: Mention) -> bool:
    return one.titles[0] in other.titles or other.titles[0] in one.titles


def _word_pairs(one: Mention, other: Mention) -> Iterable[tuple[str, str]]:
    return product(one.event[:EVENT_WORDS], other.event[:EVENT_WORDS])


def _sorted(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)


def fields(found: Sequence[Mention]) -> Iterator[Pair]:
    """Fields that a list could repeat, each paired with itself, since few lists of a wiki's articles do."""
    boxes = Counter(label for _, label in {(m.page, m.event[0]) for m in found if m.kind == "infobox"})
    values = Counter((m.page, m.titles[0], m.event[0], m.measure) for m in found if m.is_field)
    for each in found:
        most = MAX_VALUES if each.kind == "infobox" else 1
        is_common = boxes[each.event[0]] >= MIN_BOXES and (
            each.kind == "infobox" or each.titles[0] != each.page
        )
        if (
            each.is_field
            and is_common
            and values[each.page, each.titles[0], each.event[0], each.measure] <= most
        ):
            yield each, each
