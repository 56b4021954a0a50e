"""What the /v1/check routes take and answer. The OpenAPI document is made from these."""

from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from crosscheck.batch import ClaimFields
from crosscheck.results import Result
from crosscheck.statements import KINDS, MAX_CLAIM_LENGTH, MAX_LINKS, MAX_TITLE_LENGTH
from crosscheck.text_claims import MAX_TEXT_LENGTH, Format
from crosscheck_service.limits import MAX_ID, MAX_SENTENCES, MAX_TEXTS


def text_field(description: str, limit: int, example: str) -> Any:
    """The limit is only stated here. The core applies it, with a code of its own."""
    return Field(description=description, examples=[example], json_schema_extra={"maxLength": limit})


_PAGE = text_field(
    "The title or URL of its article, which is never evidence.", MAX_CLAIM_LENGTH, "Kessa Bridge"
)
ClaimText = Annotated[str, text_field("One sentence.", MAX_CLAIM_LENGTH, "The Kessa Bridge opened in 1913.")]
Page = Annotated[str | None, _PAGE]
Context = Annotated[
    str | None, text_field("The sentence before.", MAX_CLAIM_LENGTH, "The Kessa Bridge is made of steel.")
]
TextFormat = Annotated[
    Format,
    Field(description="Pasted text loses its footnote marks, headings and markup. Plain text keeps all."),
]
Start = Annotated[
    int, Field(ge=0, le=MAX_ID, description="The claims to skip: the `next` of the last answer.")
]
Limit = Annotated[int, Field(ge=1, le=MAX_SENTENCES, description="The most claims to check now.")]


class CheckQuery(BaseModel):
    claim: ClaimText
    page: Annotated[str | SkipJsonSchema[None], _PAGE] = None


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
    subject: Annotated[
        str | None, text_field("The article that it is about.", MAX_TITLE_LENGTH, "Tellby")
    ] = None
    field: Annotated[str | None, text_field("A field's or a column's label.", MAX_CLAIM_LENGTH, "Opened")] = (
        None
    )
    cited: bool | None = Field(default=None, description="Whether it has a citation.")
    format: TextFormat = "pasted"


class Text(BaseModel, strict=True):
    text: Annotated[
        str,
        text_field(
            f"At most {MAX_SENTENCES} sentences.",
            MAX_TEXT_LENGTH,
            "The Kessa Bridge is in Tellby. It opened in 1913.",
        ),
    ]
    context: Context = None
    replaces: Annotated[
        str | None, text_field("The text that it overwrites.", MAX_TEXT_LENGTH, "It opened in 1931.")
    ] = None
    format: TextFormat = "pasted"


class InArticle(BaseModel, strict=True):
    page: Page = None
    wikitext: str | None = Field(
        default=None,
        description="The whole article that the text stands in, saved or not. Results then have `within`.",
        examples=["{{Infobox bridge|opened=1931}}\nThe Kessa Bridge is in Tellby. It opened in 1913."],
    )
    wikitext_id: str | None = Field(
        default=None, description="In place of `wikitext`, the `wikitext_id` of a recent answer."
    )


class TextRequest(InArticle, Text):
    pass


class TextsRequest(InArticle):
    texts: list[Text] = Field(min_length=1, max_length=MAX_TEXTS, description="Texts of one article.")


class PageRequest(BaseModel, strict=True):
    page: Annotated[str, text_field("An article's title or URL.", MAX_CLAIM_LENGTH, "Kessa Bridge")]
    start: Start = 0
    limit: Limit = 10


class EditRequest(BaseModel, strict=True):
    """Give `new_revision` or `diff`. With no `limit`, an edit that adds too many claims is refused."""

    new_revision: int | None = Field(
        default=None, ge=1, le=MAX_ID, description="The revision after the edit.", examples=[413]
    )
    old_revision: int | None = Field(
        default=None,
        ge=0,
        le=MAX_ID,
        description="The revision before it: by default its parent; 0 is an empty page.",
    )
    diff: str | None = Field(
        default=None, max_length=MAX_CLAIM_LENGTH, description="The URL of a diff on the operator's wiki."
    )
    start: Start = 0
    limit: Limit | None = None

    @model_validator(mode="after")
    def _names_an_edit(self) -> Self:
        if not (self.new_revision or self.diff):
            raise ValueError('give "new_revision" or "diff"')
        return self


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """`verdict` says what the evidence says; `alarm`, whether that is sure enough to interrupt someone.

    `within` holds the statements of the claim's own article that disagree, or is null if that was not read.
    `replaces`, `kind`, `subject`, `field` and `cited` are the claim's own.
    """

    id: str | int | None
    replaces: str | None
    kind: str
    subject: str | None
    field: str | None
    cited: bool | None


@dataclass(frozen=True)
class TextResults:
    """One result a sentence, in order. `unread` holds those whose markup could not be read.

    `wikitext_id` names the article's wikitext for a few minutes. It is null if none was given or read.
    """

    results: list[CheckResult]
    unread: list[str]
    wikitext_id: str | None


@dataclass(frozen=True)
class TextAnswer:
    """`error` is the code with which /v1/check-text would refuse this text, or null."""

    results: list[CheckResult]
    unread: list[str]
    error: str | None = None


@dataclass(frozen=True)
class TextsResults:
    """An answer for each of the first texts, as many as hold 30 sentences. Send the rest again."""

    answers: list[TextAnswer]
    wikitext_id: str | None


@dataclass(frozen=True)
class PageResults:
    """Results in order, for some of `total` claims. `next` is the `start` of the rest, or null.

    `url` shows the `revision` that was checked.
    """

    results: list[CheckResult]
    total: int
    next: int | None
    page: str
    revision: int
    url: str


@dataclass(frozen=True)
class EditResults(PageResults):
    """The same, for the claims that an edit adds, which may be none. `url` shows the diff."""

    old_revision: int
