"""A battle's review, by step and in words.

review    one battle's, from the store or made a little at a time
moments   a moment in words, with any better plan as the board would show it
graph     the chance to win, in block characters
page      the list of moments, under the graph
"""
