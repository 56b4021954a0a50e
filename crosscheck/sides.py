"""What comes out of a sweep: one fact, and every statement that gives a value for it."""

from dataclasses import asdict, dataclass
from typing import Any

from crosscheck.results import Evidence


@dataclass(frozen=True, slots=True)
class Part:
    """A sentence, which has no `label`, or a field or a cell under its label."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Context:
    """A statement's paragraph, infobox or table row, in order. `parts[own]` is the statement itself.

    `caption` is a table's.
    """

    parts: tuple[Part, ...]
    own: int
    caption: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class SweepSide(Evidence):
    """`value` is the words in dispute, as `text` has them. Sides of one `group` agree, in any spelling.

    A side is `odd` if another value outnumbers its own. `citation` is empty if there is none, or it cannot
    be read. `edit_url` opens the editor of the section that had `section_number` in that revision. `mentions`
    are the titles of whatever the statement may be about. It is `living` if the index has its article, or one
    of those, among the living people. `before` and `wording` are the models' input, and are never shown.
    """

    value: str
    group: int
    odd: bool
    context: Context
    citation: str = ""
    categories: tuple[str, ...] = ()
    section_number: int | None = None
    edit_url: str = ""
    mentions: tuple[str, ...] = ()
    living: bool = False
    before: str = ""
    wording: str = ""


@dataclass(frozen=True, slots=True)
class SweepFinding:
    """Two or more `sides`, of one article or several. The score is of the first two."""

    conflict_score: float
    subject: str
    sides: tuple[SweepSide, ...]

    @property
    def is_within_one_article(self) -> bool:
        return len({side.title for side in self.sides}) == 1

    @property
    def living(self) -> bool:
        return any(side.living for side in self.sides)

    def to_dict(self) -> dict[str, Any]:
        """The finding as `--json` prints it."""
        fields = asdict(self)
        for side in fields["sides"]:
            del side["before"], side["wording"]
        return fields
