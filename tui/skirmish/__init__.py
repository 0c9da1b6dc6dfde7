"""The screens of the rulebooks in which forces fight each other. It names none of them.

Such a rulebook gives a `SkirmishView` and a `SkirmishLog` for its battles, and a `Form` for its
builder.
"""
