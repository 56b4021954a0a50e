"""How often editors confirm a finding. A fix counts only once the articles bear it out."""

from dataclasses import dataclass

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from crosscheck.findings.tables import Finding, Status

# Talk pages are judged by the latest marks, so that a pause can end, and not by the first few.
WINDOW = 50
LEAST_MARKS = 10
_COUNTS = or_(Finding.mark == Status.FALSE_ALARM, (Finding.mark == Status.FIXED) & ~Finding.disagrees)


@dataclass(frozen=True, slots=True)
class Tally:
    fixed: int
    false_alarms: int

    @property
    def marks(self) -> int:
        return self.fixed + self.false_alarms

    @property
    def precision(self) -> float | None:
        return self.fixed / self.marks if self.marks else None

    def is_below(self, floor: float) -> bool:
        return self.marks >= LEAST_MARKS and self.fixed < floor * self.marks


def all_marks(session: Session) -> Tally:
    query = select(Finding.mark, func.count()).where(Finding.is_watched, _COUNTS).group_by(Finding.mark)
    counts = dict(session.execute(query).all())
    return Tally(counts.get(Status.FIXED, 0), counts.get(Status.FALSE_ALARM, 0))


def talk_marks(session: Session) -> Tally:
    """The latest marks on findings that are strong enough for a talk page, wherever they were reported."""
    query = select(Finding.mark).where(Finding.is_strong, _COUNTS)
    latest = list(session.scalars(query.order_by(Finding.marked_at.desc()).limit(WINDOW)))
    return Tally(latest.count(Status.FIXED), latest.count(Status.FALSE_ALARM))
