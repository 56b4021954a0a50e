"""Debian's Chromium, which may reach nothing but loopback."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Dialog, Page, expect, sync_playwright

# Only a hang takes this long, however busy the machine is.
PATIENCE_MS = 120_000
WIDE = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


def program(name: str) -> str:
    if executable := shutil.which(name):
        return executable
    raise RuntimeError(f"{name} is not installed. Run make test, which installs Debian's package.")


@contextmanager
def chromium() -> Iterator[Browser]:
    """Playwright allows one of these at a time in a thread, so keep it for a module and no longer."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = [_LOOPBACK_ONLY, "--no-proxy-server"]
        yield playwright.chromium.launch(
            executable_path=program("chromium"), args=arguments, timeout=PATIENCE_MS
        )


@dataclass
class Tab:
    """`errors` holds console errors, uncaught exceptions and dialogs; `hosts`, whom the page asked."""

    page: Page
    errors: list[str] = field(default_factory=list)
    hosts: set[str] = field(default_factory=set)

    def answer(self, dialog: Dialog) -> None:
        """An editor may ask whether to leave its unsaved text."""
        if dialog.type != "beforeunload":
            self.errors.append(dialog.message)
        dialog.accept()


@contextmanager
def open_tab(browser: Browser, **options: Any) -> Iterator[Tab]:
    """A page in a fresh profile. `options` are `new_context`'s, such as `**PHONE` or `color_scheme`."""
    with browser.new_context(**(WIDE | options)) as context:
        context.set_default_timeout(PATIENCE_MS)
        tab = Tab(context.new_page())
        tab.page.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
        tab.page.on("pageerror", lambda error: tab.errors.append(str(error)))
        tab.page.on("dialog", tab.answer)
        tab.page.on("request", lambda request: tab.hosts.update(filter(None, [urlsplit(request.url).netloc])))
        yield tab
