"""WikiCheck's four routes, in the shapes that its clients expect."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel

from crosscheck.batch import ClaimFields
from crosscheck.display import labelled
from crosscheck.errors import InputError
from crosscheck.results import Evidence, Result, Verdict
from crosscheck.statements import MAX_CLAIM_LENGTH
from crosscheck_service.api import blueprint, responses
from crosscheck_service.backend import backend
from crosscheck_service.schemas import ClaimText, text_field


class WikiCheckQuery(BaseModel):
    claim: ClaimText


class WikiCheckText(BaseModel, strict=True):
    text: ClaimText


class WikiCheckPair(BaseModel, strict=True):
    claim: ClaimText
    hypothesis: Annotated[str, text_field("The evidence.", MAX_CLAIM_LENGTH, "The bridge opened in 1931.")]


@dataclass(frozen=True)
class WikiCheckRow:
    """A sentence that was read. `article` has underscores for spaces."""

    claim: str
    text: str
    article: str
    label: Verdict
    contradiction_prob: float
    entailment_prob: float
    neutral_prob: float


@dataclass(frozen=True)
class WikiCheckRows:
    """The decisive sentence comes first."""

    results: list[WikiCheckRow]


@dataclass(frozen=True)
class WikiCheckReading:
    """What the hypothesis says of the claim."""

    request: str
    label: Verdict
    contradiction_prob: float
    entailment_prob: float
    neutral_prob: float


@dataclass(frozen=True)
class WikiCheckEvidence:
    """The decisive sentence comes first."""

    request: str
    predicted_evidence: list[WikiCheckRow]


@dataclass(frozen=True)
class WikiCheckVerdict:
    """`predicted_evidence` is the article and text of each sentence behind the verdict."""

    request: str
    predicted_label: Verdict
    predicted_evidence: list[tuple[str, str]]


routes = blueprint("wikicheck")


@routes.get("/fact_checking_model/", responses=responses(WikiCheckRows, 414, 502))
def wikicheck_rows(query: WikiCheckQuery) -> WikiCheckRows:
    """WikiCheck: the evidence for a claim in the URL."""
    return WikiCheckRows(_rows(query.claim))


@routes.post("/get-nli-prediction/", responses=responses(WikiCheckReading, 413))
def wikicheck_reading(body: WikiCheckPair) -> WikiCheckReading:
    """WikiCheck: what one given sentence says of a claim."""
    claim = ClaimFields(claim=body.claim).to_claim().text
    try:
        evidence = ClaimFields(claim=body.hypothesis).to_claim().text
    except InputError as error:
        message = f'"hypothesis": Give a sentence of at most {MAX_CLAIM_LENGTH:,} characters.'
        raise InputError(message, error.code) from None
    reading = backend().checker.read(evidence, claim)
    label = list(Verdict)[reading.index(max(reading))]
    # WikiCheck echoes this one request as Python prints a dict.
    request = str({"text": body.claim, "hypothesis": body.hypothesis})
    return WikiCheckReading(request, label, reading.refutes, reading.supports, reading.neutral)


@routes.post("/get-fact-check-non-aggregated/", responses=responses(WikiCheckEvidence, 413, 502))
def wikicheck_evidence(body: WikiCheckText) -> WikiCheckEvidence:
    """WikiCheck: the evidence for a claim."""
    return WikiCheckEvidence(body.text, _rows(body.text))


@routes.post("/get-fact-check-aggregated-base/", responses=responses(WikiCheckVerdict, 413, 502))
def wikicheck_verdict(body: WikiCheckText) -> WikiCheckVerdict:
    """WikiCheck: the verdict on a claim."""
    result = _check(body.text)
    behind = [
        (_article(each), labelled(each, each.title))
        for place, each in enumerate(result.evidence)
        if result.verdict is not Verdict.NOT_ENOUGH_INFO and (not place or each.label is result.verdict)
    ]
    return WikiCheckVerdict(body.text, result.verdict, behind)


def _check(claim: str) -> Result:
    checker = backend().wikicheck
    return checker.check([ClaimFields(claim=claim).without_marks(checker.dialect).to_claim()])[0]


def _rows(claim: str) -> list[WikiCheckRow]:
    """Its clients compute with the probabilities, so a sentence that has none is left out."""
    return [
        WikiCheckRow(
            claim,
            labelled(each, each.title),
            _article(each),
            each.label,
            contradiction_prob=each.probabilities[Verdict.REFUTES],
            entailment_prob=each.probabilities[Verdict.SUPPORTS],
            neutral_prob=each.probabilities[Verdict.NOT_ENOUGH_INFO],
        )
        for each in _check(claim).evidence
        if each.label and each.probabilities
    ]


def _article(evidence: Evidence) -> str:
    return evidence.title.replace(" ", "_")
