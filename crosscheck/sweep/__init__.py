"""Finds the disagreements that stand in an index, one subject at a time."""
