"""Whole checks against the sample wiki, through the Python API."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crosscheck
from crosscheck import Claim, CrosscheckError, Difference, Verdict
from crosscheck.errors import WikiUnavailableError
from crosscheck.inference.interfaces import Reading
from crosscheck.inference.manifest import read_manifest
from crosscheck.methods.default import DefaultMethod
from crosscheck.scoring.aggregation import RECORD, SHIPPED, load_aggregation
from crosscheck.scoring.cascade import Scored
from crosscheck.scoring.decision import decide
from crosscheck.settings import FALSE_ALARM_RATES

WRONG = "The Kessa Bridge opened in 1913."


def untimed(result):
    return replace(result, timings={})


class Counting:
    def __init__(self, reader):
        self.reader, self.asked = reader, []

    def read(self, pairs):
        self.asked.extend(pairs)
        return self.reader.read(pairs)

    def read_with_states(self, pair, places):
        self.asked.append(pair)
        return self.reader.read_with_states(pair, places)


@pytest.mark.parametrize(
    ("claim", "ours", "theirs"),
    [
        (Claim(WRONG), "1913", "1931"),
        (Claim("It opened in 1913.", page="Kessa Bridge"), "1913", "1931"),
        (Claim("The flood of April 1924 killed 187 people.", page="Great Flood of 1924"), "187", "87"),
        (
            Claim(
                "Lindqvar was born in Corrin in 1861.",
                page="Tomas Lindqvar",
                replaces="Lindqvar was born in Dunmere in 1861.",
            ),
            "Corrin",
            "Dunmere",
        ),
    ],
)
def test_a_conflict_raises_an_alarm_and_shows_the_words(checker, claim, ours, theirs):
    result = checker.check(claim)
    assert (result.alarm, result.verdict) == (True, Verdict.REFUTES)
    decisive = result.evidence[0]
    assert decisive.differences == (Difference(ours, theirs),)
    assert f"oldid={decisive.revision}" in decisive.url
    assert untimed(checker.alarm(claim)) == untimed(result)


@pytest.mark.parametrize(
    "claim",
    [
        Claim("Tellby is the capital of Marlund."),
        Claim("The Kessa Bridge opened in 1931.", page="Kessa Bridge", replaces=WRONG),
    ],
)
def test_agreement_raises_none(checker, claim):
    result = checker.check(claim)
    assert (result.alarm, result.verdict) == (False, Verdict.SUPPORTS)
    assert result.evidence[0].label is Verdict.SUPPORTS
    assert checker.alarm(claim) is None


def test_asking_only_for_an_alarm_reads_less_than_a_verdict(checker):
    claim, reader = Claim("Tellby is the capital of Marlund."), Counting(checker.reader)
    counted = replace(checker, method=replace(checker.method, reader=reader))
    counted.alarm(claim)
    for_alarm = len(reader.asked)
    reader.asked.clear()
    counted.check(claim)
    assert for_alarm < len(reader.asked)


@pytest.mark.parametrize(
    "claim",
    [
        Claim("The city had a population of 31,000 in 2020.", page="Varnholt"),
        Claim("Tellby had a population of 540,000 in 1990.", page="Marlund"),
        Claim("It opened in 1913.", page="Varnholt Museum"),
        Claim("Varnholt had a population of 31,000 in 2020."),
    ],
)
def test_a_like_sentence_on_another_subject_or_time_raises_none(checker, claim):
    assert not checker.check(claim).alarm


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        ("Marlund had {} inhabitants at the census of 2020.", "3,412,000", "4,312,000"),
        ("The Kessa Bridge is {} feet long.", "2,100", "2,900"),
    ],
)
def test_a_rounded_or_converted_figure_is_no_conflict(checker, claim, right, wrong):
    sound, changed = (checker.check(Claim(claim.format(each), page="Tellby")) for each in (right, wrong))
    assert (sound.alarm, sound.evidence[0].differences, sound.verdict is Verdict.REFUTES) == (
        False,
        (),
        False,
    )
    assert changed.verdict is Verdict.REFUTES
    assert wrong in changed.evidence[0].differences[0].claim


def test_an_unrelated_claim_is_not_read(checker):
    result = checker.check("Quokkas graze on succulents near the river.")
    assert result.verdict is Verdict.NOT_ENOUGH_INFO
    assert {(each.label, each.probabilities) for each in result.evidence} == {(None, None)}


@pytest.mark.parametrize("page", ["Orvane", "orvane", "River_Orvane"])
def test_the_own_page_is_never_evidence(checker, page):
    titles = {each.title for each in checker.check(Claim("The Orvane is 412 km long.", page=page)).evidence}
    assert titles
    assert "Orvane" not in titles


def test_a_lower_rate_asks_for_a_higher_score(checker):
    thresholds = [checker.alarm_threshold(rate) for rate in sorted(FALSE_ALARM_RATES)]
    assert 1 > thresholds[0] > thresholds[1] > thresholds[2] > 0


@pytest.mark.parametrize(("logit", "verdict"), [(0.2, Verdict.REFUTES), (-2, Verdict.NOT_ENOUGH_INFO)])
def test_a_likely_conflict_tips_the_verdict_without_an_alarm(checker, logit, verdict):
    assert (
        decide(None, [Scored(None, logit)], checker.method.aggregation, alarm=False, is_refuted=False).verdict
        is verdict
    )


def test_a_kind_whose_rate_is_unknown_raises_no_alarm(checker):
    claim = Claim(WRONG, kind="caption")
    assert not checker.check(claim).alarm
    assert checker.alarm(claim) is None


def test_an_outage_is_an_error(checker):
    class Down:
        def candidates(self, claim):
            raise WikiUnavailableError("The wiki is down.")

    with pytest.raises(CrosscheckError, match="down"):
        replace(checker, source=Down()).check(WRONG)


def test_no_pair_is_read_twice(checker):
    reader = Counting(checker.reader)
    assert replace(checker, method=replace(checker.method, reader=reader)).check(WRONG).alarm
    assert len(reader.asked) == len(set(reader.asked)) > 1


def test_an_alarm_is_scored_once(checker):
    reader = Counting(checker.reader)
    assert replace(checker, method=replace(checker.method, reader=reader)).alarm(Claim(WRONG))
    assert len(reader.asked) == len(set(reader.asked))


def test_an_alarm_shows_what_the_reader_said(checker):
    class Agreeing(Counting):
        def read(self, pairs):
            return [Reading(0.97, 0.01, 0.02) for _ in pairs]

        def read_with_states(self, pair, places):
            return self.reader.read_with_states(pair, places)._replace(reading=self.read([pair])[0])

    class Eager(DefaultMethod):
        def alarm_threshold(self, false_alarm_rate):
            return 1e-9

    method = Eager(**vars(checker.method) | {"reader": Agreeing(checker.reader)})
    result = replace(checker, method=method).check(WRONG)
    decisive = result.evidence[0]
    assert (result.alarm, decisive.differences) == (True, (Difference("1913", "1931"),))
    assert (decisive.label, decisive.probabilities[Verdict.SUPPORTS]) == (Verdict.SUPPORTS, 0.97)


def test_threads_share_a_checker(checker):
    claims = [WRONG, "Tellby is the capital of Marlund."]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(checker.check, claims))
    assert list(map(untimed, together)) == [untimed(checker.check(claim)) for claim in claims]


WORDS = ["Kessa Bridge", "Voss", "opened", "not", "in", "1913", "640 m", "[SEP]", "<b>", '"', "(", "OR", "é"]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(WORDS), max_size=8), st.text(max_size=5))
def test_any_claim_gets_a_well_formed_result(checker, words, noise):
    result = checker.check(" ".join(["Tellby", *words, noise]))
    assert 1 / 3 <= result.confidence <= 1
    assert result.alarm == (result.conflict_score >= checker.alarm_threshold(0.005))
    assert result.alarm == (checker.alarm(Claim(result.claim)) is not None)
    assert not result.alarm or result.verdict is Verdict.REFUTES
    assert len({each.text for each in result.evidence}) == len(result.evidence) <= 5
    for each in result.evidence:
        assert all(d.claim in result.claim and d.evidence in each.text for d in each.differences)
        if each.probabilities:
            assert sum(each.probabilities.values()) == pytest.approx(1, abs=1e-4)
            assert each.label is max(each.probabilities, key=each.probabilities.get)
    assert json.loads(json.dumps(result.to_dict()))["timings"].keys() == {"search", "rank", "read"}


def test_every_public_name_exists():
    assert all(getattr(crosscheck, name) for name in crosscheck.__all__)


@pytest.fixture
def origins(models):
    return {role: record.origin for role, record in read_manifest(models).models.items()}


@pytest.mark.parametrize("role", ["reader", "ranker"])
@pytest.mark.parametrize("field", ["revision", "recipe"])
def test_an_aggregation_refuses_other_models(origins, role, field):
    origins[role] = origins[role].model_copy(update={field: "another"})
    with pytest.raises(CrosscheckError, match=f"trained with the {role}.*another.*crosscheck-models build"):
        load_aggregation(SHIPPED, origins)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (RECORD, '{"format_version": 99}', "format 99"),
        (RECORD, '{"format_version": 1}', "format 1.*train aggregation"),
        (RECORD, "[", "damaged"),
        ("reading.onnx", "", "reading.onnx is missing or damaged"),
        ("swap.onnx", "", "swap.onnx is missing or damaged"),
    ],
)
def test_a_bad_aggregation_is_explained(origins, tmp_path, name, content, message):
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text(content)
    with pytest.raises(CrosscheckError, match=message):
        load_aggregation(tmp_path, origins)
