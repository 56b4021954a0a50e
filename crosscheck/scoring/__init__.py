"""From mismatches to a conflict score, an alarm and a verdict."""
