"""Templates, links and tags to the text that they show."""
