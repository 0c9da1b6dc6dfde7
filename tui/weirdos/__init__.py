"""How the weirdos game is shown."""
