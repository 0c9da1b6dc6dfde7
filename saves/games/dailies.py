"""A player's attempts at the daily ride, of which only a day's first can be ranked."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import frozen

from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from engine.kernel.rulebook import Rulebook
from saves.games import campaigns, ranking, records
from saves.home import CAMPAIGN_FILE, Home, last_played, naming
from saves.mods import content_cache
from saves.player import hall


def days_begun(home: Home, rules: str = "*") -> set[str]:
    """The days of the dailies that are among the saved games."""
    names = (each.name for each in home.campaigns.glob(f"{rules}-daily-*"))
    return {day for name in names for day in re.findall(r"\d{4}-\d\d-\d\d", name)}


@frozen
class Daily:
    """One day's ride, in one player's files. Each method may raise `BadFileError`."""

    home: Home
    rulebook: Rulebook[Any]
    day: str

    @property
    def seed(self) -> int:
        """The day's seed. It is negative, unlike typed seeds, so no other game has its dice."""
        return -int(self.day.replace("-", ""))

    def begin(self) -> Path:
        """Save a new attempt. Any but the first is practice, and unranks the first if need be."""
        library = content_cache.built_in(self.home, self.rulebook)
        self.home.need_room()
        # Two connections that begin together must not both be first.
        with naming(self.home.data):
            if ranked := self.ranked_attempt():
                ranking.unrank(ranked)
            options = CampaignOptions(self.seed, daily=self.day, practice=self.was_tried())
            return campaigns.new_campaign(self.home, self.rulebook, library, options)

    def was_tried(self) -> bool:
        entries = hall.load(self.home, self.rulebook.id)
        finished = any(entry.fame.daily == self.day for entry in entries)
        return finished or any(self._folders(self.home)) or any(self._folders(self.home.trash))

    def ranked_attempt(self) -> Path | None:
        """The attempt that is under way and still ranked, even if it is in the trash."""
        saves = (*self._saves(self.home), *self._saves(self.home.trash))
        return next(filter(ranking.can_be_ranked, saves), None)

    def under_way(self) -> Path | None:
        """The attempt last played that is not over. If none can be read, one that is damaged."""
        saves, damaged = self._saves(self.home), []
        for path in saves:
            try:
                record = records.read(path)
            except BadFileError:
                damaged.append(path)
            else:
                if not record.is_over:
                    return path
        return damaged[0] if damaged and damaged == saves else None

    def previous(self) -> "Daily | None":
        """The latest ride before this day's that is among the saved games."""
        days = days_begun(self.home, self.rulebook.id)
        latest = max((day for day in days if day < self.day), default=None)
        return Daily(self.home, self.rulebook, latest) if latest else None

    def _folders(self, home: Home) -> Iterator[Path]:
        """Those of its attempts, and of salvaged copies, which are named for the seed."""
        first = campaigns.folder_for(
            home, self.rulebook, CampaignOptions(self.seed, daily=self.day)
        )
        yield from home.campaigns.glob(f"{first.name}*")
        yield from home.campaigns.glob(f"{self.rulebook.id}-{self.seed}-*")

    def _saves(self, home: Home) -> list[Path]:
        files = (folder / CAMPAIGN_FILE for folder in self._folders(home))
        return sorted(filter(Path.is_file, files), key=last_played, reverse=True)
