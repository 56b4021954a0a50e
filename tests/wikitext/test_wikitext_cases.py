"""The cases in cases/*.toml, and those in ../shared/cases where that folder exists."""

import json
import tomllib
import unicodedata
from pathlib import Path

import pytest

from crosscheck.wikitext import added_claims, read_changes, read_sentences

HERE = Path(__file__).parent
SHARED = HERE.parents[2] / "shared" / "cases"
SAVED_AS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank rows": lambda text: "\n\n" + text.replace("\n\n", "\n\n \n\n") + "\n\n",
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


def cases(key, shared_name):
    found = [
        pytest.param(case, id=f"{path.stem}:{name}")
        for path in sorted((HERE / "cases").glob("*.toml"))
        for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items()
        if key in case
    ]
    if SHARED.is_dir():
        lines = (SHARED / shared_name).read_text(encoding="utf-8").split("\n")
        rows = map(json.loads, filter(str.strip, lines))
        found += [pytest.param(row, id=f"shared:{row['id']}") for row in rows]
    return found


@pytest.mark.parametrize("case", cases("wikitext", "wikitext.jsonl"))
def test_reading(case):
    sentences = read_sentences(case["wikitext"], case.get("title"))
    found = {
        kind: [s.text for s in sentences if s.kind == kind] for kind in ("prose", "list", "quote", "infobox")
    }
    found["sentences"] = found["prose"]
    found["sections"] = [s.section for s in sentences]
    found["links"] = [list(s.links) for s in sentences]
    prose = " ".join(found["prose"])
    found["contains"] = [text for text in case.get("contains", []) if text in prose]
    found["never"] = [text for text in case.get("never", []) if text not in prose]

    expected = {key: value for key, value in case.items() if key not in ("id", "wikitext", "title")}
    assert expected
    assert {key: found[key] for key in expected} == expected
    for name, save in SAVED_AS.items():
        assert read_sentences(save(case["wikitext"]), case.get("title")) == sentences, name


@pytest.mark.parametrize("case", cases("old", "diffs.jsonl"))
def test_edit(case):
    changes = read_changes(case["old"], case["new"])
    rows = [[row["claim"], row["replaces"]] if isinstance(row, dict) else row for row in case["claims"]]
    assert [[claim.text, claim.replaces] for claim in changes.claims] == [[*row, None][:2] for row in rows]
    if "id" not in case:  # the shared cases say nothing of what is skipped
        assert [skipped.reason for skipped in changes.skipped] == case.get("skipped", [])
    for name, save in SAVED_AS.items():
        assert added_claims(case["old"], save(case["new"])) == list(changes.claims), name
        assert added_claims(case["new"], save(case["new"])) == [], name
