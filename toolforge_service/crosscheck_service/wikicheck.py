"""WikiCheck's four routes, in the shapes that its clients expect."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel

from crosscheck.errors import InputError
from crosscheck.results import Evidence, Result, Verdict
from crosscheck.statements import MAX_CLAIM_LENGTH, Claim
from crosscheck_service.checks import Checks
from crosscheck_service.routes import Route
from crosscheck_service.v1 import ClaimText, text_field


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


@dataclass(frozen=True)
class WikiCheck:
    checks: Checks

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/fact_checking_model/", self.wikicheck_rows),
            Route("POST", "/get-nli-prediction/", self.wikicheck_reading, failures=(503,)),
            Route("POST", "/get-fact-check-non-aggregated/", self.wikicheck_evidence),
            Route("POST", "/get-fact-check-aggregated-base/", self.wikicheck_verdict),
        ]

    def wikicheck_rows(self, asked: WikiCheckQuery) -> WikiCheckRows:
        """WikiCheck: the evidence for a claim in the URL."""
        return WikiCheckRows(self._rows(asked.claim))

    def wikicheck_reading(self, asked: WikiCheckPair) -> WikiCheckReading:
        """WikiCheck: what one given sentence says of a claim."""
        claim = Claim(asked.claim).text
        try:
            evidence = Claim(asked.hypothesis).text
        except InputError as error:
            message = f'"hypothesis": Give a sentence of at most {MAX_CLAIM_LENGTH:,} characters.'
            raise InputError(message, error.code) from None
        reading = self.checks.read(evidence, claim)
        label = list(Verdict)[reading.index(max(reading))]
        # WikiCheck echoes this one request as Python prints a dict.
        request = str({"text": asked.claim, "hypothesis": asked.hypothesis})
        return WikiCheckReading(request, label, reading.refutes, reading.supports, reading.neutral)

    def wikicheck_evidence(self, asked: WikiCheckText) -> WikiCheckEvidence:
        """WikiCheck: the evidence for a claim."""
        return WikiCheckEvidence(asked.text, self._rows(asked.text))

    def wikicheck_verdict(self, asked: WikiCheckText) -> WikiCheckVerdict:
        """WikiCheck: the verdict on a claim."""
        result = self._check(asked.text)
        behind = [
            (_article(each), each.text)
            for place, each in enumerate(result.evidence)
            if result.verdict is not Verdict.NOT_ENOUGH_INFO and (not place or each.label is result.verdict)
        ]
        return WikiCheckVerdict(asked.text, result.verdict, behind)

    def _check(self, claim: str) -> Result:
        return self.checks.check([Claim(claim)])[0]

    def _rows(self, claim: str) -> list[WikiCheckRow]:
        """Its clients compute with the probabilities, so a sentence that has none is left out."""
        return [
            WikiCheckRow(
                claim,
                each.text,
                _article(each),
                each.label,
                contradiction_prob=each.probabilities[Verdict.REFUTES],
                entailment_prob=each.probabilities[Verdict.SUPPORTS],
                neutral_prob=each.probabilities[Verdict.NOT_ENOUGH_INFO],
            )
            for each in self._check(claim).evidence
            if each.label and each.probabilities
        ]


def _article(evidence: Evidence) -> str:
    return evidence.title.replace(" ", "_")
