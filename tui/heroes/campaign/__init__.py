"""The words of the heroes campaign."""
