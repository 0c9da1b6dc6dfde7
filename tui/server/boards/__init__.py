"""The pages that are made from a server's logs of finished games.

- `archive`: a log as one player may see it
- `standings`: who comes where on each board, and what a player's runs add up to
- `words`: a game, as a row and in full
- `pages`: the boards, the latest endings, a player's page and a game's
"""
