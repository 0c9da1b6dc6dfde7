"""The words of the salvage campaign."""
