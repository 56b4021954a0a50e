"""Invented entities in Wikibase's JSON, a dump of them, and a stand-in for a repository's API."""

import json
from itertools import count

ENTITY = "http://www.wikidata.org/entity/"
GREGORIAN, JULIAN = "Q1985727", "Q1985786"
_serial = count(1)


def _snak(kind, value):
    return {"snaktype": "value", "datavalue": {"type": kind, "value": value}}


def time(date, precision=None, calendar=GREGORIAN):
    """`date` is "1952", "1952-03" or "1952-03-11", with a minus for a year BC."""
    parts = date.lstrip("-").split("-")
    text = "-".join([*parts, "00", "00"][:3])
    value = {
        "time": f"{'-' if date[0] == '-' else '+'}{text}T00:00:00Z",
        "precision": precision or 8 + len(parts),
        "calendarmodel": ENTITY + calendar,
    }
    return _snak("time", value)


def amount(number, unit=None, bounds=()):
    value = {"amount": f"{number:+}", "unit": ENTITY + unit if unit else "1"}
    return _snak(
        "quantity", value | {k: f"{n:+}" for k, n in zip(("lowerBound", "upperBound"), bounds, strict=False)}
    )


def link(item_id):
    return _snak("wikibase-entityid", {"entity-type": "item", "numeric-id": int(item_id[1:])})


def text(words):
    return _snak("string", words)


def statement(snak, rank="normal", reference=None, **qualifiers):
    return {
        "id": f"Q${next(_serial):04}-AB",
        "mainsnak": snak,
        "rank": rank,
        "qualifiers": {key: [each] for key, each in qualifiers.items()},
        "references": [{"snaks": {key: [each] for key, each in reference.items()}}] if reference else [],
    }


def item(title, item_id="Q7", *, revision=100, site="enwiki", description="", **claims):
    """Each claim is a snak, a statement, or a list of either."""
    listed = {key: each if isinstance(each, list) else [each] for key, each in claims.items()}
    return {
        "type": "item",
        "id": item_id,
        "lastrevid": revision,
        "descriptions": {"en": {"language": "en", "value": description}} if description else [],
        "claims": {k: [each if "rank" in each else statement(each) for each in v] for k, v in listed.items()}
        or [],
        "sitelinks": {site: {"site": site, "title": title}} if title else [],
    }


def dump(entities):
    """As Wikimedia ships it."""
    return "[\n" + ",\n".join(json.dumps(each, separators=(",", ":")) for each in entities) + "\n]\n"


def write_dump(path, *entities):
    path.write_text(dump(entities))
    return path


class Repository:
    """A `responses` callback for wbgetentities. A reply with over `most` items is cut, as a large one is."""

    def __init__(self, *entities):
        self.entities, self.requests, self.most = list(entities), [], 50

    def __call__(self, request):
        self.requests.append(asked := request.params)
        site, titles = asked["sites"], asked["titles"].split("|")
        assert asked["action"] == "wbgetentities"
        assert len(titles) <= 50
        known = {
            each["sitelinks"][site]["title"]: each for each in self.entities if site in each["sitelinks"]
        }
        found = [known[title] for title in titles if title in known]
        missing = [{"site": site, "title": title, "missing": ""} for title in titles if title not in known]
        entities = {str(-n): each for n, each in enumerate(missing, 1)} | {
            e["id"]: e for e in found[: self.most]
        }
        cut = {"result": {"warnings": "This result was truncated because it would otherwise be larger than…"}}
        reply = {"entities": entities, "success": 1} | ({"warnings": cut} if len(found) > self.most else {})
        return 200, {}, json.dumps(reply)
