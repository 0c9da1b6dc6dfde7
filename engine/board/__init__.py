"""Boards of squares or hexes. It knows no rulebook.

cells      cells, distances, and areas as the bits of an integer
grids      what differs between squares and hexes
terrain    what a cell can hold
board      terrain and elevation for each cell
lines      straight lines between cells
sight      sight and cover through terrain
paths      floods and distance fields, over whatever strides a rulebook allows
templates  the shapes of attacks
matchups   two units on a bare board, for the odds of an attack
features   the large features of a map, such as streets and caves
mapgen     a map from a style and a stream of dice
"""
