"""The packs that a player has installed, and the making of a new one."""
