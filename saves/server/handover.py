"""Giving up a served game without taking it from anyone else who has a seat in it."""

from pathlib import Path

from saves.games import rename_and_trash
from saves.server.players import PlayerId, Players
from saves.server.seat_plans import SeatPlan, SeatPlans


def withdraw(players: Players, plans: SeatPlans, plan: SeatPlan, player: PlayerId) -> SeatPlan:
    """Open a player's seats for good, in a game that others keep. Raises `BadFileError`.

    If its files were in the player's folder, they move to that of the next player.
    """
    rest = plan.without(player)
    if plan.owner != player:
        plans.store(rest)
        return rest
    heir = players.home(plan.others(player)[0])
    return plans.follow(rest, rename_and_trash.move(Path(plan.save), heir))


def withdraw_from_all(players: Players, player: PlayerId) -> None:
    """Leave the player with only those games that nobody else has a seat in."""
    plans = SeatPlans(players.folder)
    for plan in plans.held_by(player):
        if plan.others(player):
            withdraw(players, plans, plan, player)
