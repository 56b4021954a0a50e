"""The structure of a page: its sections, paragraphs, infoboxes and tables."""
