"""Writing and opening the local index."""
