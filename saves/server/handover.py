"""Giving up a served game without taking it from anyone else who has a seat in it."""

from pathlib import Path

from saves.games import manage
from saves.server.players import PlayerId, Players
from saves.server.seat_plans import SeatPlan, SeatPlans


def withdraw(players: Players, pacts: SeatPlans, pact: SeatPlan, player: PlayerId) -> SeatPlan:
    """Open a player's seats for good, in a game that others keep. Raises `BadFileError`.

    If its files were in the player's folder, they move to that of the next player.
    """
    rest = pact.without(player)
    if pact.owner != player:
        pacts.store(rest)
        return rest
    heir = players.home(pact.others(player)[0])
    return pacts.follow(rest, manage.move(Path(pact.save), heir))


def withdraw_from_all(players: Players, player: PlayerId) -> None:
    """Leave the player with only those games that nobody else has a seat in."""
    pacts = SeatPlans(players.folder)
    for pact in pacts.held_by(player):
        if pact.others(player):
            withdraw(players, pacts, pact, player)
