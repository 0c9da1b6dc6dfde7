"""Drawing the board and the panels beside it, for battles and replays alike."""
