"""Every contrast between a claim and its shortlist, described without running a transformer."""

from dataclasses import dataclass

from crosscheck.compare.contrasts import Contrast, Kind, find_contrasts, restores
from crosscheck.compare.edit import Edit, differing_runs
from crosscheck.compare.features import Comparison, Features, really_different, what_changed, what_others_say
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
    mismatches = []
    for place, comparison in enumerate(comparisons):
        evidence, coverage = comparison.alignment.theirs.parsed, comparison.match.coverage
        if coverage < MIN_COMPARED_COVERAGE:
            continue
        is_close = place < CLOSE_READ and coverage >= MIN_CLOSE_COVERAGE
        contrasts = [
            each
            for each in find_contrasts(comparison.alignment, edit, is_close=is_close)
            if each.fit >= MIN_FIT or (each.fit >= MIN_RESTORING_FIT and restores(each, evidence, edit))
        ]
        subject = comparison.same_subject() if contrasts else None
        # Each sentence speaks of its own article's subject, and neither hints at the other's: two cities.
        if not subject or subject["two_subjects"] == 1:
            continue
        for contrast in contrasts:
            difference = Difference(claim.quote(contrast.ours), evidence.quote(contrast.theirs))
            if (
                difference.claim not in shortlist.claim.text
                or difference.evidence not in comparison.match.passage.statement.text
            ):
                continue  # a name that stands for "it", or a field's wording, is ours and cannot be marked
            features = (
                subject
                | comparison.same_fact(contrast)
                | really_different(contrast, difference, shortlist.language)
                | what_changed(contrast, comparison, edit)
                | what_others_say(contrast, comparison, comparisons)
            )
            # Each name is its own article's subject: what holds for the House may hold for the Senate.
            if contrast.kind is not Kind.NAME or features["least_is_subject"] <= 0:
                mismatches.append(Mismatch(comparison.match, contrast, difference, features))
    return mismatches
