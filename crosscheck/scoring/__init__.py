"""From comparisons and readings to a verdict, a conflict score and an alarm."""
