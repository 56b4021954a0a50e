"""Which sentences state something that evidence could bear on."""

from collections.abc import Sequence
from enum import StrEnum

from crosscheck.language import ENGLISH, Language
from crosscheck.statements import FIELD_KINDS, MAX_CLAIM_LENGTH, MAX_LINKS, Claim, Statement


class Skip(StrEnum):
    """Why a sentence that an edit touched is no claim."""

    REFORMATTED = "reformatted"
    COPIED = "copied"
    SHORTENED = "shortened"
    HOLE = "hole"
    FRAGMENT = "fragment"
    QUOTATION = "quotation"
    TOO_LONG = "too_long"


def is_checkable(sentence: Statement, language: Language = ENGLISH) -> bool:
    """False for a fragment, for a quotation of someone's opinion, and for what is too long to read."""
    return why_uncheckable(sentence, language) is None


def why_uncheckable(sentence: Statement, language: Language) -> Skip | None:
    if len(sentence.text) > MAX_CLAIM_LENGTH:
        return Skip.TOO_LONG
    if sentence.kind in FIELD_KINDS:
        return None
    if sentence.kind == "quote" or language.quotes_opinion(sentence.text):
        return Skip.QUOTATION
    return Skip.FRAGMENT if language.is_fragment(sentence.text, in_list=sentence.kind == "list") else None


def page_claims(
    sentences: Sequence[Statement], title: str | None, language: Language = ENGLISH
) -> list[Claim]:
    """Every checkable sentence of a page, each with the sentence before it in its section."""
    claims = []
    before: Statement | None = None
    for sentence in sentences:
        runs_on = before and before.section == sentence.section and sentence.kind not in FIELD_KINDS
        context = before.text if before and runs_on else sentence.caption
        if is_checkable(sentence, language):
            claims.append(as_claim(sentence, title, context))
        if sentence.kind not in FIELD_KINDS:
            before = sentence
    return claims


def as_claim(
    sentence: Statement, title: str | None, context: str | None, replaces: str | None = None
) -> Claim:
    """A checkable sentence as a claim. What comes with it is cut to fit, and never fails it."""
    return Claim(
        sentence.text,
        page=title,
        context=context[-MAX_CLAIM_LENGTH:] if context else None,
        replaces=replaces and replaces[:MAX_CLAIM_LENGTH],
        section=sentence.section[:MAX_CLAIM_LENGTH],
        links=sentence.links[:MAX_LINKS],
        kind=sentence.kind,
        subject=sentence.subject,
        field=sentence.field,
        cited=sentence.cited,
        caption=sentence.caption,
        # What a field replaces is shown as a reader saw it, until `worded` words the two together.
        wording="" if replaces else sentence.wording,
    )
