"""Finding a step anywhere in a game, and in a campaign's battles too.

places       where a step is, when a game has battles within it
searches     what can be sought: words, a kind of event, a figure, a side's losses, a bookmark
finder       the keys that ask what to seek, and go from one hit to the next
hit_list     the page that lists every hit
bookmarking  making, changing and removing bookmarks
"""
