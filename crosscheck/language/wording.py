"""When two sentences say the same thing in another format."""

import re

from crosscheck.language.dates import DAY_FIRST, MONTH_FIRST, MONTHS
from crosscheck.language.numerals import ordinal
from crosscheck.language.sentences import word_set

Words = tuple[str, ...]

# Signs, decimal points and currencies change a fact. Other punctuation does not.
# U+FDD0 stands for words that could not be rendered.
_TOKEN = re.compile(
    r"(?:(?<![\w)%°])-(?=\.?\d))?(?:\d++(?:[.,:/]\d++)*+|(?<![\w.])\.\d++)|[^\W\d_]++|[%$€£¥₹<>≤≥±+×=^#♭♯\ufdd0]"
)
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})++(?:\.\d++)?")
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b")
_CLAUSE_GAP = re.compile(r",(?!\d)|[;()—]|: | – ")
_SPELLINGS = [
    (re.compile(rf"(?<![^\W\d])(?:{pattern})(?![^\W\d]|[²³])"), symbol)
    for pattern, symbol in [
        (r"square kilomet(?:re|er)s?|sq km|km2", "km²"),
        (r"square met(?:re|er)s?|m2", "m²"),
        (r"kilomet(?:re|er)s?", "km"),
        (r"centimet(?:re|er)s?", "cm"),
        (r"millimet(?:re|er)s?", "mm"),
        (r"met(?:re|er)s?", "m"),
        (r"square", "sq"),
        (r"miles?", "mi"),
        (r"f(?:oo|ee)t", "ft"),
        (r"inch(?:es)?", "in"),
        (r"kilograms?", "kg"),
        (r"hectares?", "ha"),
        (r"per ?cent", "%"),
        (r"circa|ca(?=\.)", "c"),
        (r"us(?=\$)", ""),
    ]
]
_ANY_SPELLING = re.compile("|".join(f"({pattern.pattern})" for pattern, _ in _SPELLINGS))
_SAME_CHARACTER = str.maketrans(
    {"−": "-", "–": "-", "⁄": "/", "&": " and ", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
)
# Taking out a clause that holds one of these changes what the rest asserts.
_QUALIFIERS = word_set("""
    not no never neither nor t if unless except excluding until according allegedly reportedly supposedly
    legend claimed falsely wrongly only formerly
""")
_PHRASE_OPENERS = word_set(
    "after and as at because by during from in near on when where which while who with"
)
_CLAUSE_OPENERS = word_set("after and as because when where which while who")
_SUPERLATIVE = re.compile(r"\b(?:\w+est|first|last|most|least|only|best|worst|not|no|never)\b", re.I)
_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_IN_FIGURES = {
    **{word: (str(number),) for number, word in enumerate(_CARDINALS.split(), 1)},
    **{word: (f"{number}0",) for number, word in enumerate(_TENS.split(), 3)},
    **{word: (str(number), ordinal(str(number))[-2:]) for number, word in enumerate(_ORDINALS.split(), 1)},
}
_SHORT_MONTH = re.compile(r"\b(Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:(?<=Sep)t)?\.?(?=,? \d)")
_FULL_MONTHS = {month[:3]: month for month in MONTHS}
_SHORT_RANGE = re.compile(r"\b(1\d|20)(\d\d)-(\d\d)\b(?![-.,]\d)")
# Case is ignored, except where it is a factor of a billion: mW and MW.
_MEGA = re.compile(r"(?<=\d) ?M(?=(?:Wh?|V|J|Hz|Pa)\b)")


def words_of(text: str) -> Words:
    """A sentence's words, the same whatever its letter case, punctuation and style of dates and units."""
    text = _ISO_DATE.sub(lambda date: f"{int(date[3])} {MONTHS[int(date[2]) - 1]} {date[1]}", text)
    text = _MEGA.sub(" mega", _SHORT_MONTH.sub(lambda month: _FULL_MONTHS[month[1]], text))
    text = DAY_FIRST.sub(r"\1 \2 \3", MONTH_FIRST.sub(r"\2 \1 \3", text))
    text = text.translate(_SAME_CHARACTER).casefold()
    text = _ANY_SPELLING.sub(lambda match: _SPELLINGS[(match.lastindex or 1) - 1][1], text)
    text = re.sub(r"(?<=\d) (?:to|-) (?=\d)", "-", text)
    text = re.sub(r"\b([a-z])\.(?=[a-z]\b)", r"\1", text)
    text = _SHORT_RANGE.sub(r"\1\2-\1\3", text)
    words: list[str] = []
    for token in _TOKEN.findall(text):
        words += _IN_FIGURES.get(token) or [token.replace(",", "") if _THOUSANDS.fullmatch(token) else token]
    return tuple(words)


def spelt_word(words: Words) -> str:
    """One that `lettering` has for any sentence with these words, since `words_of` never makes it up."""
    made_up = ("mega", *map(str.casefold, MONTHS))
    spelt = (word for word in words if len(word) > 3 and word.isalpha() and not word.startswith(made_up))
    return max(spelt, key=len, default="")


def lettering(text: str) -> str:
    return text.casefold().replace(".", "")


def is_reordered(old: str, new: str) -> bool:
    """Whether two statements of one field list the same bare names. Figures and remarks belong to a name."""
    return not re.search(r"[\d(:]", new) and sorted(words_of(old)) == sorted(words_of(new))


def is_shortened(old: str, new: str) -> bool:
    """Whether `new` is `old` less a run of phrases, or less whole clauses, parentheses or items of a list.

    Any other cut may change the fact, as from "second largest" to "largest".
    """
    whole, wanted, position = words_of(old), words_of(new), 0
    if cut := _cut_phrases(whole, wanted):
        # "The tallest in Marlund" does not imply "the tallest".
        return not any(word in _QUALIFIERS for word in cut) and not _SUPERLATIVE.search(new)
    for clause in map(words_of, _CLAUSE_GAP.split(MONTH_FIRST.sub(r"\2 \1 \3", old))):
        if wanted[position : position + len(clause)] == clause:
            position += len(clause)
        elif _QUALIFIERS.intersection(clause):
            return False
    return position == len(wanted)


def _cut_phrases(whole: Words, wanted: Words) -> Words:
    """The one run of words that `wanted` lacks, if it is made of whole phrases."""
    start = next(
        (n for n, (old, new) in enumerate(zip(whole, wanted, strict=False)) if old != new), len(wanted)
    )
    end = start + len(whole) - len(wanted)
    if end <= start or whole[end:] != wanted[start:] or whole[start] not in _PHRASE_OPENERS:
        return ()
    if end == len(whole):
        return whole[start:]
    # In "born in 1850 and died in 1920", the phrase after the cut belongs to the verb inside it.
    is_prepositional = whole[end] in _PHRASE_OPENERS and _CLAUSE_OPENERS.isdisjoint(whole[start:end])
    return whole[start:end] if is_prepositional and whole[start] != "from" else ()
