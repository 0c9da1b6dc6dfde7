"""Screens, the wording of events, and the command line.

Every name here is private, except those of `tui.api`.
"""
