"""The game a line at a time, for screen readers. It knows no rulebook.

It keeps the same stack of pages as the screen, and gives each page a `Voice` in place of a drawing.
"""
