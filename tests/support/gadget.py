"""The gadget in a browser tab, as an editor works it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Locator, Request, Route, expect
from support.browser import Tab
from support.service import eventually

DARK_MODE = {"vectornightmode": 1, "minervanightmode": 1}

# Selects from the start of `first` to the end of `last`, each of which may span elements.
SELECT = """(root, [first, last]) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const places = [];
  let text = '';
  while (walker.nextNode()) {
    const node = walker.currentNode;
    text += node.data.replaceAll('\\u00a0', ' ');
    for (let at = 0; at < node.length; at++) places.push([node, at]);
  }
  const start = text.indexOf(first), end = text.indexOf(last, start);
  if (start < 0 || end < 0) throw new Error(`The page does not say ${first} … ${last}`);
  const [node, at] = places[end + last.length - 1];
  const box = node.parentElement.getBoundingClientRect();
  if (box.top < 0 || box.bottom > innerHeight) node.parentElement.scrollIntoView({ block: 'center' });
  getSelection().removeAllRanges();
  getSelection().setBaseAndExtent(...places[start], node, at + 1);
}"""
SELECT_IN_BOX = """(box, [first, last]) => {
  const start = box.value.indexOf(first), end = box.value.indexOf(last, start);
  if (start < 0 || end < 0) throw new Error(`The box does not say ${first} … ${last}`);
  box.focus();
  box.setSelectionRange(0, 0);
  box.setSelectionRange(start, end + last.length);
}"""
_TOOLS_MENU = "#vector-page-tools-dropdown-checkbox, #page-actions-overflow-toggle"
ARTICLE = "#mw-content-text > .mw-parser-output"
CHECK_TEXT = "**/v1/check-text*"
BOX = "#wpTextbox1"
SURFACE = ".ve-ce-documentNode"


BOX_OF = "each => each.getBoundingClientRect().toJSON()"
SCREEN = """() => {
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  return new DOMRect(offsetLeft, offsetTop, width, height).toJSON();
}"""
_SIDES = (("left", "right"), ("top", "bottom"))


def is_within(inner: dict[str, float], outer: dict[str, float]) -> bool:
    return all(outer[start] - 1 <= inner[start] and inner[end] <= outer[end] + 1 for start, end in _SIDES)


def overlap(one: dict[str, float], other: dict[str, float]) -> bool:
    return all(one[start] < other[end] and other[start] < one[end] for start, end in _SIDES)


def texts_in(body: dict[str, Any]) -> list[str]:
    return [each["text"] for each in body.get("texts", [body])]


class Gadget:
    """`requests` are those that went to the service."""

    def __init__(self, tab: Tab, wiki_url: str, service_url: str) -> None:
        self.tab, self.page, self._wiki_url = tab, tab.page, wiki_url
        self._visited = "", ""
        self.requests: list[Request] = []
        self.page.on("request", lambda each: each.url.startswith(service_url) and self.requests.append(each))
        self.button = self.page.locator(".crosscheck-button")
        self.panel = self.page.locator(".crosscheck-panel")
        self.status = self.panel.get_by_role("status")
        self.cards = self.panel.locator(".crosscheck-card")
        self.marks = self.page.locator("mark.crosscheck-mark")

    @property
    def sent(self) -> list[dict[str, Any]]:
        return [each.post_data_json for each in self.requests if each.method == "POST"]

    @property
    def texts(self) -> list[str]:
        return [text for body in self.sent for text in texts_in(body)]

    @property
    def evidence(self) -> list[str]:
        """What the cards show of other articles, without unfolding anything."""
        return self.cards.locator("> .crosscheck-evidence > :is(blockquote, p)").all_text_contents()

    @property
    def claims(self) -> list[str]:
        return self.cards.locator(
            ".crosscheck-claim > :is(blockquote, .crosscheck-field)"
        ).all_text_contents()

    def url(self, title: str, **query: object) -> str:
        return f"{self._wiki_url}/index.php?{urlencode({'title': title} | query)}"

    def visit(self, title: str, **query: object) -> None:
        self.page.goto(self.url(title, **query))
        self.link("selection").wait_for(state="attached")
        self._visited = self.url(title, **query), self.page.url

    def stay_or_visit(self, title: str, **query: object) -> None:
        if self._visited != (self.url(title, **query), self.page.url):
            self.visit(title, **query)
        elif self.panel.count():
            self.close()

    def edit_visually(self, title: str, veaction: str = "edit", **query: object) -> None:
        self.visit(title, veaction=veaction, vehidebetadialog=1, **query)
        self.page.wait_for_function("window.ve?.init?.target?.active")
        self.page.locator(".ve-init-mw-progressBarWidget").wait_for(state="hidden")
        self.page.evaluate("void ve.init.target.getToolbar().tools.notices?.getPopup().toggle(false)")

    def log_in(self, name: str, password: str) -> None:
        api, asked = f"{self._wiki_url}/api.php?format=json", self.page.request
        tokens = asked.get(f"{api}&action=query&meta=tokens&type=login").json()["query"]["tokens"]
        form = {"action": "login", "lgname": name, "lgpassword": password, "lgtoken": tokens["logintoken"]}
        assert asked.post(api, form=form).json()["login"]["result"] == "Success"

    @contextmanager
    def holding(self, words: str = "") -> Iterator[list[Route]]:
        """Inside, a sentence that begins so gets no answer. Gives the requests that wait."""
        held: list[Route] = []

        def hold(route: Route) -> None:
            is_held = any(each.startswith(words) for each in texts_in(route.request.post_data_json))
            held.append(route) if is_held else route.continue_()

        self.page.route(CHECK_TEXT, hold)
        try:
            yield held
        finally:
            for route in held:
                route.abort()
            self.page.unroute(CHECK_TEXT, hold)

    def wait_until(self, condition: Callable[[], object]) -> None:
        """Playwright calls its handlers only while it is asked something."""
        eventually(lambda: self.page.wait_for_timeout(50) or condition())

    def shows(self, *boxes: dict[str, float]) -> bool:
        """Whether the boxes are on the screen, and none is under the panel."""
        panel, screen = self.panel.evaluate(BOX_OF), self.page.evaluate(SCREEN)
        return bool(boxes) and all(is_within(box, screen) and not overlap(box, panel) for box in boxes)

    def link(self, check: str) -> Locator:
        return self.page.locator(f"#t-crosscheck-{check} a")

    def select(self, first: str, last: str | None = None, within: str = ARTICLE) -> None:
        script = SELECT_IN_BOX if within == BOX else SELECT
        self.page.locator(within).first.evaluate(script, [first, last or first])

    def ask(self, first: str, last: str | None = None, within: str = ARTICLE) -> None:
        """Selects and presses the button, and returns once the panel has taken that up."""
        if self.panel.count():
            self.close()
        self.select(first, last, within)
        self.press(self.button)
        self.panel.wait_for()

    def check(self, first: str, last: str | None = None, within: str = ARTICLE, state: str = "done") -> None:
        self.ask(first, last, within)
        self.reaches(state)

    def choose(self, check: str) -> None:
        """Follows one of the gadget's links, opening the menu that holds it if need be."""
        link = self.link(check)
        if not link.is_visible():
            self.press(self.page.locator(_TOOLS_MENU).first)
        self.press(link)

    def press(self, target: Locator | str) -> None:
        """A name is that of a button in the panel."""
        found = self.panel.get_by_role("button", name=target).first if isinstance(target, str) else target
        (found.tap if self.page.evaluate("navigator.maxTouchPoints") else found.click)()

    def close(self) -> None:
        self.press(self.panel.locator(".crosscheck-close"))
        self.panel.wait_for(state="detached")

    def reaches(self, state: str) -> None:
        if state != "loading":
            self.page.locator(".crosscheck-panel:not([data-state=loading])").wait_for()
            assert self.panel.get_attribute("data-state") == state, self.status.inner_text()
        expect(self.panel).to_have_attribute("data-state", state)
