"""The rules, as generators. Each reads a figure afresh after a yield, since it may have changed."""
