"""Campaigns on disk: a folder with `campaign.toml`, and a file for each battle.

A battle's file is made from the campaign's, and the campaign takes its result in one step. A crash
at any point therefore loses nothing and pays nothing twice, and no finished battle is read again.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from content.files import BadFileError
from content.packs import Library
from engine.kernel.campaign import CampaignOptions
from engine.kernel.dice import key_within
from engine.kernel.events import Answered, Source
from engine.kernel.game import Standing
from engine.kernel.rulebook import Rulebook
from saves import records
from saves.home import CAMPAIGN_FILE, Home, naming, unused, write_whole
from saves.records import Record
from saves.session import Session


def folder_for(home: Home, rulebook: Rulebook[Any], options: CampaignOptions) -> Path:
    """Where the first such campaign goes. No name that a player typed is part of it."""
    name = f"daily-{options.daily}" if options.daily else str(options.seed)
    return home.campaigns / f"{rulebook.id}-{name}"


def new_campaign(
    home: Home, rulebook: Rulebook[Any], library: Library, options: CampaignOptions
) -> Path:
    """Save a new campaign, played up to its first decision."""
    setup = rulebook.campaign().arrange(library.content, options)
    record = Record.new(rulebook, library, options.seed, setup, game="campaign").begun()
    with naming(home.campaigns):
        path = unused(folder_for(home, rulebook, options)) / CAMPAIGN_FILE
        records.write(path, record)
    return path


def battle_file(campaign: Path, number: int) -> Path:
    return campaign.with_name(f"battle-{number:02}.toml")


def battle_key(campaign: Record, number: int) -> bytes:
    return key_within(campaign.key, f"battle/{number}")


def battle_record(campaign: Record, state: Any) -> Record:
    """The battle that a campaign in this state is waiting for, before its first event."""
    number, seed, content, setup = campaign.rulebook.campaign().engagement(state)
    library = Library(content, campaign.header.packs)
    return Record.new(campaign.rulebook, library, seed, setup, battle_key(campaign, number))


class Run:
    """A campaign that is being played. Each method raises `BadFileError` if a file fails it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.game = session.game
        self.rules = session.record.rulebook.campaign()

    def open_battle(
        self, standing: Callable[[Rulebook[Any]], Standing] | None = None
    ) -> Session | None:
        """The battle that is due, made if need be. One that is over is taken in, and gives None."""
        self.session.save()
        if (number := self.rules.battle_due(self.game.state)) is None:
            return None
        campaign, path = self.session.record, battle_file(self.session.path, number)
        if not path.exists():
            record = battle_record(campaign, self.game.state)
            records.write(path, record.begun(standing(record.rulebook) if standing else None))
        battle = Session(path, standing)
        if battle.record.key != battle_key(campaign, number):
            battle.close()
            raise BadFileError(f"{path}: this is not battle {number} of this campaign")
        if battle.game.decision:
            return battle
        battle.close()
        self._take_in(battle)
        return None

    def _take_in(self, battle: Session) -> None:
        events, record = battle.game.history.events, battle.record
        by_bot = any(isinstance(each, Answered) and each.source is Source.BOT for each in events)
        aided = by_bot or any(step.tipped for step in record.steps)
        assert self.game.decision is not None
        with records.blaming(battle.path):
            answer = self.rules.report(
                self.game.state, record.story(events), battle.game.state, aided
            )
            self.session.answer(self.game.decision.seat, answer, Source.BATTLE)

    def keep_chronicle(self, words: str) -> Path:
        path = self.session.path.with_name("chronicle.txt")
        write_whole(path, words.encode())
        return path
