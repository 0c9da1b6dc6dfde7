"""A battle's review, by step and in words.

review    one battle's, from the store or made a little at a time
moments   a moment in words, with any better plan as the board would show it
sides     whose chance it is, and the colours for and against
graph     the chance to win, in block characters
chart     the graph with its scale, its Rounds and its moments
page      the list of moments, under the chart
"""
