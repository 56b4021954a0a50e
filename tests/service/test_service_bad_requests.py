"""Bad requests get JSON errors with stable codes, and leave no trace."""

import json
import socket
from contextlib import ExitStack
from functools import partial
from http.client import HTTPResponse

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import CHECKS, load_all_checks
from support.service import PATIENCE, error_of

from crosscheck.errors import InputError
from crosscheck.statements import MAX_CLAIM_LENGTH
from crosscheck.text import tidy
from crosscheck.text_claims import MAX_TEXT_LENGTH, text_claims
from crosscheck.wikitext import Dialect
from crosscheck_service.limits import MAX_BODY_BYTES, MAX_SENTENCES

LONG = "a" * (MAX_CLAIM_LENGTH + 1)
BODIES = {
    "empty": b"",
    "cut short": b'{"claim": "A',
    "a list": b'["claim"]',
    "not UTF-8": b'{"claim": "\xff"}',
    "NaN": b'{"claim": "A b.", "kind": NaN}',
    "nested": b"[" * 100_000,
    "a huge number": b'{"claim": "A b.", "id": ' + b"9" * 10_000 + b"}",
    "a form": b"claim=A+b.",
}


@pytest.mark.parametrize("name", BODIES)
def test_bad_json(service, name):
    assert error_of(service.request("POST", "/v1/check", data=BODIES[name])) == (400, "bad_json")


@pytest.mark.parametrize(
    ("path", "fields", "code"),
    [
        ("/v1/check", {}, "bad_field"),
        ("/v1/check", {"claim": 7}, "bad_field"),
        ("/v1/check", {"claim": None}, "bad_field"),
        ("/v1/check", {"claim": "A b.", "links": "Orvane"}, "bad_field"),
        ("/v1/check", {"claim": "A b.", "links": [7]}, "bad_field"),
        ("/v1/check", {"claim": "A b.", "id": {}}, "bad_field"),
        ("/v1/check", {"claim": " \u200b\n"}, "empty_claim"),
        ("/v1/check", {"claim": "\ud800"}, "empty_claim"),
        ("/v1/check", {"claim": LONG}, "claim_too_long"),
        ("/v1/check", {"claim": "A b.", "page": LONG}, "bad_input"),
        pytest.param("/v1/check", {"claim": "a" + "\u0301\u0316" * 20_000}, "claim_too_long", id="marks"),
        ("/v1/check-page", {"page": "Tellby", "limit": MAX_SENTENCES + 1}, "bad_field"),
        ("/v1/check-edit", {}, "bad_field"),
        ("/v1/check-text", {"text": "A b.", "format": "html"}, "bad_field"),
        ("/v1/check-text", {"text": ["A b."]}, "bad_field"),
        ("/v1/check-text", {"text": "... !"}, "empty_claim"),
        ("/v1/check-text", {"text": f"It rains. The {LONG}."}, "claim_too_long"),
        ("/v1/check-text", {"text": "It rains. " * (MAX_SENTENCES + 1)}, "too_many_sentences"),
        ("/v1/check-text", {"text": "a" * (MAX_TEXT_LENGTH + 1)}, "text_too_long"),
        ("/v1/check-edit", {"new_revision": "413|412"}, "bad_field"),
        ("/v1/check-edit", {"new_revision": True}, "bad_field"),
        ("/v1/check-edit", {"new_revision": 0}, "bad_field"),
        ("/v1/check-edit", {"new_revision": 1, "old_revision": 10**30}, "bad_field"),
        ("/get-nli-prediction/", {"claim": "A b."}, "bad_field"),
        ("/get-nli-prediction/", {"claim": "A b.", "hypothesis": ""}, "empty_claim"),
        ("/get-nli-prediction/", {"claim": "A b.", "hypothesis": LONG}, "claim_too_long"),
        ("/get-fact-check-non-aggregated/", {"text": ""}, "empty_claim"),
        ("/get-fact-check-aggregated-base/", {"text": LONG}, "claim_too_long"),
    ],
)
def test_bad_fields(service, path, fields, code):
    assert error_of(service.post(path, **fields)) == (400, code)


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/v1/check", 400, "bad_field"),
        ("/v1/check?claim=", 400, "empty_claim"),
        pytest.param(f"/v1/check?claim={LONG}", 400, "claim_too_long", id="long claim"),
        pytest.param(f"/v1/check?claim={LONG * 50}", 414, "url_too_long", id="long URL"),
        ("/fact_checking_model/", 400, "bad_field"),
        ("/v1/findings?limit=0", 400, "bad_field"),
        ("/v1/findings?after=x", 400, "bad_field"),
        ("/v1/check-text", 405, "method_not_allowed"),
        ("/v2/check", 404, "not_found"),
        ("/v1//check", 404, "not_found"),
        ("/static/..%2Fapp.py", 404, "not_found"),
    ],
)
def test_bad_urls(service, path, status, code):
    assert error_of(service.get(path)) == (status, code)


def test_a_wrong_method_is_told_the_right_ones(service):
    assert service.request("DELETE", "/v1/check").headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_the_limit_on_a_body_holds_with_or_without_a_length(service):
    fitting = b'{"claim": ""}'.ljust(MAX_BODY_BYTES)
    for body in (fitting, iter([fitting])):
        assert error_of(service.request("POST", "/v1/check", data=body)) == (400, "empty_claim")
    for body in (fitting + b" ", iter([fitting, b" "]), fitting * 40):
        assert error_of(service.request("POST", "/v1/check", data=body)) == (413, "body_too_large")


def connect(service):
    return socket.create_connection(("127.0.0.1", service.port), PATIENCE)


def send(client, request):
    client.sendall(request)
    response = HTTPResponse(client)
    response.begin()
    return response


RAW = {
    "no HTTP": (b"Zebulon is here\r\n\r\n", 400, "bad_request"),
    "a bad header": (b"GET /?Zebulon HTTP/1.1\r\nHost: x\r\nZebulon is: here\r\n\r\n", 400, "bad_request"),
    "a long header": (
        b"GET / HTTP/1.1\r\nCookie: " + b"Zebulon" * 2000 + b"\r\n\r\n",
        431,
        "headers_too_large",
    ),
    "a bad chunk": (
        b"POST /v1/check HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nZebulon\r\n",
        400,
        "bad_request",
    ),
    "a promise of too much": (
        b"POST /v1/check HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000000\r\n\r\n",
        413,
        "body_too_large",
    ),
}


@pytest.mark.parametrize("name", RAW)
def test_broken_http_gets_json_too(service, name):
    request, status, code = RAW[name]
    with connect(service) as client, send(client, request) as response:
        assert (response.status, json.load(response)["error"]["code"]) == (status, code)
        assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Zebulon" not in service.log


def test_clients_that_stall_or_never_hang_up_hold_up_nobody(service):
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(connect(service)).sendall(b"POST /v1/check HTTP/1.1\r\nHost: x\r\n")
        for _ in range(100):
            request = b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
            with send(stack.enter_context(connect(service)), request) as response:
                assert response.status == 200
        assert service.get("/v1/check", claim="Tellby is a city.").ok


def test_nothing_of_a_visitor_is_logged_or_counted(service):
    personal = {"User-Agent": "Zebulon", "Cookie": "user=Zebulon", "Referer": "https://wiki.example/Zebulon"}
    before = service.log
    service.request("GET", "/v1/check?claim=Zebulon+lives+in+Tellby.&page=Zebulon", headers=personal)
    service.request("ZEBULON", "/Zebulon", headers=personal)
    service.post("/v1/check", claim=["Zebulon"])
    service.get("/v1/check", claim="Zebulon " * 2000)
    assert service.log == before
    assert "zebulon" not in service.get("/metrics").text.lower()


@given(st.lists(st.text(max_size=30) | st.sampled_from(["It rains.", "Dr. Voss left!", "\n\n"]), max_size=12))
def test_a_text_loses_no_word_and_each_sentence_follows_its_context(pieces):
    text = " ".join(pieces)
    letters = "".join(filter(str.isalnum, tidy(text)))
    read = partial(text_claims, text, Dialect(), page="Tellby", context="Before.", form="plain")
    if not letters:
        with pytest.raises(InputError):
            read()
        return
    claims = read()
    assert "".join(filter(str.isalnum, "".join(claim.text for claim in claims))) == letters
    assert [claim.context for claim in claims] == ["Before.", *(claim.text for claim in claims[:-1])]
    assert {claim.page for claim in claims} == {"Tellby"}


def test_schemathesis_finds_no_500_and_nothing_that_the_document_denies(service):
    schema = schemathesis.openapi.from_url(f"{service.url}/openapi.json")
    schema.validate()
    load_all_checks()
    conformance = ("status_code", "content_type", "response_headers", "response_schema")
    checks = CHECKS.get_by_names(["not_a_server_error", *(f"{name}_conformance" for name in conformance)])
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) == 11
    statuses = set()

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(data=st.data())
    def exercise(operation, mode, data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        statuses.add(case.call_and_validate(checks=checks, timeout=PATIENCE).status_code)

    for operation in operations:
        for mode in schemathesis.GenerationMode:
            exercise(operation, mode)
    assert {200, 400} <= statuses
