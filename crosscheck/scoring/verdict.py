"""What the best sentences say of a claim."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.compare.contrasts import KINDS
from crosscheck.compare.features import ABSENT, Features
from crosscheck.compare.rules import can_refute
from crosscheck.inference.interfaces import Reader, Reading, likeliest
from crosscheck.inference.runtime import softmax
from crosscheck.language import Language
from crosscheck.results import Verdict
from crosscheck.scoring.cascade import Scored, strongest_logit
from crosscheck.scoring.readings import odds
from crosscheck.scoring.relevance import Ranked
from crosscheck.scoring.trees import Scorer
from crosscheck.sources.shortlist import Match, Shortlist

CONSIDERED = 5
# One more is read if none of these settles the claim. Reading all five as one text is slower and no better.
READ_FIRST = 2
SETTLED = 0.9


@dataclass(frozen=True, slots=True)
class Readings:
    """What the reader made of the best statements, and what the verdict's trees are told of it."""

    by_match: Mapping[Match, Reading]
    features: Features


class Answer(NamedTuple):
    """What the statements that were read say. `shares` are the verdicts' chances, or None if none was read.

    `refuting` may be named as the reason for REFUTES. `marks` have the words that differ, the surest first.
    `parts` has the part of the claim that a statement was read against, where that was not the whole.
    """

    shares: Sequence[float] | None
    readings: Mapping[Match, Reading]
    refuting: Sequence[Match]
    marks: Sequence[Scored]
    parts: Mapping[Match, str]


def answer_by_words(
    shortlist: Shortlist, ranked: Sequence[Ranked], scored: Sequence[Scored], trees: Scorer, reader: Reader
) -> Answer:
    """For a field, for a sentence with no statement near it in meaning, and where no stage reads for that."""
    readings, shares = {each.mismatch.match: each.reading for each in scored if each.reading}, None
    if best := read_best(shortlist, ranked, reader):
        readings |= best.by_match
        shares = softmax(trees.logits([best.features | {"conflict": strongest_logit(scored)}])[0]).tolist()
    refuting = [
        m for m, r in readings.items() if likeliest(r) is Verdict.REFUTES and can_refute(shortlist, m)
    ]
    return Answer(shares, readings, refuting, scored, {})


def read_best(shortlist: Shortlist, ranked: Sequence[Ranked], reader: Reader) -> Readings | None:
    if not ranked:
        return None
    best = [each.match for each in ranked[:CONSIDERED]]
    hypothesis = shortlist.hypothesis()
    pairs = [_pair(shortlist, match) for match in best]
    alone = reader.read(pairs[:READ_FIRST])
    if all(max(each.supports, each.refutes) < SETTLED for each in alone):
        alone += reader.read(pairs[READ_FIRST : READ_FIRST + 1])
    features = {
        **odds("first", alone[0]),
        **odds("second", alone[:2][-1]),
        **odds("most", Reading(*map(max, zip(*alone, strict=True)))),
        **odds("least", Reading(*map(min, zip(*alone, strict=True)))),
        "relevance": ranked[0].relevance,
        "most_relevance": max(each.relevance for each in ranked),
        "lead_over_next": ranked[0].worth - ranked[:2][-1].worth,
        "coverage": best[0].coverage,
        "most_coverage": max(each.match.coverage for each in ranked),
        "in_leads": sum(match.in_lead for match in best),
        "in_subject": sum(match.is_subject for match in best),
        "in_named": sum(match.named for match in best),
        **what_is_missing(hypothesis, best, shortlist.language),
    }
    return Readings(dict(zip(best, alone, strict=False)), features)


def what_is_missing(hypothesis: str, matches: Sequence[Match], language: Language) -> Features:
    claim, evidence = language.parse(hypothesis), [language.parse(match.premise) for match in matches]
    known = frozenset().union(*(language.stems(match.premise) for match in matches))
    plain = frozenset(word.stem for word in claim.words if word.stem and language.is_common_word(word))
    features = {
        "words": len(claim.words),
        "weight": language.total_weight(claim.stems),
        "covered": language.share(claim.stems, known),
        "plain_covered": language.share(plain, known),
        "missing": language.total_weight(claim.stems - known),
        "negated": bool(claim.negations),
        "exclusive": any(word.text in language.exclusive_words for word in claim.words),
    }
    for value, kind in KINDS.items():
        slots = [slot for slot in claim.slots if isinstance(slot.value, value)]
        lacking = sum(not any(sentence.holds(slot) for sentence in evidence) for slot in slots)
        features[f"{kind.name.lower()}s_lacking"] = lacking if slots else ABSENT
    return features


def read_shown(
    verdict: Verdict,
    shortlist: Shortlist,
    shown: Sequence[Match],
    known: Mapping[Match, Reading],
    reader: Reader,
) -> dict[Match, Reading]:
    """`known`, and as many more of `shown` as it takes to find one that has the verdict."""
    readings = dict(known)
    for match in shown:
        if any(likeliest(readings[each]) is verdict for each in shown if each in readings):
            break
        if match not in readings:
            (readings[match],) = reader.read([_pair(shortlist, match)])
    return readings


def _pair(shortlist: Shortlist, match: Match) -> tuple[str, str]:
    """The reader cannot convert, so an equal value is given to it in the claim's own words."""
    parse, hypothesis = shortlist.language.parse, shortlist.hypothesis()
    return parse(match.premise).worded_as(parse(hypothesis)), hypothesis
