"""Loading and checking packs, and the built-in packs themselves.

Every name here is private. The public API is `tui.api`.
"""
