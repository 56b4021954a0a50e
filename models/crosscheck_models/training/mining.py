"""Training rows from the corpus itself: sentences as they stand, and planted changes to shared facts.

Two articles that give the same value in like surroundings are nearly always stating the same fact.
Changing the value on one side makes a conflict whose evidence is known, with no labeller.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from crosscheck.claims import Claim
from crosscheck.conflict.contrasts import KINDS, Kind, find_contrasts
from crosscheck.conflict.features import Comparison
from crosscheck.conflict.suspects import compare
from crosscheck.language.statement import Slot, Statement, parse
from crosscheck.wikitext import page_claims
from crosscheck_models.training.planting import alter, is_reversible
from crosscheck_models.training.workbench import Stages

# How well two agreeing values must fit to count as one fact. Articles share names far more often than facts.
SAME_FACT = {Kind.DATE: 1.1, Kind.QUANTITY: 1.4, Kind.NAME: 2.4, Kind.OPPOSITE: 2.4, Kind.WORDING: 3.5}
PLANTED_SHARE = {Kind.DATE: 1.0, Kind.QUANTITY: 1.0, Kind.NAME: 0.5, Kind.OPPOSITE: 0.6, Kind.WORDING: 0.1}
SAME_SUBJECT = 0.55
COPY_COVERAGE = 0.9
NEIGHBOURS = 40
# The share of sound sentences that are posed as overwriting something, most of them a wrong value.
OVERWRITING = 0.15


@dataclass(frozen=True)
class Mined:
    """A planted row has the `original` sentence."""

    claim: Claim
    original: str | None = None


@dataclass(frozen=True)
class Draw:
    """`rate` is the chance of each sentence. `enrich` favours short sentences and those with figures."""

    title: str
    rate: float
    enrich: bool


def page_group(title: str, groups: int, salt: str = "") -> int:
    return zlib.crc32((salt + title).encode()) % groups


def draw_claims(stages: Stages, draw: Draw) -> list[Claim]:
    chance = Random(draw.title)
    claims = page_claims(stages.source.article(draw.title).sentences, draw.title)
    return [claim for claim in claims if chance.random() < draw.rate * (_worth(claim) if draw.enrich else 1)]


def _worth(claim: Claim) -> float:
    return (1.6 if any(map(str.isdigit, claim.text)) else 0.5) * (2 if len(claim.text) < 90 else 0.8)


def sound_edits(stages: Stages, draw: Draw) -> list[Claim]:
    """Sentences as they stand, some posed as corrections."""
    return [_posed(*each) for each in _drawn(stages, draw)]


def mine(stages: Stages, draw: Draw) -> list[Mined]:
    rows = []
    for claim, neighbours, chance in _drawn(stages, draw):
        comparisons = compare(stages.shortlist(claim))
        rows.append(Mined(_posed(claim, neighbours, chance)))
        rows += _planted(claim, comparisons, neighbours, chance)
        rows += _reworded(claim, comparisons, chance)
    return rows


def _drawn(stages: Stages, draw: Draw) -> Iterator[tuple[Claim, list[str], Random]]:
    texts = [sentence.text for sentence in stages.source.article(draw.title).sentences]
    for claim in draw_claims(stages, draw):
        chance = Random(claim.text)
        yield claim, chance.sample(texts, min(len(texts), NEIGHBOURS)), chance


def _posed(claim: Claim, neighbours: Sequence[str], chance: Random) -> Claim:
    overwrites = chance.random() < OVERWRITING
    return replace(claim, replaces=_earlier_version(claim.text, neighbours, chance) if overwrites else None)


def _planted(
    claim: Claim, comparisons: Sequence[Comparison], neighbours: Sequence[str], chance: Random
) -> Iterator[Mined]:
    statement = parse(claim.text)
    facts = [
        (kind, written)
        for each in filter(is_same_subject, comparisons)
        for kind, slot in _shared_facts(each)
        if (written := _as_written(slot, each.alignment.ours.statement, statement))
    ]
    # Copied sentences are plentiful and teach little.
    scarcity = 0.3 if any(each.match.coverage > COPY_COVERAGE for each in comparisons) else 1
    for kind, share in PLANTED_SHARE.items():
        slots = list(dict.fromkeys(slot for slot_kind, slot in facts if slot_kind is kind))
        if not slots or chance.random() > share * (scarcity if len(claim.text) > 90 else 1):
            continue
        slot = chance.choice(slots)
        if wrong := alter(statement, slot, neighbours, chance):
            versions = (
                None,
                claim.text,
                alter(statement, slot, neighbours, chance),
                _shortened(wrong, chance),
            )
            (overwritten,) = chance.choices(versions, (0.55, 0.35, 0.05, 0.05))
            yield Mined(replace(claim, text=wrong, replaces=overwritten), original=claim.text)


def _as_written(slot: Slot, resolved: Statement, written: Statement) -> Slot | None:
    """The same words in the sentence before its subject was named."""
    for shift in (0, len(written.words) - len(resolved.words)):
        first, stop = slot.first + shift, slot.stop + shift
        if first >= 0 and stop <= len(written.words):
            there = (each for each in written.slots if (each.first, each.stop) == (first, stop))
            found = next(there, None) if slot.value else written.span(first, stop)
            if found and written.quote(found) == resolved.quote(slot):
                return found
    return None


def is_same_subject(comparison: Comparison) -> bool:
    """Among a million sentences, like surroundings alone are too often chance."""
    signs = comparison.same_subject()
    linked = max(signs["our_subject_in_other"], signs["their_subject_in_other"]) > 0.45
    likeness = signs["coverage"] + 0.15 * linked + 0.08 * min(signs["shared_rare"], 2.5)
    return likeness >= SAME_SUBJECT


def _shared_facts(comparison: Comparison) -> Iterator[tuple[Kind, Slot]]:
    alignment = comparison.alignment
    claim, evidence = alignment.ours.statement, alignment.theirs.statement
    for slot in claim.slots:
        kind = KINDS[type(slot.value)]
        if comparison.backing(slot, slot) >= SAME_FACT[kind]:
            yield kind, slot
    places = {word.text: index for index, word in enumerate(evidence.words)}
    for index, word in enumerate(claim.words):
        kind = Kind.OPPOSITE if is_reversible(word.text) else Kind.WORDING
        if word.text.islower() and word.text in places and (kind is Kind.OPPOSITE or word.weight > 0.45):
            ours, there = claim.span(index, index + 1), places[word.text]
            if alignment.fit(ours, evidence.span(there, there + 1)) >= SAME_FACT[kind]:
                yield kind, ours


def _reworded(claim: Claim, comparisons: Sequence[Comparison], chance: Random) -> Iterator[Mined]:
    """A harmless edit that looks like the worst kind: it replaces a word that another article still has."""
    for comparison in comparisons[:1]:
        evidence = comparison.alignment.theirs.statement
        for contrast in find_contrasts(comparison.alignment, None):
            if contrast.kind is Kind.WORDING and contrast.fit > 3 and chance.random() < 0.5:
                ours = comparison.alignment.ours.statement.quote(contrast.ours)
                old = claim.text.replace(ours, evidence.quote(contrast.theirs), 1)
                yield Mined(replace(claim, replaces=old))


def _earlier_version(text: str, neighbours: Sequence[str], chance: Random) -> str | None:
    """What a sound edit might have overwritten: a wrong value, or a shorter sentence."""
    statement = parse(text)
    if statement.slots and chance.random() < 0.7:
        return alter(statement, chance.choice(statement.slots), neighbours, chance)
    return _shortened(text, chance)


def _shortened(text: str, chance: Random) -> str:
    words = text.split()
    start = chance.randrange(len(words))
    return " ".join(words[:start] + words[start + chance.randint(1, 8) :])
