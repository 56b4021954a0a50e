"""From two statements to their mismatches, each described by features."""
