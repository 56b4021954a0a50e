"""The findings in the order that reviewers work through them, with filters and counts."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, false, func, or_, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from crosscheck.findings.precision import Tally
from crosscheck.findings.tables import Finding, Membership, Origin, Side, Skip, Status

PAGE_SIZE = 20
FEW_ARTICLES = 2000


class Stage(StrEnum):
    """A finding's status as a reviewer meets it.

    One that is marked as fixed leaves the queue at once. It returns if its articles are read after that,
    and still disagree.
    """

    OPEN = "open"
    SKIPPED = "skipped"
    FIXED = "fixed"
    FALSE_ALARM = "false_alarm"
    RESOLVED = "resolved"
    OTHER = "other"  # expired, a duplicate or hidden


class Kind(StrEnum):
    ARTICLES = "articles"
    WITHIN = "within"
    WIKIDATA = "wikidata"
    PROSE = "prose"
    INFOBOX = "infobox"
    TABLE = "table"
    EDIT = "edit"
    SWEEP = "sweep"


@dataclass(frozen=True, slots=True)
class Filters:
    """`article` and `category` are names, or else any part of some in any case."""

    stage: Stage = Stage.OPEN
    kind: Kind | None = None
    article: str = ""
    category: str = ""


def stage_of(finding: Finding, *, is_skipped: bool = False) -> Stage:
    is_read_since = finding.marked_at is not None and finding.reviewed_at > finding.marked_at
    stage = _stage(finding.status, finding.mark, is_read_since)
    return Stage.SKIPPED if is_skipped and stage == Stage.OPEN else stage


def _stage(status: str, mark: str | None, is_read_since: bool) -> Stage:
    if status == Status.OPEN:
        return Stage.FIXED if mark and not is_read_since else Stage.OPEN
    return Stage(status) if status in (Status.FIXED, Status.FALSE_ALARM, Status.RESOLVED) else Stage.OTHER


def precision_of(counts: Counter[Stage]) -> Tally:
    return Tally(counts[Stage.FIXED], counts[Stage.FALSE_ALARM])


def find(session: Session, token: str) -> Finding | None:
    return session.scalar(select(Finding).where(Finding.token == token))


_IS_READ_SINCE = Finding.reviewed_at > Finding.marked_at


class Queue:
    """The findings that pass the filters, as `user` has them. The surest come first, or the last decided."""

    def __init__(self, session: Session, filters: Filters, user: str | None) -> None:
        self._session, self._stage = session, filters.stage
        self._skips = select(Skip.finding_id).where(Skip.user == user) if user else None
        self._scope = [
            *([_of_kind(filters.kind)] if filters.kind else []),
            *([self._on_article(filters.article)] if filters.article else []),
            *([self._in_category(filters.category)] if filters.category else []),
        ]
        self._where = [*self._scope, self._at(filters.stage)]
        is_decided = filters.stage in (Stage.FIXED, Stage.FALSE_ALARM)
        self._order: InstrumentedAttribute[Any] = Finding.marked_at if is_decided else Finding.conflict_score

    def counts(self) -> Counter[Stage]:
        # Apart, since the unmarked can be counted in the order of an index.
        unmarked = select(Finding.status, func.count()).where(*self._scope, Finding.mark.is_(None))
        keys = Finding.status, Finding.mark, _IS_READ_SINCE
        marked = select(*keys, func.count()).where(*self._scope, Finding.mark.is_not(None))
        counts: Counter[Stage] = Counter()
        for status, number in self._session.execute(unmarked.group_by(Finding.status)):
            counts[_stage(status, None, False)] += number
        for status, mark, is_read_since, number in self._session.execute(marked.group_by(*keys)):
            counts[_stage(status, mark, is_read_since)] += number
        if self._skips is not None and self._session.scalar(self._skips.limit(1)):
            counts[Stage.SKIPPED] = self._count(*self._scope, self._at(Stage.SKIPPED))
            counts[Stage.OPEN] -= counts[Stage.SKIPPED]
        return counts

    def position(self, finding: Finding) -> int:
        """How many come before it, whether or not it passes the filters itself."""
        if (key := getattr(finding, self._order.key)) is None:
            return 0
        is_before = or_(self._order > key, Finding.id > finding.id)
        return self._count(*self._where, self._order >= key, is_before)

    def findings(self, start: int, limit: int) -> list[Finding]:
        ids = select(Finding.id).where(*self._where).order_by(self._order.desc(), Finding.id.desc())
        ordered = self._session.scalars(ids.offset(start).limit(limit)).all()
        rows = {
            each.id: each for each in self._session.scalars(select(Finding).where(Finding.id.in_(ordered)))
        }
        return [rows[id] for id in ordered if id in rows]

    def stage_of(self, finding: Finding) -> Stage:
        is_skipped = self._skips is not None and self._session.scalar(
            self._skips.where(Skip.finding_id == finding.id)
        )
        return stage_of(finding, is_skipped=bool(is_skipped))

    def _count(self, *conditions: ColumnElement[bool]) -> int:
        return self._session.scalar(select(func.count(Finding.id)).where(*conditions)) or 0

    def _at(self, stage: Stage) -> ColumnElement[bool]:
        is_open = Finding.status == Status.OPEN
        is_waiting = is_open & or_(Finding.mark.is_(None), _IS_READ_SINCE)
        is_skipped = false() if self._skips is None else Finding.id.in_(self._skips)
        return {
            Stage.OPEN: is_waiting & ~is_skipped,
            Stage.SKIPPED: is_waiting & is_skipped,
            Stage.FIXED: and_(
                Finding.status.in_((Status.FIXED, Status.OPEN)),
                Finding.mark == Status.FIXED,
                or_(~is_open, ~_IS_READ_SINCE),
            ),
            Stage.OTHER: Finding.status.in_((Status.EXPIRED, Status.DUPLICATE, Status.HIDDEN)),
        }.get(stage, Finding.status == stage)

    def _on_article(self, name: str) -> ColumnElement[bool]:
        is_named = self._named(Side.title, name)
        return self._on_any(select(Side.title).where(is_named), is_named)

    def _in_category(self, name: str) -> ColumnElement[bool]:
        members = select(Membership.title).where(self._named(Membership.category, name))
        return self._on_any(members, members.where(Membership.title == Side.title).exists())

    def _named(self, column: InstrumentedAttribute[str], name: str) -> ColumnElement[bool]:
        is_whole = self._session.scalar(select(column).where(column == name).limit(1))
        return column == name if is_whole else column.icontains(name, autoescape=True)

    def _on_any(self, titles: Select[str], is_one_of_them: ColumnElement[bool]) -> ColumnElement[bool]:
        """A few articles are quickest to start from. Among many, a page of findings is soon full."""
        few = self._session.scalars(titles.distinct().limit(FEW_ARTICLES + 1)).all()
        if len(few) > FEW_ARTICLES:
            return Finding.sides.any(is_one_of_them)
        return Finding.id.in_(select(Side.finding_id).where(Side.title.in_(few)))


def _of_kind(kind: Kind) -> ColumnElement[bool]:
    if kind in (Kind.EDIT, Kind.SWEEP):
        return Finding.origin == Origin(kind)
    if kind in (Kind.ARTICLES, Kind.WITHIN):
        # "wikidata" sorts after every other kind.
        is_one, has_articles_only = (
            func.min(Side.title) == func.max(Side.title),
            func.max(Side.kind) != Kind.WIKIDATA,
        )
        test = is_one if kind == Kind.WITHIN else ~is_one & has_articles_only
        return select(test).where(Side.finding_id == Finding.id).correlate(Finding).scalar_subquery()
    return Finding.sides.any(Side.kind.in_(("prose", "list", "quote") if kind == Kind.PROSE else [kind]))
