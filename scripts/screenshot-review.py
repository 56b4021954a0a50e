"""Takes the picture of the review page that the docs show, from invented articles.

python scripts/screenshot-review.py [--every-state FOLDER]
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Browser, Page

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import PHONE, WIDE, chromium, open_tab  # noqa: E402
from support.review import copied_database, serving  # noqa: E402

VIEWS = {
    "within": "kind=within",
    "edit": "kind=edit",
    "wikidata": "kind=wikidata",
    "living": "article=Edda",
    "no-match": "category=Nothing",
    "failure": "finding=0",
}


@contextmanager
def fresh_page(browser: Browser, **options: object) -> Iterator[Page]:
    with TemporaryDirectory() as folder:
        database = copied_database(Path(folder), samples=True)
        with serving(database) as url, open_tab(browser, **options) as tab:
            tab.page.goto(url)
            yield tab.page


def press(page: Page, key: str) -> None:
    with page.expect_navigation():
        page.keyboard.press(key)


def states(page: Page) -> Iterator[str]:
    """Brings the page into each state, and names it."""
    url = page.url.partition("?")[0]
    yield "open"
    for name, key in (("keys", "?"), ("reasons", "n")):
        page.keyboard.press(key)
        yield name
        page.keyboard.press("Escape")
    for name, query in VIEWS.items():
        page.goto(f"{url}?{query}")
        yield name
    page.goto(url)
    for key in "f2s":
        press(page, key)
    yield "after-a-decision"
    for status in ("fixed", "false_alarm", "skipped"):
        page.goto(f"{url}?status={status}")
        yield status
    page.goto(f"{url}?kind=wikidata")
    press(page, "f")
    yield "finished"


@click.command()
@click.option("--every-state", type=click.Path(path_type=Path), help="Put a picture of each state here.")
def main(every_state: Path | None) -> None:
    with chromium() as browser:
        if every_state is None:
            with fresh_page(
                browser, viewport={"width": 1360, "height": 900}, device_scale_factor=1.25
            ) as page:
                page.screenshot(path=ROOT / "docs" / "images" / "review.png")
            return
        for (size, device), scheme in product({"wide": WIDE, "narrow": PHONE}.items(), ("light", "dark")):
            with fresh_page(browser, **device, color_scheme=scheme) as page:
                for state in states(page):
                    page.screenshot(path=every_state / f"{size}-{scheme}-{state}.png")


if __name__ == "__main__":
    main()
