"""Training the trees that find disagreements by joining."""
