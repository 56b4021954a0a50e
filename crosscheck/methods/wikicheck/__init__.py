"""WikiCheck (Trokhymovych and Saez-Trumper, 2021): enhanced queries, a Siamese reader, and boosted trees."""
