"""`crosscheck index`."""

from dataclasses import asdict
from pathlib import Path

import click

from crosscheck.cli.common import console, json_option, print_json, progress, setting, templates_option
from crosscheck.cli.options import MAX_THREADS, PATH
from crosscheck.inference.cpus import usable_cpus
from crosscheck.text import tidy
from crosscheck.wikitext import Dialect


@click.command()
@click.argument("dumps", nargs=-1, required=True, type=PATH, metavar="DUMP...")
@setting("index", "The folder of the index to build or update.", type=PATH, required=True)
@templates_option
@setting(
    "threads", "Processes that read wikitext.  [default: the CPU limit]", type=click.IntRange(1, MAX_THREADS)
)
@json_option
def index(
    dumps: tuple[Path, ...], index: Path, templates: Path | None, threads: int | None, as_json: bool
) -> None:
    """Build or update a local index from MediaWiki XML exports (.xml, .bz2, .gz, .xz or .zip).

    A run that was cut short goes on from its last checkpoint when it is given again.
    """
    from crosscheck.index.build import index_dumps  # the other commands start faster without it

    with progress() as bars:
        task = bars.add_task("Indexing", total=None)
        logged = -1

        def show(done: int, total: int) -> None:
            nonlocal logged
            bars.update(task, completed=done, total=total)
            tenths = 10 * done // max(total, 1)
            if bars.disable and tenths > logged:
                logged = tenths
                click.echo(f"Indexing: {10 * tenths}%", err=True)

        summary = index_dumps(
            dumps,
            index,
            Dialect.load(templates),
            show,
            processes=threads or usable_cpus(),
            on_incomplete=lambda page: console(stderr=True).print(
                f"Skipped {tidy(page.title)}: the export has no {page.lacks} for it.", soft_wrap=True
            ),
        )
    counts = asdict(summary)
    if as_json:
        print_json(counts)
        return
    kept = ", ".join(_counted(counts.pop(name), name) for name in ("articles", "sentences", "redirects"))
    left_out = ", ".join(_counted(count, name) for name, count in counts.items() if count)
    console().print(f"Indexed {kept} in {index}." + (f" Left out: {left_out}." if left_out else ""))


def _counted(count: int, name: str) -> str:
    words = {"other_namespaces": "in other namespaces"}.get(name) or name.removesuffix("s" * (count == 1))
    return f"{count:,} {words}"
