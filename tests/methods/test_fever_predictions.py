"""`crosscheck-models fever`: from FEVER's own pages to the official scorer's format."""

import json

from toy_world import TOWERS, UNSEEN, models_command, write_rows

TOWER = UNSEEN[0]
# The accent is decomposed, as in FEVER's files.
PAGE = f"{TOWER.replace(' ', '_')}_-LRB-cafe\u0301-COLON-_old-RRB-"
LINES = (
    f"0\t{TOWER} is a landmark .\tlandmark\tLandmark\n1\t\n2\t\n3\t{TOWER} is painted {TOWERS[TOWER]} .\n4\t"
)


def predict(toy, folder, index, status=0):
    claims = write_rows(folder / "dev.jsonl", [{"id": 91, "claim": f"{TOWER} is {TOWERS[TOWER]}."}])
    flags = ("--method", "wikicheck", "--tagger", "none", "--models", toy.models, "--index", index)
    return models_command("fever", "predict", claims, *flags, status=status)


def test_predictions_name_fevers_pages_and_lines(toy, tmp_path):
    (tmp_path / "wiki-pages").mkdir()
    pages = [{"id": "", "text": "", "lines": ""}, {"id": PAGE, "text": "", "lines": LINES}]
    write_rows(tmp_path / "wiki-pages/wiki-001.jsonl", pages)
    for _ in range(2):  # the second run replaces the page
        models_command("fever", "index", tmp_path / "wiki-pages", "--index", tmp_path / "index")
    assert json.loads(predict(toy, tmp_path, tmp_path / "index").stdout) == {
        "id": 91,
        "predicted_label": "SUPPORTS",
        "predicted_evidence": [[PAGE, 3], [PAGE, 0]],
    }


def test_another_index_is_refused(toy, tmp_path):
    assert "not of FEVER's pages" in predict(toy, tmp_path, toy.index, status=1).stderr


def test_a_bad_file_leaves_no_index(tmp_path):
    pages = write_rows(tmp_path / "wiki-001.jsonl", [{"id": PAGE, "lines": LINES}, {"id": "Elk"}])
    result = models_command("fever", "index", pages, "--index", tmp_path / "index", status=1)
    assert 'line 2 has no text under "lines"' in result.stderr
    assert not (tmp_path / "index").exists()
