"""Who can step up to a figure that moves past, and what that gains (Forcing Combat)."""

from fractions import Fraction

from engine.board.cells import Cell, bit, disc, distance
from engine.board.paths import Flood, Route, allowance
from engine.kernel.decisions import NOBODY
from engine.salvage.queries import attacks, moves, sight, sites, stats
from engine.salvage.state import Battle, Figure

_FURTHEST = 8


def wire(figure: Figure) -> str | None:
    """The gear, not yet used up, that lets it force combat from further off."""
    boosted = dict(figure.boosts.get("forcing_range", ()))
    return next((held.id for held in stats.usable(figure) if held.id in boosted), None)


def reach(figure: Figure) -> int:
    if "forcing_range" not in figure.boosts:
        return moves.NEAR
    geared = any(name in dict(figure.kit) for name, _ in figure.boosts["forcing_range"])
    return moves.NEAR if geared and not wire(figure) else stats.limit(figure, "forcing_range")


def is_able(battle: Battle, figure: Figure) -> bool:
    if figure.stunned or "inert" in figure.grants or moves.is_placid(figure):
        return False
    return stats.value(figure, "move") > 0 and not sight.foes(battle, figure)


def lunge(battle: Battle, forcer: Figure, mover: Figure) -> Route | None:
    """How it would come into contact with the mover, whose old cell may be free by then."""
    board, far = battle.board, reach(forcer)
    if sight.gap(battle, forcer.at, mover.at) > far or not sight.is_clear(
        board, forcer.at, mover.at
    ):
        return None
    allowed = sites.free(battle) | bit(battle.figures[mover.id].at)
    allowed &= ~bit(mover.at) & ~sites.hazards(battle, forcer)
    if forcer.seat == NOBODY:
        allowed &= moves.roaming(battle, forcer)
    ways = Flood(moves.strides(board, moves.RUNNING), forcer.at, allowance(far - 1), allowed)
    goal = ways.cheapest(sight.touching(board, mover.at) & allowed)
    return None if goal is None else ways.route(goal)


def forcers(battle: Battle, mover: Figure, before: Cell) -> list[Figure]:
    """Who could force combat on a figure that has just stepped from `before`."""
    near = disc(mover.at, _FURTHEST) & battle.hostile_to(mover.seat)
    if not near or near & sight.touching(battle.board, mover.at) or moves.is_placid(mover):
        return []
    return [
        each
        for each in battle.figures_in(near)
        if (far := distance(each.at, mover.at)) <= reach(each)
        and (each.id not in mover.parted or far < distance(each.at, before))
        and is_able(battle, each)
        and lunge(battle, each, mover)
    ]


def gain(battle: Battle, forcer: Figure, mover: Figure, at: Cell) -> Fraction:
    """Against a carrier, any win is a gain. Otherwise a win must be likelier than a loss."""
    if forcer.id in battle.carried:
        return Fraction(0)
    after = battle.changed(forcer.id, at=at)
    fight = attacks.fight(after, after.figures[forcer.id], mover)
    wins = Fraction(attacks.tally(fight).hit, attacks.WAYS)
    return wins if mover.id in battle.carried else max(2 * wins - 1, Fraction(0))
