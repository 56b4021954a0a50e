"""Checks claims that people wrote, and the sample wiki's shared facts. See docs/model-card.md."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from crosscheck import Claim, Settings, Verdict, build_checker
from crosscheck.checker import Checker
from crosscheck.cli.options import PATH, aggregation_option, models_option, threads_option
from crosscheck.inference.cpus import usable_cpus
from crosscheck.language import ENGLISH, Date, Quantity, Slot
from crosscheck.scoring.aggregation import SHIPPED
from crosscheck_models.cache import cache_option
from crosscheck_models.evaluation.evaluate import checked_pairs
from crosscheck_models.evaluation.figures import fever_figures, pair_figures
from crosscheck_models.evaluation.results import Unseen, check_claims
from crosscheck_models.meaning.train import PAIR_SETS
from crosscheck_models.terminal import track
from crosscheck_models.training.datasets import Data
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.wrong_values import alter


def shared_facts(checker: Checker) -> Iterator[tuple[Claim, Claim]]:
    """Each sentence with a date, or an amount of two digits, that a linked article gives; and a wrong one."""
    claims = {title: checker.claims(title) for title in checker.source.titles()}
    links = {title: {link for each in own for link in each.links} for title, own in claims.items()}

    def is_telling(slot: Slot) -> bool:
        value = slot.value
        return bool(isinstance(value, Date) and value.years) or (
            isinstance(value, Quantity) and value.amount >= 10
        )

    for title, own in claims.items():
        linked = [each for each in claims if each in links[title] or title in links[each]]
        stated = [
            slot for other in linked for each in claims[other] for slot in ENGLISH.parse(each.text).slots
        ]
        for claim in (each for each in own if not each.field):
            parsed = ENGLISH.parse(claim.text)
            for slot in filter(is_telling, parsed.slots):
                is_shared = any(slot.restates(other) and other.restates(slot) for other in stated)
                is_conversion = parsed.text[: slot.start].endswith("(") and isinstance(slot.value, Quantity)
                wrong = alter(parsed, slot, [], Random(claim.text))
                if is_shared and wrong and not is_conversion and not ENGLISH.parse(wrong).holds(slot):
                    yield claim, replace(claim, text=wrong)


def sample_wiki(checker: Checker) -> None:
    facts = list(shared_facts(checker))
    claims = [claim for title in checker.source.titles() for claim in checker.claims(title)]
    missed = [wrong for _, wrong in facts if not checker.alarm(wrong)]
    refuted = [claim for claim in claims if checker.check(claim).verdict is Verdict.REFUTES]
    for name, wrong in (("Missed", missed), ("Refuted", refuted)):
        click.echo("".join(f"{name}: {each.page}: {each.text}\n" for each in wrong), err=True, nl=False)
    click.echo(f"The sample wiki: {len(facts) - len(missed)} of {len(facts)} wrong values alarm.")
    click.echo(f"Of its {len(claims)} statements, {len(refuted)} are refuted as they stand.")


def labelled_sets(unseen: Unseen, count: int) -> None:
    data = unseen.data
    pairs = [row for row in data.pairs if row.set in PAIR_SETS]
    pairs += [*data.labelled_pairs("infotabs_dev"), *data.labelled_pairs("wikifactcheck_dev")]
    fever = Random(0).sample(data.fever, len(data.fever))[:count]
    results = check_claims(unseen.runner, [row.to_claim() for row in fever], unseen.by_meaning(fever))
    click.echo("| Set | Figure | Share | Interval | Rows |\n|---|---|---|---|---|")
    for each in (
        *pair_figures(checked_pairs(unseen, pairs, count)),
        *fever_figures([*zip(fever, results, strict=True)]),
    ):
        click.echo(
            f"| {each.set} | {each.name} | {each.value:.1%} | {each.low:.1%}–{each.high:.1%} | {each.rows} |"
        )


@click.command(help=__doc__)
@click.option("--data", type=PATH, required=True)
@click.option("--index", type=PATH, required=True, help="Of articles.xml.bz2.")
@click.option("--linked-index", type=PATH, required=True, help="Of linked.xml.bz2.")
@click.option(
    "--count", type=click.IntRange(0), default=2000, show_default=True, help="The most of each set."
)
@aggregation_option
@cache_option
@models_option
@threads_option
def main(data, index, linked_index, count, aggregation, cache, models, threads) -> None:
    sample_wiki(build_checker(Settings(models=models, aggregation=aggregation, threads=threads)))
    runner = Runner(index, models, cache / "stages", threads or usable_cpus(), track)
    with TemporaryDirectory() as scratch:
        labelled_sets(
            Unseen(runner, Data(data), linked_index, aggregation or SHIPPED, Path(scratch), 1), count
        )


if __name__ == "__main__":
    main()
