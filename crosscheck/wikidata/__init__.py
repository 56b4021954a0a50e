"""Dates and amounts of a subject's own Wikidata item, as evidence."""
