"""What all campaigns share on screen. It knows no rulebook."""
