"""The saved game behind a run, which anyone may read while all its players allow spectators."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from saves.format import journal
from saves.games import campaigns
from saves.home import CAMPAIGN_FILE
from saves.server.players import PlayerId, Players
from saves.server.runs.run import Run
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


def save_of(players: Players, viewer: PlayerId, run: Run) -> Path:
    """Where a run's campaign is now. Raises `RefusedError` if it is private or gone."""
    riders = [each.id for each in run.players]
    if not is_open_to(players, viewer, riders):
        raise RefusedError(PRIVATE)
    for path in _candidates(players, run):
        with suppress(BadFileError):
            if journal.last_played_seal(journal.read(path).entries) != run.id:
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


def _candidates(players: Players, run: Run) -> Iterator[Path]:
    """A game moves when its owner leaves it or takes it out of the trash, so no path is logged."""
    rulebook = rulebooks.load(run.rulebook)
    for rider in run.players:
        home = players.home(rider.id)
        for day in dict.fromkeys((run.daily, "")):
            first = campaigns.folder_for(home, rulebook, CampaignOptions(run.seed, daily=day))
            yield first / CAMPAIGN_FILE
            yield from home.campaigns.glob(f"{first.name}-*/{CAMPAIGN_FILE}")
    for rider in run.players:
        shared = (Path(plan.save) for plan in SeatPlans(players.folder).held_by(rider.id))
        yield from (path for path in shared if path.name == CAMPAIGN_FILE)
