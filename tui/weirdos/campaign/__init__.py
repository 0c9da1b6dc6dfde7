"""The words of the weirdos campaign."""
