"""What an edit changed."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from crosscheck.language import Parsed, Slot


@dataclass(frozen=True, slots=True)
class Edit:
    """`changes` pairs each run of new words with the run that it overwrote."""

    old: Parsed
    changes: tuple[tuple[Slot, Slot], ...]

    def overwritten_by(self, slot: Slot) -> Slot | None:
        """The old words where the slot now stands, if the edit touched it."""
        for new, old in self.changes:
            touching = new.first == new.stop or slot.first == slot.stop
            if max(new.first, slot.first) < min(new.stop, slot.stop) + touching:
                return old
        return None


def differing_runs(one: Parsed, other: Parsed) -> tuple[tuple[Slot, Slot], ...]:
    ours, theirs = ([word.key for word in side.words] for side in (one, other))
    return tuple(
        (one.span(first, stop), other.span(other_first, other_stop))
        for tag, first, stop, other_first, other_stop in SequenceMatcher(None, ours, theirs).get_opcodes()
        if tag != "equal"
    )
