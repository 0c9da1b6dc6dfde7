"""A player's own files, other than games."""
