"""What a wikilink shows, and which article it leads to."""

from urllib.parse import unquote

from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck.titles import normalize_title, subject_of
from crosscheck.wikitext.cleanup import decode_entities
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import ANY_MARK
from crosscheck.wikitext.rules import name_key

_FILE, _CATEGORY = 6, 14


def is_shown(target: str, dialect: Dialect) -> bool:
    """False for a file, a category or a language link, which put nothing into the sentence."""
    prefix, colon, _ = target.partition(":")
    key = name_key(prefix)
    if key in dialect.namespaces:
        return not colon or dialect.namespaces[key] not in (_FILE, _CATEGORY)
    # Language codes such as "war" and "it" also begin titles, which put a space after the colon.
    titled = prefix.strip()[:1].isupper() and target[len(prefix) + 1 :].startswith(" ")
    return not colon or titled or key not in dialect.rules.language_codes


def default_label(target: str, *, piped: bool) -> str:
    """The text of a link that has no label. An empty label after a pipe hides the title's qualifier."""
    label = target.strip().removeprefix(":")
    if not piped:
        return label
    return subject_of(label) if label.endswith(")") else label.partition(",")[0]


def article_title(target: str, dialect: Dialect) -> str | None:
    """None for a link to a section of the same page, to another namespace or to another wiki."""
    title = normalize_title(unquote(decode_entities(target)))
    prefix, colon, rest = title.partition(":")
    key = name_key(prefix)
    elsewhere = key in dialect.rules.language_codes or key in dialect.rules.interwiki
    if colon and (dialect.namespaces.get(key) or (elsewhere and not rest.startswith(" "))):
        return None
    return title if 0 < len(title) <= MAX_TITLE_LENGTH and not ANY_MARK.search(title) else None
