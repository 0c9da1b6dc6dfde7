"""What is asked of the players, and which answers are legal."""
