"""Where a unit can move and strike next."""

from engine.board.cells import bit, cells, union
from engine.hexwar import attacks, moves
from engine.hexwar.sight import touching
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.derived import fast_evolve
from engine.skirmish.threats import Shots, Threat


def threat(battle: Battle, figure: Figure) -> Threat:
    """A unit that has had its Movement phase can Manoeuvre, or attack from where it is."""
    has_gone = figure.seat not in battle.waiting or figure.id in battle.acted
    acts_next = has_gone if battle.phase is Phase.MOVEMENT else not has_gone
    stands, is_locked = bit(figure.at), bool(attacks.engaged_with(battle, figure))
    phase = Phase.ACTION if acts_next or is_locked else Phase.MOVEMENT
    reach = moves.reach(fast_evolve(battle, phase=phase), figure)
    if phase is Phase.MOVEMENT:
        stands |= reach
    blows = union(touching(battle.board, cell) for cell in cells(stands))
    unit, free = figure.unit, stands & ~moves.contact(battle, figure)
    return Threat(reach, blows, [Shots(free, unit.weapon_range, needs_sight=not unit.indirect)])
