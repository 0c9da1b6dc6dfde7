"""Battles and campaigns on disk: playing, listing, copying, checking and recovering them."""
