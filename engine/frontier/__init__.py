"""The frontier game, with rules adapted from *How the Galaxy Was Won*.

Docstrings cite that book by section. From the bottom up:

- `definitions`: what packs can say.
- `state`, `events`, `reducer`: a battle, and the facts that change it.
- `queries`: pure questions about a battle, shared by rules, previews and bots.
- `decisions`: what is asked of players, and which answers are legal.
- `rules`: the generators that play the game.
- `forecast`: what the rest of a Round will bring.
- `tactician`: the computer player.
- `prospects`, `strategy`: the chance to win from a position, and what the strategist searches.
- `win_chance`: what a review adds to that chance, to make it a true one.
- `campaign`: the game that links battles, laid out in the same way.
- `rulebook`: all of that, as the kernel sees it.

Beside those:

- `answers`: what a player can say.
- `arranging`, `recruiting`, `muster`, `maps`: a battle's set-up, Posses, figures and boards.
- `lessons`, `sandbox`: battles that are arranged to teach, or to try content out.
- `matchups`: one attack on a bare board, for `posse odds`.
- `drawings`, `trials`: checks on a pack's maps and Adventures.
"""
