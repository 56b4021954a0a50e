"""The route to the bot's open findings."""

from dataclasses import asdict, dataclass

from pydantic import BaseModel, Field, TypeAdapter
from pydantic.json_schema import SkipJsonSchema

from crosscheck.findings import DEFAULT_LIMIT, MAX_LIMIT, open_findings
from crosscheck.results import Difference
from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck_service.api import blueprint, responses
from crosscheck_service.backend import backend
from crosscheck_service.errors import ServiceError
from crosscheck_service.limits import MAX_ID


class FindingsQuery(BaseModel):
    page: str | SkipJsonSchema[None] = Field(
        default=None,
        max_length=MAX_TITLE_LENGTH,
        description="One article, or else all.",
        examples=["Kessa Bridge"],
    )
    limit: int = Field(
        default=DEFAULT_LIMIT, ge=1, le=MAX_LIMIT, description="The most findings in one answer."
    )
    after: int | SkipJsonSchema[None] = Field(
        default=None, ge=0, le=MAX_ID, description="The `next` of the answer before."
    )


@dataclass(frozen=True)
class FindingEvidence:
    """Another side: a statement of an article, or with the `kind` "wikidata" one of the item `title`."""

    title: str
    section: str | None
    revision: int
    url: str
    text: str | None
    kind: str
    field: str | None
    subject: str | None
    cited: bool | None
    differences: list[Difference]


@dataclass(frozen=True)
class Finding:
    """A statement that `revision` added, whose diff is at `url`. If `living`, neither side is quoted.

    What disagrees is under `within` if it stands in the same article, and otherwise under `evidence`.
    Either may be empty.
    """

    id: int
    page: str
    claim: str | None
    kind: str
    field: str | None
    subject: str | None
    cited: bool | None
    revision: int
    url: str
    talk_url: str | None
    edited_at: str
    status: str
    conflict_score: float
    living: bool
    evidence: list[FindingEvidence]
    within: list[FindingEvidence]


@dataclass(frozen=True)
class OpenFindings:
    """Newest first. `next` is the `after` that gives the following ones, or null if there are none."""

    findings: list[Finding]
    next: int | None


_PUBLISHED = TypeAdapter(OpenFindings)


routes = blueprint("findings")


@routes.get("/v1/findings", responses=responses(OpenFindings, 404, 414, 502))
def findings(query: FindingsQuery) -> OpenFindings:
    """List the bot's open findings."""
    # Never cached, so that text which the bot purges is gone from here too.
    shared = backend()
    if (database := shared.database) is None:
        raise ServiceError(404, "no_database", "No bot works with this service, so it has no findings.")
    found = shared.database_queue.run_one(
        lambda: open_findings(
            database, query.page, limit=query.limit, after=query.after, resolve=shared.checker.resolve
        )
    )
    return _PUBLISHED.validate_python(asdict(found))
