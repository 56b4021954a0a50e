"""GPLSI's entry to FEVER 2.0 (2019): noun phrases find the articles, and triplets choose the sentences."""
