"""Guns that are aimed at a cell: blasts, grenades and flames (Weapon Properties)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product, takewhile

from engine.board.board import remembered
from engine.board.cells import DIRECTIONS, Area, Cell, area_of, cells, disc, distance, holds
from engine.board.lines import ray
from engine.board.sight import is_blocked
from engine.heroes.definitions.kit import Gun
from engine.heroes.queries import checks, ground, shots, sight
from engine.heroes.queries.checks import D10
from engine.heroes.queries.ground import Ground
from engine.heroes.queries.shots import Shot
from engine.heroes.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.odds import Check, Odds, Spread, gathered

CENTRE = Modifier("blast_centre", 1)
LODGES = 6
"""What a misfire needs in order to stay in the barrel, and not go off there."""


def flame(battle: Battle, figure: Figure, gun: Gun, through: Cell) -> Area:
    return _flame(battle.board, figure.at, through, *shots.ranges(battle, figure, gun))


@remembered
def _flame(board: Ground, origin: Cell, through: Cell, short: int, long: int) -> Area:
    """A flame's area: one cell wide at short range, and three beyond."""
    dx, dy = through.x - origin.x, through.y - origin.y

    def covers(cell: Cell) -> bool:
        x, y = cell.x - origin.x, cell.y - origin.y
        width = 1 if distance(origin, cell) <= short else 3
        inside = 2 * abs(x * dy - y * dx) <= width * max(abs(dx), abs(dy))
        return x * dx + y * dy > 0 and inside and not is_blocked(board, origin, cell)

    return area_of(filter(covers, cells(disc(origin, long) & board.all)))


def why_no_launch(battle: Battle, shooter: Figure, name: str, cell: Cell) -> str | None:
    gun = battle.content.gun[name]
    if cell not in battle.board or cell == shooter.at:
        return "Aim at some other cell of the board."
    if (cells_off := distance(shooter.at, cell)) > (reach := shots.ranges(battle, shooter, gun)[1]):
        return f"Out of range: it is {cells_off} cells off, and the gun reaches {reach}."
    if gun.pattern == "flame":
        return None
    spotters = (f for f in battle.allies(shooter.seat) if f.has("spots")) if gun.lobbed else ()
    if not holds(ground.low(battle.board), cell) or not (
        sight.sees(battle, shooter, cell) or any(sight.sees(battle, f, cell) for f in spotters)
    ):
        return "No line of sight."
    return None


def marks(battle: Battle, shooter: Figure, name: str) -> Area:
    """The cells that a gun can be aimed at."""
    reach = disc(shooter.at, max(0, shots.ranges(battle, shooter, battle.content.gun[name])[1]))
    near = cells(reach & battle.board.all)
    return area_of(cell for cell in near if not why_no_launch(battle, shooter, name, cell))


def landing(battle: Battle, thrower: Figure, gun: Gun, mark: Cell, face: int) -> Cell:
    """A thrown thing flies the whole of its roll, over anything. It never lands in a wall."""
    board, length = battle.board, (face + gun.short) // (1 + battle.storm)
    flown = takewhile(
        lambda cell: cell in board and distance(thrower.at, cell) <= length, ray(thrower.at, mark)
    )
    clear = [cell for cell in flown if holds(ground.low(board), cell)] if face > 1 else []
    return clear[-1] if clear else thrower.at


def launch_odds(
    battle: Battle, shooter: Figure, name: str, cell: Cell, watching: bool = False
) -> Odds:
    """`on_target` is the chance that a blast lands on the cell, or that a thrown one covers it."""
    gun = battle.content.gun[name]
    if gun.pattern == "blast":
        check = shots.shot(battle, shooter, name, cell, watching).check
        return Odds({"on_target": checks.chance(check)}, (check,))
    ends = (landing(battle, shooter, gun, cell, face) for face in range(1, D10 + 1))
    covers = sum(holds(sight.template(battle.board, end, gun.blast), cell) for end in ends)
    return Odds({"on_target": Fraction(covers, D10)}, (Check("throw", D10),))


def harm_odds(battle: Battle, shooter: Figure, name: str, cell: Cell, victim: Figure) -> Odds:
    """What a blast or a grenade does to one figure, wherever it comes down.

    `caught` is the chance that it covers the figure. `wound` and `out` are as for a shot.
    """
    gun, taken = battle.content.gun[name], shots.shot(battle, shooter, name, cell)
    covering = {
        centre: chance
        for centre, chance in _centres(battle, taken, cell).items()
        if distance(centre, victim.at) <= gun.blast
        and holds(sight.template(battle.board, centre, gun.blast), victim.at)
    }
    caught = sum(covering.values(), Fraction(0))
    if gun.payload not in ("wound", "jolt"):
        return Odds({"caught": caught})
    roll = partial(shots.wound, name, gun, victim, shooter, taken.is_short)
    squarely = covering.get(victim.at, Fraction(0))
    chances = {"caught": caught, "wound": Fraction(0), "out": Fraction(0)}
    for chance, check in ((squarely, roll(CENTRE)), (caught - squarely, roll())):
        wound, out = checks.harms(victim, checks.bonus(check), gun.payload == "jolt")
        chances["wound"] += chance * wound
        chances["out"] += chance * out
    return Odds(chances, (roll(),))


def _centres(battle: Battle, taken: Shot, cell: Cell) -> Spread[Cell]:
    """Where it may go off. What is left over is the chance that it stays in the barrel."""
    gun = battle.content.gun[taken.gun]
    if gun.pattern == "thrown":
        ends = (landing(battle, taken.shooter, gun, cell, face) for face in range(1, D10 + 1))
        return gathered((end, Fraction(1, D10)) for end in ends)
    check = taken.check
    hit, misfire = checks.chance(check), checks.best_of(check.dice, check.sides)[1]
    strays = list(_strays(battle.board, cell, stray_factor(taken)))
    return gathered(
        [
            (cell, hit),
            (taken.shooter.at, misfire * Fraction(LODGES - 1, D10)),
            *((end, (1 - hit - misfire) / len(strays)) for end in strays),
        ]
    )


def stray_factor(taken: Shot) -> int:
    """A blast that misses strays a d10 times this."""
    return 1 if taken.is_short else 2


def _strays(board: Ground, start: Cell, times: int) -> Iterator[Cell]:
    for direction, face in product(DIRECTIONS, range(1, D10 + 1)):
        walk = ground.straight_walk(start, direction, face * times)
        yield [start, *ground.until_blocked(board, start, walk)][-1]


def aimed_area(battle: Battle, shooter: Figure, name: str, cell: Cell) -> Area:
    """What is covered if all goes as meant."""
    gun = battle.content.gun[name]
    if gun.pattern == "flame":
        return flame(battle, shooter, gun, cell)
    return sight.template(battle.board, cell, gun.blast)
