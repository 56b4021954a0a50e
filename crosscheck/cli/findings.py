"""Printing a finding for people: each value, and the statements that give it."""

from rich.console import Console
from rich.text import Text

from crosscheck.cli.show import show_quotation
from crosscheck.sides import SweepFinding
from crosscheck.sweep.report.summary import topic, values_of
from crosscheck.text import tidy


def show_finding(out: Console, number: int, finding: SweepFinding) -> None:
    kind = "within one article, " * finding.is_within_one_article
    heading = f"{number}. {topic(finding)}"
    out.print(Text.assemble((heading, "bold"), (f" ({kind}score {finding.conflict_score:.3f})", "dim")))
    for value in values_of(finding):
        odd = (": the odd one" * value.odd, "red")
        out.print(Text.assemble("  ", (tidy(value.words), "bold"), f", in {value.support}", odd))
        for side in value.shown:
            show_quotation(out, side, [side.value], indent=4, citation=side.citation)
        if value.unshown:
            titles = ", ".join(dict.fromkeys(tidy(side.title) for side in value.unshown))
            out.print(f"    Also in {titles}", style="dim")
    out.print()
