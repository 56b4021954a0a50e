"""The `crosscheck-models` command."""

from pathlib import Path

import click

from crosscheck.cli.common import ExplainingGroup, console, json_option, print_json
from crosscheck.cli.options import models_option, threads_option
from crosscheck.errors import ModelsError
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.manifest import Manifest
from crosscheck_models.export.catalogue import CATALOGUE
from crosscheck_models.fever.cli import fever
from crosscheck_models.folder import verify as verify_folder
from crosscheck_models.packs import install, pack
from crosscheck_models.research import evaluate, review_candidates, train
from crosscheck_models.terminal import needing_build_extra, track
from crosscheck_models.wikicheck.cli import pairs


@click.group(cls=ExplainingGroup, commands=[pack, install, pairs, train, evaluate, review_candidates, fever])
@click.version_option(package_name="wiki-crosscheck")
def main() -> None:
    """Builds, trains and evaluates Crosscheck's models."""


@main.command()
@models_option
@threads_option
@click.option("--force", is_flag=True, help="Build even if the folder is up to date.")
@json_option
def build(models: Path, threads: int | None, force: bool, as_json: bool) -> None:
    """Download, export, quantize and verify the models."""
    threads = threads or usable_cpus()
    manifest = None if force else _up_to_date(models, threads)
    if manifest is None:
        with needing_build_extra():
            from crosscheck_models.export.build import build as build_folder
        manifest = build_folder(models, threads, track)
    _describe(models, manifest, as_json)


@main.command()
@models_option
@threads_option
@json_option
def verify(models: Path, threads: int | None, as_json: bool) -> None:
    """Check the models' checksums, and their answers on this CPU."""
    _describe(models, verify_folder(models, threads or usable_cpus()), as_json)


def _up_to_date(folder: Path, threads: int) -> Manifest | None:
    try:
        manifest = verify_folder(folder, threads)
    except ModelsError:
        return None
    return (
        manifest if all(manifest.models[model.role].origin == model.origin for model in CATALOGUE) else None
    )


def _describe(folder: Path, manifest: Manifest, as_json: bool) -> None:
    for role, record in manifest.models.items():
        if as_json:
            print_json({"role": role, **record.model_dump(exclude={"probes", "labels"})})
        else:
            megabytes = sum(file.size for file in record.files.values()) / 1e6
            console().print(
                f"{role}: {record.source}, {megabytes:.0f} MB, agrees with fp32 on"
                f" {record.agreement:.1%} ({record.compared_on} inputs)"
            )
    console(stderr=True).print(f"The models in {folder} are ready.", soft_wrap=True)
