"""What is stored. Any change here needs a migration.

Times are seconds since 1970 UTC, so that no machine's or server's time zone matters.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, Index, Integer, String, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship, validates

from crosscheck.statements import Statement

_TITLE = String(255)
_WORD = String(32)
_ID = BigInteger().with_variant(Integer, "sqlite")  # SQLite keeps rows in order only under this type


class Base(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {int: BigInteger, float: Double, str: Text}


class State(Base):
    """Single values, such as the cursor."""

    __tablename__ = "state"

    name: Mapped[str] = mapped_column(String(64), primary_key=True)
    value: Mapped[str]


class Count(Base):
    """Totals, which outlive the rows that they count."""

    __tablename__ = "counts"

    name: Mapped[str] = mapped_column(String(64), primary_key=True)
    value: Mapped[int]


class EditStatus(StrEnum):
    WAITING = "waiting"
    CHECKING = "checking"
    CHECKED = "checked"
    SKIPPED = "skipped"
    FAILED = "failed"


class Edit(Base):
    """A row of recent changes, under the wiki's id for it.

    `due_at` is when a waiting edit may be tried, or when the lease of the process checking it ends.
    """

    __tablename__ = "edits"

    id: Mapped[int] = mapped_column(_ID, primary_key=True, autoincrement=False)
    page: Mapped[str] = mapped_column(_TITLE)
    page_id: Mapped[int] = mapped_column(index=True)
    revision: Mapped[int]
    parent: Mapped[int]
    edited_at: Mapped[float] = mapped_column(index=True)
    status: Mapped[str] = mapped_column(_WORD, index=True)
    reason: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[float] = mapped_column(default=0)
    lease: Mapped[str | None] = mapped_column(_WORD)


class Status(StrEnum):
    """`lifecycle.status_of` says which one a finding has."""

    OPEN = "open"
    DUPLICATE = "duplicate"
    RESOLVED = "resolved"
    FIXED = "fixed"
    FALSE_ALARM = "false_alarm"
    HIDDEN = "hidden"
    EXPIRED = "expired"


class Origin(StrEnum):
    EDIT = "edit"
    SWEEP = "sweep"


class Side(Base):
    """What one article says on the fact in dispute, as `revision` has it. It follows later rewordings."""

    __tablename__ = "sides"
    # A row is long, so the queue's filters read only these.
    __table_args__ = (
        Index("ix_sides_articles", "finding_id", "title", "kind"),
        Index("ix_sides_titled", "title", "finding_id"),
    )

    finding_id: Mapped[int] = mapped_column(
        _ID, ForeignKey("findings.id", ondelete="CASCADE"), primary_key=True, autoincrement=False
    )
    position: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    title: Mapped[str] = mapped_column(_TITLE)
    page_id: Mapped[int | None]  # None if only a local index has the article
    revision: Mapped[int]
    url: Mapped[str]
    seen: Mapped[int] = mapped_column(default=0)  # the last revision that was read again

    kind: Mapped[str] = mapped_column(_WORD)
    cited: Mapped[bool | None]
    # A sweep's sides have these three. Those with one `value_group` agree, in any spelling.
    value_group: Mapped[int | None]
    is_odd: Mapped[bool] = mapped_column(default=False)
    edit_url: Mapped[str | None]
    # From here on, all is the article's own text, which a purge removes.
    text: Mapped[str | None]
    wording: Mapped[str | None]
    section: Mapped[str | None]
    field: Mapped[str | None]
    subject: Mapped[str | None]
    words: Mapped[list[str]] = mapped_column(JSON)  # in dispute, in the same order on every side
    mentions: Mapped[list[str]] = mapped_column(JSON)  # titles of whatever the statement may be about
    context: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))  # see `surroundings`
    # After a purge: a digest of the text and where the words stood, to find them if the revision is restored.
    digest: Mapped[str | None] = mapped_column(_WORD)
    spans: Mapped[list[list[int]] | None] = mapped_column(JSON(none_as_null=True))

    @validates("text")
    def _drop_context(self, _name: str, text: str | None) -> str | None:
        if self.text is not None and text != self.text:
            self.context = None
        return text

    @property
    def statement(self) -> Statement:
        return Statement(
            self.text or "",
            self.section or "",
            kind=self.kind,
            subject=self.subject,
            field=self.field,
            cited=self.cited,
            wording=self.wording or "",
        )

    def hold(self, statement: Statement, words: Iterable[str]) -> None:
        self.kind, self.cited, self.section = statement.kind, statement.cited, statement.section
        self.text, self.wording = statement.text, statement.wording
        self.field, self.subject, self.words = statement.field, statement.subject, list(words)


class Finding(Base):
    """Statements that disagree. Change one only within `lifecycle.changing`."""

    __tablename__ = "findings"
    __table_args__ = (
        Index(
            "ix_findings_queue",
            "status",
            "conflict_score",
            "id",
            "origin",
            "mark",
            "marked_at",
            "reviewed_at",
        ),
    )

    id: Mapped[int] = mapped_column(_ID, primary_key=True)
    # Names the finding on the wiki, where an id would mean another one after a change of database.
    token: Mapped[str] = mapped_column(_WORD, unique=True)
    sides: Mapped[list[Side]] = relationship(
        order_by=Side.position, lazy="selectin", cascade="all, delete-orphan"
    )
    # A digest of the pages and their values, which outlives a purge.
    fingerprint: Mapped[str] = mapped_column(_WORD)
    conflict_score: Mapped[float]
    is_living: Mapped[bool]  # it does, did or may concern a living person
    found_at: Mapped[float]
    origin: Mapped[str] = mapped_column(_WORD, default=Origin.EDIT)
    subject: Mapped[str | None]  # of a sweep's finding. It may be an editor's words, so a purge removes it.
    # Whether the bot follows it on the wiki. It leaves a sweep's findings alone until it is asked for some.
    is_watched: Mapped[bool] = mapped_column(index=True, default=True)

    # The edit that added the claim, if the finding came from one.
    revision: Mapped[int | None] = mapped_column(index=True)
    diff_url: Mapped[str | None]
    edited_at: Mapped[float | None]
    is_changed_fact: Mapped[bool] = mapped_column(default=False)

    # The status follows from the five after it, and is stored only to be queried.
    status: Mapped[str] = mapped_column(_WORD, index=True, default=Status.OPEN)
    is_hidden: Mapped[bool] = mapped_column(default=False)
    mark: Mapped[str | None] = mapped_column(_WORD)
    disagrees: Mapped[bool] = mapped_column(default=True)
    is_expired: Mapped[bool] = mapped_column(default=False)
    is_duplicate: Mapped[bool] = mapped_column(default=False)

    marked_at: Mapped[float | None]  # on the wiki's clock, as are the next two
    worded_at: Mapped[float]  # when a side last changed
    contested_at: Mapped[float] = mapped_column(default=0)  # when it last ended or returned, or a revert
    mark_revision: Mapped[int] = mapped_column(default=0)  # orders the marks of one second
    closed_at: Mapped[float | None]
    reopened_at: Mapped[float | None]
    audited_at: Mapped[float] = mapped_column(index=True)
    reviewed_at: Mapped[float] = mapped_column(index=True, default=0)

    is_strong: Mapped[bool] = mapped_column(default=False)  # passes the false-alarm rate for talk pages
    is_posted: Mapped[bool] = mapped_column(default=False)  # has been in its edit's talk page section
    talk_url: Mapped[str | None]  # while that section is on the page
    is_listed: Mapped[bool] = mapped_column(default=False)  # has been in the worklist
    archive: Mapped[int | None]  # the number of the worklist's archive that has its row
    archived_as: Mapped[str | None] = mapped_column(_WORD)  # the status that this row shows

    @validates("is_hidden")
    def _drop_subject(self, _name: str, is_hidden: bool) -> bool:
        if is_hidden:
            self.subject = None
        return is_hidden

    @property
    def claim(self) -> Side:
        """The side that was checked."""
        return self.sides[0]

    @property
    def evidence(self) -> Side:
        return self.sides[1]


class Decision(Base):
    """A mark that `user` made on the review page. `Status.OPEN` takes back the one before."""

    __tablename__ = "decisions"

    id: Mapped[int] = mapped_column(_ID, primary_key=True)
    finding_id: Mapped[int] = mapped_column(_ID, ForeignKey("findings.id", ondelete="CASCADE"), index=True)
    user: Mapped[str] = mapped_column(_TITLE)
    mark: Mapped[str] = mapped_column(_WORD)
    reason: Mapped[str | None] = mapped_column(_WORD)
    decided_at: Mapped[float]


class Skip(Base):
    """A finding that has left one reviewer's queue, and nobody else's."""

    __tablename__ = "skips"

    user: Mapped[str] = mapped_column(_TITLE, primary_key=True)
    finding_id: Mapped[int] = mapped_column(_ID, primary_key=True, autoincrement=False)


class Membership(Base):
    """A category of an article that has findings. The empty name says that the wiki has been asked."""

    __tablename__ = "memberships"

    category: Mapped[str] = mapped_column(_TITLE, primary_key=True)
    title: Mapped[str] = mapped_column(_TITLE, primary_key=True, index=True)
    source: Mapped[str] = mapped_column(_WORD, primary_key=True)


class Post(Base):
    """The talk page section for an edit. It is recorded before it is saved, and confirmed after."""

    __tablename__ = "posts"

    revision: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    page_id: Mapped[int] = mapped_column(index=True)
    talk_page: Mapped[str] = mapped_column(String(512))
    posted_at: Mapped[float]
    is_confirmed: Mapped[bool]
    shown: Mapped[str | None]  # the statuses that the bot last left there


class MarksRead(Base):
    """The revision of a page up to which editors' marks have been read."""

    __tablename__ = "marks_read"

    page_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    revision: Mapped[int]


class TalkEdit(Base):
    """An edit to a talk page, for the caps."""

    __tablename__ = "talk_edits"

    id: Mapped[int] = mapped_column(_ID, primary_key=True)
    revision: Mapped[int]  # of its post
    saved_at: Mapped[float] = mapped_column(index=True)


class Quotation(Base):
    """Text from `revision` is in the history of the page `place`.

    `exposed_at` is when it turned out that it should not be, for the `reason` given.
    """

    __tablename__ = "quotations"

    token: Mapped[str] = mapped_column(_WORD, primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    place: Mapped[str] = mapped_column(String(512), primary_key=True)
    quoted_at: Mapped[float]
    exposed_at: Mapped[float | None] = mapped_column(index=True)
    reason: Mapped[str | None] = mapped_column(_WORD)
