"""Which values of a set of statements are worth comparing. The values themselves play no part in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest

from crosscheck.compare.properties import UNSEEN, Properties
from crosscheck.join.mentions import KINDS, Mention

# How many others each value is compared with, and how much they must have in common.
MAX_PARTNERS = 6
MIN_AFFINITY = 0.2
# A word that stands by more values than this says nothing of any, and would cost their square.
MAX_PLACES = 80
MIN_WEIGHT = 0.15
MIN_LIKENESS, MIN_NAMES_LIKENESS = 0.1, 0.2
EVENT_WORDS = 2
SUBJECT_WEIGHT = 0.4

LikeWords = Mapping[str, Mapping[str, float]]


def like_words(properties: Properties) -> LikeWords:
    like: dict[str, dict[str, float]] = defaultdict(dict)
    for (one, other), likeness in properties.likeness.items():
        if likeness >= MIN_LIKENESS or one == other:
            like[one][other] = like[other][one] = likeness
    return dict(like)


class Pairs:
    """Mentions are known by their place in `mentions`."""

    def __init__(self, mentions: Sequence[Mention], like: LikeWords) -> None:
        self.mentions, self._like = mentions, like
        self._by_word: dict[tuple[str, str], list[tuple[int, float]]] = defaultdict(list)
        self._by_event: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._affinities: dict[int, dict[int, float]] = {}
        self._alike = Counter(map(_property, mentions))
        for index, mention in enumerate(mentions):
            for stem, weight in _words(mention):
                self._by_word[mention.measure, stem].append((index, weight))
            for stem in mention.event[:EVENT_WORDS]:
                self._by_event[mention.measure, stem].append(index)

    def alike(self, mention: Mention) -> int:
        """How many values its article gives for this subject by the same word. A ship arrives many times."""
        return self._alike[_property(mention)]

    def affinities(self, index: int) -> dict[int, float]:
        """The likeliest partners of a mention, with how much each has in common with it."""
        if index not in self._affinities:
            mention, totals = self.mentions[index], self._by_property(index)
            for stem, weight in _words(mention):
                if len(others := self._by_word[mention.measure, stem]) <= MAX_PLACES:
                    for other, own in others:
                        totals[other] = totals.get(other, 0) + weight * own
            found = (
                (other, total)
                for other, total in totals.items()
                if total >= MIN_AFFINITY and may_state_one_fact(mention, self.mentions[other])
            )
            self._affinities[index] = dict(nlargest(MAX_PARTNERS, found, key=lambda pair: pair[1]))
        return self._affinities[index]

    def _by_property(self, index: int) -> dict[int, float]:
        mention, best = self.mentions[index], dict[int, float]()
        least = MIN_NAMES_LIKENESS if mention.measure == "name" else 0
        for stem in mention.event[:EVENT_WORDS]:
            for word, likeness in {stem: UNSEEN, **self._like.get(stem, {})}.items():
                others = self._by_event.get((mention.measure, word), ())
                if likeness >= least and len(others) <= MAX_PLACES:
                    for other in others:
                        best[other] = max(best.get(other, 0), likeness)
        return best


def may_state_one_fact(one: Mention, other: Mention) -> bool:
    ours, theirs = one.place, other.place
    if ours is theirs or not one.slot.comparable(other.slot):
        return False
    if ours.is_field and theirs.is_field and ours.subject != theirs.subject:
        return False  # sister ships
    if one.measure == "name" and not ((ours.is_field or theirs.is_field) and ours.subject == theirs.subject):
        return False
    if ours.title != theirs.title or ours.kind != theirs.kind:
        return True
    # Two fields of one box, two rows of one table and two lines of one list are two facts.
    kind, is_one_section = (
        KINDS[ours.kind],
        ours.passage.statement.section == theirs.passage.statement.section,
    )
    if kind == "table":
        return not is_one_section and ours.subject != ours.title
    return kind != "infobox" and not (kind == "list" and is_one_section)


def _words(mention: Mention) -> Iterator[tuple[str, float]]:
    if mention.measure != "name":
        place = mention.place
        # Another article's "the battle of X on 4 May" shares only that name with the battle's own box.
        is_named = place.is_field or place.subject != place.title or KINDS[place.kind] == "lead"
        subject = dict.fromkeys(sorted(place.subject_stems), SUBJECT_WEIGHT) if is_named else {}
        words = {**subject, **mention.names, **mention.plain}
        yield from (each for each in words.items() if each[1] >= MIN_WEIGHT)


def _property(mention: Mention) -> tuple[object, ...]:
    return mention.place.title, mention.place.subject, mention.measure, mention.event[:1]
