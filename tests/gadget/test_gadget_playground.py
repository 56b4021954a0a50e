"""The playground, as a newcomer goes through it."""

import os
import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.browser import open_tab
from support.gadget import Gadget
from support.mediawiki import User
from support.sample_site import GADGET

REPLY = "My slip."
SCRIPT = GADGET.parent / "scripts" / "playground.py"


def test_a_wrong_edit_gets_a_report_that_takes_replies_and_stopping_leaves_nothing(browser, tmp_path):
    command, environment = [sys.executable, SCRIPT], os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as playground:
        try:
            urls = [re.search(r"http://[^/]+", playground.stdout.readline())[0] for _ in range(3)]
            wiki, service, review = urls
            admin = User(SimpleNamespace(api_url=f"{wiki}/api.php"))
            with open_tab(browser) as tab:
                gadget, page = Gadget(tab, wiki, service), tab.page
                gadget.visit("Main Page")
                page.get_by_role("link", name="Edit it").click()
                box = page.locator("#wpTextbox1")
                box.fill(box.input_value().replace("opened in 1931", "opened in 1913"))
                with page.expect_navigation():
                    page.locator("#wpSave").click()
                talk = gadget.url("Talk:Orvane", action="raw")
                gadget.wait_until(
                    lambda: page.wait_for_timeout(500) or "'''1913'''" in page.request.get(talk).text()
                )

                queue = page.request.get(review).text()
                assert ("1913 or 1931?" in queue, "Vessen Light" in queue) == (True, True)

                gadget.visit("Orvane")
                gadget.choose("article")
                expect(gadget.panel.locator(".crosscheck-findings")).to_contain_text("opened in 1913")
                expect(gadget.marks.get_by_text("opened in 1913")).to_be_visible()
                expect(gadget.cards).to_have_count(1)

                # The editor has a temporary account by now, and answers through DiscussionTools.
                page.goto(
                    gadget.cards.get_by_role("button", name="Join the discussion").get_attribute("href")
                )
                expect(page.locator(":target")).to_have_count(1)
                assert page.evaluate("mw.config.get('wgUserName')").startswith("~2")
                page.get_by_role("button", name="Reply", exact=True).click()
                widget = page.locator(".ext-discussiontools-ui-replyWidget")
                # Keys that come before it has taken the focus are lost.
                expect(widget.locator(".ve-ce-surface-focused")).to_be_visible()
                page.keyboard.type(REPLY)
                widget.get_by_role("button", name="Reply", exact=True).click()
                expect(widget).to_have_count(0)
                expect(page.locator("dd", has_text="(UTC)").get_by_text(REPLY)).to_be_visible()
                assert tab.errors == []

                reported = page.request.get(talk).text()
                admin.replace("Orvane", "opened in 1913", "opened in 1931")
                gadget.wait_until(
                    lambda: page.wait_for_timeout(500) or page.request.get(talk).text() != reported
                )
                assert re.search(rf":{REPLY} .*\(UTC\)$", page.request.get(talk).text())
        finally:
            playground.terminate()
    assert playground.returncode == 0
    assert list(tmp_path.iterdir()) == []
    for url in urls:
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", urlsplit(url).port)) != 0
