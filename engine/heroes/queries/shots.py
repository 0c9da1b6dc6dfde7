"""Ranges, templates, and the odds of a shot (Shooting, Weapon Properties)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from engine.board.board import remembered
from engine.board.cells import Area, Cell, area_of, bit, cells, disc, distance, holds
from engine.board.lines import crossed, ray
from engine.board.sight import is_blocked
from engine.heroes import cards
from engine.heroes.definitions.kit import Gun
from engine.heroes.definitions.words import Stat
from engine.heroes.muster import team_gun
from engine.heroes.queries import checks, fights, ground, moves, sight, uses
from engine.heroes.queries.checks import D10
from engine.heroes.queries.ground import Ground
from engine.heroes.state import SPENT, Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.definitions import modifiers, total
from engine.skirmish.odds import Check, Odds

SHORT, LONG = Modifier("short_range", 5), Modifier("long_range", 8)
BURST, SPLASH = Modifier("burst", -1), Modifier("splash", -1)
_COVER = {"none": 0, "light": -1, "heavy": -2}
_TARGET_MARKS = {"prone": -1, "creeping": -1, "mounted": -1, "helpless": 2, "stuck": 2}


class Shot(NamedTuple):
    """One roll to hit. A hit goes to any one of the `pool`, of whom the target is the first."""

    shooter: Figure
    gun: str
    check: Check
    pool: Sequence[Figure] = ()
    watching: bool = False

    @property
    def is_short(self) -> bool:
        return self.check.modifiers[0] == SHORT


def ranges(battle: Battle, figure: Figure, gun: Gun) -> tuple[int, int]:
    short, long = gun.short, gun.long
    if gun.pattern in ("single", "blast"):
        short += figure.kit.total("short_range")
        long += figure.kit.total("long_range")
    return (short // 2, long // 2) if battle.storm else (short, long)


def why_silent(figure: Figure, name: str) -> str | None:
    """Why a gun that it has cannot be fired at anything."""
    if figure.has("no_guns"):
        return "It never shoots."
    if "dry" in figure.marks or figure.empty.get(name) == SPENT or figure.rounds.get(name) == 0:
        return "It has no more ammunition for that."
    if figure.empty.get(name):
        return "Out of ammo. It must reload."
    if name in figure.kit.carried and name != figure.in_hand and not figure.has("guns_ready"):
        return "That gun is not in hand."
    if name == team_gun(figure) and "set_up" not in figure.marks and not figure.kit.role.machine:
        return "That gun must be set up first."
    return None


def ready(figure: Figure) -> list[str]:
    return [name for name in figure.kit.guns if not why_silent(figure, name)]


def _boosts(gun: Gun, name: str, stat: Stat, facts: Iterable[str]) -> tuple[Modifier, ...]:
    return modifiers([(name, gun.boosts)], stat, set(facts)) if gun.boosts else ()


def shot(
    battle: Battle,
    shooter: Figure,
    name: str,
    target: Figure | Cell,
    watching: bool = False,
    stray: Modifier | None = None,
) -> Shot:
    """Either figure may be anywhere it is supposed. A `stray` roll can hit only its target."""
    gun, figure = battle.content.gun[name], target if isinstance(target, Figure) else None
    at = target.at if isinstance(target, Figure) else target
    short = distance(shooter.at, at) <= ranges(battle, shooter, gun)[0]
    short |= stray == BURST and gun.pattern != "flame"
    known = ["short_range"] * short
    parts = [
        *checks.hindrance(shooter, unless="steady_shot"),
        Modifier("riding", -("mounted" in shooter.marks)),
        Modifier("aimed", int("aiming" in shooter.marks)),
        Modifier("overwatch", -watching),
        Modifier("one_eyed_jack", int(not watching and cards.bonus(shooter.card) == "shoot")),
        *filter(None, [stray]),
    ]
    facts, pool = set(known), []
    if figure:
        cover = "none" if gun.ignores_cover else sight.cover(battle, shooter.at, figure)
        known += ["in_cover"] * (cover != "none")
        facts = checks.facts(shooter, figure, *known)
        parts += [Modifier(f"{cover}_cover", _COVER[cover]), *_posture(shooter, figure)]
        parts += figure.kit.modifiers("shot_at", checks.facts(figure, shooter, *known))
        pool = [figure] if stray else _pool(battle, shooter, figure)
    parts += shooter.kit.modifiers("shoot", facts, figure.markers if figure else 0)
    parts += _boosts(gun, name, "shoot", facts)
    dice = 1 + (not watching and checks.has_two_dice(shooter, "shoot"))
    sides = checks.die(shooter, "shoot_die", figure)
    check = checks.needing("shoot", sides, SHORT if short else LONG, parts, dice)
    return Shot(shooter, name, check, pool, watching)


def _posture(shooter: Figure, target: Figure) -> Iterable[Modifier]:
    marks = target.marks - {"creeping"} if shooter.has("sees_creepers") else target.marks
    marks = marks - {"stuck"} if "helpless" in marks else marks
    return (Modifier(f"target_{mark}", by) for mark, by in _TARGET_MARKS.items() if mark in marks)


def _pool(battle: Battle, shooter: Figure, target: Figure) -> list[Figure]:
    """Whoever is in the way, in Close Combat with the target, or in a team with it."""
    between = map(battle.figure_at, cells(crossed(shooter.at, target.at) & battle.occupied))
    others = (*filter(None, between), *fights.foes(battle, target), *fights.mates(battle, target))
    found = {target.id: target}
    for each in others:
        if each.id != shooter.id and each.serves != shooter.id and "buried" not in each.marks:
            found.setdefault(each.id, each)
    return list(found.values())


def why_no_shot(
    battle: Battle, shooter: Figure, name: str, target: Figure, burst: bool = False
) -> str | None:
    if not battle.opposed(shooter, target):
        return "That is a friend."
    reach = ranges(battle, shooter, battle.content.gun[name])[not burst]
    if (cells_off := distance(shooter.at, target.at)) > reach:
        what = "a Burst" if burst else "the gun"
        return f"Out of range: it is {cells_off} cells off, and {what} reaches {reach}."
    if unseen := sight.why_unseen(battle, shooter, target):
        return unseen
    check = shot(battle, shooter, name, target, stray=BURST if burst else None).check
    return None if checks.chance(check) else "The modifiers leave no roll that hits."


def wound(
    name: str, gun: Gun, victim: Figure, by: Figure | None, short: bool, *more: Modifier
) -> Check:
    """The Wound roll of a hit. With nobody `by` whom, only the gun counts."""
    facts = checks.facts(by or victim, victim, *["short_range"] * short)
    own = checks.facts(victim, by or victim, *["short_range"] * short)
    parts = [*more, *_boosts(gun, name, "shot_wound", facts)]
    parts += [*(by.kit.modifiers("shot_wound", facts, victim.markers) if by else ())]
    parts += victim.kit.modifiers("shot_wound_taken", own)
    pierce = total(_boosts(gun, name, "pierce", facts)) + (by.kit.total("pierce") if by else 0)
    return checks.wound(victim, parts, pierce, own)


def extra_shock(name: str, gun: Gun, victim: Figure) -> int:
    return total(_boosts(gun, name, "extra_shock", checks.facts(victim, victim)))


def evasion(target: Figure) -> Fraction:
    """The chance that something it need not choose to use turns a hit into a miss."""
    lands = Fraction(1)
    for name, ability in target.kit.triggered("shot_hit"):
        if not ability.optional and uses.avoids(ability) and uses.has_uses(target, name):
            lands *= 1 - uses.reliability(target, name, ability)
    return 1 - lands


def odds(battle: Battle, taken: Shot) -> Odds:
    """`hit`, `wound` (or worse) and `out` are the target's. `friendly_fire` is any friend's."""
    shooter, gun, target = taken.shooter, battle.content.gun[taken.gun], taken.pool[0]
    each = checks.chance(taken.check) / len(taken.pool)
    chances, rolls = {"hit": each * (1 - evasion(target))}, [taken.check]
    if gun.payload in ("wound", "jolt"):
        rolls.append(wound(taken.gun, gun, target, shooter, taken.is_short))
        harm, out = checks.harms(target, checks.bonus(rolls[-1]), gun.payload == "jolt")
        chances |= {"wound": chances["hit"] * harm, "out": chances["hit"] * out}
    if friends := [other for other in taken.pool if not battle.opposed(shooter, other)]:
        chances["friendly_fire"] = each * sum(1 - evasion(other) for other in friends)
    return Odds(chances, tuple(rolls))


def under(battle: Battle, area: Area, but: str = "") -> list[Figure]:
    """Whoever a template covers."""
    found = map(battle.figure_at, cells(area & battle.occupied))
    return [each for each in found if each and each.id != but and "buried" not in each.marks]


def splashed(battle: Battle, taken: Shot) -> Area:
    centre = taken.pool[0].at
    return sight.template(battle.board, centre, 1 if taken.is_short else 2) & ~bit(centre)


def flame(battle: Battle, figure: Figure, gun: Gun, through: Cell) -> Area:
    return _flame(battle.board, figure.at, through, *ranges(battle, figure, gun))


@remembered
def _flame(board: Ground, origin: Cell, through: Cell, short: int, long: int) -> Area:
    """One cell wide at short range, and three beyond."""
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
    if (cells_off := distance(shooter.at, cell)) > (reach := ranges(battle, shooter, gun)[1]):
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
    reach = disc(shooter.at, max(0, ranges(battle, shooter, battle.content.gun[name])[1]))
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
        check = shot(battle, shooter, name, cell, watching).check
        return Odds({"on_target": checks.chance(check)}, (check,))
    ends = (landing(battle, shooter, gun, cell, face) for face in range(1, D10 + 1))
    covers = sum(holds(sight.template(battle.board, end, gun.blast), cell) for end in ends)
    return Odds({"on_target": Fraction(covers, D10)}, (Check("throw", D10),))


def aimed_area(battle: Battle, shooter: Figure, name: str, cell: Cell) -> Area:
    """What is covered if all goes as meant."""
    gun = battle.content.gun[name]
    if gun.pattern == "flame":
        return flame(battle, shooter, gun, cell)
    return sight.template(battle.board, cell, gun.blast)


def watch_chance(battle: Battle, watcher: Figure, mover: Figure) -> tuple[str, Fraction] | None:
    """The gun that it would interrupt with, and the chance that this does more good than harm."""
    if not watcher.on_board or not battle.opposed(watcher, mover):
        return None
    if moves.is_beside(battle, watcher, mover) or sight.why_unseen(battle, watcher, mover):
        return None
    for name in ready(watcher):
        pattern = watcher.kit.guns[name].pattern
        if pattern == "single" and not why_no_shot(battle, watcher, name, mover):
            chances = odds(battle, shot(battle, watcher, name, mover, watching=True)).chances
            if chances["hit"]:
                return name, chances["hit"] - chances.get("friendly_fire", 0)
        elif pattern != "single" and not why_no_launch(battle, watcher, name, mover.at):
            covered = under(battle, aimed_area(battle, watcher, name, mover.at))
            if not all(battle.opposed(watcher, each) for each in covered):
                return name, Fraction(0)
            if pattern == "flame":
                return name, checks.chance(shot(battle, watcher, name, mover, True, BURST).check)
            return name, launch_odds(battle, watcher, name, mover.at, True).chances["on_target"]
    return None
