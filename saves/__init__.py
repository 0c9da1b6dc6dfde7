"""What Posse keeps on disk, as TOML: battles, campaigns and settings.

Every name here is private. The public API is `tui.api`.
"""
