"""What Crosscheck keeps of an entity in Wikibase's JSON: its dates and amounts, and what it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import quote

WIKIDATA_PAGES = "https://www.wikidata.org/wiki/$1"
POINT_IN_TIME = "P585"

_INSTANCE_OF, _GENDER, _SIGNIFICANT_EVENT = "P31", "P21", "P793"
_TRAITS = {"Q5": "person", "Q6581097": "male", "Q6581072": "female"}
_JULIAN, _GREGORIAN = "Q1985786", "Q1985727"
# Imported from Wikimedia project, its URL, retrieved, language, inferred from, and based on heuristic.
_NO_SOURCE = frozenset({"P143", "P4656", "P813", "P407", "P3452", "P887"})
# Wikipedia and its English edition, or a page of one of Wikimedia's wikis.
_WIKIMEDIA = re.compile(r"Q52$|Q328$|https?://(?:[\w-]+\.)*wiki(?:pedia|data)\.org/")
_ITEM_ID = re.compile(r"Q\d{1,18}")
_TIME = re.compile(r"([+-]\d{1,16})-(\d\d)-(\d\d)T")
_DECIMAL = re.compile(r"[+-]?\d{1,30}(?:\.\d{1,30})?")
MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass(frozen=True, slots=True)
class Time:
    """Years BC are negative. `precision` is Wikibase's: 9 a year, 10 a month, 11 a day."""

    year: int
    month: int
    day: int
    precision: int
    is_julian: bool


@dataclass(frozen=True, slots=True)
class Amount:
    """Decimal strings, whose digits say how exact they are. `unit` is an item's id, or "1"."""

    amount: str
    unit: str
    bounds: tuple[str, ...]


# A string is an item's id or plain text. None is a value that is unknown or cannot be read.
Value = Time | Amount | str | None


@dataclass(frozen=True, slots=True)
class ItemStatement:
    id: str
    value: Value
    qualifiers: dict[str, tuple[Value, ...]]
    is_preferred: bool
    is_cited: bool


@dataclass(frozen=True, slots=True)
class Item:
    """`statements` has none that is deprecated. A significant event is under a key like "P793=Q596643"."""

    id: str
    revision: int
    description: str
    traits: tuple[str, ...]
    statements: dict[str, tuple[ItemStatement, ...]]


class Items(Protocol):
    """Items by the titles of their articles. Safe to share between threads. An outage raises."""

    def get(self, title: str, others: Iterator[str], *, fresh: bool = False) -> Item | None:
        """`others` may be asked for next. It is read only if that saves requests."""

    def page_pattern(self) -> str:
        """The address of an item's page, with $1 for its id."""


def statement_url(page_pattern: str, item: Item, statement: ItemStatement) -> str:
    return f"{page_pattern.replace('$1', item.id)}#{quote(statement.id, safe='$')}"


def linked_title(entity: Mapping[str, Any], sites: Sequence[str]) -> str | None:
    """The entity's article on the first of these sites that has one."""
    links = entity.get("sitelinks") or {}
    return next((str(links[site]["title"]) for site in sites if site in links), None)


def read_item(entity: Mapping[str, Any], language_code: str) -> Item:
    """Raises one of `MALFORMED` if it is no item."""
    if not _ITEM_ID.fullmatch(entity["id"]):
        raise ValueError("its id is no item's")
    traits: list[str] = []
    statements: dict[str, list[ItemStatement]] = {}
    # PHP writes an empty map as a list.
    for key, listed in (entity.get("claims") or {}).items():
        for raw in (each for each in listed if each.get("rank") != "deprecated"):
            snak = raw["mainsnak"]
            if key in (_INSTANCE_OF, _GENDER):
                traits += filter(None, [_TRAITS.get(str(_value(snak)))])
            elif key == _SIGNIFICANT_EVENT:
                for time in (raw.get("qualifiers") or {}).get(POINT_IN_TIME, ()):
                    statements.setdefault(f"{key}={_value(snak)}", []).append(_statement(raw, time))
            elif _is_date_or_amount(snak):
                statements.setdefault(key, []).append(_statement(raw, snak))
    description = (entity.get("descriptions") or {}).get(language_code, {}).get("value", "")
    kept = {key: tuple(each) for key, each in statements.items()}
    return Item(
        entity["id"], min(int(entity.get("lastrevid") or 0), 2**62), str(description), tuple(traits), kept
    )


def _is_date_or_amount(snak: Mapping[str, Any]) -> bool:
    kind = snak.get("datatype") or snak.get("datavalue", {}).get("type")
    return snak["snaktype"] != "novalue" and kind in ("time", "quantity")


def _statement(raw: Mapping[str, Any], snak: Mapping[str, Any]) -> ItemStatement:
    return ItemStatement(
        id=str(raw.get("id", "")),
        value=_value(snak),
        qualifiers={key: tuple(map(_value, snaks)) for key, snaks in (raw.get("qualifiers") or {}).items()},
        is_preferred=raw.get("rank") == "preferred",
        is_cited=any(
            key not in _NO_SOURCE and not _WIKIMEDIA.match(str(_value(each)))
            for reference in raw.get("references") or ()
            for key, snaks in (reference.get("snaks") or {}).items()
            for each in snaks
        ),
    )


def _value(snak: Mapping[str, Any]) -> Value:
    """Wikidata holds some values that its own software calls invalid, so one must not spoil its item."""
    try:
        value = snak["datavalue"]["value"]
        match snak["datavalue"]["type"]:
            case "time":
                return _time(value)
            case "quantity":
                return _amount(value)
            case "wikibase-entityid":
                return str(value.get("id") or f"Q{value['numeric-id']}")
        return value if isinstance(value, str) else None
    except MALFORMED:
        return None


def _time(value: Mapping[str, Any]) -> Time | None:
    match, calendar = _TIME.match(value["time"]), value["calendarmodel"].rpartition("/")[2]
    if not match or calendar not in (_JULIAN, _GREGORIAN):
        return None
    year, month, day = map(int, match.groups())
    precision = min(int(value["precision"]), 11 if month and day else 10 if month else 9)
    return Time(year, month, day, precision, calendar == _JULIAN) if month <= 12 and day <= 31 else None


def _amount(value: Mapping[str, Any]) -> Amount | None:
    bounds = tuple(value[key] for key in ("lowerBound", "upperBound") if value.get(key))
    if not all(map(_DECIMAL.fullmatch, (value["amount"], *bounds))):
        return None
    return Amount(value["amount"], value["unit"].rpartition("/")[2], bounds)
