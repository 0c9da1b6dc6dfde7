"""How a hexwar campaign is shown."""
