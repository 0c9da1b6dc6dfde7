"""Campaigns on disk: a folder with `campaign.toml`, and a file for each battle.

A battle's file is made from the campaign's, and the campaign takes its result in one step. A crash
at any point therefore loses nothing and pays nothing twice, and no finished battle is read again.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Any

from attrs import evolve

from content.files import BadFileError
from content.packs import Library
from engine.kernel.campaign import CampaignOptions, CampaignRules, Fame
from engine.kernel.decisions import Answer
from engine.kernel.dice import key_within
from engine.kernel.events import Answered, Conceded, Source
from engine.kernel.game import Standing
from engine.kernel.rulebook import Rulebook
from saves.errors import saving
from saves.format import journal
from saves.games import progress, records
from saves.games.records import Record
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, Home, naming, unused, write_whole

_BEGAN = ".began"


def folder_for(home: Home, rulebook: Rulebook[Any], options: CampaignOptions) -> Path:
    """Where the first such campaign goes. No name that a player typed is part of it."""
    name = f"daily-{options.daily}" if options.daily else str(options.seed)
    return home.campaigns / f"{rulebook.id}-{name}"


def new_campaign(
    home: Home, rulebook: Rulebook[Any], library: Library, options: CampaignOptions
) -> Path:
    """Save a new campaign, played up to its first decision."""
    home.need_room()
    setup = rulebook.campaign().arrange(library.content, options)
    record = Record.new(rulebook, library, options.seed, setup, home.dice_key(), "campaign").begun()
    records.vouch_for(record)
    with naming(home.campaigns):
        path = unused(folder_for(home, rulebook, options)) / CAMPAIGN_FILE
        records.write(path, record)
    if home.served:
        # No event holds the time. Without this file a run's record only lacks its start.
        with suppress(BadFileError):
            write_whole(path.with_name(_BEGAN), f"{time():.0f}".encode())
    return path


def began_at(campaign: Path) -> int | None:
    """When a served campaign was started, in seconds since 1970, if that is known."""
    try:
        return int(campaign.with_name(_BEGAN).read_bytes())
    except (OSError, ValueError):
        return None


def battle_file(campaign: Path, number: int) -> Path:
    return campaign.with_name(f"battle-{number:02}.toml")


def battles_due(path: Path, campaign: Record) -> Iterator[tuple[int, Path]]:
    """The file of each battle, with how many of the campaign's public events came before it."""
    rules, state, last = campaign.rulebook.campaign(), campaign.start(), None
    for count, event in enumerate(campaign.public_events(), start=1):
        state = rules.apply(state, event)
        if (number := rules.battle_due(state)) not in (None, last):
            last = number
            yield count, battle_file(path, number)


def was_begun(battle: Path) -> bool:
    """Whether a battle has had a file. A crash can come before it is made, and that is no loss."""
    counts = progress.known(battle)
    return battle.name in counts if counts else journal.lock_file(battle).exists()


def battle_key(campaign: Record, number: int) -> bytes:
    return key_within(campaign.key, f"battle/{number}")


def battle_record(campaign: Record, state: Any) -> Record:
    """The battle that a campaign in this state is waiting for, before its first event."""
    rules = campaign.rulebook.campaign()
    number, seed, content, setup = rules.engagement(state)
    library = Library(content, campaign.header.packs)
    battle = Record.new(campaign.rulebook, library, seed, setup, battle_key(campaign, number))
    return evolve(battle, header=evolve(battle.header, daily=rules.day(state)))


def is_as_arranged(battle: Record, due: Record) -> bool:
    """Whether a battle has the forces and the ground of the one that `battle_record` gave."""
    plain = records.codec(due.rules).write
    return plain(battle.setup) == plain(due.setup)


def was_aided(battle: Record) -> bool:
    """Whether a bot has played for a person in a battle, or given them a tip."""
    people = set(range(battle.rules.seats(battle.start())))
    for event in battle.events():
        if isinstance(event, Conceded):
            people.discard(event.seat)
        elif isinstance(event, Answered) and event.seat in people and event.source is Source.BOT:
            return True
    return any(step.tipped for step in battle.steps)


def report(campaign: Record, state: Any, battle: Record) -> Answer:
    """What a campaign in this state is told of a battle that is over."""
    story = battle.story(battle.events())
    return campaign.rulebook.campaign().report(
        state, story, battle.final_state(), was_aided(battle)
    )


def fame_of(rules: CampaignRules[Any], end: Any, unranked: bool) -> Fame:
    """A finished run's fame. Its save may note a loss of rank that its events do not."""
    fame = rules.fame(end)
    return evolve(fame, ranked=False) if unranked else fame


class CampaignSession:
    """A campaign that is being played. Each method raises `BadFileError` if a file fails it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.game = session.game
        self.rules = session.record.rulebook.campaign()
        self._battle: Session | None = None

    def open_battle(
        self,
        standing: Callable[[Rulebook[Any]], Standing] | None = None,
        opener: Callable[[Path, Any], Session] = Session,
    ) -> Session | None:
        """The battle that is due, made if need be. One that is over is taken in, and gives None."""
        self.session.save()
        self.note_progress()
        if (number := self.rules.battle_due(self.game.state)) is None:
            return None
        campaign, path = self.session.record, battle_file(self.session.path, number)
        if path.is_symlink():
            raise BadFileError(f"{path}: a campaign's battle cannot be a link to another file")
        with records.blaming(self.session.path):
            due = battle_record(campaign, self.game.state)
            if fresh := not path.exists():
                if was_begun(path):
                    raise BadFileError(f"{path}: this battle is missing")
                records.write(path, due.begun(standing(due.rulebook) if standing else None))
        battle = opener(path, standing)
        if battle.record.key != due.key:
            battle.close()
            raise BadFileError(f"{path}: this is not battle {number} of this campaign")
        # Other rules may arrange it otherwise, and a battle under way is finished as it began.
        same_rules = campaign.header.revision == self.rules.revision
        if same_rules and not fresh and not is_as_arranged(battle.record, due):
            battle.close()
            _set_aside(path)
            return self.open_battle(standing, opener)
        self._battle = battle
        self.note_progress()
        if battle.game.decision:
            return battle
        battle.close()
        self._take_in(battle)
        self.note_progress()
        return None

    def note_progress(self) -> None:
        """Record how far the campaign and its latest battle have got."""
        for each in filter(None, (self.session, self._battle)):
            progress.note(each.path, len(each.record.steps) + len(each.added))

    def _take_in(self, battle: Session) -> None:
        assert self.game.decision is not None
        if battle.unranked:
            self.session.unrank()
        with records.blaming(battle.path):
            answer = report(self.session.record, self.game.state, battle.as_saved())
            self.session.answer(self.game.decision.seat, answer, Source.BATTLE)

    def fame(self) -> Fame:
        """What the run, which is over, leaves in the hall of fame."""
        return fame_of(self.rules, self.game.state, self.session.unranked)

    def keep_chronicle(self, words: str) -> Path:
        path = self.session.path.with_name("chronicle.txt")
        write_whole(path, words.encode())
        return path


def _set_aside(battle: Path) -> None:
    """The campaign's file was cut back to before this battle, and has gone another way since."""
    progress.forget(battle)
    with saving(battle, "moved aside"):
        battle.rename(unused(battle.with_suffix(".stale")))
