"""Lets `python -m tui` stand in for `posse`."""

from tui.cli import main

main()
