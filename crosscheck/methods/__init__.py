"""The ways to check a claim: each is a choice of implementations for the checker's stages."""
