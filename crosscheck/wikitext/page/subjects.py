"""What each infobox is about, which need not be what its page is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck.text import normalized
from crosscheck.titles import subject_of
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.page.infobox import Infobox, careers
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.page.rendered import Rendered

_WORD = re.compile(r"[a-z0-9]+")


@dataclass(frozen=True)
class Subjects:
    """Gives "" for the page's own subject. `bold_names` are the names that the lead calls it by."""

    title: str
    bold_names: Callable[[], Sequence[str]]
    dialect: Dialect

    def statements(self, boxes: Sequence[Infobox], block: Block) -> Iterator[Rendered]:
        """Those of a block's boxes, and of the boxes inside them."""
        is_first = not block.follows_infobox
        for is_part, run in groupby(boxes, self._is_part):
            for group in [list(run)] if is_part else ([box] for box in run):
                subject = self._of_group(group, block, is_first=is_first)[:MAX_TITLE_LENGTH]
                for box, career in zip(group, careers(group), strict=True):
                    yield from self._with_embedded(box, subject, career)
                is_first = False

    def _with_embedded(self, box: Infobox, subject: str, career: str | None) -> Iterator[Rendered]:
        embedded = box.embedded()
        yield from box.statements(subject, self.title, career)
        outer = (_words(subject_of(subject or self.title)), _words(box.name[1]))
        for inner in embedded:
            link, shown = inner.name
            is_same = _words(shown) in (set(), *outer) or self._is_part(inner) or box.is_about_a_person
            yield from self._with_embedded(inner, subject if is_same else link or shown, None)

    def _is_part(self, box: Infobox) -> bool:
        return self.dialect.rules.infobox_parts.get(box.template) is not None

    def _of_group(self, group: Sequence[Infobox], block: Block, *, is_first: bool) -> str:
        box = next((each for each in group if each.name[1]), group[0])
        link, shown = box.name
        if not self.title:
            return link or shown or "".join(self.bold_names()[:1])
        if link == self.title:
            return ""
        if is_first and block.part == 0:
            return self._of_first(box)
        words, own = _words(shown), _words(subject_of(self.title))
        is_same_person = box.is_about_a_person and len(own) > 1 and own <= words
        if is_same_person or (self._is_part(box) and (words <= own or block.part == 0 or not box.career)):
            return ""
        if words and words != own:
            return link or shown
        # Below the page's own box, one of the same name is about a cover version or a soundtrack.
        return "" if is_first or block.part == 0 else f"{subject_of(self.title)} ({block.section})"

    def _of_first(self, box: Infobox) -> str:
        vocabulary, title = self.dialect.vocabulary, subject_of(self.title)
        link, shown = box.name
        words, own = _words(shown), _words(title)
        if words == own:
            return ""
        if vocabulary.matches("box of an event", box.template) and not box.is_about_a_person:
            return ""
        # "Murder of Tom Reed" has the box of its victim, and "Tellby disaster" that of a ship.
        event = vocabulary.patterns["title of an event"].search(title)
        if (
            event
            and event[0].lower() not in words
            and (event[0].islower() or title[event.end() :][1:2].islower())
        ):
            named = vocabulary.patterns["named after of"].match(title, event.end())
            if words or (named and box.is_about_a_person):
                return link or shown or (named[1] if named else "")
        if vocabulary.matches("title of a pair", title) and box.is_about_a_person and set() < words < own:
            return link or shown
        is_biography = box.is_about_a_person and not vocabulary.matches("title that is no name", title)
        if not words or words & own or is_biography or self._is_part(box):
            return ""
        return "" if any(words & _words(name) for name in self.bold_names()) else link or shown


def _words(name: str) -> set[str]:
    """A name in another script has none, and so differs from no title."""
    return set(_WORD.findall(normalized("NFKD", name.lower()).encode("ascii", "ignore").decode())) - {"the"}
