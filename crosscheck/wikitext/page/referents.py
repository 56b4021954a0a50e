"""The article that a sentence is about: the one that its opening words link to, name or refer back to."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from crosscheck.titles import subject_of
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.page.rendered import Rendered
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates.links import article_title
from crosscheck.wikitext.templates.render import Renderer

_LINK = re.compile(
    r"\[\[([^\[\]{}|#:]{2,255}+)(?:\|([^\[\]{}]{1,100}+))?\]\]|\{\{([^{}|]{1,20}+)\|[^{}]{1,200}+\}\}"
)
_OPENING = 300  # characters of a sentence, within which its subject and verb stand


class Referents:
    """Gives "" for the page's own subject. Links are read from the wikitext, to render no other block."""

    def __init__(self, blocks: Sequence[Block], title: str, dialect: Dialect) -> None:
        self._blocks, self._title, self._dialect = blocks, title, dialect
        self._patterns = dialect.vocabulary.patterns
        self._own_names = set(self._names(title))
        self._linked: dict[
            str, list[tuple[int, str]]
        ] = {}  # by name, each block that links it and the target
        self._scanned = 0

    def subjects(self, block: Block, statements: Sequence[Rendered]) -> list[str]:
        """That of each statement in a block. A field or a cell has its own already."""
        if not self._has_links:
            return [each.subject for each in statements]
        found: list[str] = []
        before: tuple[str | None, str] = (None, "")
        for each in statements:
            subject = each.subject if each.field else self._subject(each, block, *before)
            found.append("" if subject == self._title else subject or "")
            before = before if each.field else (subject, each.text[:_OPENING])
        return found

    @cached_property
    def _has_links(self) -> bool:
        return any("[[" in block.wikitext or "{{" in block.wikitext for block in self._blocks)

    def _subject(self, sentence: Rendered, block: Block, last: str | None, context: str) -> str | None:
        """None where the sentence is about something that has no article, such as "the weather"."""
        text, patterns = sentence.text[:_OPENING], self._patterns
        fronted = patterns["fronted phrase"].match(text)
        start = fronted.end() if fronted else 0
        if reference := patterns["reference"].match(text, start):
            return self._antecedent(reference, block, last, context)
        for link in sentence.places:
            is_name = link.start >= start and not text[link.start : link.start + 1].islower()
            opens = is_name and patterns["before a name"].fullmatch(text, start, link.start)
            if opens and patterns["verb after a subject"].match(text, link.end):
                return None if link.target.is_section else link.target.title
        name = patterns["name as a subject"].match(text, start)
        if name and patterns["verb after a subject"].match(text, name.end()):
            return self._named(name[1], block.number)
        return None

    def _antecedent(self, reference: re.Match[str], block: Block, last: str | None, context: str) -> str:
        """The subject of the sentence before, or else of the section. In doubt it is the page's."""
        patterns = self._patterns
        if last and self._can_mean(reference, last, context):
            # After "Rommel sent him to Tunis" or "Rommel sent Voss", "he" may well be the page's subject.
            is_object = patterns["person as an object"].search(context) and not patterns["reference"].match(
                context
            )
            is_named = any(name in context for name in self._own_names if name)
            return "" if (is_object or is_named) and self._can_mean(reference, self._title, "") else last
        if last == "":
            return ""
        headed = self._named(block.section, block.number)
        return (
            headed
            if headed and self._can_mean(reference, headed, "") and not self._is_topic(reference, headed)
            else ""
        )

    def _is_topic(self, reference: re.Match[str], heading: str) -> bool:
        """Under the heading "Battle of Tell" or "France", "it" is still the regiment that fought there."""
        is_a_ship = self._patterns["title of a ship"].match(heading)
        return not (reference["kind"] or reference["person"] or is_a_ship)

    def _can_mean(self, reference: re.Match[str], title: str, sentence: str) -> bool:
        is_ship, is_person = self._patterns["title of a ship"].match(title), self._is_person(title)
        if reference["kind"]:
            is_called = reference["kind"] in title.lower() or re.search(
                rf"\ban? (?:\S++ ){{0,3}}{reference['kind']}\b", sentence
            )
            return bool(is_called or (is_ship and reference["vessel"])) and not is_person
        if reference["person"]:
            return is_person or bool(is_ship and reference["female"])
        return not is_person

    def _is_person(self, title: str) -> bool:
        return bool(self._patterns["title of a person"].match(title)) and not self._patterns[
            "title of a thing"
        ].search(title)

    def _named(self, name: str, number: int) -> str | None:
        """The nearest link to a name, up to the end of the block with this number."""
        if name in self._own_names:
            return ""
        while self._scanned <= number:
            for target, label in self._links(self._blocks[self._scanned].wikitext):
                for each in {*self._names(target), label} - {""}:
                    self._linked.setdefault(each, []).append((self._scanned, target))
            self._scanned += 1
        places = self._linked.get(name, [])
        nearest = bisect_right(places, number, key=lambda place: place[0])
        return article_title(places[nearest - 1][1], self._dialect) if nearest else None

    def _links(self, wikitext: str) -> Iterator[tuple[str, str]]:
        for link in _LINK.finditer(wikitext):
            if link[1]:
                if not (link[2] or link[1])[0].islower():
                    yield link[1].strip(), link[2].strip("' ") if link[2] and link[2].startswith("''") else ""
            elif self._patterns["template of a main article"].match(link[3]):
                yield link[0][:-2].split("|")[1].strip(), ""
            elif self._dialect.rules.templates.forms.get(name_key(link[3]), ("",))[0].startswith("@ship"):
                renderer = Renderer(self._dialect)
                renderer.render(link[0])
                yield from ((target.title, "") for target in renderer.targets)

    def _names(self, title: str) -> Iterator[str]:
        """What a sentence may call an article's subject: "Bayern" for "SMS Bayern (1915)"."""
        name = subject_of(title)
        yield name
        if prefix := self._patterns["title of a ship"].match(name):
            yield name[prefix.end() :]
        elif self._is_person(title):
            yield self._patterns["surname"].sub(r"\1", name)
        if ", " in name:
            yield name.partition(",")[0]
