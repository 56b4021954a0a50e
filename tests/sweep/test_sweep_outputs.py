"""The forms in which a sweep gives its findings."""

import csv
import io

import mwparserfromhell
import pytest
from fleet import CLASS, CORRECTED, WRONG, index_pages, run, swept
from playwright.sync_api import expect
from support.browser import PHONE, chromium, open_tab

from crosscheck.sweep.report import wikitext

MARKUP = "<nowiki><script>alert(1)</script> {{delete}} [[Category:X]] ~~~~ || ''a''</nowiki>"


@pytest.fixture
def marked_up(own_fleet):
    text = f"The [[Skerrow Light]] was first lit on 3 March 1852, {MARKUP}.<ref>=A1 {MARKUP}</ref>"
    return index_pages(own_fleet, {"Marlund coast": text}, revision=2)


def test_the_terminal_shows_each_value_with_its_statements(fleet):
    lines = run("sweep", "--index", fleet, "--category", "Ferries").stdout.splitlines()
    assert lines[0].startswith("1. MV Aurelia, Launched (score ")
    assert lines[1:5] == [
        f"  {WRONG}, in 1 article: the odd one",
        f"    {CLASS} § Ships (no citation)",
        f"      Table, MV Aurelia, Launched: {WRONG}",
        "      https://wiki.example/w/index.php?oldid=1#Ships",
    ]
    assert lines[5].endswith("1922, in 3 articles")
    assert "      Source: Yard book, p. 9." in lines


def test_csv_has_a_row_a_side_and_no_formula(marked_up):
    rows = list(csv.DictReader(io.StringIO(run("sweep", "--index", marked_up, "--csv").stdout)))
    assert [(int(row["finding"]), row["title"]) for row in rows] == [
        (number, side["title"]) for number, each in enumerate(swept(marked_up), 1) for side in each["sides"]
    ]
    assert next(row["citation"] for row in rows if row["title"] == "Marlund coast").startswith("'=A1")


def test_the_wikitext_table_does_nothing_and_quotes_nothing_of_the_living(marked_up):
    text = run("sweep", "--index", marked_up, "--wikitext").stdout
    code = mwparserfromhell.parse(text)
    assert len(code.filter_tags(matches=lambda tag: tag.tag == "tr")) == 3
    assert not code.filter_templates()
    assert all(link.title.startswith(":") for link in code.filter_wikilinks())
    assert [word in text for word in ("delete", "<script", "~~~")] == [True, False, False]
    assert ["[[:Ada Voss]]" in text, "1951" in text, "1952" in text] == [True, False, False]


def test_the_wikitext_table_ends_before_it_outgrows_a_page(fleet, monkeypatch):
    monkeypatch.setattr(wikitext, "MAX_BYTES", 1)
    assert run("sweep", "--index", fleet, "--wikitext").stdout.endswith(
        "|}\nThese are the surest 0 of 3 findings.\n"
    )


def test_the_report_stands_alone_and_filters_on_a_phone(marked_up, tmp_path):
    assert run("sweep", "--index", marked_up, "--html", tmp_path / "report.html").exit_code == 0
    with chromium() as browser, open_tab(browser, **PHONE) as tab:
        page = tab.page
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator("article:visible")).to_have_count(3)
        assert "<script>alert(1)</script>" in page.locator("main").text_content()
        page.get_by_label("Article, category or words").fill("ship classes")
        expect(page.locator("article:visible .odd mark")).to_have_text(WRONG)
        assert page.locator("article:visible .odd th").all_text_contents()[:3] == [
            "Ship",
            "Laid down",
            "Launched",
        ]
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        page.get_by_label("Kind").select_option("within")
        expect(page.locator("output")).to_have_text("0 of 3 shown")
    assert (tab.errors, tab.hosts) == ([], set())


def test_the_database_gets_every_finding_and_learns_of_fixes(own_fleet):
    def stored(*arguments):
        return run("sweep", "--index", own_fleet, *arguments, "--db").stderr

    assert "3 new" in stored("--limit", 1)
    index_pages(own_fleet, CORRECTED, revision=2)
    assert "0 closed" in stored("--category", "Living people")
    assert "1 closed" in stored()
