"""A replay as one web page that fetches nothing.

page      the file: the three below, and the replay as packed data
frames    what is on screen at each stop of one game, drawn by the game's own code
lines     every distinct line and style, numbered, since most are in many frames

page.html, page.css and page.js lay the frames out and move between them. They know no rule.
"""
