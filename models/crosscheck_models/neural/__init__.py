"""What the networks of both papers share: their data, the training loop, run folders and export."""
