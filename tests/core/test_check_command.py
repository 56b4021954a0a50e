"""`crosscheck check` and `crosscheck page`."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from support.servers import free_port

import crosscheck
from crosscheck.cli import main
from crosscheck.cli.common import ExplainingGroup, console
from crosscheck.display import labelled
from crosscheck.errors import InputError
from crosscheck.statements import Statement
from crosscheck.text_claims import text_claims
from crosscheck.wikitext import Dialect

WRONG = "The Kessa Bridge opened in 1913."
SAMPLE_CLAIMS = Path(crosscheck.__file__).parent / "data" / "sample_claims.txt"


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_claim_shows_both_sides_and_a_link():
    result = run("check", "--page", "Kessa Bridge", WRONG)
    assert result.exit_code == 0
    for part in ("REFUTES", "alarm", '"1913" where this has "1931"', "https://wiki.example/"):
        assert part in result.stdout
    assert "sample wiki" in result.stderr


def test_the_demo_shows_each_verdict():
    result = run("check", "--batch", SAMPLE_CLAIMS, "--json")
    assert [row["verdict"] for row in rows(result)] == ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]


def test_a_bad_row_is_an_error_and_the_batch_goes_on():
    lines = ['{"id": 7, "claim": ""}', "[1]", '{"claim": 5}', json.dumps({"id": "x", "claim": WRONG, "y": 1})]
    result = run("check", "--batch", "-", "--json", input="\n".join(lines))
    *bad, good = rows(result)
    assert [(row["id"], row["error"]["code"]) for row in bad] == [
        (7, "empty_claim"),
        ("2", "bad_json"),
        ("3", "bad_row"),
    ]
    assert list(good) == [
        "id",
        "claim",
        "verdict",
        "confidence",
        "conflict_score",
        "alarm",
        "evidence",
        "timings",
        "page",
        "notices",
    ]
    assert (good["id"], good["alarm"], result.exit_code) == ("x", True, 1)


def test_processes_give_a_batch_the_same_answers_in_order():
    claims = [WRONG, "", *(f"Wombat {n} digs burrows." for n in range(6))]
    lines = "\n".join(json.dumps({"claim": claim}) for claim in claims)
    alone, forked = (
        [
            row | {"timings": None}
            for row in rows(run("check", "--batch", "-", "--json", "--threads", n, input=lines))
        ]
        for n in (1, 2)
    )
    assert forked == alone
    assert (len(forked), forked[0]["alarm"], forked[1]["error"]["code"]) == (8, True, "empty_claim")


def test_a_page_is_checked_against_the_others():
    results = rows(run("page", "the_salt road", "--json"))
    assert len(results) == 9
    assert not any(row["alarm"] for row in results)
    assert "The Salt Road" not in {each["title"] for row in results for each in row["evidence"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", " "], "The claim is empty"),
        (["check", "word " * 500], "Shorten it to 2,000"),
        (["check", WRONG, "--models", "nowhere"], "Run `crosscheck-models build"),
        (["check", WRONG, "--index", "nowhere"], "crosscheck index"),
        (["check", WRONG, "--aggregation", "nowhere"], "There is no aggregation"),
        (["check", "--batch", "nowhere.txt"], "Cannot read nowhere.txt"),
        (["page", "Nowhere"], 'no article "Nowhere"'),
    ],
)
def test_a_failure_is_one_line(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = [line for line in result.stderr.splitlines() if "sample wiki" not in line]
    assert message in line


def test_a_wiki_that_is_down_is_no_verdict():
    wiki = f"http://127.0.0.1:{free_port()}/api.php"
    result = run("check", "--batch", "-", "--json", "--wiki", wiki, input=json.dumps({"claim": WRONG}))
    assert (result.exit_code, rows(result)[0]["error"]["code"]) == (1, "wiki_unavailable")


@pytest.mark.parametrize(
    "arguments",
    [
        ["check"],
        ["check", WRONG, "--json", "--csv"],
        ["check", WRONG, "--batch", "x"],
        ["check", WRONG, "--false-alarm-rate", "1%"],
    ],
)
def test_wrong_usage_is_status_2(arguments):
    assert run(*arguments).exit_code == 2


def table(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_csv_has_a_row_a_claim_and_no_formula():
    given = [{"id": "=1+1", "claim": WRONG, "page": "Kessa Bridge"}, {"id": -2, "claim": ""}]
    given += [{"claim": text} for text in ("\u202e\t@SUM(A1)", 'Elk;"=cmd|calc', "+1 is a number.")]
    result = run("check", "--batch", "-", "--csv", input=json.dumps(given))
    first, empty, *rest = table(result)
    assert (first["id"], first["claim"], first["verdict"], first["alarm"]) == (
        "'=1+1",
        WRONG,
        "REFUTES",
        "true",
    )
    assert (first["differences"], "1931" in first["evidence_text"]) == ("1913 ≠ 1931", True)
    assert (empty["id"], empty["verdict"], empty["error"][:12]) == ("'-2", "", "empty_claim:")
    assert [row["claim"] for row in rest] == ["'@SUM(A1)", "Elk;'\"=cmd|calc", "'+1 is a number."]
    assert result.exit_code == 1


def test_one_claim_and_a_page_print_csv_too():
    assert [row["verdict"] for row in table(run("check", "--csv", WRONG))] == ["REFUTES"]
    assert {row["page"] for row in table(run("page", "--csv", "The Salt Road"))} == {"The Salt Road"}


def test_an_ascii_locale_loses_nothing(tmp_path):
    variables = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", "from crosscheck.cli import main; main()", "check", "Zoë is a wombat."]
    assert b"Zo\\xeb is" in subprocess.check_output(command, env=variables)
    with (tmp_path / "out.csv").open("wb") as file:
        subprocess.run([*command, "--csv"], env=variables, stdout=file, check=True)
    saved = (tmp_path / "out.csv").read_text("utf-8")
    assert saved.startswith("\ufeffid,claim")
    assert "Zoë" in saved


@pytest.mark.parametrize("charset", ["utf-8", "ascii"])
def test_no_command_prints_a_direction_override(charset):
    @click.command()
    def speak():
        click.echo("a\u202eb")
        console().print("c\u2067d")
        raise InputError("e\u202df")

    result = CliRunner(charset).invoke(ExplainingGroup(commands=[speak]), ["speak"])
    assert (result.stdout, result.stderr) == ("ab\ncd\n", "Error: ef\n")


@pytest.mark.parametrize(
    ("statement", "shown"),
    [
        (Statement("Capital: Tellby", kind="infobox", field="Capital", subject="Marlund"), "Infobox, "),
        (Statement("Launched: 1915", kind="table", field="Launched", subject="Aurelia"), "Table, Aurelia, "),
        (Statement("The capital is Tellby.", kind="infobox"), "From the infobox: "),
        (Statement("It sank.", subject="Aurelia"), ""),
    ],
)
def test_a_field_says_what_it_is(statement, shown):
    assert labelled(statement, "Marlund") == shown + statement.text


CLEAN = "The Kessa Bridge is in Tellby. It opened in 1913."


@pytest.mark.parametrize(
    "pasted",
    [
        "History[edit]\nThe Kessa Bridge is\nin Tellby.[5][a] It opened in 1913.[citation needed]",
        "* The '''Kessa Bridge''' is in Tellby.<ref>A book.</ref>\n* It opened in 1913.",
    ],
)
def test_a_pasted_paragraph_gives_the_results_of_clean_text(pasted):
    clean, given = (run("check", "--page", "Kessa Bridge", "--", text).stdout for text in (CLEAN, pasted))
    assert given == clean
    assert clean.index("SUPPORTS") < clean.index("It opened in 1913.\nREFUTES")


def test_each_sentence_is_paired_with_the_one_that_it_overwrote():
    old = "It opened in 1931.[2] It is of steel. The toll was a penny."
    claims = text_claims(
        "It is of steel. It opened in 1913. Elk roam.", Dialect(), context="A.[1]", replaces=old
    )
    assert [(each.context, each.replaces) for each in claims] == [
        ("A.", None),
        ("It is of steel.", "It opened in 1931."),
        ("It opened in 1913.", None),
    ]


def test_the_terminal_says_what_became_of_the_page(checker):
    assert 'taken to be "Kessa Bridge"' in run("check", "--page", "kessa bridge", WRONG).stdout
    own = run("check", checker.claims("Kessa Bridge")[-1].text).stdout
    assert 'Give --page "' in own
    assert "another article agrees" not in own
