"""`crosscheck index`."""

from contextlib import nullcontext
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

    A Wikidata JSON dump may be given beside them, or later. A run that was cut short goes on from its
    last checkpoint in the exports when it is given again.
    """
    # The other commands start faster without these.
    from crosscheck.index.build import IndexSummary, index_dumps
    from crosscheck.index.folder import IndexFolder
    from crosscheck.wikidata.dumps import is_dump
    from crosscheck.wikidata.indexing import adding_items, export_sites

    entities = [each for each in dumps if is_dump(each)]
    exports = [each for each in dumps if each not in entities]
    sites = export_sites(exports) if entities else []
    first, total = (sum(each.stat().st_size for each in some if each.is_file()) for some in (entities, dumps))
    dialect = Dialect.load(templates)
    with progress() as bars:
        task = bars.add_task("Indexing", total=None)
        logged = -1

        def show(done: int) -> None:
            nonlocal logged
            bars.update(task, completed=done, total=total)
            tenths = 10 * done // max(total, 1)
            if bars.disable and tenths > logged:
                logged = tenths
                click.echo(f"Indexing: {10 * tenths}%", err=True)

        with adding_items(entities, index, sites, show) if entities else nullcontext() as items:
            summary = IndexSummary()
            if exports:
                summary = index_dumps(
                    exports,
                    index,
                    dialect,
                    lambda done, _total: show(first + done),
                    processes=threads or usable_cpus(),
                    on_incomplete=lambda page: console(stderr=True).print(
                        f"Skipped {tidy(page.title)}: the export has no {page.lacks} for it.", soft_wrap=True
                    ),
                )
    counts = asdict(summary) | ({"wikidata_items": items or 0} if entities else {})
    if as_json:
        print_json(counts)
        return
    names = ["articles", "sentences", "redirects"] * bool(exports) + ["wikidata_items"] * bool(entities)
    kept = ", ".join(_counted(counts.pop(name), name) for name in names)
    left_out = ", ".join(_counted(count, name) for name, count in counts.items() if count)
    console().print(f"Indexed {kept} in {index}." + (f" Left out: {left_out}." if left_out else ""))
    if not IndexFolder(index).is_index():
        console().print("It has no articles yet. Index a MediaWiki export into the same folder.")


def _counted(count: int, name: str) -> str:
    words = {"other_namespaces": "in other namespaces"}.get(name) or name.removesuffix("s" * (count == 1))
    return f"{count:,} {words.replace('wikidata_', 'Wikidata ')}"
