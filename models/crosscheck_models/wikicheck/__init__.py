"""Trains WikiCheck: its pairs, its Siamese reader and its trees."""
