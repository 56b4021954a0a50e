"""An article's statements, as a finding must see them."""

import re
from dataclasses import replace

from crosscheck.errors import InputError
from crosscheck.statements import Statement
from crosscheck.wikitext import Dialect
from crosscheck.wikitext.marks import HOLE
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.reader import Outline


def statements_of(wikitext: str | None, title: str, dialect: Dialect) -> list[Statement] | None:
    """None if the page is past the limits on wikitext, which is no sign that a disagreement has ended.

    Nor is it when an editor puts an unknown template into the sentence, so those stay, with `[…]` for it.
    """
    if wikitext is None:
        return None
    try:
        page = Outline(normalize(wikitext), title, dialect)
        found = [each for block in page.blocks if not block.is_end_matter for each in page.placed(block)]
    except InputError:
        return None
    return [
        replace(each, text=_shown(each.text), wording=_shown(each.wording)) if HOLE in each.text else each
        for each in found
    ]


def _shown(text: str) -> str:
    return re.sub(f"{HOLE}+", "[…]", text)
