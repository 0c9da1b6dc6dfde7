"""Measurements of the game against its targets."""
