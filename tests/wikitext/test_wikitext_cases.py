"""The cases in cases/*.toml, and those in ../shared/cases where that folder exists."""

import json
import tomllib
import unicodedata
from pathlib import Path

import pytest

from crosscheck.statements import KINDS, Claim
from crosscheck.wikitext import added_claims, read_changes, read_sentences, worded

HERE = Path(__file__).parent
SHARED = HERE.parents[2] / "shared" / "cases"
SAVED_AS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank rows": lambda text: "\n\n" + text.replace("\n\n", "\n\n \n\n") + "\n\n",
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


def cases(key, *shared_names):
    found = [
        pytest.param(case, id=f"{path.stem}:{name}")
        for path in sorted((HERE / "cases").glob("*.toml"))
        for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items()
        if key in case
    ]
    for shared_name in shared_names if SHARED.is_dir() else ():
        lines = (SHARED / shared_name).read_text(encoding="utf-8").split("\n")
        rows = map(json.loads, filter(str.strip, lines))
        found += [pytest.param(row, id=f"shared:{row['id']}") for row in rows]
    return found


def states(statements, fact):
    return any(
        s.subject == fact.get("subject", s.subject) and all(part in s.text for part in fact["has"])
        for s in statements
    )


@pytest.mark.parametrize("case", cases("wikitext", "wikitext.jsonl", "reading.jsonl"))
def test_reading(case):
    title = case.get("title") or case.get("page")
    sentences = read_sentences(case["wikitext"], title)
    found = {kind: [s.text for s in sentences if s.kind == kind] for kind in KINDS}
    found["sentences"] = found["prose"]
    found["sections"] = [s.section for s in sentences]
    found["links"] = [list(s.links) for s in sentences]
    found["subjects"] = [s.subject or "" for s in sentences]
    found["cited"] = [s.cited for s in sentences]
    found["wordings"] = [s.wording for s in sentences if s.field]
    found["cells"] = [f"{s.subject} | {s.text}" for s in sentences if s.kind == "table"]
    everything = " ".join(s.text for s in sentences)
    found["contains"] = [text for text in case.get("contains", []) if text in everything]
    found["never"] = [text for text in case.get("never", []) if text not in everything]
    found["facts"] = [fact for fact in case.get("facts", []) if states(sentences, fact)]
    found["not_facts"] = [fact for fact in case.get("not_facts", []) if not states(sentences, fact)]

    expected = {key: value for key, value in case.items() if key not in ("id", "wikitext", "title", "page")}
    assert expected
    assert {key: found[key] for key in expected} == expected
    for name, save in SAVED_AS.items():
        assert read_sentences(save(case["wikitext"]), title) == sentences, name
    for s in sentences:
        row = Claim(s.text, title, kind=s.kind, subject=s.subject, field=s.field)
        assert worded(row).wording == s.wording


@pytest.mark.parametrize("case", cases("old", "diffs.jsonl"))
def test_edit(case):
    changes = read_changes(case["old"], case["new"], case.get("title"))
    rows = [[row["claim"], row["replaces"]] if isinstance(row, dict) else row for row in case["claims"]]
    assert [[claim.text, claim.replaces] for claim in changes.claims] == [[*row, None][:2] for row in rows]
    if "id" not in case:  # the shared cases say nothing of what is skipped
        assert [skipped.reason for skipped in changes.skipped] == case.get("skipped", [])
    for name, save in SAVED_AS.items():
        assert added_claims(case["old"], save(case["new"]), case.get("title")) == list(changes.claims), name
        assert added_claims(case["new"], save(case["new"])) == [], name
