"""The subcommands of `posse`, one to a module."""
