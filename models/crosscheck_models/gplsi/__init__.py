"""Training the two ESIM networks that GPLSI takes from Team Athene (Hanselowski et al. 2018)."""
