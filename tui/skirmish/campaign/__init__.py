"""Any campaign between forces, on screen. A rulebook gives only its words, in a `Gazette`."""
