"""Users' bots. `tui.api` names the public part of this.

- `turn`: what a bot is shown of a decision, and the forks that it can play.
- `plain_data`: the values that it is given, none of which is the engine's.
- `files`: a bot that is read from a Python file.
"""
