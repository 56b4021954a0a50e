"""From a claim to the statements of Wikidata that disagree with it. It needs no model."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.language import ENGLISH, Date, Language, Quantity
from crosscheck.results import Difference, Evidence
from crosscheck.statements import Claim
from crosscheck.wikidata.comparison import agrees, mismatch, values_of
from crosscheck.wikidata.items import Item, Items, statement_url
from crosscheck.wikidata.mentions import mentions
from crosscheck.wikidata.properties import properties_for
from crosscheck.wikidata.values import Stated

KIND = "wikidata"


class Disagreement(NamedTuple):
    """`is_strong`: an edit overwrote the item's value, or the statement has a reference of its own."""

    evidence: Evidence
    is_strong: bool


@dataclass(frozen=True)
class Wikidata:
    """Safe to share between threads. An outage raises; it never looks like agreement."""

    items: Items
    language: Language = ENGLISH

    def disagreements(
        self, claim: Claim, real_titles: Mapping[str, str] | None = None, upcoming: Iterable[Claim] = ()
    ) -> list[Disagreement]:
        """The strong ones first. `real_titles` maps names to the articles that they lead to.

        If a request is needed, it asks for the subjects of `upcoming` too.
        """
        found: dict[str, Disagreement] = {}
        others = self._titles(upcoming)
        for mention in mentions(claim, self.language):
            title = _real_title(mention.subject.title, claim, real_titles or {})
            item = self.items.get(title, others)
            if item and (differing := mismatch(mention, item, self.language)):
                evidence = self._evidence(title, item, mention.about.label, differing.stated, mention.words)
                found.setdefault(
                    evidence.url, Disagreement(evidence, differing.was_agreed or bool(evidence.cited))
                )
        return sorted(found.values(), key=lambda each: not each.is_strong)

    def prefetch(self, claims: Iterable[Claim]) -> None:
        """Asks for the items that these claims need, 50 at a time."""
        titles = list(dict.fromkeys(self._titles(claims)))
        for place, title in enumerate(titles):
            self.items.get(title, iter(titles[place:]))

    def recheck(self, subject: str, url: str, claim: str, words: str) -> Evidence | None:
        """A statement that disagreed with these `words` of a claim, as it is now.

        None if it has been removed or deprecated, or if some value agrees now. No cache is used.
        """
        item = self.items.get(subject, iter(()), fresh=True)
        if item is None:
            return None
        properties = properties_for(self.language.code)
        for about in properties.by_key.values():
            values = values_of(item, about, self.language) or []
            for each in values:
                evidence = self._evidence(subject, item, about.label, each, words)
                if evidence.url.partition("#")[2] == url.partition("#")[2]:
                    ours = self._values_in(claim, words, about.unit)
                    is_settled = any(agrees(one, other.value) for one in ours for other in values)
                    return None if is_settled else evidence
        return None

    def _values_in(self, claim: str, words: str, unit: str) -> list[Date | Quantity]:
        """A field's value may need its label's unit, or a word before it, to be read."""
        known = properties_for(self.language.code).words
        units = [unit, *claim.partition(":")[0].replace(")", "(").split("(")[1:2]]
        bare = [
            known["before_a_date"] + words,
            *(f"{known['before_an_amount']}{words} {each}" for each in units),
        ]
        parsed = self.language.parse(claim)
        slots = [slot for slot in parsed.slots if parsed.quote(slot) == words]
        slots += [slot for text in bare for slot in self.language.parse(text).slots]
        return [slot.value for slot in slots if isinstance(slot.value, Date | Quantity)]

    def _titles(self, claims: Iterable[Claim]) -> Iterator[str]:
        return (mention.subject.title for claim in claims for mention in mentions(claim, self.language))

    def _evidence(self, title: str, item: Item, label: str, stated: Stated, words: str) -> Evidence:
        return Evidence(
            title=item.id,
            section="",
            revision=item.revision,
            url=statement_url(self.items.page_pattern(), item, stated.statement),
            text=stated.text,
            label=None,
            probabilities=None,
            differences=(Difference(words, stated.words),),
            kind=KIND,
            subject=title,
            field=label,
            cited=stated.statement.is_cited,
        )


def _real_title(name: str, claim: Claim, real_titles: Mapping[str, str]) -> str:
    """A redirect often leads to something larger, such as a band from its singer. So the names must match."""
    title = real_titles.get(name, name)
    is_same = name.casefold() == title.casefold() or (claim.subject is None and title.endswith(f" {name}"))
    return title if name == claim.page or is_same else name
