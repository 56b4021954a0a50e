"""Findings in the forms that people read."""
