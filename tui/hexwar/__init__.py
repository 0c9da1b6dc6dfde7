"""How the hexwar game is shown."""
