"""Setting a warband out beside the tokens that it means to win."""

from itertools import chain, cycle

from engine.board.cells import first
from engine.kernel.decisions import Answer
from engine.skirmish.decisions import Done, Place
from engine.skirmish.deploying import Deploying
from engine.weirdos.state import Battle
from engine.weirdos.tactician import assignments


def place(decision: Deploying) -> Answer:
    """Just over half the tokens win. The nearest are safe, and so get the cheapest figures.

    Each answer brings a figure nearer to its own token, so they come to an end.
    """
    battle, zone = decision.battle, decision.zone
    assert isinstance(battle, Battle)
    ways = [assignments.way_to(battle.board, each) for each in battle.lying()]
    ways = sorted(ways, key=lambda way: way.field.cost(zone) or 0)[: len(ways) // 2 + 1]
    band = sorted(battle.friends(decision.seat), key=lambda each: each.cost)
    for figure, way in zip(band, chain(ways, cycle(ways[:-3:-1])), strict=False):
        if nearest := way.field.nearest(zone & ~battle.occupied):
            cell = first(nearest & assignments.sheltered(battle.board) or nearest)
            if way.length(cell) < way.length(figure.at):
                return Place(figure.id, cell)
    return Done()
