"""What the routes answer, from the real service on a local index."""

import json

import pytest
from support.exports import export, page
from support.findings import finding, store
from support.service import error_of, eventually

from crosscheck.index.build import index_dumps
from crosscheck.wikitext import Dialect

WRONG = "The Kessa Bridge opened in 1913."
RIGHT = "The Orvane is the longest river in Marlund."
UNKNOWN = "Quokkas juggle saxophones."
PROBABILITIES = ("contradiction_prob", "entailment_prob", "neutral_prob")


def test_a_claim_gets_a_result(service):
    result = service.get("/v1/check", claim=WRONG).json()
    assert result.keys() >= {"id", "claim", "verdict", "confidence", "conflict_score", "alarm", "timings"}
    assert (result["id"], result["claim"], result["verdict"], result["alarm"]) == (
        None,
        WRONG,
        "REFUTES",
        True,
    )
    assert {"claim": "1913", "evidence": "1931"} in result["evidence"][0]["differences"]
    assert "?oldid=" in result["evidence"][0]["url"]


def test_the_claims_own_page_is_no_evidence(service):
    by_url = service.get("/v1/check", claim=WRONG, page="Kessa_Bridge").json()
    assert by_url["verdict"] == "REFUTES"
    assert "Kessa Bridge" not in {each["title"] for each in by_url["evidence"]}
    assert (
        service.post("/v1/check", claim=WRONG, page="Kessa_Bridge").json()["evidence"] == by_url["evidence"]
    )


@pytest.mark.parametrize("given", ["7", 7, None, "\ud800<b>"])
def test_a_row_of_a_batch_is_a_request(service, given):
    row = {"id": given, "claim": WRONG, "replaces": "The Kessa Bridge opened in 1931.", "links": ["Orvane"]}
    result = service.post("/v1/check", **row, section="History", kind="year", label="CONFLICT").json()
    assert (result["id"], result["verdict"]) == (given, "REFUTES")


def test_a_text_gets_a_result_a_sentence(service):
    results = service.post("/v1/check-text", text=f"{RIGHT} {WRONG}\n\n***\n\n{UNKNOWN}").json()["results"]
    assert [(each["id"], each["claim"], each["verdict"]) for each in results] == [
        ("1", RIGHT, "SUPPORTS"),
        ("2", WRONG, "REFUTES"),
        ("3", UNKNOWN, "NOT ENOUGH INFO"),
    ]


def checked(service, text, **more):
    results = service.post("/v1/check-text", text=text, page="Kessa Bridge", **more).json()["results"]
    return [each | {"timings": None} for each in results]


def test_pasted_text_gives_the_results_of_clean_text(service):
    clean = checked(service, f"{RIGHT} {WRONG}")
    assert checked(service, f"History[edit]\n{RIGHT}[5] The Kessa Bridge\nopened in 1913.[a]") == clean
    assert checked(service, f"== History ==\n{RIGHT}<ref>A book.</ref>\n* {WRONG}") == clean
    assert service.get("/v1/check", claim=f"{WRONG}[5]").json()["claim"] == WRONG
    assert checked(service, "Take a[1].", format="plain")[0]["claim"] == "Take a[1]."


def test_a_sentence_that_cannot_be_read_is_named(service):
    answer = service.post("/v1/check-text", text=f"It has {{{{tally|3}}}} towers. {WRONG}").json()
    assert ([each["claim"] for each in answer["results"]], answer["unread"]) == (
        [WRONG],
        ["It has … towers."],
    )


def test_a_tables_cells_are_paired_with_those_that_they_replace(service):
    table = "{|\n! Bridge !! Opened\n|-\n| [[Toll Bridge]] || %s\n|-\n| [[Elk Bridge]] || 1900\n|}"
    results = checked(service, table % 1913, replaces=table % 1931, format="wikitext")
    assert [[each[key] for key in ("kind", "subject", "claim", "replaces")] for each in results] == [
        ["table", "Toll Bridge", "Opened: 1913", "Opened: 1931"],
        ["table", "Elk Bridge", "Opened: 1900", None],
    ]
    assert checked(service, "{{Clear}}", format="wikitext") == []


def test_a_field_is_checked_as_its_article_words_it(service):
    field = {"claim": "Opened: 1913", "kind": "infobox", "field": "Opened", "cited": False}
    result = service.post("/v1/check", **field, page="Kessa Bridge").json()
    assert result.items() >= (field | {"verdict": "REFUTES"}).items()


def test_wikicheck_says_that_a_field_is_one(service):
    rows = service.get("/fact_checking_model/", claim="The capital of Marlund is Tellby.").json()["results"]
    assert "Infobox, Capital: Tellby" in [row["text"] for row in rows]


@pytest.mark.parametrize("name", ["the salt road", "https://wiki.example/wiki/The_Salt_Road#Plot"])
def test_an_article_is_checked_in_batches(service, name):
    first = service.post("/v1/check-page", page=name, limit=5).json()
    rest = service.post("/v1/check-page", page=name, start=first["next"], limit=30).json()
    assert (first["page"], first["next"], rest["next"]) == ("The Salt Road", 5, None)
    assert first["url"].endswith(f"oldid={first['revision']}")
    results = first["results"] + rest["results"]
    assert [each["id"] for each in results] == [str(n + 1) for n in range(first["total"])]
    assert "The Salt Road" not in {each["title"] for result in results for each in result["evidence"]}


@pytest.mark.parametrize(("name", "advice"), [("Kesa Bridge", 'Is "Kessa Bridge" meant'), ("", "spelling")])
def test_an_unknown_article_is_named(service, name, advice):
    response = service.post("/v1/check-page", page=name)
    assert error_of(response) == (404, "unknown_title")
    assert advice in response.json()["error"]["message"]


def test_a_body_needs_no_content_type_and_no_length(service):
    body = json.dumps({"claim": WRONG}).encode()
    assert service.request("POST", "/v1/check", data=iter([body[:5], body[5:]])).json()["claim"] == WRONG


def test_a_result_is_cached_until_the_index_changes(service, index, tmp_path):
    claim = "The Vennick Viaduct opened in 1874."
    first = service.get("/v1/check", claim=claim).json()
    hits = service.metric("crosscheck_cache_hits_total")
    assert service.get("/v1/check", claim=claim).json() == first
    assert service.metric("crosscheck_cache_hits_total") == hits + 1

    (tmp_path / "new.xml").write_bytes(export([page("Vennick Viaduct", claim, 9001)]))
    index_dumps([tmp_path / "new.xml"], index, Dialect())
    assert service.get("/v1/check", claim=claim).json()["evidence"][0]["title"] == "Vennick Viaduct"


def test_wikicheck_lists_the_sentences_that_were_read(service):
    rows = service.get("/fact_checking_model/", claim=WRONG).json()["results"]
    assert (rows[0]["claim"], rows[0]["label"]) == (WRONG, "REFUTES")
    assert rows[0]["contradiction_prob"] == max(rows[0][name] for name in PROBABILITIES)
    for row in rows:
        assert row.keys() == {"claim", "text", "article", "label", *PROBABILITIES}
        assert sum(row[name] for name in PROBABILITIES) == pytest.approx(1, abs=0.01)
    evidence = service.get("/v1/check", claim=WRONG).json()["evidence"]
    assert [row["article"] for row in rows] == [e["title"].replace(" ", "_") for e in evidence if e["label"]]
    answer = service.post("/get-fact-check-non-aggregated/", text=WRONG).json()
    assert answer == {"request": WRONG, "predicted_evidence": rows}


@pytest.mark.parametrize("path", ["/get-fact-check-aggregated-base/", "/get-fact-check-aggregated-base"])
def test_wikicheck_gives_a_verdict(service, path):
    response = service.post(path, text=WRONG)
    assert not response.history
    assert (response.json()["request"], response.json()["predicted_label"]) == (WRONG, "REFUTES")
    article, text = response.json()["predicted_evidence"][0]
    assert " " not in article
    assert "1931" in text
    unknown = {"request": UNKNOWN, "predicted_label": "NOT ENOUGH INFO", "predicted_evidence": []}
    assert service.post(path, text=UNKNOWN).json() == unknown


@pytest.mark.parametrize(
    ("claim", "evidence", "label", "highest"),
    [
        ("Voss was an engineer.", "Voss was an engineer from Tellby.", "SUPPORTS", "entailment_prob"),
        ("Voss was an engineer from Tellby.", "Voss was an engineer.", "NOT ENOUGH INFO", "neutral_prob"),
        (WRONG, "The Kessa Bridge opened in 1931.", "REFUTES", "contradiction_prob"),
    ],
)
def test_wikichecks_hypothesis_is_the_evidence(service, claim, evidence, label, highest):
    answer = service.post("/get-nli-prediction/", claim=claim, hypothesis=evidence).json()
    assert answer.keys() == {"request", "label", *PROBABILITIES}
    assert (answer["label"], max(PROBABILITIES, key=answer.get)) == (label, highest)
    assert claim in answer["request"]


def test_findings_are_paged_and_spare_the_living(service, bot_database):
    store(
        bot_database,
        *(finding(page="Tellby", revision=number) for number in (1, 2, 3)),
        finding(page="Tellby", status="fixed"),
        finding(page="Petra Okland", is_living=True),
    )
    first = service.get("/v1/findings", page="tellby", limit=2).json()
    second = service.get("/v1/findings", page="Tellby", limit=2, after=first["next"]).json()
    assert [[each["revision"] for each in part["findings"]] for part in (first, second)] == [[3, 2], [1]]
    assert second["next"] is None
    assert second["findings"][0]["claim"] == WRONG
    assert second["findings"][0]["evidence"][0]["differences"] == [{"claim": "1913", "evidence": "1931"}]

    living = service.get("/v1/findings", page="Petra_Okland")
    (shown,) = living.json()["findings"]
    assert (shown["claim"], shown["evidence"][0]["text"], shown["living"]) == (None, None, True)
    assert "Crossings" not in living.text
    store(bot_database, finding(page="Orvane"))
    assert [each["page"] for each in service.get("/v1/findings", page="River Orvane").json()["findings"]] == [
        "Orvane"
    ]
    assert len(service.get("/v1/findings").json()["findings"]) == 5
    assert service.get("/v1/findings", page="' OR 1=1 --").json() == {"findings": [], "next": None}


@pytest.mark.parametrize("path", ["/v1/check", "/v1/check-edit", "/get-nli-prediction/", "/mistyped"])
def test_a_wiki_passes_the_preflight(service, path):
    asking = {"Origin": "https://wiki.example", "Access-Control-Request-Method": "POST"}
    response = service.request("OPTIONS", path, headers=asking)
    assert response.ok
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "POST" in response.headers["Access-Control-Allow-Methods"]
    assert "Content-Type" in response.headers["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in response.headers


def test_an_edit_needs_a_wiki(service):
    assert error_of(service.post("/v1/check-edit", new_revision=413)) == (404, "no_wiki")


def test_metrics_count_requests_and_stages(service):
    before = service.metric("crosscheck_requests_total", route="/v1/check", status="200")
    timings = service.get("/v1/check", claim="Tellby Cathedral has a spire.").json()["timings"]
    assert service.metric("crosscheck_requests_total", route="/v1/check", status="200") == before + 1
    assert service.metric("crosscheck_request_seconds_count", route="/v1/check") > before
    for stage, seconds in {**timings, "queue": 0}.items():
        assert service.metric("crosscheck_stage_seconds_count", stage=stage) > 0
        assert service.metric("crosscheck_stage_seconds_sum", stage=stage) >= seconds
    eventually(lambda: service.metric("crosscheck_queue_depth") == 0)
