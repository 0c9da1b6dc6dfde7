"""The title menu, the pages that it opens, and the starting of every game."""
