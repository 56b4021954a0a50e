"""Takes the picture of the page that the docs show, from the real service on the sample wiki.

python scripts/screenshot-service.py [--every-state FOLDER]
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click
from playwright.sync_api import Page, Route

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import PHONE, WIDE, chromium, open_tab  # noqa: E402
from support.service import Service  # noqa: E402

ROUTE = "**/v1/check-text"
PARAGRAPH = "The Kessa Bridge opened in 1913. It was designed by Ada R. Voss."
HOLD_LATER_BATCHES = """() => {
  const real = window.fetch;
  window.fetch = (url, asked) => (/"start"/.test(asked.body) ? new Promise(() => {}) : real(url, asked));
}"""
BUSY = {"error": {"code": "busy", "message": "The service is busy. Try again in a moment."}}


def check(page: Page, text: str, shown: str, article: str = "Kessa Bridge") -> None:
    page.locator("#text").fill(text)
    page.locator("#page").fill(article)
    page.locator("#page").press("Enter")
    page.locator(shown).first.wait_for()


def without_alarm(route: Route) -> None:
    results = route.fetch().json()["results"]
    route.fulfill(json={"results": [result | {"alarm": False} for result in results]})


def states(page: Page) -> Iterator[str]:
    """Brings the page into each state, and names it."""
    yield "empty"
    check(page, f"{PARAGRAPH} Kessa Bridge has a famous ghost. Quokkas juggle saxophones.", ".result")
    for summary in page.locator("summary:visible").all()[-1:]:
        summary.click()
    yield "results"
    check(page, "The Kessa Bridge is in Tellby. The capital of Marlund is Tellby.", ".notice", "kessa bridge")
    yield "notice"
    check(page, page.locator("#examples a").nth(1).inner_text(), ".notice", "")
    yield "own-sentence"
    page.evaluate(HOLD_LATER_BATCHES)
    check(page, "Kessa Bridge", "#stop", "")
    page.locator("#rest > summary").click()
    yield "article"
    check(page, "It rains. " * 40, ".notice")
    yield "too-long"
    for name, handler, shown in (
        ("possible", without_alarm, ".result"),
        ("busy", lambda route: route.fulfill(status=503, json=BUSY), ".notice"),
        ("offline", lambda route: route.abort(), ".notice"),
    ):
        page.route(ROUTE, handler, times=1)
        check(page, "The Kessa Bridge opened in 1913.", shown)
        yield name
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    check(page, PARAGRAPH, "#progress")
    yield "loading"


@click.command()
@click.option("--every-state", type=click.Path(path_type=Path), help="Put a picture of each state here.")
def main(every_state: Path | None) -> None:
    with Service() as service, chromium() as browser:
        if every_state is None:
            with open_tab(browser, viewport={"width": 880, "height": 600}, device_scale_factor=1.5) as tab:
                tab.page.goto(service.url)
                tab.page.locator("#examples a").first.wait_for()
                check(tab.page, PARAGRAPH, ".result")
                tab.page.locator("#page").blur()
                tab.page.screenshot(path=ROOT / "docs" / "images" / "service.png", full_page=True)
            return
        for (size, device), scheme in product({"wide": WIDE, "narrow": PHONE}.items(), ("light", "dark")):
            with open_tab(browser, **device, color_scheme=scheme) as tab:
                tab.page.goto(service.url)
                for state in states(tab.page):
                    tab.page.screenshot(path=every_state / f"{size}-{scheme}-{state}.png", full_page=True)


if __name__ == "__main__":
    main()
