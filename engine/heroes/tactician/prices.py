"""What a figure, a shot and a fight are worth."""

from collections.abc import Sequence
from functools import cache

from engine.board.cells import Cell, holds
from engine.heroes.definitions.scenarios import Capturing
from engine.heroes.queries import blasts, checks, fights, jobs, shots, sight
from engine.heroes.queries.shots import Shot
from engine.heroes.state import Battle, Figure
from engine.skirmish.odds import Check

SHOCK, WOUND = 0.14, 0.55
"""As shares of a figure."""
_SLOTS = {"leader": 1.4, "specialist": 1.25, "regular": 1, "grunts": 0.55, "legend": 2, "none": 0.5}
_KEY_FIGURE = 0.8
_FRIEND = 1.5
"""Harm to a friend counts for more than the same harm to an enemy."""


def worth(battle: Battle, figure: Figure) -> float:
    key = bool(battle.tokens and battle.carried_by(figure.id))
    for team in set(battle.teams) - {battle.teams[figure.seat]} if battle.scenario.parts else ():
        key |= any(holds(goal.zone.area, figure.at) for goal in jobs.goals(battle, team, Capturing))
    return _SLOTS[figure.kit.role.slot] + _KEY_FIGURE * key


def chance(check: Check) -> float:
    return 1 - (min((check.target_number or 1) - 1, check.sides) / check.sides) ** check.dice


@cache
def _results(added: int) -> tuple[float, float, float]:
    spread = checks.results(added)
    return float(spread.get("shock", 0)), float(spread.get("wound", 0)), float(spread.get("out", 0))


def harm(victim: Figure, added: int, mild: bool = False) -> float:
    """The share of a figure that a Wound roll is expected to cost."""
    shock, wound, out = _results(added)
    left = victim.most_wounds - victim.wounds
    a_wound = 1 if left <= 1 else WOUND * min(1, 3 / left) * (0.6 if victim.prone else 1)
    worst = a_wound if mild or victim.has("undying") else 1
    return shock * SHOCK * (not victim.has("soulless")) + wound * a_wound + out * worst


def hit(battle: Battle, shooter: Figure, name: str, victim: Figure, short: bool = True) -> float:
    """Of one hit, to the shooter's side."""
    gun = battle.content.gun[name]
    share = SHOCK * shots.extra_shock(name, gun, victim) * (not victim.has("soulless"))
    if gun.payload in ("wound", "jolt"):
        added = checks.bonus(shots.wound(name, gun, victim, shooter, short))
        share += harm(victim, added, gun.payload == "jolt")
    elif gun.payload == "goo" and not victim.helpless:
        share += 0.4
    return share * worth(battle, victim) * (1 if battle.opposed(shooter, victim) else -_FRIEND)


def shot(battle: Battle, taken: Shot) -> float:
    hits = [hit(battle, taken.shooter, taken.gun, each, taken.is_short) for each in taken.pool]
    return chance(taken.check) * sum(hits) / len(hits)


def strays(battle: Battle, shooter: Figure, name: str, those: Sequence[Figure]) -> float:
    """Of a roll at -1 against each."""
    rolls = (shots.shot(battle, shooter, name, each, stray=shots.BURST) for each in those)
    return sum(shot(battle, each) for each in rolls)


def launch(battle: Battle, shooter: Figure, name: str, at: Cell) -> float:
    gun = battle.content.gun[name]
    covered = shots.under(battle, blasts.aimed_area(battle, shooter, name, at), "")
    if gun.pattern == "flame":
        return strays(battle, shooter, name, covered)
    lands = float(blasts.launch_odds(battle, shooter, name, at).chances["on_target"])
    near = shots.under(battle, sight.template(battle.board, at, gun.blast + 2), shooter.id)
    exposed = sum(not battle.opposed(shooter, each) for each in near)
    misfire = harm(shooter, 1) * (0.1 if gun.pattern == "thrown" else 0.05)
    return lands * sum(hit(battle, shooter, name, f) for f in covered) - 0.06 * exposed - misfire


@cache
def _margins(own: tuple[int, int], theirs: tuple[int, int], lead: int) -> tuple[float, ...]:
    """The chance of winning with each bonus to the Wound roll."""
    found = [0.0] * 4
    for face, chance_ in _faces(*own):
        for other, also in _faces(*theirs):
            if (margin := face - other + lead) > 0:
                found[fights.margin_bonus(margin)] += chance_ * also
    return tuple(found)


def _faces(dice: int, sides: int) -> list[tuple[int, float]]:
    spread = checks.best_of(dice, sides) if dice else {0: 1}
    return [(face, float(each)) for face, each in spread.items()]


def fight(battle: Battle, attacker: Figure, target: Figure) -> float:
    """What the attacker's side gains, with everyone who would be drawn in."""
    if target.kit.role.fixed:
        return worth(battle, target)
    melee, total = fights.melee(battle, attacker, target), 0.0
    for a, b in melee.pairs:
        rolls = {x.id: fights.check(battle, x, y, melee) for x, y in ((a, b), (b, a))}
        for winner, loser in ((a, b), (b, a)):
            if loser is attacker and fights.is_safe(battle, attacker, target):
                continue
            own, theirs = rolls[winner.id], rolls[loser.id]
            lead = checks.bonus(own) - checks.bonus(theirs)
            ways = _margins((own.dice, own.sides), (theirs.dice, theirs.sides), lead)
            added = checks.bonus(fights.wound(winner, loser, 1, winner is attacker))
            cost = sum(each * harm(loser, added + more) for more, each in enumerate(ways))
            cost += 0.08 * winner.has("deadly") * sum(ways)
            sign = 1 if battle.opposed(attacker, loser) else -1
            total += sign * cost * worth(battle, loser) * (not winner.helpless)
    return total
