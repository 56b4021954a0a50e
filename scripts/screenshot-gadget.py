"""Takes the picture of the gadget that the README shows, on a real MediaWiki with the real service.

python scripts/screenshot-gadget.py [--every-state FOLDER]
"""

import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click
from playwright.sync_api import Browser, Route

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import PHONE, WIDE, chromium, open_tab  # noqa: E402
from support.findings import finding, store  # noqa: E402
from support.gadget import BOX, CHECK_TEXT, DARK_MODE, SURFACE, Gadget  # noqa: E402
from support.sample_site import SampleSite, sample_site  # noqa: E402

from crosscheck.findings import Database  # noqa: E402

TITLE = "Kessa Bridge"
WRONG = "The Kessa Bridge opened in 1913."
LONG = {"Long page": "It rains there. " * 31}
BUSY = {"error": {"code": "busy", "message": "The service is busy. Try again in a moment."}}
DOWN = {"error": {"code": "wiki_unavailable", "message": "The wiki is not answering. Try again later."}}


def without_alarm(route: Route) -> None:
    results = route.fetch().json()["results"]
    route.fulfill(json={"results": [result | {"alarm": False} for result in results]})


def selection_states(gadget: Gadget) -> Iterator[str]:
    gadget.choose("selection")
    gadget.reaches("empty")
    yield "unselected"
    gadget.close()
    gadget.select("opened in 1913")
    gadget.button.wait_for()
    yield "button"
    gadget.check("opened in 1913", "long")
    yield "results"
    gadget.check("Opened")
    yield "field"
    gadget.check("Tolls were")
    gadget.panel.locator("summary").evaluate_all("all => all.forEach(each => each.click())")
    yield "no-evidence"
    for name, state, handler in (
        ("possible", "done", without_alarm),
        ("busy", "busy", lambda route: route.fulfill(status=503, json=BUSY)),
        ("failed", "failed", lambda route: route.fulfill(status=503, json=DOWN)),
        ("offline", "offline", lambda route: route.abort()),
    ):
        gadget.page.route(CHECK_TEXT, handler, times=1)
        gadget.check("opened in 1913", state=state)
        yield name
    with gadget.holding():
        gadget.check("opened in 1913", state="loading")
        yield "loading"
        gadget.press("Cancel")
    yield "cancelled"
    gadget.close()


def states(gadget: Gadget, **query: object) -> Iterator[str]:
    """Brings the gadget into each state, and names it."""
    gadget.visit(TITLE, **query)
    yield from selection_states(gadget)
    with gadget.holding("Tolls") as held:
        gadget.choose("article")
        gadget.wait_until(lambda: held)
        yield "article-progress"
        gadget.press("Cancel")
    gadget.press("Continue")
    gadget.reaches("done")
    yield "article"
    gadget.visit("Long page", **query)
    gadget.check("It rains", "It rains there. " * 30 + "It", state="too-long")
    yield "too-long"
    gadget.visit(TITLE, diff="cur", **query)
    yield "diff"
    gadget.choose("edit")
    gadget.reaches("done")
    yield "edit"
    gadget.visit(TITLE, action="edit", **query)
    gadget.check("opened in 1913", within=BOX)
    yield "wikitext"
    gadget.edit_visually(TITLE, **query)
    gadget.check("opened in 1913", within=SURFACE)
    yield "visual"


def picture_every_state(browser: Browser, site: SampleSite, folder: Path) -> None:
    url = f"{site.wiki.url}/index.php?diff=cur&title=Kessa_Bridge"
    store(Database(site.db_url), finding(is_living=True), finding(diff_url=url))
    sizes, schemes = {"wide": WIDE, "narrow": PHONE}, {"light": {}, "dark": DARK_MODE}
    for size, skin, scheme in product(sizes, ("vector-2022", "minerva"), schemes):
        with open_tab(browser, **sizes[size]) as tab:
            gadget = Gadget(tab, site.wiki.url, site.service.url)
            for state in states(gadget, useskin=skin, **schemes[scheme]):
                tab.page.screenshot(
                    path=folder / f"{size}-{skin}-{scheme}-{state}.png", animations="disabled"
                )


def picture_for_readme(browser: Browser, site: SampleSite) -> None:
    with open_tab(browser, viewport={"width": 990, "height": 580}) as tab:
        gadget = Gadget(tab, site.wiki.url, site.service.url)
        gadget.visit(TITLE)
        gadget.check("opened in 1913")
        if gadget.cards.get_attribute("data-standing") != "alarm":
            raise click.ClickException("The sample sentence raised no alarm.")
        tab.page.mouse.move(0, 0)
        tab.page.screenshot(path=ROOT / "docs" / "images" / "gadget.png", animations="disabled")


@click.command()
@click.option("--every-state", type=click.Path(path_type=Path), help="Put a picture of each state here.")
def main(every_state: Path | None) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sample_site(Path(folder), LONG) as site,
        chromium() as browser,
    ):
        site.admin.replace(TITLE, "opened = 1931", "opened = 1913")
        site.admin.replace(TITLE, " It was designed by [[Ada R. Voss]] and opened in 1931.", f"\n\n{WRONG}")
        if every_state:
            picture_every_state(browser, site, every_state)
        else:
            picture_for_readme(browser, site)


if __name__ == "__main__":
    main()
