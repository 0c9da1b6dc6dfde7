"""Teaching the frontier game: the lessons, and the hints of ordinary battles."""
