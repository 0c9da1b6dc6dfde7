"""The sequence of play. Each module uses only those above it.

command     Command Points, and the Will rolls that they can help
mishaps     conditions, and moves that are not Move actions
combat      shots and blows, from the declaration to the last reply
movement    Move actions, with the Overwatch that they draw
effects     powers, items and traits
activation  one action of a figure's three
opening     tokens, edges and deployment
rounds      the four phases, and the end
"""
