"""What `crosscheck sweep` does: runs the sweep before the user's eyes, and gives its findings every form."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path

import click

from crosscheck.assembly import build_joiner, open_source
from crosscheck.cli import spreadsheet
from crosscheck.cli.common import console, print_json, progress, read_text
from crosscheck.cli.findings import show_finding
from crosscheck.cli.options import mention_sample_wiki
from crosscheck.cli.output import use_utf8, without_direction_controls
from crosscheck.errors import InputError
from crosscheck.findings import Database
from crosscheck.findings.sweeps import Swept, store_sweep
from crosscheck.index.subjects import SubjectIndex
from crosscheck.settings import Settings
from crosscheck.sides import SweepFinding
from crosscheck.sources.local import LocalIndex
from crosscheck.sweep.report.html import report_parts
from crosscheck.sweep.report.summary import counted
from crosscheck.sweep.report.wikitext import table_lines
from crosscheck.sweep.run import OnProgress, Outcome, Workers, own_cores, sweep
from crosscheck.sweep.scope import Scope, category_scope, titles_in, titles_scope
from crosscheck.sweep.state import default_state, open_state

TEXT_LIMIT, HTML_LIMIT = 20, 1_000
UPDATE_SECONDS, LOG_SECONDS, ESTIMATE_SECONDS = 0.2, 30, 120
UNKNOWN_TITLES_NAMED = 10


@dataclass(frozen=True)
class Wanted:
    category: str | None
    depth: int
    titles: Path | None

    def scope(self, index: SubjectIndex) -> Scope:
        if self.category is not None:
            return category_scope(index, self.category, self.depth)
        return titles_scope(index, titles_in(read_text(self.titles))) if self.titles else Scope()


@dataclass(frozen=True)
class Outputs:
    form: str
    limit: int | None
    html: Path | None
    db: str | None


def run_sweep(
    settings: Settings,
    wanted: Wanted,
    outputs: Outputs,
    state: Path | None,
    broker: str | None,
    secret: str | None,
) -> None:
    # Whatever can be wrong is found before the hours of work.
    workers, source = _workers(broker, secret), open_source(settings)
    assert isinstance(source, LocalIndex)
    least = build_joiner(settings).threshold
    if outputs.html and not outputs.html.parent.is_dir():
        raise InputError(f"Cannot write {outputs.html}, since there is no such folder. Check the path.")
    database = None if outputs.db is None else Database(outputs.db)
    if database:
        database.migrate()
    mention_sample_wiki(settings)
    state = state or (default_state(Path(settings.index)) if settings.index else None)
    with source.by_subject() as index, open_state(state) as saved:
        scope = wanted.scope(index)
        _mention_unknown(scope)
        notes = []
        with _progress() as on_progress:
            outcome = sweep(index, source.language, scope, settings, saved, workers, on_progress)
            # What is kept comes first, since the reader of a pipe may end the printing.
            if database:
                swept = Swept(lambda t: scope.covers(index.key(t)), index.revision_of, least, scope.category)
                tally = store_sweep(database, _tracked(outcome, on_progress), swept, source.language)
                notes.append(str(tally))
        if outputs.html:
            _write_report(outputs.html, outcome, scope, outputs.limit or HTML_LIMIT)
            notes.append(f"Wrote the report to {outputs.html}.")
        _print(outcome, outputs)
        for line in (*_summary(outcome, outputs), *notes):
            click.echo(line, err=True)


def _workers(broker: str | None, secret: str | None) -> Workers:
    if not broker:
        return own_cores
    from crosscheck.sweep.broker import remote_workers, sweep_app

    return partial(remote_workers, sweep_app(broker, secret))


def _mention_unknown(scope: Scope) -> None:
    if scope.unknown:
        named = ", ".join(repr(title[:100]) for title in scope.unknown[:UNKNOWN_TITLES_NAMED])
        more = " and others" * (len(scope.unknown) > UNKNOWN_TITLES_NAMED)
        click.echo(
            f"The index has no article for {counted(len(scope.unknown), 'title')}: {named}{more}.", err=True
        )


@contextmanager
def _progress() -> Iterator[OnProgress]:
    """A bar for a person, and a line now and then for a log."""
    with progress() as bars:
        bars.speed_estimate_period = ESTIMATE_SECONDS
        task = bars.add_task("", total=None)
        updated = logged = time.monotonic()

        def show(stage: str, done: int, total: int) -> None:
            nonlocal updated, logged
            if (now := time.monotonic()) - updated < UPDATE_SECONDS:
                return
            if bars.tasks[0].description != stage:
                bars.reset(task, description=stage, completed=done)
            bars.update(task, completed=done, total=total)
            updated, left = now, bars.tasks[0].time_remaining
            if bars.disable and now - logged >= LOG_SECONDS:
                logged, estimate = now, f", {timedelta(seconds=left)} left" if left else ""
                click.echo(f"{stage}: {done / total:.0%}{estimate}", err=True)

        yield show


def _tracked(outcome: Outcome, on_progress: OnProgress) -> Iterator[SweepFinding]:
    total = len(outcome)
    for done, finding in enumerate(outcome.findings()):
        on_progress("Storing", done, total)
        yield finding


def _write_report(path: Path, outcome: Outcome, scope: Scope, limit: int) -> None:
    articles = counted(outcome.plan.articles, "article")
    swept = f"Category:{scope.category} ({articles})" if scope.category else articles
    parts = report_parts(outcome.findings(limit), swept, min(limit, len(outcome)), len(outcome))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(map(without_direction_controls, parts))


def _print(outcome: Outcome, outputs: Outputs) -> None:
    findings = outcome.findings(outputs.limit or (TEXT_LIMIT if outputs.form == "text" else None))
    if outputs.form == "csv":
        spreadsheet.print_findings(findings)
    elif outputs.form == "wikitext":
        use_utf8()
        for line in table_lines(findings, len(outcome)):
            click.echo(line)
    else:
        for number, finding in enumerate(findings, 1):
            if outputs.form == "json":
                print_json(finding.to_dict())
            else:
                show_finding(console(), number, finding)


def _summary(outcome: Outcome, outputs: Outputs) -> Iterator[str]:
    plan, total = outcome.plan, len(outcome)
    kept = plan.subjects - outcome.joined
    reused = f" ({kept:,} of its {counted(plan.subjects, 'subject')} from saved work)" if kept else ""
    yield f"Found {counted(total, 'disagreement')} in a sweep of {counted(plan.articles, 'article')}{reused}."
    if outputs.form == "text" and not outputs.limit and total > TEXT_LIMIT:
        yield f"These are the surest {TEXT_LIMIT}. For more, give --limit, --html FILE or --db."
    if plan.outdated:
        yield (
            f"An earlier release indexed {plan.outdated:,} of them, so these were compared with little but "
            "themselves. For a full sweep, run crosscheck index on the export again."
        )
