"""Where a figure can move and strike in its next activation."""

from engine.board.cells import Area, bit, cells, union
from engine.kernel.derived import fast_evolve
from engine.salvage.queries import attacks, moves, sight, turns
from engine.salvage.state import Battle, Figure, Turn
from engine.skirmish.threats import Shots, Threat


def threat(battle: Battle, figure: Figure) -> Threat:
    figure, here = fast_evolve(figure, turn=Turn()), bit(figure.at)
    if not (actions := turns.actions(figure)):
        return Threat()
    if sight.foes(battle, figure):
        return Threat(blows=sight.touching(battle.board, figure.at))

    def after(count: int) -> Area:
        ways = moves.flood(battle, figure, moves.budget(battle, figure, count))
        return moves.ends(battle, ways) if count else 0

    stands = here | after(actions - 1)
    blows = union(sight.touching(battle.board, cell) for cell in cells(stands))
    free, shots = stands & ~moves.contact(battle, figure), []
    for held in attacks.weapons(figure, "gun", "flame", "grenade"):
        weapon = attacks.weapon_of(held)
        origins = here if attacks.why_unusable(figure, held) else free
        shots.append(Shots(origins, weapon.range, needs_sight=weapon.shape != "grenade"))
    return Threat(after(actions), blows, shots)
