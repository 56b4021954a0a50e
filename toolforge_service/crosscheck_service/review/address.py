"""The page's address, which holds the filters and the finding in view."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

from flask import url_for

from crosscheck.errors import InputError
from crosscheck.findings.queue import Filters, Kind, Stage
from crosscheck.statements import MAX_CLAIM_LENGTH
from crosscheck.titles import normalize_title, title_in

_PAGE = re.compile(r"[1-9][0-9]{0,8}")
_TOKEN = re.compile(r"[0-9a-f]{1,32}")
_CATEGORY_PREFIX = re.compile(r"^category ?: ?", re.I)

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True)
class Address:
    """`done` is the finding that was decided last. `reveals` asks for quotations on the living."""

    filters: Filters
    finding: str | None = None
    page: int = 1
    done: str | None = None
    reveals: bool = False

    @classmethod
    def read(cls, query: Mapping[str, str]) -> "Address":
        filters = Filters(
            choice(Stage, "status", query) or Stage.OPEN,
            choice(Kind, "kind", query),
            _title("article", query),
            normalize_title(_CATEGORY_PREFIX.sub("", _title("category", query))),
        )
        if not _PAGE.fullmatch(page := query.get("page") or "1"):
            raise InputError("The address has no such page. Pages count from 1.")
        return cls(filters, token("finding", query), int(page), token("done", query), "reveal" in query)

    def url(self, endpoint: str = "review.page", **others: Any) -> str:
        """With these filters, and of all else only `others`."""
        filters = self.filters
        query: dict[str, Any] = {
            "status": filters.stage != Stage.OPEN and filters.stage,
            "kind": filters.kind,
            "article": filters.article,
            "category": filters.category,
        }
        return url_for(endpoint, **{name: value for name, value in (query | others).items() if value})

    def with_filters(self, **changes: Any) -> str:
        return Address(replace(self.filters, **changes)).url()


def choice(options: type[Choice], name: str, fields: Mapping[str, str]) -> Choice | None:
    if not (given := fields.get(name, "").strip().lower()):
        return None
    try:
        return options(given)
    except ValueError:
        raise InputError(f"There is no such {name}. Choose one of {', '.join(options)}.") from None


def token(name: str, fields: Mapping[str, str]) -> str | None:
    if (given := fields.get(name)) and not _TOKEN.fullmatch(given):
        raise InputError("That does not name a finding. Copy the whole address.")
    return given or None


def _title(name: str, query: Mapping[str, str]) -> str:
    """As people paste it: a title, a link or an address."""
    if len(given := query.get(name, "")) > MAX_CLAIM_LENGTH:
        raise InputError(f"That is too long for the name of any {name}.")
    return normalize_title(title_in(given.strip()))
