"""Whether words make a sentence, and whether it quotes someone's opinion."""

import re

from crosscheck.language.lexicon import Lexicon

_LONG_PHRASE = 9  # words; so many with a full stop hardly ever lack a verb
_LONG_QUOTATION = 5  # words, which are nearly always someone's speech however they are introduced
_WORD = re.compile(r"\w[\w'’-]*")
_ENDED = re.compile(r"[.!][\"'”’)\]]*$")
_QUOTED = re.compile(
    r"""(?<!\w)"([^"]++)(?:"|$)|“([^“”]++)(?:”|$)|«([^«»]++)»"""
    r"""|(?<![^ (])['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))++)['’](?!\w)"""
)


class Grammar:
    def __init__(self, lexicon: Lexicon) -> None:
        self._verbs = lexicon.set("verbs")
        self._plural_subjects = lexicon.set("plural_subjects")
        self._not_verbs = lexicon.set("not_verbs")
        self._dangling = lexicon.set("dangling")
        self._continuing = lexicon.set("continuing")
        self._minor_words = lexicon.set("minor_words")
        self._plural_endings = lexicon.words("plural_endings")
        self._not_plural_endings = lexicon.words("not_plural_endings")
        (self._said,) = lexicon.words("said")
        self._past_tense = re.compile(lexicon.pattern("past_tense"))
        self._verb_prefix = re.compile(f"^{lexicon.any_of('verb_prefixes')}")
        self._aside = re.compile(rf"\([^()]*+\)|, \w++(?<={lexicon.pattern('participle_ending')})")
        self._reporting = re.compile(lexicon.pattern("reporting"), re.I)
        self._judging = re.compile(lexicon.pattern("judging"), re.I)
        self._naming = re.compile(lexicon.pattern("naming"))

    def outside_quotations(self, text: str) -> str:
        return _QUOTED.sub(" ", text)

    def quotes_opinion(self, text: str) -> bool:
        quotes = [
            _WORD.findall(match[match.lastindex or 0])
            for match in _QUOTED.finditer(text)
            if not self._naming.search(text, max(0, match.start() - 30), match.start())
        ]
        # Songs and episodes stand in quotation marks too, with every word that matters in capitals.
        spoken = [
            len(words) for words in quotes if any(w.islower() and w not in self._minor_words for w in words)
        ]
        if not spoken:
            return False
        frame = self.outside_quotations(text)
        if self._judging.search(frame) or (
            self._reporting.search(frame) and (sum(spoken) > 2 or self._said in frame)
        ):
            return True
        return max(spoken) >= _LONG_QUOTATION or sum(spoken) > 2 * len(_WORD.findall(frame))

    def is_fragment(self, text: str, *, in_list: bool = False) -> bool:
        """There is no cheap test for a finite verb, so doubt goes to checking: a miss is missed vandalism."""
        if text.startswith("(") and text.endswith((".)", ").")):
            text = text[1:-2] + "."
        words = _WORD.findall(text)
        if len(words) < 2 or words[0] in self._continuing or text.endswith("?"):
            return True
        # A participle after a comma or a bracket only describes: "Ada Voss (born 1850), retired teacher".
        main = _WORD.findall(self._aside.sub("", text))
        lowercase = [word for word in main[1:] if word.islower()]
        has_verb = any(map(self.is_verb, (self._verb_prefix.sub("", word) for word in lowercase)))
        if text.endswith(":"):
            return not (has_verb and (len(words) > 9 or re.search(r"\d", text)))
        if not _ENDED.search(text):
            return not has_verb or len(words) < 3 or words[-1] in self._dangling or text.endswith(",")
        if has_verb:
            return False
        content = [word for word in lowercase if word not in self._minor_words]
        if any(
            word.endswith(self._plural_endings) and word not in self._not_verbs
            for word in content
            if word != main[-1]
        ):
            return False
        return in_list or not (len(main) >= _LONG_PHRASE or self._may_have_plural_verb(main))

    def is_verb(self, word: str) -> bool:
        return word in self._verbs or self._past_tense.fullmatch(word) is not None

    def _may_have_plural_verb(self, words: list[str]) -> bool:
        """Whether a plain word follows a plural, as in "Otters live in Marlund"."""
        after_plural = False
        for word in words:
            if after_plural and word.islower() and word not in self._minor_words:
                return True
            is_plural = (
                word.endswith(self._plural_endings)
                and not word.endswith(self._not_plural_endings)
                and word.lower() not in self._not_verbs
            )
            after_plural |= is_plural or word.lower() in self._plural_subjects
        return False
