"""Every contrast between a claim and its shortlist, described without running a transformer."""

from dataclasses import dataclass

from crosscheck.compare.contrasts import KINDS, Contrast, Kind, find_contrasts, restores
from crosscheck.compare.edit import Edit, differing_runs
from crosscheck.compare.facts import closeness, facts_of
from crosscheck.compare.features import Comparison, Features, really_different, what_changed, what_others_say
from crosscheck.compare.rules import describes_another, is_of_another_time, is_part_and_whole, name_each_other
from crosscheck.language import Name, Slot
from crosscheck.results import Difference
from crosscheck.sources.shortlist import Match, Shortlist

# Below these, two sentences have too little in common to state one fact.
MIN_COVERAGE = 0.2
MIN_FIT = 0.6
MIN_RESTORING_FIT = 0.3
# With less of the claim, a sentence holds one conflict in two hundred. It may still take a side.
MIN_COMPARED_COVERAGE = 0.3
# In the closest few, if they have this much of the claim, any word may be the one that differs.
CLOSE_READ = 2
MIN_CLOSE_COVERAGE = 0.45
# Statements about the claim's subjects are compared however they are worded: this many pairs of values.
BY_SUBJECT = 8
MIN_AFFINITY = 1.0


@dataclass(frozen=True, slots=True)
class Mismatch:
    match: Match
    contrast: Contrast
    difference: Difference
    features: Features


def compare(shortlist: Shortlist) -> list[Comparison]:
    related = [match for match in shortlist.closest if match.coverage >= MIN_COVERAGE]
    related += [m for m in shortlist.likeliest if m.coverage >= MIN_CLOSE_COVERAGE and m not in related]
    return [Comparison(shortlist, match) for match in related]


def edit_from(earlier: str, shortlist: Shortlist) -> Edit:
    """What turned `earlier` into the claim, with the subject named in both."""
    old = shortlist.language.parse(shortlist.hypothesis(earlier))
    return Edit(old, differing_runs(shortlist.language.parse(shortlist.hypothesis()), old))


def find_mismatches(shortlist: Shortlist) -> list[Mismatch]:
    claim, comparisons = shortlist.language.parse(shortlist.hypothesis()), compare(shortlist)
    edit = edit_from(shortlist.claim.replaces, shortlist) if shortlist.claim.replaces else None
    found = {each.match: _by_words(each, edit, place) for place, each in enumerate(comparisons)}
    for match, ours, theirs in _by_subject(shortlist):
        if match not in found:
            comparisons.append(Comparison(shortlist, match))
        alignment = next(each.alignment for each in comparisons if each.match == match)
        if not any((each.ours, each.theirs) == (ours, theirs) for each in found.setdefault(match, [])):
            found[match].append(Contrast(KINDS[type(ours.value)], ours, theirs, alignment.fit(ours, theirs)))
    mismatches = []
    for comparison in comparisons:
        match = comparison.match
        subject = comparison.same_subject() if found[match] else None
        # Each sentence speaks of its own article's subject, and neither hints at the other's: two cities.
        if not subject or (subject["two_subjects"] == 1 and not (match.relation and any(match.relation))):
            continue
        evidence = comparison.alignment.theirs.parsed
        for contrast in found[match]:
            difference = Difference(claim.quote(contrast.ours), evidence.quote(contrast.theirs))
            if _is_ruled_out(shortlist, comparison, contrast, difference, edit):
                continue
            features = (
                subject
                | comparison.same_fact(contrast)
                | really_different(contrast, difference, shortlist.language)
                | what_changed(contrast, comparison, edit)
                | what_others_say(contrast, comparison, comparisons)
            )
            # Each name is its own article's subject: what holds for the House may hold for the Senate.
            if contrast.kind is not Kind.NAME or features["least_is_subject"] <= 0:
                mismatches.append(Mismatch(match, contrast, difference, features))
    return mismatches


def _is_ruled_out(
    shortlist: Shortlist,
    comparison: Comparison,
    contrast: Contrast,
    difference: Difference,
    edit: Edit | None,
) -> bool:
    match, language = comparison.match, shortlist.language
    claim, evidence = comparison.alignment.ours.parsed, comparison.alignment.theirs.parsed
    if (
        difference.claim not in shortlist.claim.value
        or difference.evidence not in match.passage.statement.value
    ):
        return True  # a name that stands for "it", or a field's wording, is ours and cannot be marked
    if contrast.kind is Kind.NAME:
        return name_each_other(shortlist, match, difference)
    if is_of_another_time(contrast.ours, claim, evidence, language) and not restores(
        contrast, evidence, edit
    ):
        return True
    return is_part_and_whole(shortlist, match, contrast.ours, contrast.theirs, (claim.text, evidence.text))


def _by_words(comparison: Comparison, edit: Edit | None, place: int) -> list[Contrast]:
    coverage = comparison.match.coverage
    if coverage < MIN_COMPARED_COVERAGE:
        return []
    is_close, evidence = (
        place < CLOSE_READ and coverage >= MIN_CLOSE_COVERAGE,
        comparison.alignment.theirs.parsed,
    )
    return [
        each
        for each in find_contrasts(comparison.alignment, edit, is_close=is_close)
        if each.fit >= MIN_FIT or (each.fit >= MIN_RESTORING_FIT and restores(each, evidence, edit))
        if not describes_another(
            each.kind, each.ours, each.theirs, comparison.alignment.ours.parsed, evidence
        )
    ]


def _by_subject(shortlist: Shortlist) -> list[tuple[Match, Slot, Slot]]:
    """The differing values that are likeliest to be of one event."""
    language, pairs = shortlist.language, []
    ours = facts_of(shortlist.claim, shortlist.hypothesis(), language) if shortlist.related else ()
    if not shortlist.claim.field:  # prose names too many people and places to compare them by subject alone
        ours = tuple(fact for fact in ours if not isinstance(fact.slot.value, Name))
    for match in shortlist.related if ours else ():
        relation = match.relation
        tie = 0 if not relation else 0.6 if relation.same_subject else 0.4 if relation.is_direct else 0
        for other in facts_of(match.passage.statement, match.resolved, language):
            for fact in ours:
                if fact.slot.comparable(other.slot) and not fact.slot.agrees(other.slot):
                    shared = len({*fact.event} & {*other.event})
                    affinity = (
                        tie + closeness(fact.slot, other.slot) + min(shared, 2) * 0.4 + 0.2 * match.coverage
                    )
                    pairs.append((affinity, match, fact.slot, other.slot))
    best = sorted(pairs, key=lambda pair: -pair[0])[:BY_SUBJECT]
    return [(match, one, other) for affinity, match, one, other in best if affinity >= MIN_AFFINITY]
