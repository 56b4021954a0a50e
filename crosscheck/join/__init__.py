"""Disagreements found by joining statements on subject and property, with no search and no transformer."""

from crosscheck.join.conflicts import Conflict, Joiner, Side
from crosscheck.join.model import JoinModel, load_join_model
from crosscheck.join.within import Within

__all__ = ["Conflict", "JoinModel", "Joiner", "Side", "Within", "load_join_model"]
