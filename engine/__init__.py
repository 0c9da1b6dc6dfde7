"""Rules, dice, boards and bots. Nothing here reads a file, a clock or a terminal."""
