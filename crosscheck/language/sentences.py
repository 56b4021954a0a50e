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

from crosscheck.text import tidy

Span = tuple[int, int]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that are capitalised only because they open a sentence.
OPENERS = word_set("""
    A About According Additionally After Afterwards All Also Although Among An Another Around As At Because
    Before Between Both But By Consequently Currently Despite Due During Each Eventually Finally Following For
    From Further Furthermore He Her Here His However If In Initially Instead It Its Later Like Many Meanwhile
    More Moreover Most Much Nevertheless Of On Once Only Originally Other Others Over Prior Several She
    Similarly Since Some Soon Subsequently Such That The Their Then There Therefore These They This Those
    Though Through Throughout Thus To Today Together Under Unlike Until Upon We What When Where Whereas While
    With Within Without Yet
""")
_NEVER_LAST = word_set("""
    Mr Mrs Ms Messrs Mme Mlle Msgr Prof e.g E.g i.e I.e cf Cf viz v vs Vs approx tr trans transl translit pron
    abbr abbrev a.k.a aka incl esp syn var subsp ssp
""")
_RARELY_LAST = word_set("""
    Dr Drs St Ste Sts Sta Sto Mt Mts Ft Pt Fr Br Rev Revd Hon Rt Gov Sen Rep Pres Gen Brig Maj Col Lt Lieut
    Capt Cpt Cmdr Cdr Adm Sgt Cpl Pvt Pfc Supt Insp Atty Amb Asst Assoc Jr Sr Jnr Snr Esq Inc Ltd Co Corp Bros
    Pty Cie Mfg Dept Univ Inst Ave Blvd Rd Hwy Calif Wm Thos Chas Geo Jas Th Ph Sh Ch Lat Gk Fig Vol Op
    al ed eds feat lit sp spp ca c b d r fl
""")
_ABBREVIATIONS = _NEVER_LAST | _RARELY_LAST
_BEFORE_NUMBER = word_set("""
    no nos nr vol vols p pp op opp fig figs ch chap art sec pt est ca c b d r fl bap pop ed rev ver ext para
    jan feb mar apr jun jul aug sep sept oct nov dec rs min max avg s ss
""")
# Words after which a lone capital is a label, as in "World War I", and nobody's initial.
_BEFORE_LETTER = re.compile(
    r"\b(?:war|vitamin|hepatitis|type|class|group|plan|series|serie|division|grade|part|appendix|model|"
    r"phase|section|category|schedule|letter|formula|generation|title) [A-Z]$",
    re.I,
)
_STOP = re.compile(r"""([.?!…][.?!…]{0,3}+)(["'”’»)\]]{0,4}) (?=["'“‘«(\[¿¡]{0,3}(\S{1,30}))""")
_WORD_BEFORE = re.compile(r"[\w.'’°]*")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,3}")
_FIRST_WORD = re.compile(r"[^\W\d_]+(?![\w.-])")
# Bounded, so that a mark that is never closed cannot swallow the sentences after it.
_ENCLOSED = re.compile(
    r"""\([^()]{0,400}+(?:\([^()]{0,200}+\)[^()]{0,200}+){0,8}+\)|\[[^\[\]]{0,200}+\]|“[^“”]{0,900}+”"""
    r"""|"(?<![\w.,!?]")(?=\S)[^"]{0,900}+(?<=[^\s(])"(?!\w)"""
)


def split_sentences(text: str) -> list[str]:
    """The sentences of plain text. A blank line always ends one."""
    paragraphs = map(tidy, re.split(r"\n[^\S\n]*+\n", text))
    return [paragraph[start:end] for paragraph in paragraphs for start, end in sentence_spans(paragraph)]


def sentence_spans(text: str, unbroken: Sequence[Span] = ()) -> Iterator[Span]:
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
        if not (before and reach[before - 1] > end) and _ends_sentence(text, start, stop):
            yield start, end
            start = end + 1
    if start < len(text):
        yield start, len(text)


def opens_sentence(text: str) -> bool:
    first = _FIRST_WORD.match(text)
    return first is not None and first[0] in OPENERS


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    mark, closers, following = stop.groups()
    if mark == "." and not closers and "A" <= following[0] <= "Z":
        # Most stops stand between a plain word and a capital, where every rule below agrees.
        word = text[text.rfind(" ", 0, stop.start()) + 1 : stop.start()]
        if len(word) > 1 and word.isalpha() and word.islower() and word not in _ABBREVIATIONS:
            return True
    if following[0] in ",;:)]–—-&/" or following.rstrip(".") == "":
        return False
    if mark == "." and not closers:
        return _full_stop_ends(text[max(start, stop.start() - 40) : stop.start()], following, stop)
    if following[0].islower():
        return False
    if opens_sentence(following):
        return True
    if mark == ".":
        return text[stop.end()] != "(" or closers != '"'
    # In an encyclopedia a bare "!" is nearly always part of a name, as in "Yahoo! Mail".
    return bool(closers or mark == "?") and text[stop.end()] != "("


def _full_stop_ends(before: str, following: str, stop: re.Match[str]) -> bool:
    backwards = _WORD_BEFORE.match(before[::-1])
    word = backwards[0][::-1].lstrip("'’") if backwards else ""
    if word in _NEVER_LAST or (not following[0].isalpha() and word.lower() in _BEFORE_NUMBER):
        return False
    if following[0].islower() and not following[1:2].isupper():  # "iPhones" may open a sentence
        return _is_whole_word(word, following)
    if opens_sentence(following):
        # A numeral or a letter alone only numbers what follows.
        return not (word == before and (word.isdigit() or len(word) == 1))
    if len(word) == 1 and word.isupper():
        return _BEFORE_LETTER.search(before) is not None
    if word in _RARELY_LAST or _INITIALS.fullmatch(word):
        return False
    if word.isdigit():
        return word != before
    if word.istitle() and len(word) < 5 and word != "May":
        return _sentencex_ends(word, following[0].isdigit())
    return bool(word) or not stop.string.endswith(". .", 0, stop.start() + 1)


def _is_whole_word(word: str, following: str) -> bool:
    """Whether a full stop ends a sentence although the next one lacks its capital."""
    if word in _RARELY_LAST or word == "etc" or not word.isalnum():
        return False
    return len(word) > (1 if following in ("he", "she", "it", "they") else 3 if word.isdigit() else 4)


@lru_cache(maxsize=4096)
def _sentencex_ends(word: str, before_number: bool) -> bool:
    """Whether a short capitalised word is a whole word ("Iraq") and not an abbreviation ("Gal")."""
    return len(sentencex.segment("en", f"See {word}. {'12' if before_number else 'Orvane'} rose.")) > 1
