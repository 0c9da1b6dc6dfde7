"""How the salvage game is shown."""
