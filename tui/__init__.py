"""Screens, the wording of events, and the command line."""
