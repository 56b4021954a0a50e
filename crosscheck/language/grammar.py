"""Whether words make a sentence, and whether it quotes someone's opinion."""

import re

from crosscheck.language.sentences import word_set

_VERBS = word_set("""
    is are was were am be has have had do does did can cannot could will would shall should may might must
    isn't aren't wasn't weren't hasn't doesn't didn't won't can't ate beat became become began begin bore
    bought broke brought built burnt came caught chose cost cut dealt drew drove dug fell felt fled flew
    fought found froze gave got grew held hid hit kept knew laid lay led left lent lost made meant met paid
    put quit ran read rode rose said sang sank sat saw sent set shot shut slew sold sought spent split spoke
    spread stole stood struck swam swept taught threw told took tore underwent went withdrew won wore wrote
    becomes begins carries consists contains covers dies ends falls flows has holds includes lies makes
    means opens owns remains rises runs serves spans stands takes wins include contain consist remain
    arose awoke bent bet bid bit blew bled bound bred burst cast clung crept drank dwelt fed flung forbade
    foresaw forgave forgot heard hung hurt knelt leapt learnt let lit misled mistook oversaw overcame overran
    overthrew overtook rang rebuilt retook rewrote shed shook shone shrank slept slid spoilt sprang spun stuck
    stung strode strove swore swung understood undertook upheld upset wept withheld withstood woke wound wove
    agreed disagreed decreed freed guaranteed refereed belong exist occur live speak
""")
# With one of these for its subject, a verb in the present tense has no -s to be told by.
_PLURAL_SUBJECTS = word_set("""
    i we you they these those both few many most several some all and people children men women cattle sheep
    deer fish geese mice police staff data media bacteria algae fungi larvae
""")
_LONG_PHRASE = 9  # words; so many with a full stop hardly ever lack a verb
_NOT_VERBS = word_set("across as besides his its this thus towards various famous previous numerous")
_DANGLING = word_set(
    "a an and are as at by for from in include includes including is of or the to was were with"
)
_CONTINUING = word_set("and or but where which with while when whose such for so then respectively")
_WORD = re.compile(r"\w[\w'’-]*")
_ENDED = re.compile(r"[.!][\"'”’)\]]*$")
_QUOTED = re.compile(
    r"""(?<!\w)"([^"]++)(?:"|$)|“([^“”]++)(?:”|$)|«([^«»]++)»"""
    r"""|(?<![^ (])['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))++)['’](?!\w)"""
)
_REPORTING = re.compile(
    r"\b(?:sa(?:id|ys?|ying)|wr(?:ote|ites?|iting)|t(?:old|ells)|according to|words|opinion|quot(?:ed|ing)"
    r"|(?:stat|not|declar|argu|observ|conclud|believ|opin)(?:ed|es|ing)"
    r"|(?:remark|comment|recall|add|claim|explain|insist|assert|suggest|warn|exclaim)(?:ed|s|ing)"
    r"|replied|responded|asked|admitted|quipped|felt|thought|put it)\b",
    re.I,
)
_JUDGING = re.compile(
    r"\b(?:(?:describ|prais|critici[sz]|characteri[sz]|denounc)(?:e|ed|es|ing)"
    r"|(?:hail|dismiss|deem|consider|regard|laud|condemn|complain|lament)(?:ed|s|ing)"
    r"|(?:call(?:ed|s|ing)|found|finds|label(?:l?ed|s)|termed|thought|felt)"
    r" (?:it|him|her|them|this|his|its|their|the)"
    r"|opined|opinion|reviewers?|critics?)\b"
    r"|(?<!is )(?<!was )(?<!are )(?<!were )(?<!also )\b(?:called|calls|calling) (?-i:[A-Z])",
    re.I,
)
# What follows these in quotation marks is a name or a meaning, whatever its letter case.
_NAMING = re.compile(
    r"\b(?:song|single|poem|story|essay|article|paper|episode|track|hymn|anthem|motto|slogan|tagline|phrase|term"
    r"|inscription|(?:nick)?named?|(?:en)?titled?|known as|mean(?:s|ing|t)|literally|translat\w++(?: as| to)?"
    r"|stands for)(?: is| was| reads?)?[,:]? $"
)
_LONG_QUOTATION = 5  # words, which are nearly always someone's speech however they are introduced
_MINOR_WORDS = word_set("a an and as at by de for from in into la n of on or the to up vs with")


def outside_quotations(text: str) -> str:
    return _QUOTED.sub(" ", text)


def quotes_opinion(text: str) -> bool:
    quotes = [
        _WORD.findall(match[match.lastindex or 0])
        for match in _QUOTED.finditer(text)
        if not _NAMING.search(text, max(0, match.start() - 30), match.start())
    ]
    # Songs and episodes stand in quotation marks too, with every word that matters in capitals.
    spoken = [len(words) for words in quotes if any(w.islower() and w not in _MINOR_WORDS for w in words)]
    if not spoken:
        return False
    frame = outside_quotations(text)
    if _JUDGING.search(frame) or (_REPORTING.search(frame) and (sum(spoken) > 2 or " said" in frame)):
        return True
    return max(spoken) >= _LONG_QUOTATION or sum(spoken) > 2 * len(_WORD.findall(frame))


def is_fragment(text: str, *, in_list: bool = False) -> bool:
    """English has no cheap test for a finite verb, so doubt goes to checking: a miss is missed vandalism."""
    if text.startswith("(") and text.endswith((".)", ").")):
        text = text[1:-2] + "."
    words = _WORD.findall(text)
    if len(words) < 2 or words[0] in _CONTINUING or words[0] == "See" or text.endswith("?"):
        return True
    # A participle after a comma or a bracket only describes: "Ada Voss (born 1850), retired teacher".
    main = _WORD.findall(re.sub(r"\([^()]*+\)|, \w++ed\b", "", text))
    lowercase = [word for word in main[1:] if word.islower()]
    has_verb = any(map(_is_verb, (re.sub(r"^(?:re|co)-", "", word) for word in lowercase)))
    if text.endswith(":"):
        return not (has_verb and (len(words) > 9 or re.search(r"\d", text)))
    if not _ENDED.search(text):
        return not has_verb or len(words) < 3 or words[-1] in _DANGLING or text.endswith(",")
    if has_verb:
        return False
    content = [word for word in lowercase if word not in _MINOR_WORDS]
    if any(word.endswith("s") and word not in _NOT_VERBS for word in content if word != main[-1]):
        return False
    return in_list or not (len(main) >= _LONG_PHRASE or _may_have_plural_verb(main))


def _is_verb(word: str) -> bool:
    return word in _VERBS or re.fullmatch(r"\w{2,}(?<!e)ed", word) is not None


def _may_have_plural_verb(words: list[str]) -> bool:
    """Whether a plain word follows a plural, as in "Otters live in Marlund"."""
    after_plural = False
    for word in words:
        if after_plural and word.islower() and word not in _MINOR_WORDS:
            return True
        is_plural = word.endswith("s") and not word.endswith(("ss", "'s")) and word.lower() not in _NOT_VERBS
        after_plural |= is_plural or word.lower() in _PLURAL_SUBJECTS
    return False
