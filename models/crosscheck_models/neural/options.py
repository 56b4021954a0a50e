"""What the training commands' interfaces share."""

from functools import partial

import click

from crosscheck.cli.common import print_json
from crosscheck.cli.options import PATH
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.neural.runs import Figures

shown_option = partial(click.option, show_default=True)
seed_option = shown_option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=Recipe.seed, help="Decides every random draw."
)
wiki_pages_option = click.option(
    "--wiki-pages", type=PATH, help="FEVER's wiki-pages folder, which its official claims need."
)


def show_figures(figures: Figures, as_json: bool) -> None:
    if as_json:
        print_json(figures)
        return
    for name, value in figures.items():
        shown = f"{value:,.0f}" if value > 1 and value == int(value) else f"{value:.3f}"
        click.echo(f"{name.replace('_', ' ')}: {shown}")
