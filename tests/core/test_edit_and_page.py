"""`crosscheck edit`, and `crosscheck page` as a review."""

import csv
import io
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from rich.console import Console
from support.exports import export, page
from support.linked_wiki import ARTICLES, SHIPS, ship_class

from crosscheck.batch import Row
from crosscheck.cli import main, show
from crosscheck.index.build import index_dumps
from crosscheck.results import Difference, Evidence, Result, Verdict
from crosscheck.statements import Claim
from crosscheck.wikitext import Dialect

PERSON = """{{{{Infobox person|name=Ada Voss|birth_date=6 May {}}}}}
'''Ada Voss''' (born 6 May {}) was an engineer."""


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def edit(tmp_path):
    def check(box, lead, *arguments):
        (tmp_path / "old").write_text(PERSON.format(1931, 1931))
        new = PERSON.format(box, lead)
        return run("edit", tmp_path / "old", "-", "--page", "Ada_Voss", *arguments, input=new)

    return check


def test_an_edit_is_told_what_its_article_still_says(edit):
    result = edit(1931, 1913)
    assert "This edit says 6 May 1913; the infobox still says 6 May 1931." in result.stdout
    assert "1 at odds with the article itself" in result.stderr
    assert "the infobox says 6 May 1932." in edit(1932, 1933).stdout


def test_an_edit_gives_one_result_a_claim(edit):
    (row,) = map(json.loads, edit(1931, 1913, "--json").stdout.splitlines())
    assert (row["id"], row["page"], row["alarm"]) == ("1", "Ada R. Voss", False)
    assert [(each["title"], each["kind"]) for each in row["within"]] == [("Ada R. Voss", "infobox")]
    (row,) = csv.DictReader(io.StringIO(edit(1931, 1913, "--csv").stdout))
    assert row["within_differences"] == "6 May 1913 ≠ 6 May 1931"


def test_an_edit_that_changes_every_mention_or_none_raises_nothing(edit):
    assert [json.loads(line)["within"] for line in edit(1913, 1913, "--json").stdout.splitlines()] == [[], []]
    assert "no claims to check" in edit(1931, 1931).stderr


@pytest.mark.parametrize("arguments", [["a", "b"], ["-", "-", "--page", "A"], ["a", "b", "--page", " "]])
def test_an_edit_needs_two_texts_and_a_page(arguments):
    assert run("edit", *arguments).exit_code == 2


def test_a_page_shows_each_disagreement_once_and_the_rest_on_request(tmp_path):
    wrong = "\n\n'''MV Aurelia''' was launched on 17 June 1921."
    pages = ARTICLES | {
        "MV Aurelia": ARTICLES["MV Aurelia"] + wrong,
        "Aurelia-class ferry": ship_class(SHIPS),
    }
    (tmp_path / "pages.xml").write_bytes(export(page(*each) for each in pages.items()))
    index_dumps([tmp_path / "pages.xml"], tmp_path / "index", Dialect())
    arguments = "page", "MV Aurelia", "--index", tmp_path / "index", "--threads", 1
    short, long = run(*arguments), run(*arguments, "--all")
    values = [line for line in short.stdout.splitlines() if ", in " in line]
    assert values == ["  17 June 1921, in 1 article: the odd one", "  17 June 1922, in 2 articles"]
    assert "1 disagreement in 6 claims, from 1 alarm and 2 claims at odds" in short.stderr
    assert long.stdout.startswith(short.stdout)
    assert ["Laid down" in each.stdout for each in (short, long)] == [False, True]
    rows = map(json.loads, run(*arguments, "--json").stdout.splitlines())
    assert [len(row["within"]) for row in rows] == [0, 0, 1, 0, 0, 1]


def shown(monkeypatch, *evidence):
    out = Console(file=io.StringIO())
    monkeypatch.setattr(show, "console", lambda: out)
    show.print_row(
        Row("1", Claim("Born in 1913.")), Result("", Verdict.REFUTES, 1, 1, True, evidence, {}), "text"
    )
    return out.file.getvalue()


def test_wikidata_is_always_shown_and_never_called_an_article(monkeypatch):
    differences = (Difference("1913", "1931"),)
    article = Evidence("Tellby", "", 3, "", "Born: 1931", None, None, differences)
    item = replace(
        article, title="Q7", revision=0, url="https://data.example/Q7", kind="wikidata", cited=False
    )
    alone = shown(monkeypatch, item)
    assert "Wikidata says (has no reference of its own)\n    Born: 1931" in alone
    assert ("article" in alone, item.url in alone) == (False, True)
    assert "Wikidata says" in shown(monkeypatch, article, item)
