"""Rules, dice, boards and bots. Nothing here reads a file, a clock or a terminal.

Every name here is private. The public API is `tui.api`.
"""
