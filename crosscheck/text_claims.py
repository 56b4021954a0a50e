"""The claims of a text that someone typed or pasted."""

from collections.abc import Sequence
from typing import Literal

from crosscheck.errors import InputError
from crosscheck.language import Language
from crosscheck.statements import FIELD_KINDS, Claim, Statement
from crosscheck.titles import title_in
from crosscheck.wikitext import Dialect, clean_pasted, pasted_statements, read_sentences, unread_pasted
from crosscheck.wikitext.edits.pairing import Wording, pair

MAX_TEXT_LENGTH = 20_000

# Pasted text may hold footnote marks, headings or wikitext. In plain text, all is as a reader sees it.
Format = Literal["pasted", "plain", "wikitext"]


def text_claims(
    text: str,
    dialect: Dialect,
    *,
    page: str | None = None,
    context: str | None = None,
    replaces: str | None = None,
    form: Format = "pasted",
) -> list[Claim]:
    """A claim a sentence, with the one before as its context."""
    title = title_in(page or "") or None
    new, old = (_statements(each, title, dialect, form) for each in (text, replaces or ""))
    if not new and form != "wikitext":  # where markup that states nothing is no mistake
        raise InputError("The claim is empty. Give one or more sentences to check.", "empty_claim")
    overwritten = _overwritten(old, new, dialect.language)
    claims, before = [], cleaned(context, dialect) if form == "pasted" else context
    for number, each in enumerate(new):
        was = overwritten.get(number)
        if each.kind in FIELD_KINDS:
            subject = None if each.subject == title else each.subject
            # Only wikitext can show that a citation is missing.
            cited = each.cited if form == "wikitext" else None
            claims.append(
                Claim(
                    each.text, page, None, was, kind=each.kind, subject=subject, field=each.field, cited=cited
                )
            )
        else:
            # Headings, bullets and footnote marks are left out, so that the result is that of clean text.
            claims.append(Claim(each.text, page, before, was, links=each.links))
            before = each.text
    return claims


def left_out(text: str, claims: Sequence[Claim], dialect: Dialect) -> list[str]:
    """The sentences of pasted text that could not be read, so that nobody takes them for checked."""
    is_as_typed = [each.text for each in claims] == dialect.language.split_sentences(text)
    return [] if is_as_typed else unread_pasted(text, dialect)


def cleaned(text: str | None, dialect: Dialect) -> str | None:
    """One claim without footnote marks or markup. What is far too long is left for `Claim` to refuse."""
    return clean_pasted(text, dialect) if text and len(text) <= MAX_TEXT_LENGTH else text


def _statements(text: str, title: str | None, dialect: Dialect, form: Format) -> list[Statement]:
    if len(text) > MAX_TEXT_LENGTH:
        message = f"The text has {len(text):,} characters. Shorten it to {MAX_TEXT_LENGTH:,} or fewer."
        raise InputError(message, "text_too_long")
    if form == "wikitext":
        return read_sentences(text, title, dialect)
    found = [] if form == "plain" else pasted_statements(text, title, dialect)
    # What yields nothing as wikitext was not meant as wikitext.
    found = found or [Statement(each) for each in dialect.language.split_sentences(text)]
    return [each for each in found if any(map(str.isalnum, each.text))]


def _overwritten(old: Sequence[Statement], new: Sequence[Statement], language: Language) -> dict[int, str]:
    """The old text that each changed statement took the place of, by its number in `new`."""
    kept = {(each.subject, each.text) for each in old} & {(each.subject, each.text) for each in new}
    removed = [each for each in old if (each.subject, each.text) not in kept]
    added = {number: each for number, each in enumerate(new) if (each.subject, each.text) not in kept}
    before, after = ([_wording(each, language) for each in side] for side in (removed, added.values()))
    is_simple = len(before) == len(after) == 1 and before[0].field == after[0].field
    pairs = {0: 0} if is_simple else pair(before, after, language)
    return {number: removed[pairs[place]].text for place, number in enumerate(added) if place in pairs}


def _wording(statement: Statement, language: Language) -> Wording:
    field = (statement.subject, statement.field) if statement.field else None
    return Wording(language.words_of(statement.text), "", field, (statement.subject, statement.text), ())
