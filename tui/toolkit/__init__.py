"""What every page is made from: text, styles, keys, menus and the shell. It knows no game."""
