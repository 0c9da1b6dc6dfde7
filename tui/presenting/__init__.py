"""What a rulebook implements so that its games can be shown, and the helpers for that."""
