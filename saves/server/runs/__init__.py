"""A server's record of every finished game: campaigns in `runs.jsonl`, others in `battles.jsonl`.

- `run`: the fields of a line, and how they are taken from a save or from a hall of fame
- `log`: appending to a file, and reading it a little at a time
- `endings`: seeing to it that each game that ends gets its line
- `public_saves`: the way back from a line to its game, for anyone who may see it
"""
