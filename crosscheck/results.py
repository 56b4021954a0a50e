"""What comes out of a check."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any


class Verdict(StrEnum):
    SUPPORTS = "SUPPORTS"
    REFUTES = "REFUTES"
    NOT_ENOUGH_INFO = "NOT ENOUGH INFO"


@dataclass(frozen=True, slots=True)
class Difference:
    """Words that disagree, exactly as each side has them. One side is empty for an added "not"."""

    claim: str
    evidence: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """A statement beside the claim. `label` and `probabilities` are the reader's, or None if unread.

    They are about the whole claim, or where a long one was read part by part, about its words in `part`.
    """

    title: str
    section: str
    revision: int
    url: str
    text: str
    label: Verdict | None
    probabilities: Mapping[Verdict, float] | None
    differences: tuple[Difference, ...]
    kind: str = "prose"
    subject: str | None = None
    field: str | None = None
    cited: bool | None = None
    part: str | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """What the asker should know of the claim's own page. `title` is the article that it names."""

    code: str
    message: str
    title: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """`verdict` says what the evidence says; `alarm`, whether that is sure enough to interrupt someone.

    Both keep to other pages. `within` has the statements of the claim's own that disagree, if it was read.
    """

    claim: str
    verdict: Verdict
    confidence: float
    conflict_score: float
    alarm: bool
    evidence: tuple[Evidence, ...]
    timings: Mapping[str, float]
    page: str | None = None
    notices: tuple[Notice, ...] = ()
    within: tuple[Evidence, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it, ready for `json.dumps`."""
        return {key: value for key, value in asdict(self).items() if key != "within" or value is not None}
