"""A field or a cell as a reader sees it, "Population (2011): 1,200", and as a sentence for the models.

The sentence is made from the subject, the field, the text, the kind and the page alone, since a row of
`crosscheck diff` holds no more.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from crosscheck.statements import MAX_CLAIM_LENGTH, Claim, Statement
from crosscheck.text import tidy
from crosscheck.titles import subject_of
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect
from crosscheck.wikitext.marks import ANY_MARK
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.dates import with_preposition
from crosscheck.wikitext.templates.formats import fill, required
from crosscheck.wikitext.templates.render import Renderer

_OWN = ("subject", "label", "given label", "value")
_QUALIFIED = re.compile(r"(?: \(([^:]*)\))?: ")
_LABELLED = re.compile(r"([^:(]{1,200}?)(?: \(([^:]*)\))?: ")
_LABEL_END = re.compile(r" ?\(([^()]{2,60}|%)\)$| ((?:1\d|20)\d\d)$")
_LABEL_START = re.compile(r"((?:1\d|20)\d\d) (?=[^\W\d])")
_NUMBER = re.compile(r"[-−+~]?[\d,.–]*\d")


class Field(NamedTuple):
    """`qualifiers` say when, as what or for whom the value holds: a year, an office, a side."""

    label: str
    qualifiers: tuple[str, ...]
    value: str

    @property
    def text(self) -> str:
        qualifiers = "; ".join(each.replace(":", "").replace(";", ",") for each in self.qualifiers)
        return f"{self.label} ({qualifiers}): {self.value}" if qualifiers else f"{self.label}: {self.value}"


def worded(claim: Claim, dialect: Dialect = ENGLISH_WIKIPEDIA) -> Claim:
    """A field's claim with its wording, and with what it replaces worded too. Any other is left alone."""
    if not claim.field or claim.wording:
        return claim
    new, old = (
        text
        and wording(
            Statement(text, kind=claim.kind, subject=claim.subject, field=claim.field), claim.page, dialect
        )
        for text in (claim.text, claim.replaces)
    )
    return replace(claim, wording=new or "", replaces=old and old[:MAX_CLAIM_LENGTH])


def wording(statement: Statement, page: str | None, dialect: Dialect) -> str:
    """The sentence for a field or a cell that stands in `page`."""
    vocabulary, page = dialect.vocabulary, tidy((page or "").replace("_", " "))
    label, qualifiers, value = _parsed(ANY_MARK.sub("", statement.text), statement.field or "")
    is_cell = statement.kind == "table"
    if (end := _LABEL_END.search(label)) and end.start() and not field_forms(label, dialect):
        label, remark = label[: end.start()], end[1] or end[2]
        if vocabulary.matches("unit", remark) and _NUMBER.fullmatch(value):
            value += remark if remark == "%" else f" {remark}"
        else:
            qualifiers = (*qualifiers, remark)
    elif start := _LABEL_START.match(label):
        label, qualifiers = label[start.end() :], (*qualifiers, start[1])
    holds_anywhere = not is_cell or name_key(label) in dialect.rules.columns
    forms = field_forms(label, dialect) if holds_anywhere else ()
    fitting = (form for form in forms if len(other_fields(form)) <= len(qualifiers) * (not is_cell))
    form = next(fitting, None) or vocabulary.phrases[_general_form(label, value, dialect)]
    others = other_fields(form)
    subject = statement.subject or page
    parts = {
        "subject": _called(subject, page, dialect),
        "label": _in_a_sentence(label, dialect),
        "given label": label,
        "value": value,
    }
    parts |= zip(others, qualifiers, strict=False)
    arguments = Arguments("", {name: [part] for name, part in parts.items()}, Renderer(dialect))
    text = fill(form, arguments).removesuffix(".")
    for qualifier in qualifiers[len(others) :]:
        text += " " + _circumstance(qualifier, value, arguments, is_cell=is_cell)
    if not holds_anywhere and page and subject != page:
        text = vocabulary.phrase(
            "within a page", page, text if form[0] == "{" else text[0].lower() + text[1:]
        )
    return tidy(text[:1].upper() + text[1:] + "." * (not text.endswith(".")))


def field_forms(label: str, dialect: Dialect) -> tuple[str, ...]:
    """The formats that word a field with this label, the fullest first."""
    key = name_key(label)
    usual = dialect.rules.labels.get(key)
    return tuple(
        form
        for form in dialect.rules.fields.get(name_key(usual[0]) if usual else key) or ()
        if form != "@silent"
    )


def other_fields(form: str) -> list[str]:
    """The fields of the box that a format takes in. They stand in a field's text as its qualifiers."""
    return [name for name in required(form) if name not in _OWN]


def _parsed(text: str, label: str) -> Field:
    """What an edit overwrote may have had another label, and a value that a user selected may have none."""
    if text.startswith(label) and (rest := _QUALIFIED.match(text, len(label))):
        return Field(label, tuple(rest[1].split("; ")) if rest[1] else (), text[rest.end() :])
    if other := _LABELLED.match(text):
        return Field(other[1], tuple(other[2].split("; ")) if other[2] else (), text[other.end() :])
    return Field(label, (), text)


def _in_a_sentence(label: str, dialect: Dialect) -> str:
    lowered = label.lower() if label.istitle() else label[:1].lower() + label[1:]
    return dialect.vocabulary.spellings["labels"].get(
        label.lower(), lowered if label[1:2].islower() else label
    )


def _called(subject: str, page: str, dialect: Dialect) -> str:
    # In "Low Tide (Soundtrack)", on the page "Low Tide", the brackets are what tells the two apart.
    is_namesake = subject != page and subject_of(subject) == subject_of(page)
    return (subject if is_namesake else subject_of(subject)) or dialect.vocabulary.phrase("no subject")


def _general_form(label: str, value: str, dialect: Dialect) -> str:
    vocabulary = dialect.vocabulary
    if label.lower() in vocabulary.lists["labels of remarks"]:
        return "field of remarks"
    if vocabulary.matches("time", label):
        return "field of a time" if value[:1].isdigit() else "event at a time"
    if not vocabulary.matches("plural label", label) or vocabulary.matches("label of a count", label):
        return "field of one"
    is_count = re.fullmatch(r"[\d,]+", value) and not vocabulary.matches("label of a number", label)
    return "field of a count" if is_count else "field of several"


def _circumstance(qualifier: str, value: str, arguments: Arguments, *, is_cell: bool) -> str:
    vocabulary = arguments.vocabulary
    if not vocabulary.matches("time", qualifier) or vocabulary.matches("time", value):
        return f"({qualifier})"
    return with_preposition(qualifier, arguments) if is_cell else vocabulary.phrase("figure as of", qualifier)
