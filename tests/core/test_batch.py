"""Files of claims, however they were saved."""

import csv
import io
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.batch import Batch
from crosscheck.cli.common import read_text
from crosscheck.errors import InputError
from crosscheck.statements import Claim

ROWS = [
    {"claim": 'Zoë Voss, the "builder"; she had 3,500 men.', "page": "1984"},
    {"claim": '"Salt" is a song.', "page": "Tellby, Marlund"},
]
CLAIMS = [Claim(row["claim"], row["page"]) for row in ROWS]


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([rows[0], *map(dict.values, rows)])
    return out.getvalue()


FORMATS = {
    "jsonl": "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS),
    "json": json.dumps(ROWS, ensure_ascii=False),
    "indented.json": json.dumps(ROWS, indent=2),
    "jq.json": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "csv": table(ROWS),
    "semicolons.csv": "sep=;\n" + table(ROWS, ";"),
    "titled.csv": "Claims to check,\n,\n" + table(ROWS) + ",\n" + table(ROWS).partition("\n")[0],
    "tsv": table(ROWS, "\t"),
    "typed.tsv": "claim\tpage\n" + "".join("\t".join(row.values()) + "\n" for row in ROWS),
}
SAVED = [
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: "\n" + text.replace("\n", "\n \n\n"),
    lambda text: text.replace("claim", " Claim").replace("page", "TITLE"),
    lambda text: f"```text\n{text}\n```\n",
    lambda text: text.replace("page", "Article"),
    lambda text: text.replace('"1984"', "1984"),
    lambda text: unicodedata.normalize("NFD", text),
]


def claims(text, suffix=""):
    return [row.claim for row in Batch(text, suffix)]


@pytest.mark.parametrize("name", FORMATS)
def test_a_batch_reads_the_same_however_it_was_saved_or_named(tmp_path, name):
    for save in SAVED:
        (tmp_path / name).write_bytes(save(FORMATS[name]).encode())
        for suffix in ("." + name.rpartition(".")[2], ".txt", ""):
            batch = Batch(read_text(tmp_path / name), suffix)
            assert ([row.claim for row in batch], batch.count()) == (CLAIMS, 2)


@pytest.mark.parametrize(
    "lines",
    [
        [row["claim"] for row in ROWS],
        ["It has 3,500 men, 1,200 horses; and 20 guns.", 'He said "go," and left.'],
        ["A title, claim, or deed is needed.", "[sic] is a mark.", "{{lang}} is a template."],
        ["In 1913,the bridge opened."],
    ],
)
def test_plain_claims_are_not_taken_for_anything_else(lines):
    for text in ("\n".join(lines), json.dumps(lines), table([{"Claim": line} for line in lines])):
        assert claims(text) == [*map(Claim, lines)]


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        ("id, sentence\n1, It opened.", ".txt", 'no column is headed "claim"'),
        ("1,It opened.,Bridge\n2,It shut.,Bridge", ".txt", 'no column is headed "claim"'),
        ("Bridge\tIt opened.", "", 'no column is headed "claim"'),
        ("It opened.", ".csv", 'no column is headed "claim"'),
        ("claim,page,Claim\na,b,c", ".csv", 'two columns headed "claim"'),
        ('[\n{"claim": "It opened."},\n', ".txt", "line 3 column 1"),
    ],
)
def test_what_would_spoil_every_row_is_named(text, suffix, cause):
    with pytest.raises(InputError, match=cause):
        claims(text, suffix)


def test_a_bad_row_of_a_table_spoils_no_other():
    text = 'id,claim\na,It opened, at last.\nb,"It shut.\nc,\n,"It\nfell."\n'
    rows = [(row.id, getattr(row.claim, "code", row.claim)) for row in Batch(text)]
    assert rows == [("2", "bad_row"), ("3", "bad_row"), ("c", "empty_claim"), ("5", Claim("It fell."))]


def test_json_under_a_comment_is_no_plain_claim():
    assert [each.code for each in claims('// Exported\n[{"claim": "It opened."}]', ".txt")] == [
        "bad_json"
    ] * 2


def test_every_key_has_a_column():
    text = "claim,page,links,cited,kind,field,replaces\nOpened: 1913,,Tellby|Sarn Sea,TRUE,infobox,Opened,"
    (row,) = Batch(text, page="Bridge")
    known = {"links": ["Tellby", "Sarn Sea"], "kind": "infobox", "field": "Opened", "cited": True}
    assert row.claim == Claim("Opened: 1913", "Bridge", **known)


def test_a_title_is_not_the_page_where_the_row_has_that_key():
    assert claims('{"claim": "It opened.", "page": null, "title": "Tellby"}') == [Claim("It opened.")]


JSON = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["id", "claim", "page", "links", "kind"]), inner)
    ),
    max_leaves=6,
)


@given(JSON)
def test_any_json_line_is_one_row(value):
    assert len(claims(f'{json.dumps(value)}\n{{"claim": "It opened."}}', ".jsonl")) == 2


@given(st.lists(st.text('ab ,;"\t\n|').map(lambda text: f"x{text}"), min_size=1), st.sampled_from(",;\t"))
def test_any_cells_come_back(texts, delimiter):
    assert claims(table([{"claim": text, "kind": "prose"} for text in texts], delimiter)) == [
        *map(Claim, texts)
    ]


def test_footnote_marks_are_left_out_unless_the_row_comes_from_an_article():
    assert claims("It opened in 1913.[5]") == [Claim("It opened in 1913.")]
    assert claims('{"claim": "Take a[1].", "kind": "prose"}') == [Claim("Take a[1].")]
