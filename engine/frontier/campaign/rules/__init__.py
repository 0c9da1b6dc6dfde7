"""The rules of the campaign. Each action asks at most one decision, and asks it first."""
