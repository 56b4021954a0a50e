"""Training the stage that reads for meaning."""
