"""Ranges, and the odds of a shot (Shooting, Weapon Properties)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.board.cells import Area, Cell, bit, distance
from engine.board.lines import crossed
from engine.board.terrain import COVER_GRADES
from engine.heroes import cards
from engine.heroes.definitions.kit import Gun
from engine.heroes.definitions.words import Stat
from engine.heroes.queries import checks, fights, sight, uses
from engine.heroes.state import SPENT, Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.definitions import modifiers, total
from engine.skirmish.odds import Check, Odds

SHORT, LONG = Modifier("short_range", 5), Modifier("long_range", 8)
BURST, SPLASH = Modifier("burst", -1), Modifier("splash", -1)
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
    if name == figure.team_gun and "set_up" not in figure.marks and not figure.kit.role.machine:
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
    known = ["short_range"] if short else []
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
        if cover != "none":
            known.append("in_cover")
        facts = checks.facts(shooter, figure, *known)
        parts += [Modifier(f"{cover}_cover", -COVER_GRADES[cover]), *_posture(shooter, figure)]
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
    between = battle.figures_in(crossed(shooter.at, target.at))
    others = (*between, *fights.foes(battle, target), *fights.mates(battle, target))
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
    facts = checks.facts(by or victim, victim, *(["short_range"] if short else []))
    own = checks.facts(victim, by or victim, *(["short_range"] if short else []))
    parts = [*more, *_boosts(gun, name, "shot_wound", facts)]
    parts += [*(by.kit.modifiers("shot_wound", facts, victim.markers) if by else ())]
    parts += victim.kit.modifiers("shot_wound_taken", own)
    pierce = total(_boosts(gun, name, "pierce", facts)) + (by.kit.total("pierce") if by else 0)
    return checks.wound(victim, parts, pierce, own)


def extra_shock(name: str, gun: Gun, victim: Figure) -> int:
    return total(_boosts(gun, name, "extra_shock", checks.facts(victim, victim)))


def evasion(battle: Battle, target: Figure) -> Fraction:
    """The chance that something it need not choose to use turns a hit into a miss."""
    lands = Fraction(1)
    for name, ability in target.kit.triggered("shot_hit"):
        if not ability.optional and uses.avoids(ability) and uses.has_uses(target, name):
            lands *= 1 - uses.reliability(battle, target, name, ability)
    return 1 - lands


def odds(battle: Battle, taken: Shot) -> Odds:
    """`hit`, `wound` (or worse) and `out` are the target's. `friendly_fire` is any friend's."""
    shooter, gun, target = taken.shooter, battle.content.gun[taken.gun], taken.pool[0]
    each = checks.chance(taken.check) / len(taken.pool)
    chances, rolls = {"hit": each * (1 - evasion(battle, target))}, [taken.check]
    if gun.payload in ("wound", "jolt"):
        rolls.append(wound(taken.gun, gun, target, shooter, taken.is_short))
        harm, out = checks.harms(target, checks.bonus(rolls[-1]), gun.payload == "jolt")
        chances |= {"wound": chances["hit"] * harm, "out": chances["hit"] * out}
    if friends := [other for other in taken.pool if not battle.opposed(shooter, other)]:
        chances["friendly_fire"] = each * sum(1 - evasion(battle, other) for other in friends)
    return Odds(chances, tuple(rolls))


def under(battle: Battle, area: Area, but: str = "") -> list[Figure]:
    """Whoever a template covers."""
    return [f for f in battle.figures_in(area) if f.id != but and "buried" not in f.marks]


def splashed(battle: Battle, taken: Shot) -> Area:
    centre = taken.pool[0].at
    return sight.template(battle.board, centre, 1 if taken.is_short else 2) & ~bit(centre)
