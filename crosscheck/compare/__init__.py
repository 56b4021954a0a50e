"""Finding the words on which a claim and another article disagree, and how sure that is."""
