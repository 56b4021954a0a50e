"""What a careful editor asks of a contrast, as numbers. None of them comes from a search engine."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from crosscheck.compare.alignment import CLOSE, WIDE, Alignment, Side
from crosscheck.compare.contrasts import KINDS, Contrast, Kind, restores, shared_digits
from crosscheck.compare.edit import Edit
from crosscheck.language import Date, Language, Name, Quantity, Slot
from crosscheck.results import Difference
from crosscheck.sources.shortlist import Match, Shortlist
from crosscheck.titles import subject_of

Features = dict[str, float]
ABSENT = -1.0  # for a question that does not apply
FAR = 30  # words
NO_EDIT = 1
_ON_BOTH_SIDES = (
    *("covered", "covered_nearby", "missing", "echo_close", "echo_wide", "absence"),
    *("dates_lacking", "names_lacking", "is_subject", "in_other_setting"),
)
MEASURES = {"count": 0, "rank": 1, "percent": 2, "time": 3, "$": 4, "£": 4, "€": 4}


class Setting:
    """Where a sentence stands, which says who and when it is about."""

    def __init__(
        self, text: str, title: str | None, section: str | None, context: str | None, language: Language
    ) -> None:
        self.refers_back = language.refers_back(text)
        self.subject = language.stems(subject_of(title or ""))
        self.section = language.stems(section)
        self.context = language.stems(context)
        self.stems = language.stems(title) | self.section | self.context


class Comparison:
    """A claim beside one sentence of another article, each with its subject named."""

    def __init__(self, shortlist: Shortlist, match: Match) -> None:
        self.match = match
        self._hypothesis = shortlist.hypothesis()
        claim, passage, language = shortlist.claim, match.passage, shortlist.language
        # A claim's section is left out: it is often unknown, and must not move the calibration.
        self.here = Setting(claim.sentence, shortlist.subject, None, claim.context, language)
        self.there = Setting(match.text, match.subject, passage.statement.section, passage.context, language)

    @cached_property
    def alignment(self) -> Alignment:
        language = self.match.language
        return Alignment(language.parse(self._hypothesis), language.parse(self.match.resolved), language)

    def same_subject(self) -> Features:
        ours, theirs, language = self.alignment.ours, self.alignment.theirs, self.alignment.language
        claim, evidence = ours.parsed, theirs.parsed
        pairs = set(pairwise(ours.keys)) & set(pairwise(theirs.keys))
        shared = [word.weight for word in claim.words if word.stem in evidence.stems]
        verbs = [word for word in claim.words if language.is_common_word(word) and word.text.islower()]
        here, there = (
            _placing(ours, self.here, theirs, self.there),
            _placing(theirs, self.there, ours, self.here),
        )
        return {
            "coverage": self.match.coverage,
            "title_named": self.match.named,
            "shared_weight": language.total_weight(claim.stems & evidence.stems),
            "shared_rare": sum(weight for weight in shared if weight > 0.7),
            "shared_most": max(shared, default=0),
            "shared_pairs": len(pairs),
            "shared_pairs_share": len(pairs) / max(1, min(len(ours.keys), len(theirs.keys))),
            "shared_plain": language.share(frozenset(word.stem for word in verbs), evidence.stems),
            "titles_alike": language.share(self.here.subject, self.there.subject),
            "contexts_alike": language.share(self.here.context, self.there.context | evidence.stems),
            "two_subjects": min(here["subject_apart"], there["subject_apart"]),
            "one_subject": max(here["subject_in_other"], there["subject_in_other"]),
            **_prefixed("our", here),
            **_prefixed("their", there),
        }

    def same_fact(self, contrast: Contrast) -> Features:
        alignment, ours, theirs = self.alignment, contrast.ours, contrast.theirs
        rivals = [s for s in alignment.theirs.parsed.slots if s is not theirs and s.comparable(ours)]
        suitors = [s for s in alignment.ours.parsed.slots if s is not ours and s.comparable(theirs)]
        here = _surroundings(alignment.ours, ours, alignment.theirs, theirs, self.there)
        there = _surroundings(alignment.theirs, theirs, alignment.ours, ours, self.here)
        here |= _role(alignment.ours, ours, self.here, self.there)
        there |= _role(alignment.theirs, theirs, self.there, self.here)
        return {
            "kind": contrast.kind,
            "is_figure": contrast.kind in (Kind.DATE, Kind.QUANTITY),
            "is_name": contrast.kind is Kind.NAME,
            **{f"least_{name}": min(here[name], there[name]) for name in _ON_BOTH_SIDES},
            **{f"most_{name}": max(here[name], there[name]) for name in _ON_BOTH_SIDES},
            "fit": contrast.fit,
            "near_close": alignment.nearness(ours, theirs, CLOSE),
            "near_wide": alignment.nearness(ours, theirs, WIDE),
            "run_before": alignment.run(ours, theirs, -1),
            "run_after": alignment.run(ours, theirs, 1),
            "rivals": len(rivals),
            "suitors": len(suitors),
            "over_rivals": contrast.fit - max((alignment.fit(ours, s) for s in rivals), default=0),
            "over_suitors": contrast.fit - max((alignment.fit(s, theirs) for s in suitors), default=0),
            **_prefixed("our", here),
            **_prefixed("their", there),
        }

    def backing(self, slot: Slot, value: Slot, rival: Slot | None = None) -> float:
        """How well this sentence states `value`, and not `rival`, in the place of the claim's `slot`."""
        slots = self.alignment.theirs.parsed.slots
        agreeing = (each for each in slots if value.agrees(each) and not (rival and rival.agrees(each)))
        return max((self.alignment.fit(slot, theirs) for theirs in agreeing), default=0)


def really_different(contrast: Contrast, difference: Difference, language: Language) -> Features:
    ours, theirs = contrast.ours.value, contrast.theirs.value
    features = dict.fromkeys(
        ("years_apart", "same_month", "same_day", "ratio", "measure", "same_parts"), ABSENT
    )
    if isinstance(ours, Date) and isinstance(theirs, Date):
        if ours.years and theirs.years:
            features["years_apart"] = max(0, ours.years[0] - theirs.years[1], theirs.years[0] - ours.years[1])
        if ours.month and theirs.month:
            features["same_month"] = ours.month == theirs.month
        if ours.days and theirs.days:
            features["same_day"] = ours.days == theirs.days
    elif isinstance(ours, Quantity) and isinstance(theirs, Quantity):
        features["ratio"] = abs(math.log((abs(ours.amount) + 1e-6) / (abs(theirs.amount) + 1e-6)))
        features["measure"] = MEASURES.get(ours.measure, len(MEASURES))
    elif isinstance(ours, Name) and isinstance(theirs, Name):
        features["same_parts"] = len(set(ours.parts) & set(theirs.parts))
    details = _detail(contrast.ours), _detail(contrast.theirs)
    return features | {
        "our_detail": details[0],
        "their_detail": details[1],
        "detail_gap": abs(details[0] - details[1]),
        "shared_digits": shared_digits(difference.claim, difference.evidence),
        "same_shape": language.shape(difference.claim) == language.shape(difference.evidence),
    }


def what_changed(contrast: Contrast, comparison: Comparison, edit: Edit | None) -> Features:
    """`edit` rises from untouched, through added and changed, to changed away from what the evidence says."""
    if edit is None:
        return {"edit": NO_EDIT}
    if edit.overwritten_by(contrast.ours) is None:
        return {"edit": 0}
    return {"edit": 3 if restores(contrast, comparison.alignment.theirs.parsed, edit) else 2}


def what_others_say(contrast: Contrast, comparison: Comparison, everyone: Sequence[Comparison]) -> Features:
    ours, title = contrast.ours, comparison.match.passage.title
    others = [other for other in everyone if other is not comparison]
    if ours.value:
        for_us = [other.backing(ours, ours, contrast.theirs) for other in others]
        for_them = [other.backing(ours, contrast.theirs, ours) for other in others]
    else:
        for_us = [_repeats(comparison.alignment.ours, ours, other) for other in others]
        for_them = [_repeats(comparison.alignment.theirs, contrast.theirs, other) for other in others]
    seconding = {
        o.match.passage.title for o, fit in zip(others, for_them, strict=True) if fit > contrast.fit / 2
    }
    best = max((other.match.score for other in others), default=0)
    return {
        "for_us": max(for_us, default=0),
        "for_us_margin": max(for_us, default=0) - contrast.fit,
        "for_them": max(for_them, default=0),
        "for_them_articles": len(seconding - {title}),
        "score_margin": comparison.match.score - best,
        "crowd": sum(other.match.score > 0.8 * comparison.match.score for other in others),
    }


def _repeats(side: Side, slot: Slot, other: Comparison) -> float:
    words = set(side.keys[slot.first : slot.stop])
    return other.match.coverage if words and words <= set(other.alignment.theirs.keys) else 0


def _placing(side: Side, setting: Setting, other: Side, other_setting: Setting) -> Features:
    """Is this sentence's article what the other one is about?"""
    language = side.language
    implied, stated = setting.refers_back, language.share(setting.subject, side.parsed.stems)
    near_other = language.share(setting.subject, other.parsed.stems | other_setting.stems)
    return {
        "refers_back": implied,
        "subject_stated": stated,
        "subject_in_other": language.share(setting.subject, other.parsed.stems),
        "subject_near_other": near_other,
        "subject_apart": (1 - near_other) * max(implied, stated, 0.5) if setting.subject else 0,
    }


def _surroundings(side: Side, slot: Slot, other: Side, counterpart: Slot, other_setting: Setting) -> Features:
    """How much of the rest of this sentence the other one bears out."""
    language = side.language
    known = other.parsed.stems | other_setting.stems
    rest = frozenset(word.stem for word in side.around(slot) if word.stem)
    features = {
        "weight": language.total_weight(rest),
        "covered": language.share(rest, other.parsed.stems),
        "covered_nearby": language.share(rest, known),
        "missing": language.total_weight(rest - known),
        "echo_close": side.echoed(slot, CLOSE),
        "echo_wide": side.echoed(slot, WIDE),
    }
    for name, step in (("before", -1), ("after", 1)):
        stem = next((side.words[i].stem for i in side.outwards(slot, step) if side.words[i].stem), None)
        places = [other.distance(counterpart, j) for j, word in enumerate(other.words) if word.stem == stem]
        features[f"word_{name}"] = min(places, default=FAR) if stem else ABSENT

    pull = side.pull(slot, WIDE)
    for kind in KINDS.values():
        values = [s for s in side.parsed.slots if s is not slot and KINDS[type(s.value)] is kind]
        lacking = [s for s in values if s in side.open and not language.stems(side.parsed.quote(s)) <= known]
        agreeing = [s for s in values if s not in side.open]
        name = kind.name.lower()
        features[f"{name}s_agreeing"] = sum(pull[s.first] * (1 + _detail(s)) for s in agreeing)
        features[f"{name}s_lacking"] = sum(pull[s.first] * side.open[s] for s in lacking)
    return features


def _role(side: Side, slot: Slot, setting: Setting, other_setting: Setting) -> Features:
    """What the differing words are to their own sentence and article."""
    language = side.language
    text, words = side.parsed.text, language.stems(side.parsed.quote(slot))
    before, after = text[: slot.start], text[slot.end :]
    previous = side.words[slot.first - 1] if slot.first else None
    return {
        "absence": side.open.get(slot, 0) if slot.value else ABSENT,
        "is_subject": language.share(words, setting.subject),
        "in_other_setting": language.share(words, other_setting.stems),
        "opens": slot.first,
        "in_brackets": before.count("(") > before.count(")"),
        "in_list": before.endswith((", ", *language.conjunctions))
        + after.startswith((",", *language.conjunctions)),
        "in_range": before.endswith(language.range_joiners) - after.startswith(language.range_joiners),
        "labels_name": bool(
            previous and previous.start and previous.text[0].isupper() and before[-1] in " -"
        ),
        "after_article": before.lower().endswith(language.articles),
        "after_preposition": before.lower().endswith(language.prepositions),
        "as_of": any(phrase in text.lower() for phrase in language.as_of_phrases),
    }


def _detail(slot: Slot) -> float:
    """How unlikely two sentences are to share this value by chance, roughly in digits."""
    match slot.value:
        case Date(years=years, month=month, days=days):
            return bool(years and years[0] == years[1]) + bool(month) + bool(days)
        case Quantity(amount=amount):
            return len(f"{abs(amount):.4g}".partition("e")[0].replace(".", "").strip("0")) + (amount > 12) - 1
        case Name(parts=parts):
            return min(len(parts), 3) - 1
    return ABSENT


def _prefixed(prefix: str, features: Features) -> Features:
    return {f"{prefix}_{name}": value for name, value in features.items()}
