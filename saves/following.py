"""Keeping up with a save that another copy of the game is writing."""

from pathlib import Path

from saves import records


class Follower:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.record = records.read(path)

    def poll(self) -> bool:
        before, self.record = self.record, records.read(self.path)
        return len(before.steps) != len(self.record.steps)
