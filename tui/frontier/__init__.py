"""The frontier game in words and pictures."""
