"""Trains the cascade's last stage from a wiki's own articles, with no labels."""
