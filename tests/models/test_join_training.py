"""Trains the join on an invented fleet, whose texts sometimes slip and sometimes tell of another launch."""

from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support.exports import export, page
from support.linked_wiki import ship

from crosscheck.index.build import index_dumps
from crosscheck.join import load_join_model
from crosscheck.join.joined import Joined
from crosscheck.language import ENGLISH
from crosscheck.sources.local import LocalIndex
from crosscheck.wikitext import Dialect
from crosscheck_models.cli import main
from crosscheck_models.join import train
from crosscheck_models.join.labels import Labels, pair_fingerprint, read_labels
from crosscheck_models.join.slips import slipped
from crosscheck_models.subjects.train import is_held_out

NAMES = [f"MV Kel{a}{b}{c}" for a in "bdfgkm" for b in "aeiou" for c in "lnrst"]


def fleet_page(number, name):
    """Every third ship's text has a slip, and every third tells of a later relaunch."""
    day, month = Random(name).randint(2, 27), Random(name).choice(ENGLISH.months)
    launched = f"{day} {month} 1922"
    told = [launched, f"{day + 1} {month} 1922", f"{day + 1} {month} 1961"][number % 3]
    sentence = f"She was launched on {told}."
    text = f"{ship(name, '1 May 1921', launched, '1 May 1923')} She was laid down on 1 May 1921. {sentence}"
    return page(name, text), pair_fingerprint([(f"Launched: {launched}", launched), (sentence, told)])


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    pages, pairs = zip(*map(fleet_page, range(len(NAMES)), NAMES), strict=True)
    (folder / "wiki.xml").write_bytes(export(pages))
    index_dumps([folder / "wiki.xml"], folder / "index", Dialect())
    return folder / "index", Labels(frozenset(NAMES), {pair: n % 3 == 1 for n, pair in enumerate(pairs)})


def run(index, out):
    return CliRunner().invoke(main, ["train", "join", "--index", index, "--out", out, "--threads", "1"])


def test_labels_teach_which_differences_are_real_on_pages_held_out(fleet, tmp_path, monkeypatch):
    index, labels = fleet
    monkeypatch.setattr(train, "read_labels", lambda: labels)
    # Slips are so common in this fleet that the trees take them for normal.
    monkeypatch.setattr("crosscheck.join.joined.MIN_DIFFERENCE", -20)
    result = run(index, tmp_path / "join")
    assert result.exit_code == 0, result.output
    source, model = LocalIndex(index), load_join_model(tmp_path / "join")
    scores = [[], [], []]
    for number, name in enumerate(NAMES):
        if is_held_out(name):
            joined = Joined.of(source.passages_about(name), model, ENGLISH)
            found = joined.disagreements(joined.pairs_of(range(len(joined.mentions))))
            scores[number % 3].append(max((each.score for each in found), default=0))
    sound, slips, relaunches = scores
    assert min(slips) > 0.5 > max(sound + relaunches)


def test_an_index_without_the_labelled_articles_is_refused_and_nothing_is_written(fleet, tmp_path):
    result = run(fleet[0], tmp_path / "join")
    assert result.exit_code
    assert "labels.tsv" in result.output
    assert not (tmp_path / "join").exists()


def test_the_shipped_labels_have_both_answers():
    assert set(read_labels().is_real.values()) == {True, False}


@given(st.dates(), st.integers(13, 10**6), st.randoms())
def test_a_slip_keeps_a_values_place_and_measure(date, amount, chance):
    text = f"On {date.day} {date:%B} {1000 + date.year % 1000} it had {amount:,} residents."
    for slot in ENGLISH.parse(text).slots:
        wrong = slipped(slot, chance)
        assert wrong == slot
        assert wrong.comparable(slot)
