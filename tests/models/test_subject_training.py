"""`crosscheck-models train subjects`, at toy size on an invented fleet."""

import json
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import logit
from support.exports import export, page
from support.linked_wiki import ship, ship_class

from crosscheck import Claim, Settings, build_checker
from crosscheck.compare.properties import Properties
from crosscheck.index.build import index_dumps
from crosscheck.language import ENGLISH
from crosscheck.scoring.aggregation import PROPERTIES, SUBJECT_TREES
from crosscheck.scoring.subjects import rescaled
from crosscheck.wikitext import Dialect
from crosscheck_models.cli import main
from crosscheck_models.subjects.train import MARGIN, calibrate, pages_named

NAMES = [
    f"MV {one}{other}" for one in ("Kel", "Dor", "Var", "Osk") for other in ("mara", "tuna", "wick", "ford")
]


def dates(name):
    chance = Random(name)
    return tuple(
        f"{chance.randint(1, 28)} {chance.choice(ENGLISH.months)} {year}" for year in (1921, 1922, 1923)
    )


def test_a_wiki_teaches_its_own_properties_and_conflicts(tmp_path, models):
    fleet = {name: dates(name) for name in NAMES}
    pages = [page(name, ship(name, *own)) for name, own in fleet.items()]
    pages.append(page("Aurelia-class ferry", ship_class(fleet).replace("Launched", "Afloat")))
    (tmp_path / "wiki.xml").write_bytes(export(pages))
    index, out = tmp_path / "index", tmp_path / "trained"
    index_dumps([tmp_path / "wiki.xml"], index, Dialect())
    (tmp_path / "rows.jsonl").write_text(json.dumps({"page": NAMES[0]}) + "\n")
    options = [
        "--index",
        index,
        "--out",
        out,
        "--cache",
        tmp_path / "cache",
        "--leave-out",
        tmp_path / "rows.jsonl",
    ]
    result = CliRunner().invoke(main, ["train", "subjects", *map(str, options), "--threads", "1", "--json"])
    assert result.exit_code == 0, result.output

    properties = Properties.read(out / PROPERTIES)
    assert properties.between(["afloat"], ["launch"]) > 0.5 > 0.1 > properties.between(["afloat"], ["laid"])
    checker = build_checker(Settings(index=index, models=models, aggregation=out))
    right = fleet[NAMES[0]][1]
    wrong, sound = (
        checker.check(
            Claim(f"Launched: {date}", NAMES[0], kind="infobox", subject=NAMES[0], field="Launched")
        )
        for date in (right.replace("1922", "1925"), right)
    )
    assert (wrong.alarm, wrong.evidence[0].text, sound.alarm) == (True, f"Afloat: {right}", False)

    (out / SUBJECT_TREES).write_bytes(b"")
    with pytest.raises(Exception, match=r"subjects\.onnx is missing or damaged"):
        build_checker(Settings(index=index, models=models, aggregation=out))


def test_both_kinds_of_alarm_share_one_rate():
    own, otherwise = np.linspace(-50, 80, 20_000), np.full(20_000, -12.0)
    otherwise[:4] = 9
    thresholds = {0.001: 0.95, 0.005: 0.8, 0.02: 0.4}
    scores = np.maximum(rescaled(own.tolist(), calibrate(own, otherwise, thresholds)), otherwise)
    for rate, least in thresholds.items():
        assert np.sum(scores >= logit(least)) == pytest.approx(MARGIN * rate * 20_000, abs=1)


def test_every_page_that_a_row_names_is_left_out(tmp_path):
    rows = [{"page": "A", "evidence": [{"title": "B"}]}, {"sides": [{"title": "C"}, {"title": "D"}]}]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert pages_named([tmp_path / "rows.jsonl"]) == set("ABCD")
