"""The save behind a log's line, which anyone may read while its players allow spectators."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from saves.format import journal
from saves.games import campaigns
from saves.home import CAMPAIGN_FILE, Home
from saves.server.players import PlayerId, Players
from saves.server.runs.run import Finished, Run
from saves.server.seat_plans import SeatPlans, owner_of

PRIVATE = "A game is open to others only while all its players allow spectators."
DELETED = "That game has been deleted, or can no longer be read."


def is_open_to(players: Players, viewer: PlayerId, riders: Iterable[PlayerId]) -> bool:
    """Whether a game of these players may be shown to someone. Their own always may."""
    riders = list(filter(None, riders))
    try:
        return viewer in riders or all(players.profile(each).watchable for each in riders)
    except BadFileError:
        return False


def save_of(players: Players, viewer: PlayerId, game: Finished) -> Path:
    """Where a finished game is now. Raises `RefusedError` if it is private or gone."""
    riders = [each.id for each in game.players]
    if not is_open_to(players, viewer, riders):
        raise RefusedError(PRIVATE)
    for path in _candidates(players, game):
        with suppress(BadFileError):
            if journal.last_played_seal(journal.read(path).entries) != game.id:
                continue
            plan = SeatPlans(players.folder).at(path)
            if plan and all(plan.member(each).trashed for each in plan.others("")):
                break
            # A hall of fame knew nothing of a partner who never looked at the ending.
            seated = plan.players if plan else (owner_of(path),)
            if is_open_to(players, viewer, (*riders, *seated)):
                return path
            raise RefusedError(PRIVATE)
    raise RefusedError(DELETED)


def _candidates(players: Players, game: Finished) -> Iterator[Path]:
    """A game moves when its owner leaves it or takes it out of the trash, so no path is logged."""
    is_campaign = isinstance(game, Run)
    for rider in game.players:
        home = players.home(rider.id)
        if is_campaign:
            yield from _campaigns_like(home, game)
        else:
            yield home.battles / f"{game.rulebook}-{game.seed}.toml"
            yield from home.battles.glob(f"{game.rulebook}-{game.seed}-*.toml")
    for rider in game.players:
        shared = (Path(plan.save) for plan in SeatPlans(players.folder).held_by(rider.id))
        yield from (path for path in shared if (path.name == CAMPAIGN_FILE) == is_campaign)


def _campaigns_like(home: Home, run: Finished) -> Iterator[Path]:
    rulebook = rulebooks.load(run.rulebook)
    for day in dict.fromkeys((run.daily, "")):
        first = campaigns.folder_for(home, rulebook, CampaignOptions(run.seed, daily=day))
        yield first / CAMPAIGN_FILE
        yield from home.campaigns.glob(f"{first.name}-*/{CAMPAIGN_FILE}")
