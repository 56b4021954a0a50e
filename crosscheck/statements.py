"""What an article says in one place. Claims and evidence are both statements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crosscheck.errors import InputError
from crosscheck.text import tidy
from crosscheck.titles import title_in

# Some 300 words, which is more than the reader takes in.
MAX_CLAIM_LENGTH = 2000
MAX_TITLE_LENGTH = 255  # MediaWiki's own limit
MAX_LINKS = 200
KINDS = ("prose", "list", "infobox", "table", "quote")
FIELD_KINDS = ("infobox", "table")


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, an infobox field or a table cell. `text` is what a reader sees, with a field's label.

    `section` is empty in the lead. `subject` is the article that it is about, which need not be the one
    that it stands in. `cited` is None where that is not known. `wording` is a field as a sentence: it is
    made up for the models, and never shown. `caption` is that of a cell's table.
    """

    text: str
    section: str = ""
    links: tuple[str, ...] = ()
    kind: str = "prose"
    subject: str | None = None
    field: str | None = None
    cited: bool | None = None
    wording: str = ""
    caption: str = ""

    @property
    def sentence(self) -> str:
        """What is searched, compared and read."""
        return self.wording or self.text

    @property
    def value(self) -> str:
        """The text without a field's label."""
        rest = self.text.removeprefix(self.field or "")
        return rest.partition("): " if rest.startswith(" (") else ": ")[2] or rest if self.field else rest


@dataclass(frozen=True, slots=True, init=False)
class Claim(Statement):
    """A statement to check, with whatever is known of where it stands.

    `page` is the claim's own article, which is never evidence. `context` is the sentence before,
    `replaces` the text that an edit overwrote, and `links` the titles that the statement links to.
    """

    page: str | None = None
    context: str | None = None
    replaces: str | None = None

    def __init__(
        self,
        text: str,
        page: str | None = None,
        context: str | None = None,
        replaces: str | None = None,
        section: str | None = None,
        links: Sequence[str] = (),
        kind: str = "prose",
        subject: str | None = None,
        field: str | None = None,
        cited: bool | None = None,
        wording: str = "",
        caption: str = "",
    ) -> None:
        text = _within("claim", text, MAX_CLAIM_LENGTH, "claim_too_long")
        if not any(character.isalnum() for character in text):
            raise InputError("The claim is empty. Give one sentence to check.", "empty_claim")
        if len(links) > MAX_LINKS:
            raise InputError(f"The claim has {len(links)} links. Give at most {MAX_LINKS}.")
        values = {
            "text": text,
            "page": _within("page", title_in(_within("page", page, MAX_CLAIM_LENGTH)), MAX_TITLE_LENGTH)
            or None,
            "context": _within("context", context, MAX_CLAIM_LENGTH) or None,
            "replaces": _within("replaces", replaces, MAX_CLAIM_LENGTH) or None,
            "section": _within("section", section, MAX_CLAIM_LENGTH),
            "links": tuple(filter(None, (_within("link", link, MAX_TITLE_LENGTH) for link in links))),
            "kind": kind,
            "subject": _within("subject", subject, MAX_TITLE_LENGTH) or None,
            "field": _within("field", field, MAX_CLAIM_LENGTH) or None,
            "cited": cited,
            "wording": wording,
            "caption": caption,
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)


def _within(name: str, text: str | None, limit: int, code: str = "bad_input") -> str:
    text = tidy(text or "")
    if len(text) > limit:
        raise InputError(f"The {name} has {len(text):,} characters. Shorten it to {limit:,} or fewer.", code)
    return text


@dataclass(frozen=True, slots=True)
class Passage:
    """A statement in one revision of an article, after the sentence `context`.

    `position` counts the article's statements from 0, less any paragraphs that the source did not read.
    """

    title: str
    revision: int
    revision_url: str
    position: int
    statement: Statement
    context: str


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    revision: int
    revision_url: str
    statements: tuple[Statement, ...]

    def passages(self) -> Iterator[Passage]:
        before = Statement("")
        for position, statement in enumerate(self.statements):
            runs_on = (before.section, before.kind) == (statement.section, "prose")
            context = before.text if runs_on and statement.kind not in FIELD_KINDS else statement.caption
            yield Passage(self.title, self.revision, self.revision_url, position, statement, context)
            before = statement
