"""The routes that check a claim, a text or an edit."""

from collections.abc import Sized
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import BaseModel, Field

from crosscheck.batch import ClaimFields
from crosscheck.errors import InputError
from crosscheck.language import ENGLISH
from crosscheck.results import Result
from crosscheck.statements import KINDS, MAX_CLAIM_LENGTH, MAX_LINKS, MAX_TITLE_LENGTH, Claim
from crosscheck_service.checks import Checks
from crosscheck_service.edits import Edits
from crosscheck_service.errors import ServiceError
from crosscheck_service.limits import MAX_SENTENCES, MAX_TEXT_LENGTH
from crosscheck_service.routes import Route

MAX_ID = 2**53 - 1  # the most that JavaScript counts exactly


def text_field(description: str, limit: int, example: str) -> Any:
    """The limit is only stated here. `Claim` applies it, after tidying, with a code of its own."""
    return Field(description=description, examples=[example], json_schema_extra={"maxLength": limit})


ClaimText = Annotated[str, text_field("One sentence.", MAX_CLAIM_LENGTH, "The Kessa Bridge opened in 1913.")]
Page = Annotated[
    str | None,
    text_field("The article where it stands, which is never evidence.", MAX_TITLE_LENGTH, "Kessa Bridge"),
]
Context = Annotated[
    str | None, text_field("The sentence before.", MAX_CLAIM_LENGTH, "The Kessa Bridge is made of steel.")
]


class CheckQuery(BaseModel):
    claim: ClaimText
    page: Page = None


class CheckRequest(ClaimFields):
    """A row of `crosscheck check --batch`. Other keys are ignored."""

    id: str | int | None = Field(default=None, description="Comes back in the result.")
    claim: ClaimText
    page: Page = None
    context: Context = None
    replaces: Annotated[
        str | None,
        text_field("The sentence that an edit overwrote.", MAX_CLAIM_LENGTH, "The bridge opened in 1931."),
    ] = None
    section: Annotated[str | None, text_field("The section's heading.", MAX_CLAIM_LENGTH, "History")] = None
    links: list[str] | None = Field(
        default=None,
        description="The titles that the sentence links to.",
        json_schema_extra={"maxItems": MAX_LINKS},
    )
    kind: Any = Field(default=None, description=f"One of {', '.join(KINDS)}. Anything else counts as prose.")


class TextRequest(BaseModel, strict=True):
    text: Annotated[
        str,
        text_field(
            f"Plain text of at most {MAX_SENTENCES} sentences.",
            MAX_TEXT_LENGTH,
            "The Kessa Bridge is in Tellby. It opened in 1913.",
        ),
    ]
    page: Page = None
    context: Context = None


class EditRequest(BaseModel, strict=True):
    new_revision: int = Field(ge=1, le=MAX_ID, description="The revision after the edit.", examples=[413])
    old_revision: int | None = Field(
        default=None,
        ge=0,
        le=MAX_ID,
        description="The revision before it: by default its parent; 0 is an empty page.",
    )


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """`verdict` says what the evidence says; `alarm`, whether that is sure enough to interrupt someone."""

    id: str | int | None


@dataclass(frozen=True, kw_only=True)
class EditResult(CheckResult):
    """`replaces` is the sentence that the claim overwrote, or null for an addition."""

    replaces: str | None


@dataclass(frozen=True)
class TextResults:
    """One result a sentence, in order."""

    results: list[CheckResult]


@dataclass(frozen=True)
class EditResults:
    """One result for each claim that the edit adds, in order. An edit may add none."""

    results: list[EditResult]


@dataclass(frozen=True)
class Checking:
    checks: Checks
    edits: Edits | None

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/v1/check", self.check_by_url),
            Route("POST", "/v1/check", self.check),
            Route("POST", "/v1/check-text", self.check_text),
            Route("POST", "/v1/check-edit", self.check_edit, failures=(403, 404, 502, 503)),
        ]

    def check_by_url(self, asked: CheckQuery) -> CheckResult:
        """Check one claim, given in the URL."""
        return self.check(CheckRequest(claim=asked.claim, page=asked.page))

    def check(self, asked: CheckRequest) -> CheckResult:
        """Check one claim, with whatever is known of where it stands."""
        (result,) = self.checks.check([asked.to_claim()])
        return CheckResult(id=asked.id, **_parts(result))

    def check_text(self, asked: TextRequest) -> TextResults:
        """Check each sentence of a text."""
        results = self.checks.check(text_claims(asked))
        return TextResults([CheckResult(id=str(n), **_parts(each)) for n, each in enumerate(results, 1)])

    def check_edit(self, asked: EditRequest) -> EditResults:
        """Check the claims that an edit adds, on the operator's wiki."""
        if self.edits is None:
            message = "This service reads no live wiki, so it cannot fetch an edit. Use /v1/check-text."
            raise ServiceError(404, "no_wiki", message)
        claims = self.edits.claims(asked.new_revision, asked.old_revision)
        _refuse_too_many(claims, "The edit adds")
        checked = enumerate(zip(claims, self.checks.check(claims), strict=True), 1)
        return EditResults(
            [EditResult(id=str(n), replaces=claim.replaces, **_parts(each)) for n, (claim, each) in checked]
        )


def text_claims(asked: TextRequest) -> list[Claim]:
    """Each sentence has the one before it as its context."""
    if len(asked.text) > MAX_TEXT_LENGTH:
        message = f"The text has {len(asked.text):,} characters. Shorten it to {MAX_TEXT_LENGTH:,} or fewer."
        raise InputError(message, "text_too_long")
    sentences = [each for each in ENGLISH.split_sentences(asked.text) if any(map(str.isalnum, each))]
    if not sentences:
        raise InputError("The text has no words. Give one or more sentences to check.", "empty_claim")
    _refuse_too_many(sentences, "The text has")
    contexts = [asked.context, *sentences]
    return [Claim(each, asked.page, before) for each, before in zip(sentences, contexts, strict=False)]


def _refuse_too_many(sentences: Sized, subject: str) -> None:
    if len(sentences) > MAX_SENTENCES:
        message = f"{subject} {len(sentences):,} sentences. Check at most {MAX_SENTENCES} at a time."
        raise InputError(message, "too_many_sentences")


def _parts(result: Result) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(result)}
