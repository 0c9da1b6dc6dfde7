"""Looking back over a saved game. It applies recorded events, and runs no rule."""
