"""The command that installs the gadget, the user script, and translations."""

import json
import re
import shutil

import pytest
from gadget_articles import WALK, WRONG
from playwright.sync_api import expect
from support.mediawiki import ADMIN
from support.sample_site import DEFINITIONS, GADGET, install_gadget

SERVICE = ("--service", "https://crosscheck.example")
EDITOR, PASSWORD = "Ann O'Neil & Co", "0123456789abcdefghijklmnopqrstuv"
LOGIN = "also-only-for-loopback-tests"


def messages(code):
    loaded = json.loads((GADGET / "i18n" / f"{code}.json").read_text())
    return {key: text for key, text in loaded.items() if key != "@metadata"}


@pytest.fixture(scope="module")
def editor(site):
    """An account without rights, whose bot password has the grants that the docs name."""
    site.wiki.maintenance("createAndPromote.php", EDITOR, LOGIN)
    grants = "basic,createeditmovepage,editmycssjs"
    site.wiki.maintenance("createBotPassword.php", "--appid", "app", "--grants", grants, EDITOR, PASSWORD)
    return ("--service", site.service.url, "--wiki", site.wiki.api_url, "--user", f"{EDITOR}@app")


def test_an_update_saves_only_what_differs_and_keeps_the_definitions(site):
    definitions = f"== Tools ==\n* Other[ResourceLoader]|Other.js\n{site.admin.text(DEFINITIONS)}"
    site.admin.edit(DEFINITIONS, definitions)
    site.admin.edit("MediaWiki:Gadget-Crosscheck-preload.js", "An older version.")
    changes = [line for line in site.install().splitlines() if not line.startswith("Unchanged")]
    assert changes == ["Updated    MediaWiki:Gadget-Crosscheck-preload.js"]
    assert site.admin.text(DEFINITIONS) == definitions


def test_a_site_gadget_takes_an_interface_administrator(site, editor):
    site.wiki.maintenance(
        "createBotPassword.php",
        "--appid",
        "app",
        "--grants",
        "basic,createeditmovepage,editsiteconfig",
        ADMIN,
        PASSWORD,
    )
    allowed = install_gadget(*editor[:-1], f"{ADMIN}@app", password=PASSWORD)
    assert (allowed.returncode, allowed.stderr) == (0, "")
    refused = install_gadget(*editor, password=PASSWORD)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "takes an interface administrator" in refused.stderr


def test_the_pages_for_saving_by_hand_are_those_that_the_command_saves(site, tmp_path):
    printed = install_gadget("--service", site.service.url, "--out", tmp_path).stdout
    files = re.findall(r"Save .*/(\S+) as (\S+)", printed)
    assert len(files) == 4
    for name, title in files:
        assert (tmp_path / name).read_text().rstrip() == site.admin.text(title)
    lines = printed.partition(f"Add to {DEFINITIONS}:\n")[2].strip()
    assert lines in site.admin.text(DEFINITIONS).replace("default|", "")
    assert lines in (GADGET.parent / "docs" / "gadget.md").read_text()


def test_the_user_script_works_without_the_gadget_and_keeps_the_choice_in_the_account(site, editor, gadget):
    common = f"User:{EDITOR}/common.js"
    site.admin.edit(common, "// My own line")
    for _ in range(2):
        assert install_gadget(*editor, "--personal", password=PASSWORD).returncode == 0
    assert len(site.admin.text(common).splitlines()) == 2

    gadget.log_in(EDITOR, LOGIN)
    gadget.visit(WALK)
    gadget.page.wait_for_load_state("networkidle")
    expect(gadget.link("selection")).to_have_count(1)  # although the gadget is on as well
    gadget.page.evaluate(
        "mw.loader.using('mediawiki.api').then(() => new mw.Api().saveOption('gadget-Crosscheck', '0'))"
    )
    gadget.visit(WALK)
    gadget.check("opened in")
    assert gadget.claims == [WRONG]
    assert gadget.page.evaluate("mw.loader.getState('ext.gadget.Crosscheck')") == "registered"
    for request in gadget.requests:
        assert "Neil" not in f"{request.url} {request.post_data} {request.all_headers()}"
    draft = gadget.panel.get_by_role("button", name="Discuss").evaluate("link => link.href")
    assert "opened in '''1913'''" in gadget.page.request.get(draft).text()

    with gadget.page.expect_response(lambda each: "action=options" in (each.request.post_data or "")):
        gadget.panel.get_by_role("checkbox").uncheck()
    gadget.visit(WALK)
    gadget.choose("selection")
    expect(gadget.panel.get_by_role("checkbox")).not_to_be_checked()


def test_a_translation_is_used_and_mirrors_the_panel(site, gadget, tmp_path):
    folder = shutil.copytree(GADGET, tmp_path / "gadget", ignore=shutil.ignore_patterns("node_modules"))
    made_up = {key: f"<b>{key}" for key in ("crosscheck-name", "crosscheck-standing-alarm")}
    (folder / "i18n" / "he.json").write_text(json.dumps(made_up))
    try:
        assert "Created    MediaWiki:Gadget-Crosscheck-he.json" in site.install(folder=folder)
        assert "Updated" not in site.install(folder=folder)
        gadget.page.context.new_cdp_session(gadget.page).send("Network.clearBrowserCache")
        gadget.visit(WALK, uselang="he")
        gadget.select("opened in")
        expect(gadget.button).to_have_text("<b>crosscheck-name")
        gadget.check("opened in")
        expect(gadget.cards.get_by_role("heading")).to_have_accessible_name("<b>crosscheck-standing-alarm")
        expect(gadget.panel.get_by_role("button", name="Discuss")).to_be_visible()
        assert gadget.panel.bounding_box()["x"] == 16
    finally:
        site.install()
    (folder / "i18n" / "he.json").write_text("{")
    broken = install_gadget(*SERVICE, "--out", tmp_path, folder=folder)
    assert re.fullmatch(r"Error: .*he\.json is not a JSON object of messages.*\n", broken.stderr)


def test_every_message_exists_is_documented_and_never_says_false():
    english = messages("en")
    core = {path.name: path.read_text() for path in (GADGET / "src" / "core").glob("*.js")}
    used = {
        *re.findall(r"mw\.msg\( '([\w-]+\w)'", "".join(core.values())),
        *(f"crosscheck-{key}" for key in re.findall(r"message\( '([\w-]+\w)'[ ,]", core["panel.js"])),
        *(
            f"crosscheck-notice-{reason}{suffix}"
            for reason in re.findall(r"^\t'?([\w-]+)'?: \[", core["failure.js"], re.MULTILINE)
            for suffix in ("", "-advice")
        ),
    }
    assert len(used) > 50
    assert used <= english.keys() == messages("qqq").keys()
    assert not re.search(r"\b(false|true|incorrect|verified)\b", " ".join(english.values()), re.IGNORECASE)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--service", "http://crosscheck.example", "--out", "x"), "use https://"),
        (("--service", "javascript:alert(1)", "--out", "x"), "begins with https://"),
        (("--service", 'https://crosscheck.example/"</nowiki>', "--out", "x"), "begins with https://"),
        (SERVICE, "either --wiki or --out"),
        ((*SERVICE, "--out", "x", "--personal"), "Give --user"),
        ((*SERVICE, "--out", "x", "--personal", "--user", "A|B"), "no user name"),
    ],
)
def test_wrong_usage_is_explained(arguments, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = install_gadget(*arguments)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert said in done.stderr


def test_a_wrong_password_or_address_is_one_line(site):
    for wiki, said in (
        (site.wiki.api_url, "refused the login"),
        (f"{site.wiki.url}/load.php", "api.php address"),
    ):
        done = install_gadget(*SERVICE, "--wiki", wiki, "--user", ADMIN, password="not-the-password")
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert said in done.stderr
        assert "not-the-password" not in done.stderr
