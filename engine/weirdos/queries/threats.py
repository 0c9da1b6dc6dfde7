"""Where a figure can move and strike in its next activation, if it does not Hustle."""

from engine.board.cells import Area, Cell, bit, cells, union
from engine.kernel.derived import fast_evolve
from engine.skirmish.threats import Shots, Threat, after_each_move
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import ground, moves
from engine.weirdos.state import ACTIONS, DISENGAGE_ACTIONS, Battle, Figure


def threat(battle: Battle, figure: Figure) -> Threat:
    board, actions = battle.board, ACTIONS - (not figure.ready)
    held, speed = moves.contact(battle, battle.enemies(figure.seat)), battle.speed(figure)

    def one_move(start: Cell) -> Area:
        return 0 if held & bit(start) else moves.reach(battle, fast_evolve(figure, at=start))

    reached = after_each_move(bit(figure.at), min(speed, actions), one_move)
    reach, stands = reached[-1], reached[min(speed, actions - 1)]
    if held & bit(figure.at):
        left = actions - DISENGAGE_ACTIONS
        away = after_each_move(moves.retreats(battle, figure), min(speed, left), one_move)
        reach, stands = reach | away[-1], stands | (away[0] if left else 0)
    shots = [Shots(stands, figure.kit.blade.reach)] if figure.kit.blade.reach > 1 else []
    if gun := figure.kit.gun:
        farthest = STICK if gun.area == "cone" else board.width + board.height
        shots.append(Shots(stands & ~held, farthest, max(1, gun.min_range)))
    blows = union(ground.touching(board, cell) for cell in cells(stands))
    return Threat(reach & ~bit(figure.at), blows, shots)
