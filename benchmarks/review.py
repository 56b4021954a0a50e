"""How quick the review page is with many findings, which are made up.

python benchmarks/review.py --db URL [--findings 100000]
"""

import random
import re
import resource
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape

import click

from crosscheck.findings import Database
from crosscheck.findings.sweeps import Swept, store_sweep
from crosscheck.sides import Context, Part, SweepFinding, SweepSide
from crosscheck_service.review.local import create_local_app
from crosscheck_service.review.store import Store

ROUNDS = 5
FINDINGS_AN_ARTICLE = 2
KINDS = ("prose", "prose", "infobox", "table")
FILLER = Part("", "This sentence only stands beside the one in dispute, and is about as long as any other.")
VIEWS = {
    "The first finding": "",
    "The last page": "page=999999",
    "One article": "article=Article 77",
    "Part of a title": "article=ticle 77",
    "A category of 1% of the articles": "category=Small 7",
    "A category of half of them": "category=Large 1",
    "Within one article": "kind=within",
    "Between articles": "kind=articles",
    "In an infobox": "kind=infobox",
    "Fixed": "status=fixed",
}


def made_up(count: int) -> Iterator[SweepFinding]:
    draw = random.Random(0)
    for number in range(count):
        articles = [draw.randrange(count // FINDINGS_AN_ARTICLE) for _ in range(draw.choice((2, 2, 2, 3, 5)))]
        articles = articles[:1] * len(articles) if draw.random() < 0.3 else articles
        sides = (side(number, n, article, draw.choice(KINDS)) for n, article in enumerate(articles))
        yield SweepFinding(1 - number / count / 2, f"Article {articles[0]}", tuple(sides))


def side(number: int, position: int, article: int, kind: str) -> SweepSide:
    value, url = "1915" if position else "1916", f"https://wiki.example/w/index.php?oldid={article}"
    text = f"Statement {position} on fact {number} says that it happened in {value}."
    return SweepSide(
        *(f"Article {article}", "History", article, url, text, None, None, (), kind),
        value=value,
        group=bool(position),
        odd=not position,
        context=Context((FILLER, FILLER, Part("", text), FILLER, FILLER), 2),
        categories=(f"Large {article % 2}", f"Small {article % 100}", f"Tiny {article % 10_000}"),
        section_number=1,
    )


@contextmanager
def timed(times: dict[str, list[tuple[float, float]]], name: str) -> Iterator[None]:
    started, cpu = time.perf_counter(), time.process_time()
    yield
    times.setdefault(name, []).append((time.perf_counter() - started, time.process_time() - cpu))


@click.command(help=__doc__)
@click.option("--db", required=True, help="A database for this alone. If it has findings, those are used.")
@click.option("--findings", default=100_000, show_default=True)
def main(db: str, findings: int) -> None:
    database = Database(db)
    for step in () if database.exists() else ("Storing a sweep", "Storing it again"):
        started, cpu = time.perf_counter(), time.process_time()
        store_sweep(database, made_up(findings), Swept(lambda _: True, lambda _: None))
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        click.echo(f"{step}: {seconds:.0f} s, {cpu:.0f} s of CPU, {megabytes} MB")
    client = create_local_app(Store(database, None)).test_client()
    times: dict[str, list[tuple[float, float]]] = {}
    page = client.get("/review")
    for choice in ({"action": "fixed"}, {"action": "skip"}, {"reason": "misread"}) * ROUNDS:
        action, form = re.findall(r'action="(/review/decide[^"]*)">(.*?)</form>', page.text, re.S)[-1]
        fields = dict(re.findall(r'hidden" name="(\w+)" value="([^"]*)"', form)) | choice
        with timed(times, "A decision, and the next finding"):
            page = client.post(unescape(action), data=fields, follow_redirects=True)
    for name, query in [*VIEWS.items()] * ROUNDS:
        with timed(times, name):
            page = client.get(f"/review?{query}")
        if 'id="finding"' not in page.text:
            raise click.ClickException(f"{name} shows no finding.")
    for name, each in times.items():
        seconds, cpu = map(statistics.median, zip(*each, strict=True))
        click.echo(f"{name}: {seconds * 1000:.0f} ms, {cpu * 1000:.0f} ms of this process's CPU")


if __name__ == "__main__":
    main()
