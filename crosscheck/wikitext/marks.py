"""Characters that carry a finding from one stage of reading to a later one.

They are Unicode noncharacters, which are removed from the input, so no page can forge one.
"""

import re

HOLE = "\ufdd0"  # a reader sees something here that cannot be rendered
BROKEN = "\ufdd1"  # markup opens here and never closes
FOOTNOTE = "\ufdd2"  # something stood here that is no part of the sentence
SOUND = "\ufdd3"  # a pronunciation: an aside after a name, a hole elsewhere
BREAK = "\ufdd4"  # a line break
QUOTE = "\ufdd5"  # opens the line of a block quotation
INNER_NEWLINE = "\ufdd6"  # a newline inside a template or a link, which ends no paragraph
LINK = "\ufdd7"  # opens a link's label; the next character numbers its target
LINK_END = "\ufdd8"
CITATION = "\ufdd9"  # a footnote that gives a source
UNCITED = "\ufdda"  # a tag that asks for one
ITEM = "\ufddb"  # the gap between the items of an inline list
DIGIT_GAP = "\ufddc"  # the size or style changes here, which parts two numbers but not two letters
LOWERED = "\ufddd"  # opens a subscript
ATTRIBUTES_END = "\ufdde"  # a template has styled a table's cell, whose content follows
UNBROKEN = "\ufddf"  # a space at which no sentence ends
TABLE = "\ufde0"  # stands, before a number, where a table was cut out
NUMERALS = "".join(map(chr, range(0xFDE6, 0xFDF0)))  # after a CITATION, they may say which one it is
NOTHING = "\u200b"  # keeps markup apart, as <nowiki/> does, until `tidy` removes it

NOTES = FOOTNOTE + CITATION + UNCITED + NUMERALS

FIRST_LINK_NUMBER = 0xF0000  # the private-use planes
MAX_LINK_NUMBER = 0x10FFFD

ANY_MARK = re.compile("[\ufdd0-\ufdef]")
_WEIGHTLESS = re.compile(f"{LINK}.|[{LINK_END}{NOTES}{NOTHING}{DIGIT_GAP}{LOWERED}{ATTRIBUTES_END}]")
NUMBERED = re.compile(f"[{NUMERALS}]++")
_CITATION = re.compile(f"{CITATION}[{NUMERALS}]*+")
_TO_NUMERALS = str.maketrans("0123456789", NUMERALS)
_SIGNIFICANT = re.compile(r"(&#?\w+;)|[\[\]{}<>|'=*#:;_!]")


def unmarked(text: str) -> str:
    """Text without its links and footnotes."""
    return (text if text.isascii() else _WEIGHTLESS.sub("", text)).strip()


def citation_mark(number: int) -> str:
    return CITATION + str(number).translate(_TO_NUMERALS)


def first_citation(*texts: str) -> str:
    """The mark of the first citation in these texts, with its number if it has one, or ""."""
    for text in texts:
        if CITATION in text and (mark := _CITATION.search(text)):
            return mark[0]
    return ""


def escape(text: str) -> str:
    """Text that no later stage takes for markup. Entities stay entities, as they do in <nowiki>."""
    return _SIGNIFICANT.sub(lambda match: match[1] or f"&#{ord(match[0])};", text)
