"""What every rulebook stands on: events, dice, decisions and the runner."""
