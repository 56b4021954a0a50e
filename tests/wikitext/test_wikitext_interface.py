"""Dialects, limits, claims' surroundings and the two commands. Every text here is invented."""

import json
import pickle

import pytest
from click.testing import CliRunner

from crosscheck.cli.common import ExplainingGroup
from crosscheck.cli.text import diff, sentences
from crosscheck.errors import InputError, SettingsError
from crosscheck.statements import Claim
from crosscheck.wikitext import (
    Dialect,
    added_claims,
    is_disambiguation,
    page_claims,
    read_sentences,
    redirect_target,
    worded,
)

TABLE = """version = 1
infoboxes = ["Ortskasten"]
end_matter = ["Einzelnachweise"]

[templates]
"Marlund_population | Mpop" = ["{2:number} ({year})", "{2:number}"]
"@silent" = ["prüfen*"]
nowrap = "‹{1}›"

[fields]
Einwohner = "{subject} has {value} people."
"""


def texts(wikitext, dialect):
    return [sentence.sentence for sentence in read_sentences(wikitext, None, dialect)]


def run(*arguments, **options):
    group = ExplainingGroup(commands=[sentences, diff])
    return CliRunner().invoke(group, [str(argument) for argument in arguments], **options)


@pytest.mark.parametrize(
    "saved", [TABLE, "\ufeff" + TABLE.replace("\n", "\r\n\r\n"), TABLE.replace("} has {", "}\xa0has\xa0{")]
)
def test_an_operator_extends_and_overrides_the_table(tmp_path, saved):
    path = tmp_path / "templates.toml"
    path.write_bytes(saved.encode())
    dialect = pickle.loads(pickle.dumps(Dialect.load(path)))
    page = (
        "{{Ortskasten|name=Tellby|einwohner=12}}\nIt has {{mpop|TEL|1200}} in{{Prüfen bitte}} {{nowrap|all}}"
        " on {{cvt|5|ha}}.\n== Einzelnachweise ==\nVoss wrote it."
    )
    assert texts(page, dialect) == ["Tellby has 12 people.", "It has 1,200 in ‹all› on 5 ha."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        (b"\xff\xfe", "not UTF-8"),
        (b"version = ", "not valid TOML"),
        (b"[templates]", "version is missing"),
        (b"version = 2", "reads version 1"),
        (b"version = 1\n[template]", "'template' is unknown"),
        (b"version = 1\ntemplates = 3", "must be a section"),
        (b"version = 1\nend_matter = [3]", "list of names"),
        (b"version = 1\n[templates]\na = 3", "format in quotes"),
        (b'version = 1\n[templates]\na = "@nope"', "no @nope"),
        (b'version = 1\n[templates]\na = "{1:nope}"', "no filter"),
        (b'version = 1\n[templates]\na = "{1"', "unpaired"),
        (b'version = 1\n[fields]\na = "@date"', "format or @silent"),
    ],
)
def test_a_bad_table_is_explained(tmp_path, content, message):
    path = tmp_path / "templates.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(SettingsError, match=message):
        Dialect.load(path)


def test_a_format_that_repeats_its_argument_cannot_blow_up(tmp_path):
    path = tmp_path / "templates.toml"
    path.write_text('version = 1\n[templates]\ntwice = "{1}{1}"')
    page = "It is " + "{{twice|" * 30 + "a" + "}}" * 30 + " long. It is old."
    assert texts(page, Dialect.load(path)) == ["It is old."]


def test_a_wikis_own_namespaces_add_to_the_english_ones():
    dialect = Dialect().with_namespaces({"": 0, "Datei": 6, "Kategorie": 14, "Vorlage": 10})
    page = "[[datei:a.jpg|mini|Alt.]][[File:b.jpg]]It is {{Vorlage:nowrap|old}}.[[Kategorie:Mühle]]"
    assert texts(page, dialect) == ["It is old."]


@pytest.mark.parametrize(
    ("page", "code"),
    [
        ("a" * (2 * 2**20 + 1), "page_too_large"),
        ("é" * (2**20 + 1), "page_too_large"),
        ("{{a|" * 101 + "}}" * 101, "nested_too_deeply"),
        ("[[a|" * 5000 + "]]" * 5000, "nested_too_deeply"),
        ('{|\n! colspan="1000000" | A\n|}', "table_too_large"),
        ("<table><tr><td rowspan=1000000>A</table>", "table_too_large"),
    ],
    ids=["characters", "bytes", "templates", "links", "columns", "rows"],
)
def test_a_page_past_a_limit_is_refused(page, code):
    for read in (read_sentences, lambda text: added_claims(text, ""), lambda text: added_claims("", text)):
        with pytest.raises(InputError) as refusal:
            read(page)
        assert refusal.value.code == code


def test_a_page_at_the_limits_is_read():
    nested = "{{clade|" * 100 + "}}" * 100 + "\n\nIt is old.<!--"
    assert texts(nested.ljust(2 * 2**20 - 3) + "-->", Dialect()) == ["It is old."]


def test_spans_cannot_multiply_a_table():
    wide = (
        "{|\n!Name"
        + "!!Wall" * 150
        + "\n|-\n|Tell"
        + "||rowspan=5000|stone" * 150
        + "\n|-\n|Marl" * 5000
        + "\n|}"
    )
    assert texts(f"{wide}\nIt is old.", Dialect()) == ["It is old."]


def test_a_run_of_commas_or_marks_is_cut_short():
    # Either took minutes while its time was quadratic.
    assert texts("It is old" + "," * 200_000 + " and wet.", Dialect()) == ["It is old, and wet."]
    piled = "It is a" + "\u0301\u0316" * 200_000 + " mill."
    assert len(texts(piled, Dialect())[0]) == len(Claim(piled).text) < 50


def test_direction_overrides_are_dropped():
    assert texts("It is \u202eold\u202c and \u2067wet\u2069.", Dialect()) == ["It is old and wet."]


def test_an_operators_format_for_a_field_wins_and_may_name_other_fields(tmp_path):
    path = tmp_path / "templates.toml"
    path.write_text(
        'version = 1\n[fields]\nbirth_date = "{subject} came {value:on}."\n'
        'wheels = "{subject} had {value} on the {river}."'
    )
    dialect = Dialect.load(path)
    found = read_sentences("{{Infobox mill|birth_date=1800|wheels=2|river=Orvane}}", "Tell", dialect)[:2]
    assert [(each.text, each.wording) for each in found] == [
        ("Birth date: 1800", "Tell came in 1800."),
        ("Wheels (Orvane): 2", "Tell had 2 on the Orvane."),
    ]
    assert (
        worded(Claim(found[1].text, "Tell", kind="infobox", field="Wheels"), dialect).wording
        == found[1].wording
    )


def test_an_edited_cell_is_worded_with_what_it_replaced():
    old = "{|\n|+ Ferries\n!Ship!!Launched\n|-\n|{{SS|Petrel|1902|2}}||4 May 1902<ref>A.</ref>\n|}"
    (claim,) = added_claims(old, old.replace("4 May", "6 May"), "Tell Line")
    assert (claim.subject, claim.field, claim.cited, claim.context) == (
        "SS Petrel (1902)",
        "Launched",
        True,
        "Ferries",
    )
    ready = worded(claim)
    assert (ready.text, ready.wording, ready.replaces) == (
        "Launched: 6 May 1902",
        "SS Petrel was launched on 6 May 1902.",
        "SS Petrel was launched on 4 May 1902.",
    )
    assert worded(ready) == ready
    assert ready.value == "6 May 1902"


def test_a_sentence_is_not_worded():
    claim = Claim("Note: it is old.", replaces="Note: it is new.")
    assert worded(claim) == claim


def test_a_diff_gives_the_subject_that_the_whole_page_does():
    old = "[[Ada Voss]] owned it.\n== Later ==\nVoss left in 1900. She died in 1920."
    (claim,) = added_claims(old, old.replace("1920", "1921"), "Tell Mill")
    assert claim.subject == "Ada Voss"


def test_a_claim_has_its_page_section_links_and_context():
    old = (
        "It is a town.\n== Tower ==\nIt has a tower.\n\n[[File:a.jpg]]\n\nIt was built by [[Ada Voss|Voss]]."
    )
    (claim,) = added_claims(old, old.replace("built", "burned"), "Tellby")
    assert (claim.page, claim.section, claim.links) == ("Tellby", "Tower", ("Ada Voss",))
    assert claim.context == "It has a tower."
    (first,) = added_claims(old, old.replace("has a", "had a"))
    assert first.context is None


def test_page_claims_leave_out_what_cannot_be_checked():
    long = f"It is {'very ' * 500}old."
    page = f"{{{{Infobox a|built=1800}}}}It is a town. {long} It is wet.\n* Voss\n== A ==\nIt fell."
    claims = page_claims(read_sentences(page, "Tellby"), "Tellby")
    assert [claim.sentence for claim in claims] == [
        "Tellby was built in 1800.",
        "It is a town.",
        "It is wet.",
        "It fell.",
    ]
    assert [claim.context and claim.context[-9:] for claim in claims] == [None, None, "very old.", None]


@pytest.mark.parametrize(
    ("page", "target"),
    [
        ("#REDIRECT [[Tell Mill]]", "Tell Mill"),
        ("\ufeff\n#redirect: [[:tell_Mill#History|x]] {{R from move}}", "Tell Mill"),
        ("It says #REDIRECT [[Tell]].", None),
        ("#REDIRECT [[#History]]", None),
    ],
)
def test_redirect_target(page, target):
    assert redirect_target(page) == target


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("{{Disambiguation|geo}}", True),
        ("{{ hndis |Voss}}", True),
        ("{{Place name disambiguation}}", True),
        ("__DISAMBIG__", True),
        ("[[Tell]]{{disambiguation needed}}", False),
        ("{{other uses|Tell (disambiguation)}}", False),
        ("{{Italic disambiguation}}", False),
        ("<!-- {{dab}} -->", False),
    ],
)
def test_is_disambiguation(page, expected):
    assert is_disambiguation(page) is expected


def test_the_sentences_command():
    page = "{{Infobox a|built=1800}}\n== Site ==\nIt is [bold]in [[Tellby]]."
    about = {"subject": "Tell Mill", "cited": False}
    result = run("sentences", "-", "--json", "--page", "Tell Mill", input=page)
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"text": "Built: 1800", "section": "", "links": [], "kind": "infobox", "field": "Built"} | about,
        {
            "text": "It is [bold]in Tellby.",
            "section": "Site",
            "links": ["Tellby"],
            "kind": "prose",
            "field": None,
        }
        | about,
    ]
    shown = run("sentences", "-", input=page).stdout
    assert shown == "Built: 1800 (infobox)\n\nSite\nIt is [bold]in Tellby.\n"


def test_the_diff_command(tmp_path):
    old, table = tmp_path / "old.wiki", tmp_path / "templates.toml"
    old.write_text("It is old. It has {{mpop|a|5}} bells.")
    table.write_text(TABLE, encoding="utf-8")
    options = {
        "input": "It is old. It has {{mpop|a|6}} bells.\n* Voss",
        "env": {"CROSSCHECK_TEMPLATES": str(table)},
    }
    assert json.loads(run("diff", old, "-", "--json", **options).stdout) == {
        "claim": "It has 6 bells.",
        "replaces": "It has 5 bells.",
        "context": "It is old.",
        "section": "",
        "links": [],
        "kind": "prose",
        "subject": None,
        "field": None,
        "cited": False,
    }
    shown = run("diff", old, "-", **options)
    assert shown.stdout == "Lead\n- It has 5 bells.\n+ It has 6 bells.\n\n"
    assert shown.stderr == "Claims added: 1. Skipped: 1 fragment.\n"


def test_the_commands_explain_bad_input(tmp_path):
    missing = run("sentences", tmp_path / "missing.wiki")
    assert (missing.exit_code, "Cannot read" in missing.stderr) == (1, True)
    assert run("diff", "-", "-", input="").exit_code == 2
