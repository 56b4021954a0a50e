"""The route to the bot's open findings."""

from dataclasses import asdict, dataclass

from pydantic import BaseModel, Field, TypeAdapter

from crosscheck.findings import DEFAULT_LIMIT, MAX_LIMIT, Database, open_findings
from crosscheck.results import Difference
from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck_service.errors import ServiceError
from crosscheck_service.routes import Route
from crosscheck_service.v1 import MAX_ID
from crosscheck_service.work import WorkQueue


class FindingsQuery(BaseModel):
    page: str | None = Field(
        default=None,
        max_length=MAX_TITLE_LENGTH,
        description="One article, or else all.",
        examples=["Kessa Bridge"],
    )
    limit: int = Field(
        default=DEFAULT_LIMIT, ge=1, le=MAX_LIMIT, description="The most findings in one answer."
    )
    after: int | None = Field(default=None, ge=0, le=MAX_ID, description="The `next` of the answer before.")


@dataclass(frozen=True)
class FindingEvidence:
    """The other article's side."""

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
    """A statement that `revision` added, whose diff is at `url`. If `living`, neither side is quoted."""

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


@dataclass(frozen=True)
class OpenFindings:
    """Newest first. `next` is the `after` that gives the following ones, or null if there are none."""

    findings: list[Finding]
    next: int | None


_PUBLISHED = TypeAdapter(OpenFindings)


@dataclass(frozen=True)
class Findings:
    """Never cached, so that text which the bot purges is gone from here too."""

    database: Database | None
    queue: WorkQueue

    def routes(self) -> list[Route]:
        return [Route("GET", "/v1/findings", self.findings, failures=(404, 503))]

    def findings(self, asked: FindingsQuery) -> OpenFindings:
        """List the bot's open findings."""
        if (database := self.database) is None:
            raise ServiceError(404, "no_database", "No bot works with this service, so it has no findings.")
        (found,) = self.queue.run(
            [lambda: open_findings(database, asked.page, limit=asked.limit, after=asked.after)]
        )
        return _PUBLISHED.validate_python(asdict(found))
