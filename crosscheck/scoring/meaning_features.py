"""What the trees for meaning are told of an examination. None of it says where a claim came from."""

from crosscheck.compare.contrasts import KINDS, Kind, shared_digits
from crosscheck.compare.facts import closeness
from crosscheck.compare.features import ABSENT, Comparison, Features
from crosscheck.compare.pairings import unnamed
from crosscheck.compare.rules import can_refute, is_of_another_time
from crosscheck.inference.interfaces import Reading
from crosscheck.language import Date, Name, Parsed, Slot
from crosscheck.scoring.examination import Examination, Examined, Repaired
from crosscheck.scoring.readings import odds
from crosscheck.scoring.verdict import SETTLED, what_is_missing
from crosscheck.sources.shortlist import Shortlist
from crosscheck.titles import subject_of

_UNREAD = Reading(0, 0, 0)
_IRRELEVANT = -12.0  # below any of the ranker's logits


def conflict_features(examination: Examination, examined: Examined, repaired: Repaired) -> Features:
    pairing, repair, shortlist = examined.pairing, repaired.repair, examination.shortlist
    language, match = shortlist.language, pairing.match
    claim, evidence = language.parse(pairing.hypothesis), language.parse(pairing.sentence)
    others = [each for each in examination.first if each.pairing is not pairing]
    holders = [
        each.match.passage.title
        for each in examination.pairings
        if repair.ours.value and language.parse(each.match.resolved).holds(repair.ours)
    ]
    return {
        **_pairing_features(shortlist, examined),
        **odds("repaired", repaired.reading),
        **{f"is_{kind.name.lower()}": repair.kind is kind for kind in Kind},
        "likeness": repaired.likeness,
        "closeness": closeness(repair.ours, repair.theirs),
        "shared_digits": shared_digits(repaired.difference.claim, repaired.difference.evidence),
        "another_time": is_of_another_time(repair.ours, claim, evidence, language),
        "lacks_year": isinstance(ours := repair.ours.value, Date)
        and isinstance(theirs := repair.theirs.value, Date)
        and bool(ours.years) != bool(theirs.years)
        and not (ours.days and theirs.days),
        "changes_subject": max(
            language.share(language.stems(repaired.difference.claim), language.stems(shortlist.subject)),
            language.share(language.stems(repaired.difference.evidence), language.stems(match.subject)),
        ),
        "held_there": match.passage.title in holders,
        "others_support": any(each.reading.supports >= SETTLED for each in others),
        **_subjects_unnamed(shortlist, examined),
        **_left_over("our", language.parse(repair.text), repair.ours, language.parse(pairing.premise)),
        **_left_over("their", evidence, repair.theirs, language.parse(repair.text)),
        "our_left": language.total_weight(language.stems(repair.text) - language.stems(pairing.premise)),
        "our_kept": language.share(language.stems(repair.text), language.stems(pairing.premise)),
        "their_kept": language.share(evidence.stems, language.stems(repair.text)),
    }


def verdict_features(examination: Examination) -> Features:
    every, shortlist = examination.every, examination.shortlist
    alone = [each.reading for each in every]
    against = max(every, key=lambda each: each.reading.refutes)
    pro = max(every, key=lambda each: (not each.pairing.part, each.reading.supports))
    repaired = against.repaired
    matches = [pairing.match for pairing, _ in examination.ranked[:5]]
    return {
        **odds("first", alone[0]),
        **odds("second", alone[:2][-1]),
        **odds("least", Reading(*map(min, zip(*alone, strict=True)))),
        **odds("together", examination.together or alone[0]),
        **odds("repaired", repaired.reading if repaired else _UNREAD),
        "in_leads": sum(each.pairing.match.in_lead for each in (against, pro)),
        **_choice_features(examination),
        **_subjects_unnamed(shortlist, against),
        "repair_kind": repaired.repair.kind if repaired else ABSENT,
        "repair_likeness": repaired.likeness if repaired else ABSENT,
        **{f"against_{name}": value for name, value in _pairing_features(shortlist, against).items()},
        **{f"for_{name}": value for name, value in _pairing_features(shortlist, pro).items()},
        **what_is_missing(shortlist.hypothesis(), matches, shortlist.language),
    }


def _choice_features(examination: Examination) -> Features:
    """Among many statements, one may mislead the reader by chance. A lead's do so least."""
    every, ranked = examination.every, [each for _, each in examination.ranked]
    leads = [each.reading for each in every if each.pairing.match.in_lead] or [_UNREAD]
    return {
        "pairings": len(ranked),
        "most_relevance": max(each.relevance for each in ranked),
        "lead_relevance": max((e.relevance for e in ranked if e.match.in_lead), default=_IRRELEVANT),
        "first_in_lead": every[0].pairing.match.in_lead,
        **odds("lead", Reading(*map(max, zip(*leads, strict=True)))),
    }


def _pairing_features(shortlist: Shortlist, examined: Examined) -> Features:
    pairing, match = examined.pairing, examined.pairing.match
    subject = Comparison(shortlist, match).same_subject()
    return {
        **odds("whole", examined.reading),
        **pairing.tie._asdict(),
        **{
            name: subject[name]
            for name in ("two_subjects", "one_subject", "shared_plain", "shared_pairs_share")
        },
        "relevance": examined.relevance,
        "coverage": pairing.coverage,
        "missing": pairing.missing,
        "is_part": bool(pairing.part),
        "is_field": bool(match.passage.statement.field),
        "can_refute": can_refute(shortlist, match),
    }


def _subjects_unnamed(shortlist: Shortlist, examined: Examined) -> Features:
    stems, least = shortlist.language.stems, unnamed(shortlist, examined.pairing)
    shared = stems(subject_of(shortlist.subject or "")) & stems(subject_of(examined.pairing.match.subject))
    return {"least_unnamed": least, "titles_shared": len(shared) * bool(least)}


def _left_over(side: str, parsed: Parsed, changed: Slot, other: Parsed) -> Features:
    """Other values that only one side has: another date or name often means another event."""
    lacking = [slot for slot in parsed.slots if not other.holds(slot)]
    return {
        **{
            f"{side}_{kind.name.lower()}s_left": sum(isinstance(slot.value, value) for slot in lacking)
            for value, kind in KINDS.items()
        },
        f"{side}_rivals": sum(changed.comparable(slot) for slot in lacking),
        f"{side}_dates_disputed": sum(
            isinstance(slot.value, Date) and any(map(slot.comparable, other.slots)) for slot in lacking
        ),
        f"{side}_names_shared": sum(isinstance(s.value, Name) and s not in lacking for s in parsed.slots),
    }
