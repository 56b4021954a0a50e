"""Where one sentence ends and the next begins.

sentencex alone cuts "Port Ste. Anne" and ".NET" in two, and runs on past "in May." and "500 m.".
So the habits of encyclopedic prose are applied first, and sentencex settles what they leave open.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import sentencex

from crosscheck.language.lexicon import Lexicon
from crosscheck.text import tidy

Span = tuple[int, int]

_STOP = re.compile(r"""([.?!…][.?!…]{0,3}+)(["'”’»)\]]{0,4}) (?=["'“‘«(\[¿¡]{0,3}(\S{1,30}))""")
_WORD_BEFORE = re.compile(r"[\w.'’°]*")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,3}")
_FIRST_WORD = re.compile(r"[^\W\d_]+(?![\w.-])")
# Bounded, so that a mark that is never closed cannot swallow the sentences after it.
_ENCLOSED = re.compile(
    r"""\([^()]{0,400}+(?:\([^()]{0,200}+\)[^()]{0,200}+){0,8}+\)|\[[^\[\]]{0,200}+\]|“[^“”]{0,900}+”"""
    r"""|"(?<![\w.,!?]")(?=\S)[^"]{0,900}+(?<=[^\s(])"(?!\w)"""
)
_LOOK_BACK = 100  # characters
_ORDINAL = re.compile(r"\d{1,3}|[IVX]{1,6}")


class Splitter:
    def __init__(self, lexicon: Lexicon) -> None:
        (self._code,) = lexicon.words("sentencex")
        self._openers = lexicon.set("openers")
        self._never_last = lexicon.set("never_last")
        self._rarely_last = lexicon.set("rarely_last")
        self._before_number = lexicon.set("before_number")
        self._often_last = lexicon.set("often_last")
        self._short_words = lexicon.set("short_words")
        self._pronouns = lexicon.set("pronouns")
        self._before_ordinal = lexicon.set("before_ordinal")
        self._after_ordinal = lexicon.set("after_ordinal")
        self._regnal_names = lexicon.set("regnal_names")
        self._regnal_titles = lexicon.set("regnal_titles")
        self._abbreviations = self._never_last | self._rarely_last
        self._before_letter = re.compile(rf"\b{lexicon.any_of('before_letter')} [A-Z]$", re.I)
        name, verb = r"(?:[A-Z][\w'’]{0,30}+ ){1,3}", lexicon.pattern("verb")
        self._verb = re.compile(f" {verb}")
        self._new_subject = re.compile(rf"{name}(?:[IVX]{{1,5}}\b|{verb})")
        self._simple_clause = re.compile(lexicon.pattern("simple_clause"))
        self._new_clause = re.compile(f"{name}{verb}{lexicon.pattern('after_main_verb')}")
        self._vowels = frozenset("".join(lexicon.words("vowels")))

    def split_sentences(self, text: str) -> list[str]:
        """The sentences of plain text. A blank line always ends one."""
        paragraphs = map(tidy, re.split(r"\n[^\S\n]*+\n", text))
        return [
            paragraph[start:end] for paragraph in paragraphs for start, end in self.sentence_spans(paragraph)
        ]

    def sentence_spans(self, text: str, unbroken: Sequence[Span] = ()) -> Iterator[Span]:
        """The sentences of a tidy paragraph. None ends inside quotes, brackets or an `unbroken` span."""
        enclosed = list(unbroken)
        if "(" in text or '"' in text or "[" in text or "“" in text:
            enclosed += map(re.Match.span, _ENCLOSED.finditer(text))
        enclosed.sort()
        reach = list(accumulate([end for _, end in enclosed], max))
        start = 0
        for stop in _STOP.finditer(text):
            end = stop.end() - 1
            before = bisect_left(enclosed, (end, 0))
            if not (before and reach[before - 1] > end) and self._ends_sentence(text, start, stop):
                yield start, end
                start = end + 1
        if start < len(text):
            yield start, len(text)

    def opens_sentence(self, text: str) -> bool:
        first = _FIRST_WORD.match(text)
        return first is not None and first[0] in self._openers

    def _ends_sentence(self, text: str, start: int, stop: re.Match[str]) -> bool:
        mark, closers, following = stop.groups()
        if mark == "." and not closers and "A" <= following[0] <= "Z":
            # Most stops stand between a plain word and a capital, where every rule below agrees.
            word = text[text.rfind(" ", 0, stop.start()) + 1 : stop.start()]
            if len(word) > 1 and word.isalpha() and word.islower() and word not in self._abbreviations:
                return True
        if following[0] in ",;:)]–—-&/" or following.rstrip(".") == "":
            return False
        if mark == "." and not closers:
            return self._full_stop_ends(
                text[max(start, stop.start() - _LOOK_BACK) : stop.start()], following, stop
            )
        if following[0].islower():
            return False
        if self.opens_sentence(following):
            return True
        if mark == ".":
            return text[stop.end()] != "(" or closers != '"'
        # In an encyclopedia a bare "!" is nearly always part of a name, as in "Yahoo! Mail".
        return bool(closers or mark == "?") and text[stop.end()] != "("

    def _full_stop_ends(self, before: str, following: str, stop: re.Match[str]) -> bool:
        backwards = _WORD_BEFORE.match(before[::-1])
        word = backwards[0][::-1].lstrip("'’") if backwards else ""
        if word in self._never_last or (not following[0].isalpha() and word.lower() in self._before_number):
            return False
        if following[0].islower() and not following[1:2].isupper():  # "iPhones" may open a sentence
            return self._is_whole_word(word, following)
        if self.opens_sentence(following):
            # A numeral or a letter alone only numbers what follows.
            return not (word == before and (word.isdigit() or len(word) == 1))
        if _ORDINAL.fullmatch(word) and self._is_ordinal(before, following):
            return False
        if len(word) == 1 and word.isupper():
            return self._before_letter.search(before) is not None or self._ends_with_monarch(before, stop)
        if _INITIALS.fullmatch(word):
            # "He moved to the U.S. Congress honoured him", but not "He joined the U.S. Army".
            return bool(self._simple_clause.match(before) and self._new_clause.match(stop.string, stop.end()))
        if word in self._rarely_last or self._lacks_vowels(word):
            return False
        if word.isdigit():
            return word != before
        if word.istitle() and len(word) < 5 and word not in self._short_words:
            return _sentencex_ends(self._code, word, following[0].isdigit())
        return bool(word) or not stop.string.endswith(". .", 0, stop.start() + 1)

    def _is_whole_word(self, word: str, following: str) -> bool:
        """Whether a full stop ends a sentence although the next one lacks its capital."""
        if word in self._rarely_last or word in self._often_last or not word.isalnum():
            return False
        return len(word) > (1 if following in self._pronouns else 3 if word.isdigit() else 4)

    def _lacks_vowels(self, word: str) -> bool:
        """As the short form of a title does: "Smt.", "Kptlt."."""
        is_plain = len(word) > 2 and word.isascii() and word.isalpha() and word.istitle()
        return is_plain and self._vowels.isdisjoint(word.lower())

    def _is_ordinal(self, before: str, following: str) -> bool:
        previous = before.split()[-2:-1]
        return following.partition("-")[0].rstrip(".,;:)") in self._after_ordinal or (
            before.split()[-1].isdigit() and not self._before_ordinal.isdisjoint(previous)
        )

    def _ends_with_monarch(self, before: str, stop: re.Match[str]) -> bool:
        """Whether a lone capital is a monarch's numeral: "a son of Charles V. Philip II ruled Spain"."""
        *rest, name, numeral = ["", "", *before.split()]
        if numeral not in ("I", "V", "X") or name not in self._regnal_names or not self._verb.search(before):
            return False
        is_titled = (
            rest[-1] in self._regnal_titles or stop[3].rstrip(",") in self._regnal_names | self._regnal_titles
        )
        return is_titled or self._new_subject.match(stop.string, stop.end()) is not None


@lru_cache(maxsize=4096)
def _sentencex_ends(code: str, word: str, before_number: bool) -> bool:
    """Whether a short capitalised word is a whole word ("Iraq") and not an abbreviation ("Gal")."""
    return len(sentencex.segment(code, f"See {word}. {'12' if before_number else 'Orvane'} rose.")) > 1
