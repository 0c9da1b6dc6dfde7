"""The screens of the rulebooks in which forces fight each other. It names none of them.

Such a rulebook gives a `Phrasebook` with a `Log` for its battles, and a `Form` for its builder.
"""
