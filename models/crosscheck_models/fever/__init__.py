"""FEVER's own file formats."""
