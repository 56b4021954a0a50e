"""A finding's quotations in a report."""

import re

from crosscheck.display import labelled
from crosscheck.findings.markup import NO_QUOTATION, inert, with_bold
from crosscheck.findings.scope import Scope
from crosscheck.findings.tables import Side

# Reports are a stored format: the bot reads its own back, and every later release must too.
# Each names its format in a comment, and a page in a later format is left alone.
FORMAT = 2


def quotation(side: Side, token: str, *, is_placed: bool = False) -> str:
    """Tagged so that `redact` can find it again. Only a sentence gets quotation marks.

    It `is_placed` if the words before it have said that it is a field or a cell.
    """
    text = side.text or ""
    label = labelled(side.statement, side.title).removesuffix(text)
    tag = "bdi" if label or side.kind == Scope.WIKIDATA else "q"
    label = label.partition(", ")[2] if is_placed else label
    return f'<{tag} class="crosscheck-{token}">{inert(label)}{with_bold(text, side.words)}</{tag}>'


def redact(wikitext: str, token: str) -> str:
    opening = rf'<(?:q|bdi) class="crosscheck-{token}">'
    return re.sub(rf"{opening}(?:(?!{opening}).)*?</(?:q|bdi)>", NO_QUOTATION, wikitext)
