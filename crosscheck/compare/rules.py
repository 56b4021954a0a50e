"""What rules can tell of two statements for certain, whatever a model makes of them."""

import math

from crosscheck.compare.contrasts import Contrast, Kind
from crosscheck.compare.features import Features
from crosscheck.language import Date, Language, Name, Parsed, Quantity, Slot
from crosscheck.results import Difference
from crosscheck.sources.shortlist import Match, Shortlist
from crosscheck.titles import subject_of

# The share of a subject's name, by weight, that the other side must have. "John" is not "John Adair".
MIN_SUBJECT_SHARE = 0.65
# In rare words: what a statement may say beyond a claim that it otherwise repeats, and what a
# bound such as "fewer than" may add to the claim.
MAX_EXTRA_WEIGHT = 0.6


def can_refute(shortlist: Shortlist, match: Match) -> bool:
    """The reader finds a contradiction between any two subjects, and between two ways to write one value."""
    language = shortlist.language
    claim, evidence = language.parse(shortlist.hypothesis()), language.parse(match.resolved)
    return _have_one_subject(shortlist, match, claim, evidence) and not _repeats(claim, evidence, language)


def differs_only_in_value(contrast: Contrast, features: Features) -> bool:
    """One sentence on one named subject, with two values. The models overlook those in unlike notations."""
    value = contrast.ours.value
    hedge = MAX_EXTRA_WEIGHT if isinstance(value, Quantity) and math.isinf(value.high - value.low) else 0
    is_named = (
        features["our_names_agreeing"] > 0
        and features["one_subject"] >= 0.5
        and not features["most_names_lacking"]
    )
    is_all_there = features["our_missing"] <= hedge and features["their_missing"] <= MAX_EXTRA_WEIGHT
    has_no_other_values = not (features["rivals"] or features["suitors"] or features["most_dates_lacking"])
    is_in_place = (
        features["run_after" if hedge else "run_before"] >= 2 - bool(hedge)
        and features["our_covered"] == features["our_covered_nearby"]
    )
    return bool(features["is_figure"]) and is_named and is_all_there and has_no_other_values and is_in_place


def describes_another(kind: Kind, ours: Slot, theirs: Slot, claim: Parsed, evidence: Parsed) -> bool:
    """As "the painter Emil Harrow" and "the engineer Ada Voss" do, where each side names both."""
    one, other = (
        next((s for s in side.slots if isinstance(s.value, Name) and s.start == words.end + 1), None)
        for side, words in ((claim, ours), (evidence, theirs))
    )
    if kind is not Kind.WORDING or not one or not other:
        return False
    return not one.agrees(other) and evidence.holds(one) and claim.holds(other)


def is_part_and_whole(
    shortlist: Shortlist, match: Match, ours: Slot, theirs: Slot, texts: tuple[str, str]
) -> bool:
    """ "Two lines of the tramway" do not dispute its nine. `texts` are the two sentences of the slots."""
    if not (isinstance(ours.value, Quantity) and isinstance(theirs.value, Quantity)):
        return False
    language = shortlist.language

    def is_part(slot: Slot, text: str, whole: str | None) -> bool:
        joint = language.part_of.match(text, slot.end)
        if not joint or text[: slot.start].lower().endswith(language.articles):
            return False
        name = language.stems(subject_of(whole or ""))
        return bool(name) and name == {e.stem for e in language.split_words(text[joint.end() :], len(name))}

    parts = is_part(ours, texts[0], match.subject), is_part(theirs, texts[1], shortlist.subject)
    is_less = ours.value.amount < theirs.value.amount
    return ours.value.measure == "count" and parts == (is_less, not is_less)


def name_each_other(shortlist: Shortlist, match: Match, difference: Difference) -> bool:
    """Is each side's name the other's article? So it is in Solvane's "Skerrow" and Skerrow's "Solvane"."""
    language = shortlist.language
    ours, theirs = (
        language.stems(subject_of(title)) for title in (shortlist.claim.page or "", match.passage.title)
    )
    names = language.stems(difference.claim), language.stems(difference.evidence)
    return bool(ours and theirs) and ours != theirs and theirs <= names[0] and ours <= names[1]


def is_of_another_time(value: Slot, claim: Parsed, evidence: Parsed, language: Language) -> bool:
    """A count as of some census says nothing against a count of no stated time."""
    ours, theirs = (any(isinstance(slot.value, Date) for slot in side.slots) for side in (claim, evidence))
    is_as_of = any(phrase in evidence.text.lower() for phrase in language.as_of_phrases)
    return isinstance(value.value, Quantity) and theirs and not ours and is_as_of


def _have_one_subject(shortlist: Shortlist, match: Match, claim: Parsed, evidence: Parsed) -> bool:
    language = shortlist.language
    # A claim that stands in no article may be about anything that it names.
    is_named = match.named and not shortlist.claim.page
    if is_named or (match.relation and match.relation.same_subject) or not shortlist.subject:
        return True
    ours, theirs = (language.stems(subject_of(title)) for title in (shortlist.subject, match.subject))
    names = (language.stems(claim.quote(slot)) for slot in claim.slots[:1] if isinstance(slot.value, Name))
    return any(language.share(each, evidence.stems | theirs) >= MIN_SUBJECT_SHARE for each in (ours, *names))


def _repeats(claim: Parsed, evidence: Parsed, language: Language) -> bool:
    """Has the evidence all of the claim's words in their order, and no value that could stand against it?"""
    figures = [slot for slot in claim.slots if isinstance(slot.value, Date | Quantity)]
    in_figures = {index for slot in figures for index in range(slot.first, slot.stop)}
    rest = iter(word.stem for word in evidence.words)
    has_words = all(
        word.stem in rest for n, word in enumerate(claim.words) if word.stem and n not in in_figures
    )
    is_disputed = any(
        ours.comparable(theirs) and not is_of_another_time(ours, claim, evidence, language)
        for ours in figures
        if not evidence.holds(ours)
        for theirs in evidence.slots
    )
    is_exclusive = any(word.text in language.exclusive_words for word in claim.words)
    has_figures = bool(figures) or claim.text == evidence.text
    return (
        has_figures
        and has_words
        and not (is_disputed or is_exclusive)
        and len(claim.negations) == len(evidence.negations)
    )
