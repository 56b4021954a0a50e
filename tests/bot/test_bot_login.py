"""Logging in at a Wikimedia address, which pywikibot treats apart. `responses` stands in for the wiki."""

import json
import re
from urllib.parse import parse_qsl

import pytest
import responses
from requests.utils import to_native_string

from crosscheck.wiki.api import ActionApi
from crosscheck_bot.wiki.account import Account, Secrets
from crosscheck_bot.wiki.login import LoginError, logged_in_site

URL = "https://en.wikipedia.org/w/api.php"
CONTACT = "https://en.wikipedia.org/wiki/User:Operator"
MODULES = {
    "main": {"action": ["query", "login", "paraminfo"], "format": ["json"]},
    "paraminfo": {"modules": [], "querymodules": ["userinfo", "tokens", "siteinfo"]},
    "query": {"prop": [], "list": [], "meta": ["userinfo", "tokens", "siteinfo"], "generator": []},
    "query+tokens": {"type": ["csrf", "login"]},
}


def module(path):
    def parameter(name, values):
        submodules = {each: each if path == "main" else f"query+{each}" for each in values}
        return {"name": name, "type": values, "limit": 50, "highlimit": 500, "submodules": submodules}

    parameters = [parameter(*each) for each in MODULES.get(path, {}).items()]
    return {"name": path.rpartition("+")[2], "path": path, "prefix": "", "parameters": parameters}


class Wikipedia:
    def __init__(self):
        self.has_session = False

    def __call__(self, request):
        body = request.body.decode() if isinstance(request.body, bytes) else request.body
        asked = request.params | dict(parse_qsl(body or ""))
        if asked["action"] == "paraminfo":
            reply = {"paraminfo": {"modules": list(map(module, asked["modules"].split("|")))}}
        elif asked["action"] == "login":
            self.has_session = (asked["lgname"], asked["lgpassword"]) == ("CheckBot@app", "right")
            result = "Success" if self.has_session else "Failed"
            reply = {"login": {"result": result, "lgusername": "CheckBot", "reason": "Incorrect password"}}
        else:
            is_signed = 'oauth_token="right"' in str(request.headers.get("Authorization"))
            known = self.has_session or is_signed
            user = {"id": 7, "name": "CheckBot"} if known else {"id": 0, "name": "192.0.2.1", "anon": ""}
            general = {"generator": "MediaWiki 1.47.0-wmf.16", "lang": "en", "case": "first-letter"}
            query = {
                "userinfo": user | {"groups": ["*"], "rights": ["read"]},
                "tokens": {"logintoken": "login+\\", "csrftoken": "edit+\\"},
                "general": general | {"thumblimits": {}, "imagelimits": {}, "magiclinks": {}},
                "namespaces": {"0": {"id": 0, "name": "", "case": "first-letter"}},
                "namespacealiases": [],
            }
            reply = {"query": query}
        return 200, {}, json.dumps(reply)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("crosscheck_bot.wiki.login.SECONDS_BETWEEN_REQUESTS", 0)
    with responses.RequestsMock(assert_all_requests_are_fired=False) as server:
        wikipedia = Wikipedia()
        for method in ("GET", "POST"):
            server.add_callback(method, re.compile(re.escape(URL)), wikipedia)
        yield server


@pytest.mark.parametrize("how", ["oauth", "password"])
def test_only_the_right_secrets_log_in_and_every_request_names_the_operator(server, how):
    agent = ActionApi(URL, CONTACT).user_agent

    def log_in(secret):
        if how == "oauth":
            return logged_in_site(URL, agent, Account("CheckBot"), Secrets(oauth=("a", "b", secret, "d")))
        return logged_in_site(URL, agent, Account("CheckBot", "app"), Secrets(password=secret))

    with pytest.raises(LoginError):
        log_in("wrong")
    site = log_in("right")
    assert (site.logged_in(), site.user(), site.tokens["csrf"]) == (True, "CheckBot", "edit+\\")
    [sent] = {to_native_string(call.request.headers["User-Agent"]) for call in server.calls}
    assert re.fullmatch(
        r"Crosscheck/\S+ \(https://en.wikipedia.org/wiki/User%3AOperator\) Pywikibot/\S+", sent
    )
