"""Loading and checking packs, and the built-in packs themselves."""
