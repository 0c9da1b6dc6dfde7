"""Where a figure can move and strike on its next card, if that card is the best for it."""

from engine.board.cells import Area, Cell, bit, cells, union
from engine.heroes.queries import activation, ground, moves, shots, sight
from engine.heroes.state import Battle, Figure
from engine.kernel.derived import fast_evolve
from engine.skirmish.threats import Shots, Threat, after_each_move


def threat(battle: Battle, figure: Figure) -> Threat:
    role, held = figure.kit.role, moves.contact(battle, figure)
    actions = activation.ACTIONS + (role.third_action != "never")
    # A team goes where its leader does, and a machine has one move and one shot.
    leader = moves.team_leader(battle, figure)
    pace = 0 if moves.why_rooted(battle, leader) else moves.pace(battle, leader)

    def one_move(start: Cell) -> Area:
        if held & bit(start):
            return 0
        return moves.Ways(battle, fast_evolve(figure, at=start), pace, engaging=True).area

    reached = after_each_move(bit(figure.at), 1 if role.machine else actions, one_move)
    reach, stands = reached[-1], reached[actions - 1] & ~held
    fights_from = 0 if role.machine else reach
    blows = union(ground.touching(battle.board, cell) for cell in cells(fights_from))
    guns = []
    for name, gun in figure.kit.guns.items():
        # Reloading, drawing or setting up takes the action that it would have moved with.
        origins = reached[actions - 2] & ~held if shots.why_silent(figure, name) else stands
        farthest = shots.ranges(battle, figure, gun)[1]
        if gun.lobbed:
            guns.append(Shots(origins, farthest, needs_sight=False))
        elif not figure.has("no_guns"):
            guns.append(Shots(origins, min(farthest, sight.limit(battle, figure))))
    return Threat(reach & ~bit(figure.at), blows, guns)
