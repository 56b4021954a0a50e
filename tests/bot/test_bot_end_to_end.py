"""The commands as an operator runs them, each in a process of its own."""

import json
import signal
import threading
from urllib.parse import urlsplit

from bot_rig import (
    ABBEY,
    APP,
    BOT,
    FORM,
    LONG_AGO,
    MILL,
    PASSWORD,
    PATIENCE,
    TOWER,
    edited,
    found,
    wait_until,
)
from oauthlib.common import Request
from oauthlib.oauth1.rfc5849.signature import collect_parameters, verify_hmac_sha1
from support.mediawiki import User

TALK = ("report", "--post", "talk", "--settle", "0")


def test_only_a_standing_conflict_gets_a_section_and_only_once(new_bot, mariadb, wiki, admin, proxy):
    bot = new_bot(mariadb.new_database())
    conflicting = admin.replace(*TOWER.wrong, minor=True)
    admin.replace("Lake Ister", "== History ==", "== History ==\nHalvern National Park was created in 1962.")
    admin.replace(*MILL.wrong)
    admin.replace(*MILL.right)
    admin.edit(ABBEY.talk, "{{nobots}}")
    admin.do("delete", title=FORM)
    admin.replace(*ABBEY.wrong)

    output = bot.apart("run", "--once", "--since", LONG_AGO, TZ="LINT-14")
    output += bot.apart(*TALK, TZ="PST8")
    edits = wiki.bot_edits()
    [posted] = [each for each in edits if each["title"].startswith("Talk:")]
    assert (posted["title"], posted["minor"]) == (TOWER.talk, False)
    page = admin.parse(page=posted["title"], prop="text|sections")
    assert len(page["sections"]) == 1
    for expected in ("<b>1888</b>", "<b>1871</b>", f"diff={conflicting}", "Either may be wrong", "(UTC)"):
        assert expected in page["text"]
    assert f"User_talk:{BOT}" in page["text"]
    assert f"User:{BOT}/Run" in page["text"]
    assert "Status: $1" in admin.text(FORM)
    assert "Admin" not in page["text"] + posted["comment"]

    before = bot.json("findings")
    bot.walk()
    output += bot(*TALK).output
    assert (wiki.bot_edits(), bot.json("findings")) == (edits, before)
    assert {"page", "claim", "revision", "status", "evidence"} <= before[0].keys()
    assert list(bot.cwd.iterdir()) == []
    assert PASSWORD not in output
    assert all("operator@wiki.example" in each["User-Agent"] for each in proxy.requests)
    assert all(each["assert"] == "user" and each["maxlag"] == "5" for each in proxy.sent("edit"))


def test_a_crash_between_saving_and_recording_posts_nothing_twice(bot, wiki, admin, proxy):
    found(bot, admin, TOWER)
    started = threading.Event()

    def kill_once_saved(request):
        if request.get("action") == "edit":
            started.wait()
            reporter.kill()

    proxy.after = kill_once_saved
    with bot.start(*TALK) as reporter:
        started.set()
        assert reporter.wait() == -signal.SIGKILL
    proxy.after = lambda _: None
    admin.edit(TOWER.talk, "Everything has been archived.")

    # The next run has the first one's login too.
    found(bot, admin, MILL)
    bot.apart(*TALK)
    assert [each["title"] for each in wiki.bot_edits()] == [TOWER.talk, MILL.talk]
    assert len(proxy.sent("login")) == 1

    found(bot, admin, ABBEY)
    output = bot.apart(*TALK, status=1, CROSSCHECK_BOT_PASSWORD="w" * 32)
    assert output.startswith("Error: The wiki refused the login")
    assert output.count("\n") == 1
    assert "w" * 32 not in output
    assert len(proxy.sent("edit")) == 2


def test_the_walker_follows_new_edits_until_it_is_told_to_end(bot, admin):
    assert "never run" in bot("status", "--check", status=1).stderr
    with bot.start("run", "--json") as walker:
        wait_until(lambda: bot.status()["healthy"], walker)
        admin.replace(*TOWER.wrong)
        wait_until(lambda: bot.json("findings"), walker)
        assert bot("status", "--check").output == ""
        walker.terminate()
        assert walker.wait() == 0
    assert json.loads(walker.log.read_text().splitlines()[-1])["claims"]["alarms"] == 1


def test_the_walker_ends_when_told_to_though_the_wiki_never_answers(bot, proxy):
    has_ended = threading.Event()
    proxy.before = lambda _: has_ended.wait() and None
    with bot.start("run") as walker:
        wait_until(lambda: proxy.requests, walker)
        walker.terminate()
        assert walker.wait(PATIENCE) == 0
        has_ended.set()
    assert "without waiting" in walker.log.read_text()


def test_oauth_posts_with_the_right_keys_and_never_edits_logged_out(bot, wiki, admin, proxy):
    """Debian's MediaWiki has no OAuth extension, so the proxy checks signatures and lends a login."""
    found(bot, admin, TOWER)
    names = ("CONSUMER_KEY", "CONSUMER_SECRET", "ACCESS_KEY", "ACCESS_SECRET")
    bot.environment |= {f"CROSSCHECK_OAUTH_{name}": f"the-{name}" for name in names}
    cookies = User(wiki, f"{BOT}@{APP}", PASSWORD).cookies

    def log_in_if_signed(method, path, body, headers):
        headers.pop("Cookie", None)
        request = Request(f"http://{headers['Host']}{path}", method)
        sent = collect_parameters(urlsplit(path).query, body.decode(), headers, exclude_oauth_signature=False)
        request.signature = dict(sent).get("oauth_signature", "")
        request.params = [each for each in sent if each[0] != "oauth_signature"]
        is_signed = verify_hmac_sha1(request, "the-CONSUMER_SECRET", "the-ACCESS_SECRET")
        return headers | {"Cookie": cookies} if is_signed else headers

    proxy.headers_for_wiki = log_in_if_signed
    output = bot.apart(*TALK, status=1, CROSSCHECK_BOT_USER=BOT, CROSSCHECK_OAUTH_ACCESS_SECRET="the-wrong")
    assert "refused the login" in output
    assert not proxy.sent("edit")
    output += bot.apart(*TALK, CROSSCHECK_BOT_USER=BOT)
    assert edited(wiki) == [TOWER.talk]
    assert "the-" not in output
    assert not proxy.sent("login")
