"""Reading FEVER, SNLI and MNLI, and the cleaning, sampling and filtering of their pairs."""

import gzip
import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_world import TOWERS, figures, sentences, write_rows

from crosscheck import CrosscheckError, Verdict
from crosscheck_models.alarms import calibrate
from crosscheck_models.fever.spelling import clean
from crosscheck_models.neural.batches import batches
from crosscheck_models.neural.datasets import Labelled, read_labelled
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.wikicheck.filters import balance_evidence, filter_pairs
from crosscheck_models.wikicheck.pair_sets import prepare
from crosscheck_models.wikicheck.pairs import Pair, read_pairs

SUPPORTS, REFUTES, NEUTRAL = Verdict
ROW = {
    "claim": "Tellby is a port.",
    "label": "SUPPORTS",
    "evidence": ["Tellby -LRB- Telby -RRB- is a port ."],
}
READ = Labelled("Tellby is a port.", SUPPORTS, ("Tellby (Telby) is a port.",))


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("Tellby is a port .\tport\tHarbour", "Tellby is a port."),
        ("Voss -LRB- -LSB- vɒs -RSB- ; 1871 -- 1950 -RRB- wrote .", "Voss (1871–1950) wrote."),
        (
            "Voss -LRB- -LSB- vɒs -RSB- -RRB- did n't sing `` Elk , '' Ada 's song .",
            "Voss didn't sing \"Elk,\" Ada's song.",
        ),
        (
            "It lasted 3 May 1871 -- 4 June 1950 and cost $ 5 , or 2 % .",
            "It lasted 3 May 1871 – 4 June 1950 and cost $5, or 2%.",
        ),
    ],
)
def test_cleaning(raw, cleaned):
    assert clean(raw) == cleaned
    assert clean(cleaned) == cleaned


def test_fevers_official_files(tmp_path):
    (tmp_path / "pages").mkdir()
    lines = "0\tIt is old .\n1\t\n2\tTellby -LRB- Telby -RRB- is a port .\tport\tHarbour\nof a tag"
    pages = [
        {"id": "", "text": "", "lines": ""},
        {"id": "Te\u0301llby_-LRB-town-RRB-", "text": "", "lines": lines},
    ]
    write_rows(tmp_path / "pages/wiki-001.jsonl", pages)
    rows = [
        ROW | {"evidence": [[[1, 2, "T\xe9llby_-LRB-town-RRB-", 2]]]},
        {"claim": "Elk sing.", "label": "NOT ENOUGH INFO", "evidence": [[[3, None, None, None]]]},
    ]
    file = write_rows(tmp_path / "train.jsonl", rows)
    assert read_labelled([file], tmp_path / "pages") == [READ, Labelled("Elk sing.", NEUTRAL, ())]
    with pytest.raises(CrosscheckError, match="--wiki-pages"):
        read_labelled([file], None)


def test_snlis_and_mnlis_two_forms(tmp_path):
    labels = ("entailment", "contradiction", "neutral", "-")
    rows = [
        {"gold_label": label, "sentence1": 'He said "elk.', "sentence2": "Elk exist."} for label in labels
    ]
    table = tmp_path / "snli_1.0_train.txt"
    table.write_text("\n".join(["\t".join([*rows[0], "label5"]), *("\t".join(row.values()) for row in rows)]))
    expected = [Labelled("Elk exist.", label, ('He said "elk.',), is_fever=False) for label in Verdict]
    assert read_labelled([write_rows(tmp_path / "multinli_1.0_train.jsonl", rows)], None) == expected
    assert read_labelled([table], None) == expected


@pytest.mark.parametrize(("name", "pack"), [("claims", bytes), ("claims.gz", gzip.compress)])
def test_a_file_as_windows_saves_it(tmp_path, name, pack):
    row = {key.title(): value for key, value in (ROW | {"label": "supports"}).items()}
    (tmp_path / name).write_bytes(pack(f"\ufeff{json.dumps(row)}\r\n\r\n".encode()))
    assert read_labelled([tmp_path / name], None) == [READ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n[1]", "Line 2 is not a JSON object"),
        (json.dumps(ROW | {"label": "TRUE"}).encode(), "line 1 has the label 'TRUE'"),
        (json.dumps(ROW | {"evidence": 7}).encode(), 'no usable "evidence"'),
        (b'{"label": "SUPPORTS"}', 'no text under "claim"'),
        (gzip.compress(b"{}")[:-9], "truncated"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    file = tmp_path / ("claims.gz" if message == "truncated" else "claims")
    file.write_bytes(content)
    with pytest.raises(CrosscheckError, match=message):
        read_labelled([file], None)


PAIRS = st.lists(
    st.builds(Pair, st.text("abc", min_size=1, max_size=3), st.sampled_from("xy"), st.sampled_from(Verdict)),
    min_size=1,
    max_size=80,
)


@given(PAIRS, st.integers(0, 9))
def test_filtering_accounts_for_all_that_it_removes(pairs, seed):
    kept, shares = filter_pairs(pairs, Random(seed))
    labels = Counter(pair.label for pair in kept)
    assert set(kept) <= set(pairs)
    assert len({pair[:2] for pair in kept}) == len(kept)
    assert labels[NEUTRAL] <= labels[SUPPORTS]
    assert sum(shares.values()) == pytest.approx(1 - len(kept) / len(pairs))


def test_only_the_surplus_of_much_used_evidence_is_dropped():
    counts = {("often", SUPPORTS): 8, ("often", REFUTES): 2, ("seldom", SUPPORTS): 9}
    pairs = [Pair(str(n), *key) for key, count in counts.items() for n in range(count)]
    left = [Counter(pair[1:] for pair in balance_evidence(pairs, Random(seed))) for seed in range(60)]
    assert {tuple(each[key] for key in counts) for each in left} == {(n, 2, 9) for n in range(2, 9)}


def test_sampled_evidence_is_never_the_claims_own_and_held_out_pairs_are_new(toy, tmp_path):
    measured = figures(
        "pairs", toy.data / "train.jsonl", "--index", toy.index, "--out", tmp_path, "--most", 600
    )
    training, held_out = (read_pairs(tmp_path / f"{name}.jsonl") for name in ("training", "held_out"))
    assert Counter(pair.label for pair in training) == dict.fromkeys(Verdict, 200)
    assert measured["removed_by_undersample_neutral"] == pytest.approx(0.4)  # 6 of 10, cut to 2
    assert not {pair.claim for pair in training} & {pair.claim for pair in held_out}
    neutral = [
        pair for pair in training if pair.label is NEUTRAL and pair.claim[:-1].endswith((*TOWERS.values(),))
    ]
    own = [(pair.evidence, sentences(pair.claim[:12])) for pair in neutral]
    assert any(evidence in article for evidence, article in own)
    assert all(evidence != article[1] for evidence, article in own)


@given(st.lists(st.floats(0, 1), max_size=300))
def test_no_threshold_passes_more_than_its_rate(scores):
    thresholds = calibrate(scores, "").thresholds
    assert (0.02 in thresholds) == (len(scores) >= 49)
    for rate, least in thresholds.items():
        assert least > 0.5
        assert sum(score >= least for score in scores) + 1 <= rate * (len(scores) + 1)


def test_later_evidence_is_drawn_too_and_twins_do_not_swamp_the_real_claims(tmp_path):
    rows = [
        Labelled(
            f"Tower {n} is {label}.", label, tuple(f"{k} of {n}." for k in "abcd" if label is not NEUTRAL)
        )
        for n in range(200)
        for label in Verdict
    ]
    prepare(rows, None, tmp_path, most=300, seed=0)
    training = read_pairs(tmp_path / "training.jsonl")
    assert {pair.evidence[0] for pair in training if pair.label is SUPPORTS} == set("abcd")
    assert Counter(NEUTRAL in pair.claim for pair in training if pair.label is NEUTRAL) == {
        True: 50,
        False: 50,
    }


@given(st.lists(st.text("ab", max_size=3), min_size=1, max_size=200), st.integers(1, 9))
def test_a_pass_of_batches_holds_each_item_once(texts, size):
    stream, met = batches(range(len(texts)), texts.__getitem__, Recipe(1, size, 0.1)), []
    while len(met) < len(texts):
        batch = next(stream)
        assert 0 < len(batch) <= size
        met += batch
    assert sorted(met) == list(range(len(texts)))


def test_batches_bring_together_pairs_that_share_evidence():
    texts = [f"{n:04}" for n in range(1000) for _ in range(4)]
    assert len(set(next(batches(texts, str, Recipe(1, 64, 0.1))))) == 16
