"""How the heroes game is shown."""
