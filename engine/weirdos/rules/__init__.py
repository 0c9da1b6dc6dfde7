"""The sequence of play. Each module uses only those above it.

command  Command Points, and the rolls that they can help
harm     conditions, and moves that are not Move actions
combat   shots and blows, from the declaration to the last reply
moving   Move actions, with the Overwatch that they draw
effects  powers, items and traits
actions  one action of a figure's three
opening  tokens, edges and deployment
rounds   the four phases, and the end
"""
