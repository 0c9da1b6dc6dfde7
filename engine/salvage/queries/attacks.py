"""Shots, fights and hazards, and their exact odds (Combat, Shooting, Extreme Results)."""

from collections.abc import Sequence, Set
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from engine.board.cells import Area, Cell, bit, distance
from engine.board.lines import crossed
from engine.kernel.events import Modifier
from engine.salvage.definitions.traits import Gear, Weapon
from engine.salvage.definitions.words import FIREARMS, GUNS, SMALL_ARMS
from engine.salvage.queries import sight, stats
from engine.salvage.queries.stats import D20
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check, Odds

WAYS = D20 * D20
CRITICAL = 5
STUN = stats.USUAL["stun_threshold"]
BLAST_BONUS = 3
AIM = 12
SPLIT_WITHIN = 2
MOST_SUPPORT = 6

UNARMED = Held("unarmed", Gear(name="Unarmed", weapon=Weapon(shape="melee", damage=-2, bonus=-2)))
NATURAL = Held("fight", Gear(name="Tooth and Claw", weapon=Weapon(shape="melee")))


class Harm(NamedTuple):
    """What turns a winning score into damage, in the order that it applies."""

    bonus: int
    armour: int
    times: int = 1
    critical: int = CRITICAL
    shield: int = 0
    halved: bool = False
    plates: int = 0
    stuns_at: int = 0
    """With 0, it never stuns."""

    def stages(self, score: int, critical: bool) -> tuple[int, int, int, int]:
        """The damage at first, after the shield, after halving, and in the end."""
        dealt = max(0, score + self.bonus - self.armour) * self.times + self.critical * critical
        shielded = max(0, dealt - self.shield)
        halved = shielded // 2 if self.halved else shielded
        return dealt, shielded, halved, max(0, halved - self.plates)


class Attack(NamedTuple):
    """A hazard has no `attacker`. Only a fight has a blow `back`."""

    attacker: Figure | None
    target: Figure
    using: str
    roll: Check
    defence: Check
    harm: Harm
    toxic: bool = False
    back: "Attack | None" = None


class Tally(NamedTuple):
    """Out of the `WAYS` that two dice can fall."""

    hit: int
    hurt: int
    stun: int
    kill: int
    damage: int
    """In all of them together, and no more than the target has."""


def lands(own: int, other: int, own_bonus: int, other_bonus: int, melee: bool) -> bool:
    if not melee:
        return other < D20 and own > 1 and (own == D20 or own + own_bonus > other + other_bonus)
    return own == D20 or (other < D20 and own + own_bonus >= other + other_bonus)


@cache
def _hits_by_face(lead: int, melee: bool) -> tuple[int, ...]:
    faces = range(1, D20 + 1)
    return tuple(sum(lands(own, other, lead, 0, melee) for other in faces) for own in faces)


@lru_cache(8192)
def count(own: int, other: int, melee: bool, harm: Harm, health: int) -> Tally:
    hit = hurt = stun = kill = whole = 0
    for face, ways in enumerate(_hits_by_face(own - other, melee), start=1):
        damage = harm.stages(face + own, face == D20)[-1]
        hit += ways
        hurt += ways * (damage > 0)
        stun += ways * (0 < harm.stuns_at <= damage < health)
        kill += ways * (damage >= health)
        whole += ways * min(damage, health)
    return Tally(hit, hurt, stun, kill, whole)


def tally(attack: Attack) -> Tally:
    own, other = total(attack.roll.modifiers), total(attack.defence.modifiers)
    return count(own, other, attack.roll.purpose == "fight", attack.harm, attack.target.health)


def chances(ways: Tally, melee: bool) -> dict[str, Fraction]:
    counts = {"win" if melee else "hit": ways.hit, "hurt": ways.hurt}
    counts |= {"kill": ways.kill} if melee else {"stun": ways.stun, "kill": ways.kill}
    return {name: Fraction(number, WAYS) for name, number in counts.items()}


def odds(attack: Attack) -> Odds:
    found = chances(tally(attack), attack.roll.purpose == "fight")
    if attack.back:
        back = tally(attack.back)
        found |= {"hurt_back": Fraction(back.hurt, WAYS), "killed": Fraction(back.kill, WAYS)}
    return Odds(found, (attack.roll, attack.defence))


@cache
def _facts(kind: str, shape: str) -> frozenset[str]:
    facts = {
        "gunfire": kind in GUNS,
        "small_arms": kind in SMALL_ARMS,
        "firearm": kind in FIREARMS,
        "hand_weapon": kind == "hand_weapon",
        "blast": shape == "grenade",
    }
    return frozenset(fact for fact, holds in facts.items() if holds)


def weapon_of(held: Held) -> Weapon:
    assert held.gear.weapon is not None
    return held.gear.weapon


def facts_of(held: Held) -> frozenset[str]:
    return _facts(held.gear.type, weapon_of(held).shape)


def weapons(figure: Figure, *shapes: str) -> list[Held]:
    """Each kind of weapon of these shapes that a figure has, but none that it has used up."""
    return [h for h in stats.usable(figure) if h.gear.weapon and h.gear.weapon.shape in shapes]


def main_weapon(among: Sequence[Held]) -> Held:
    """The bulkiest, and of those the longest."""
    return max(among, key=lambda held: (held.gear.slots, weapon_of(held).range))


def _is_main_gun(figure: Figure, held: Held) -> bool:
    plain = [h for h in figure.kit if h.gear.type in SMALL_ARMS and h.gear.table == "general"]
    return held in plain and held.id == main_weapon([h for h in plain if h.gear.weapon]).id


def is_jammed(figure: Figure, name: str) -> bool:
    return bool(figure.jammed) and figure.jammed.count(name) >= sum(
        h.id == name for h in figure.kit
    )


def why_unusable(figure: Figure, held: Held) -> str | None:
    if is_jammed(figure, held.id):
        return f"The {held.gear.name} is jammed."
    if held.gear.slots > 1 and "one_handed" in figure.grants:
        return f"It has no hand free for the {held.gear.name}."
    return None


def harm(
    attacker: Figure | None, target: Figure, weapon: Weapon, facts: Set[str], more: int = 0
) -> Harm:
    """`facts` are the attacker's. With `shooting` among them, shields count and it can stun."""
    shot, bonus, times = "shooting" in facts, weapon.damage + more, 1
    if attacker:
        bonus += total(stats.boosts(attacker, "damage", facts))
        times += "double_damage" in attacker.grants
    threshold = 1 if weapon.shoves else max(1, stats.limit(target, "stun_threshold"))
    return Harm(
        bonus,
        stats.armour(target, facts, weapon.ignores),
        times,
        0 if "immune_to_criticals" in target.grants else CRITICAL,
        sum(each.absorbs for each in target.conditions) if shot else 0,
        shot and any(each.condition.halves for each in target.conditions),
        plates(target),
        threshold if shot and "never_stunned" not in target.grants else 0,
    )


def plates(figure: Figure) -> int:
    absorbing = {held.id: held for held in figure.gear if held.gear.absorbs}
    return sum(stats.uses_left(figure, *held) or 0 for held in absorbing.values())


def _dodge(
    battle: Battle,
    target: Figure,
    facts: Set[str],
    more: Sequence[Modifier],
    cover: Modifier | None,
) -> Check:
    more = [*more, Modifier("stunned", 2 * target.stunned)]
    return Check(
        "dodge", D20, stats.bonus(battle, target, "fight", {"shot_at", *facts}, more, cover)
    )


def shot(
    battle: Battle,
    shooter: Figure,
    target: Figure,
    held: Held,
    aim: Sequence[Modifier] = (),
    damage: int = 0,
    origin: Cell | None = None,
) -> Attack:
    """A shot with any weapon but a melee one.

    A blast comes from its `origin`, and is never hasty.
    """
    weapon, kind = weapon_of(held), facts_of(held)
    facts, blast = {"shooting", *kind}, weapon.shape == "grenade"
    if "damage" in shooter.boosts and _is_main_gun(shooter, held):
        facts.add("main_gun")
    aim = [*aim, Modifier("against_robots", weapon.against_robots * ("robot" in target.grants))]
    if blast:
        parts: tuple[Modifier, ...] = (Modifier("blast", BLAST_BONUS),)
    elif weapon.fixed is not None:
        parts = stats.capped(shooter, [Modifier(held.id, weapon.fixed), *aim])
    else:
        parts = stats.bonus(
            battle, shooter, "shoot", facts, [Modifier(held.id, weapon.bonus), *aim]
        )
    cover, pieces = sight.shelter_from(
        battle, origin or shooter.at, target, weapon.shape == "flame"
    )
    own = not (blast or shooter.turn.over)
    more = [
        Modifier("intervening", pieces),
        Modifier("hasty", int(own and shooter.turn.moved)),
        Modifier("cleared_jam", int(own and shooter.turn.cleared)),
    ]
    return Attack(
        shooter,
        target,
        held.id,
        Check("shoot", D20, parts),
        _dodge(battle, target, kind, more, cover),
        harm(shooter, target, weapon, facts, damage),
        weapon.toxic or "toxic" in shooter.grants,
    )


def in_mode(battle: Battle, shooter: Figure, target: Figure, held: Held, mode: str) -> Attack:
    """A gun's shot, fired in one of the ways that it and its firer's gear allow."""
    heavy = mode == "overcharge" or (weapon_of(held).rapid and mode in ("", "sustained"))
    aim = [Modifier("overcharge", -1)] if mode == "overcharge" else []
    return shot(battle, shooter, target, held, aim, 2 * heavy)


def hazard(battle: Battle, target: Figure, bonus: int, shooting: bool) -> Attack:
    facts = {"shooting"} if shooting else set()
    defence = (
        _dodge(battle, target, stats.NO_FACTS, (), None)
        if shooting
        else Check("dodge", D20, stats.bonus(battle, target, "fight", facts))
    )
    roll = Check("hazard", D20, (Modifier("hazard", bonus),))
    return Attack(
        None, target, "hazard", roll, defence, harm(None, target, weapon_of(NATURAL), facts)
    )


def why_no_shot(battle: Battle, shooter: Figure, target: Figure, reach: int) -> str | None:
    if target.seat == shooter.seat:
        return "That is one of yours."
    if (far := distance(shooter.at, target.at)) > reach:
        return f"Out of range: it is {far} off, and the weapon reaches {reach}."
    if not sight.sees(battle, shooter.at, target):
        return "No line of sight."
    if sight.is_walled_off(battle, shooter.at, target.at):
        return "A wall of force is in the way."
    if crossed(shooter.at, target.at) & battle.hostile_to(shooter.seat):
        return "Another enemy is in the way."
    return None


def at_risk(battle: Battle, shooter: Figure, target: Figure, held: Held) -> list[Figure]:
    """Whom a shot at a target might go to. One who is in the combat can pick."""
    members = [target] if weapon_of(held).unerring else sight.combat(battle, target)
    return [target] if any(each.id == shooter.id for each in members) else members


def caught(battle: Battle, area: Area, origin: Cell, spared: str = "") -> list[Figure]:
    """Whom a template attacks: all under it that it can get at, and all in combat with them."""
    under = (
        each
        for each in battle.figures_in(area)
        if sight.is_clear(battle.board, origin, each.at)
        and not sight.is_walled_off(battle, origin, each.at)
    )
    found = {member.id: member for each in under for member in sight.combat(battle, each)}
    return [each for each in found.values() if each.id != spared]


def aiming(battle: Battle, thrower: Figure, held: Held, at: Cell) -> Check:
    """A grenade's roll to land where it is meant to."""
    more = [
        Modifier(held.id, weapon_of(held).bonus),
        Modifier("in_sight", 2 * sight.is_visible(battle, thrower.at, at)),
        Modifier("hasty", -thrower.turn.moved),
    ]
    return stats.stat_roll(battle, thrower, "shoot", AIM, "aim", more=more)


def melee_weapon(figure: Figure) -> Held:
    def merit(held: Held) -> tuple[int, bool]:
        weapon = weapon_of(held)
        return 2 * weapon.bonus + weapon.damage, held.gear.type == "hand_weapon"

    bare = NATURAL if figure.rank == "creature" or "animal" in figure.grants else UNARMED
    return max(weapons(figure, "melee"), key=merit, default=bare)


def _support(battle: Battle, figure: Figure, foe: Figure) -> int:
    others = (each for each in sight.foes(battle, foe) if each.id != figure.id)
    return sum(2 for each in others if len(sight.foes(battle, each)) == 1)


def _blow(battle: Battle, figure: Figure, foe: Figure, support: int, active: bool) -> Attack:
    held = melee_weapon(figure)
    weapon, facts = weapon_of(held), {"melee", *facts_of(held)}
    if active and figure.turn.charged:
        facts.add("charging")
    more = [
        Modifier(held.id, weapon.bonus),
        Modifier("support", max(0, min(support, MOST_SUPPORT))),
        Modifier("startled", -2 * (not active and figure.id in foe.turn.startled)),
        Modifier("deep_water", -2 * stats.is_swimming(battle, figure)),
    ]
    roll = Check("fight", D20, stats.bonus(battle, figure, "fight", facts, more))
    toxic = weapon.toxic or "toxic" in figure.grants
    return Attack(figure, foe, held.id, roll, roll, harm(figure, foe, weapon, facts), toxic)


def fight(battle: Battle, attacker: Figure, target: Figure, rider: bool = False) -> Attack:
    lead = _support(battle, attacker, target) - _support(battle, target, attacker)
    if rider:
        target = battle.figures[target.rider]
    blow = _blow(battle, attacker, target, lead, active=True)
    back = _blow(battle, target, attacker, -lead, active=False)
    answer = None if "inert" in target.grants else back._replace(defence=blow.roll)
    return blow._replace(defence=back.roll, back=answer)


def why_no_fight(battle: Battle, attacker: Figure, rider: bool, target: Figure) -> str | None:
    if target.seat == attacker.seat:
        return "That is one of yours."
    if not sight.touching(battle.board, attacker.at) & bit(target.at):
        return "It is not in contact."
    return "Nothing has possessed it." if rider and not target.rider else None
