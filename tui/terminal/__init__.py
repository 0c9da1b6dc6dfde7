"""Textual and the terminal. Nothing outside this package imports Textual."""
