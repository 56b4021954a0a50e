"""Two revisions to the claims that the second adds."""
