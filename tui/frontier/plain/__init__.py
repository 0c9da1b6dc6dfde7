"""What only the frontier game can say in the plain mode."""
