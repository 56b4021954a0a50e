"""Stores what a sweep found, and closes what it no longer finds."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from crosscheck.findings.categories import Source, set_categories
from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import LIVE, is_followed, update_status
from crosscheck.findings.matching import Stored, Summary, found_fingerprint, revisions_of, summarize
from crosscheck.findings.surroundings import Surroundings
from crosscheck.findings.tables import Finding, Origin, Side, Status
from crosscheck.language import ENGLISH, Language
from crosscheck.sides import SweepFinding, SweepSide

# Few enough that a reviewer's decision waits under a second for its turn.
AT_ONCE = 500
LOCK_WAIT_SECONDS, LOCK_HOLD_SECONDS = 600, 6 * 3600


@dataclass(frozen=True, slots=True)
class Swept:
    """What a sweep has read, and so what its silence means.

    It reports every finding from `min_score` up that has a side in an article which it `covers`. That is
    None if its list was cut short. `revision_of` a title is the index's, or None if it has no such page.
    """

    covers: Callable[[str], bool] | None
    revision_of: Callable[[str], int | None]
    min_score: float = 0
    category: str | None = None


@dataclass(slots=True)
class Tally:
    """`dismissed` were found again, but stay out of the queue."""

    new: int = 0
    kept: int = 0
    dismissed: int = 0
    closed: int = 0

    def __str__(self) -> str:
        return (
            f"Stored the findings: {self.new:,} new, {self.kept:,} known, {self.closed:,} closed, "
            f"{self.dismissed:,} dismissed before. Next, run `crosscheck review` with the same --db."
        )


def store_sweep(
    database: Database, findings: Iterable[SweepFinding], swept: Swept, language: Language = ENGLISH
) -> Tally:
    """May be killed and run again. Nothing closes before `findings` has ended."""
    database.migrate()
    with database.lock("sweep", wait=LOCK_WAIT_SECONDS, hold=LOCK_HOLD_SECONDS):
        with database.reading() as session:
            stored = Stored(session, language)
        writer, changed = _Writer(database, stored), []
        categories: dict[str, tuple[str, ...]] = {}
        for found in findings:
            categories |= {side.title: side.categories for side in found.sides}
            if same := stored.take_same(found):
                writer.keep(same, found)
            elif stored.alike(found):  # it waits, since a later one may be that finding to the letter
                changed.append(found)
            else:
                writer.add(found)
        _match_best_first(changed, stored, writer)
        for each in stored.untaken:
            if seen := _read_without_finding(each, swept):
                writer.close(each, seen)
        writer.flush()
        set_categories(database, Source.EXPORT, categories)
        if swept.category:
            titles = filter(swept.covers, categories)
            set_categories(database, Source.SWEEP, dict.fromkeys(titles, (swept.category,)))
    return writer.tally


def _match_best_first(changed: list[SweepFinding], stored: Stored, writer: "_Writer") -> None:
    waiting = dict(enumerate(changed))
    pairs = [(shared, n, old) for n, found in waiting.items() for shared, old in stored.alike(found)]
    for _, n, old in sorted(pairs, key=lambda pair: (-pair[0], pair[1], -pair[2].id)):
        if n in waiting and old in stored.untaken:
            stored.untaken.remove(old)
            writer.keep(old, waiting.pop(n))
    for found in waiting.values():
        writer.add(found)


def _read_without_finding(old: Summary, swept: Swept) -> dict[str, int]:
    """The revisions in which the sweep would have found it, had it still stood. Empty if there are none."""
    may_close = old.status in LIVE and not old.is_watched and old.conflict_score >= swept.min_score
    if not (may_close and swept.covers and any(swept.covers(side.title) for side in old.sides)):
        return {}
    held = {side.title: at for side in old.sides if (at := swept.revision_of(side.title)) is not None}
    has_every_value = {side.group for side in old.sides if side.title in held} == {s.group for s in old.sides}
    return held if has_every_value and not _is_behind(old, held) else {}


def _is_behind(old: Summary, revisions: dict[str, int]) -> bool:
    """An export may be older than the last sweep's, or than what the review page has read on the wiki."""
    read = ((side.title, max(side.revision, side.seen)) for side in old.sides)
    return any(revisions.get(title, revision) < revision for title, revision in read)


class _Writer:
    """Writes in batches, and only what has changed."""

    def __init__(self, database: Database, stored: Stored) -> None:
        self._database, self._stored = database, stored
        self._new: list[Finding] = []
        self._changes: dict[int, Callable[[Finding], None]] = {}
        self.tally = Tally()

    def add(self, found: SweepFinding) -> None:
        now = time.time()
        finding = Finding(token=secrets.token_hex(8), origin=Origin.SWEEP, is_watched=False, found_at=now)
        finding.status, finding.worded_at = Status.OPEN, 0
        _hold(found, self._stored.is_known_from_an_edit(found), finding)
        update_status(finding)
        self._new.append(finding)
        self.tally.new += not finding.is_duplicate
        self.tally.kept += finding.is_duplicate
        self._flush_if_full()

    def keep(self, old: Summary, found: SweepFinding) -> None:
        self.tally.dismissed += old.status == Status.FALSE_ALARM
        self.tally.kept += old.status != Status.FALSE_ALARM
        revisions, is_duplicate = revisions_of(summarize(found)), self._stored.is_known_from_an_edit(found)
        was = old.fingerprint, revisions_of(old.sides), old.conflict_score, old.disagrees, old.is_duplicate
        is_changed = was != (found_fingerprint(found), revisions, found.conflict_score, True, is_duplicate)
        may_change = not (old.is_watched or _is_behind(old, dict(revisions)))
        if (is_changed and may_change) or (_may_be_living(found) and not old.is_living):
            self._changes[old.id] = partial(_renew, found, is_duplicate, may_change)
            self._flush_if_full()

    def close(self, old: Summary, seen: dict[str, int]) -> None:
        self._changes[old.id] = partial(_end, seen)
        self.tally.closed += 1
        self._flush_if_full()

    def flush(self) -> None:
        with self._database.writing() as session:
            session.add_all(self._new)
            locked = select(Finding).where(Finding.id.in_(self._changes)).with_for_update()
            for finding in session.scalars(locked).all():
                self._changes[finding.id](finding)
                update_status(finding)
        self._new, self._changes = [], {}

    def _flush_if_full(self) -> None:
        if len(self._new) + len(self._changes) >= AT_ONCE:
            self.flush()


def _renew(found: SweepFinding, is_duplicate: bool, may_change: bool, finding: Finding) -> None:
    finding.is_living |= _may_be_living(found)
    if not (may_change and is_followed(finding)) or finding.is_watched:
        return
    quoted = {(side.title, side.revision, side.text) for side in finding.sides}
    # Only newer text can show that a fix has failed.
    if not finding.disagrees or quoted != {(side.title, side.revision, side.text) for side in found.sides}:
        finding.reviewed_at = time.time()
    _hold(found, is_duplicate, finding)


def _end(seen: dict[str, int], finding: Finding) -> None:
    """The sides stay as they were, to show what has been put right."""
    finding.disagrees = False
    for side in finding.sides:
        side.seen = seen.get(side.title, side.seen)


def _hold(found: SweepFinding, is_duplicate: bool, finding: Finding) -> None:
    finding.sides = [_side(position, side) for position, side in enumerate(found.sides)]
    finding.subject, finding.conflict_score = found.subject, found.conflict_score
    finding.fingerprint, finding.is_living = (
        found_fingerprint(found),
        bool(finding.is_living or _may_be_living(found)),
    )
    finding.disagrees, finding.is_duplicate, finding.audited_at = True, is_duplicate, 0


def _may_be_living(found: SweepFinding) -> bool:
    """An index of format 1 has neither sections' numbers nor categories, so it cannot tell."""
    return found.living or any(side.section_number is None for side in found.sides)


def _side(position: int, found: SweepSide) -> Side:
    return Side(
        position=position,
        title=found.title,
        page_id=None,
        revision=found.revision,
        seen=0,
        url=found.url.partition("#")[0],
        edit_url=found.edit_url,
        kind=found.kind,
        cited=found.cited,
        value_group=found.group,
        is_odd=found.odd,
        text=found.text,
        wording=found.wording,
        section=found.section,
        field=found.field,
        subject=found.subject,
        words=[found.value],
        mentions=list(found.mentions),
        context=Surroundings(found.context, found.citation, found.before).to_json(),
    )
