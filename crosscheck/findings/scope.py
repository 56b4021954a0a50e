"""What a finding sets its claim against."""

from enum import StrEnum

from crosscheck.findings.tables import Finding, Origin, Side


class Scope(StrEnum):
    ARTICLES = "articles"
    WITHIN = "within"
    WIKIDATA = "wikidata"


def scope_of(finding: Finding, side: Side | None = None) -> Scope:
    """That of one of its sides, by default the one that decides whether it stands."""
    side = side or finding.evidence
    if side.kind == Scope.WIKIDATA:
        return Scope.WIKIDATA
    return Scope.WITHIN if side.title == finding.claim.title else Scope.ARTICLES


def rival_of(finding: Finding) -> str:
    """What the claim's article disagrees with, for a log."""
    return {Scope.WITHIN: "itself", Scope.WIKIDATA: "Wikidata"}.get(scope_of(finding), finding.evidence.title)


def supporting_side(finding: Finding) -> Side | None:
    """An edit that disagrees with another page may disagree with its own too. That is one finding."""
    return finding.sides[2] if finding.origin != Origin.SWEEP and len(finding.sides) > 2 else None
