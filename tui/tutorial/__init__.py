"""Any rulebook's tutorial: the list of its lessons, and the coaching in each."""
