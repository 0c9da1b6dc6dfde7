"""Who can be attacked, and the strikes that an attack comes to (Ranged and Brawl Attack)."""

from engine.board.cells import Cell, distance, holds
from engine.frontier.definitions.conditions import Manner
from engine.frontier.definitions.kit import FISTICUFFS_ID, Weapon
from engine.frontier.queries import arms, blasts, faces, space
from engine.frontier.queries.sight import Sight, can_see, can_see_cell, shelter, sight
from engine.frontier.queries.stats import Check, check, has_trait, modifiers, total
from engine.frontier.queries.strays import Strays, strays
from engine.frontier.queries.strikes import Guard, Strike, guard
from engine.frontier.queries.tallies import scaled_triggers
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.events import Modifier

STUNNED_RANGE = 12
"""A Stunned figure cannot be picked out from further than this."""

_CLEAR = Modifier("clear_sight", 1)
_CHARGE = Modifier("charge", 1)
_INDIRECT = Modifier("indirect", -3)
_BLIND = Modifier("blind_throw", -3)
_TOO_NEAR = Modifier("under_range", -3)
_TOO_FAR = Modifier("over_range", -3)
_FAR_TOO_FAR = Modifier("double_range", -5)


def weapon_refusal(figure: Figure, name: str) -> str | None:
    """Why a weapon cannot be used just now, whatever the target."""
    if (weapon := figure.weapons.get(name)) is None:
        return f"{figure.sheet.name} has no such weapon."
    if weapon.limit and figure.used.get(name, 0) >= weapon.limit:
        return f"The {weapon.name} is used up."
    if weapon.reload and figure.fired.get(name, 0) >= weapon.reload:
        return f"The {weapon.name} needs reloading."
    if name == FISTICUFFS_ID and any(
        other != name and arm.brawls and not weapon_refusal(figure, other)
        for other, arm in figure.weapons.items()
    ):
        return f"{figure.sheet.name} has something better than fists."
    return None


def ready_weapons(figure: Figure) -> list[str]:
    return [name for name in figure.weapons if not weapon_refusal(figure, name)]


def targets(battle: Battle, attacker: Figure) -> list[Figure]:
    """Everyone that a figure might aim at, if the weapon and the ground allow."""
    return battle.enemies_of(attacker) + blasts.destructibles(battle)


def is_target(battle: Battle, attacker: Figure, figure: Figure) -> bool:
    if not figure.on_board or figure.side is attacker.side:
        return False
    return figure.side is not Side.PROP or battle.content.prop[figure.sheet.entry].structure > 0


def is_brawl_attack(battle: Battle, attacker: Figure, weapon: Weapon, target: Figure) -> bool:
    return weapon.reach or space.in_contact(battle, attacker, target)


def target_refusal(battle: Battle, attacker: Figure, weapon: Weapon, target: Figure) -> str | None:
    """Why a weapon cannot be aimed at a target that is an enemy or can be destroyed."""
    if space.in_contact(battle, attacker, target):
        return None if weapon.brawls else f"The {weapon.name} is no use at arm's length."
    if not (weapon.shoots or weapon.reach):
        return f"The {weapon.name} needs contact."
    if has_trait(battle, target, "hidden", attacker):
        return f"{target.sheet.name} can be aimed at only in contact."
    if not weapon.reach and space.is_brawling(battle, attacker):
        return "No shooting from inside a Brawl."
    gap = space.gap(attacker, target)
    bounded = weapon.pattern in ("burst", "cone", "grenade") or weapon.indirect or weapon.reach
    if bounded and gap > (most := arms.max_range(battle, attacker, weapon)):
        return f"Out of range: {gap}, and the {weapon.name} stops at {most}."
    if weapon.pattern == "cone" and gap < weapon.min_range:
        return f"Too near: the {weapon.name} starts at {weapon.min_range}."
    if target.stunned and gap > STUNNED_RANGE:
        return f"A Stunned figure cannot be picked out beyond {STUNNED_RANGE}."
    if weapon.indirect or weapon.pattern == "grenade" or can_see(battle, attacker, target):
        return None
    if weapon.pattern == "single" and not weapon.reach:
        members = space.brawl(battle, target)[1:]
        if any(can_see(battle, attacker, member) for member in members):
            return None
    return "No line of sight."


def lob_refusal(battle: Battle, thrower: Figure, weapon: Weapon, at: Cell) -> str | None:
    if space.is_brawling(battle, thrower):
        return "No throwing from inside a Brawl."
    if at not in battle.board or not holds(battle.board.ground, at):
        return "A grenade cannot land there."
    if (gap := distance(thrower.at, at)) > (most := arms.max_range(battle, thrower, weapon)):
        return f"Out of range: {gap}, and the {weapon.name} stops at {most}."
    return None


def launch_check(battle: Battle, attacker: Figure, weapon: Weapon, at: Cell) -> Check:
    """The one Aim die of a grenade or a missile."""
    battle = battle.during(weapon, "blast")
    named = _range(battle, attacker, weapon, distance(attacker.at, at))
    if weapon.pattern == "grenade":
        blind = () if can_see_cell(battle, attacker, at) else (_BLIND,)
        return check(battle, attacker, "aim", *named, *blind)
    target = space.figure_at(battle, at)
    if target:
        named += _sight(weapon, sight(battle, attacker, target))
    return check(battle, attacker, "aim", *named, against=target)


def strikes(
    battle: Battle,
    attacker: Figure,
    name: str,
    target: Figure,
    second: Figure | None = None,
    charging: bool = False,
) -> list[Strike]:
    """The rolls of an attack with anything but a grenade or a missile, in the order made."""
    weapon = attacker.weapons[name]
    if second:
        halves = [strikes(battle, attacker, name, each)[0] for each in (target, second)]
        return [strike._replace(dice=max(1, strike.dice // 2)) for strike in halves]
    if is_brawl_attack(battle, attacker, weapon, target):
        return [_blow(battle, attacker, name, target, charging)]
    if weapon.pattern == "single":
        return [_shot(battle, attacker, name, target)]
    caught = blasts.under_template(battle, attacker, weapon, target)
    return [_shot(battle, attacker, name, each) for each in caught]


def ricochet(battle: Battle, attacker: FigureId, name: str, target: Figure, cause: str) -> Strike:
    """A weapon's dice as automatic Hits, which come from nowhere that Cover could face."""
    weapon = battle.weapon(attacker, name)
    battle = battle.during(weapon, "stray")
    defence = guard(battle, target, weapon, battle.figures.get(attacker), ranged=True)
    return Strike(attacker, name, "stray", weapon.dice, None, defence._replace(cause=cause))


def dice(battle: Battle, attacker: Figure, weapon: Weapon, target: Figure) -> int:
    return max(1, weapon.dice + total(modifiers(battle, attacker, "dice", target)))


def _blow(battle: Battle, attacker: Figure, name: str, target: Figure, charging: bool) -> Strike:
    weapon = attacker.weapons[name]
    manner: Manner = "charge" if charging else "brawl"
    battle = battle.during(weapon, manner)
    named = [_CHARGE] if charging else []
    if weapon.reach and (gap := space.gap(attacker, target)) < weapon.min_range:
        named += _range(battle, attacker, weapon, gap)
    brawl = space.brawl(battle, attacker)
    # A prop is no part of a Brawl, and nor is someone reached outside it.
    within = any(member.id == target.id for member in brawl) or (
        len(brawl) > 1
        and target.side is not Side.PROP
        and space.in_contact(battle, attacker, target)
    )
    if within and not has_trait(battle, target, "never_outnumbered", attacker):
        standing = [member for member in brawl if not member.stunned]
        friends = sum(member.side is attacker.side for member in standing)
        named.append(Modifier("outnumber", max(0, 2 * friends - len(standing))))
    return Strike(
        attacker.id,
        name,
        manner,
        dice(battle, attacker, weapon, target),
        check(battle, attacker, "fight", *named, against=target),
        guard(battle, target, weapon, attacker, ranged=False),
        scaled_triggers(battle, weapon.triggers, attacker, target),
        extra_dice=modifiers(battle, attacker, "dice", target),
        on_faces=faces.of_abilities(battle, attacker, target),
    )


def _shot(battle: Battle, attacker: Figure, name: str, target: Figure) -> Strike:
    weapon = attacker.weapons[name]
    battle = battle.during(weapon, "ranged")
    line = sight(battle, attacker, target)
    aimed = weapon.pattern == "single"
    brawl = space.brawl(battle, target) if aimed else [target]
    ranges = (_range(battle, attacker, weapon, space.gap(attacker, member)) for member in brawl)
    named = (*max(ranges, key=total), *_sight(weapon, line))
    wide = strays(battle, attacker, line, brawl) if aimed and not weapon.indirect else Strays([])
    bystanders = tuple(
        _shot_guard(
            battle.during(weapon, "stray"), attacker, weapon, each, sight(battle, attacker, each)
        )._replace(cause=wide.cause)
        for each in wide.at_risk
    )
    return Strike(
        attacker.id,
        name,
        "ranged",
        dice(battle, attacker, weapon, target),
        check(battle, attacker, "aim", *named, against=target),
        _shot_guard(battle, attacker, weapon, target, line),
        scaled_triggers(battle, weapon.triggers, attacker, target),
        bystanders,
        wide.stuns,
        faced_off=is_face_off(battle, attacker, target, line),
        extra_dice=modifiers(battle, attacker, "dice", target),
        on_faces=faces.of_abilities(battle, attacker, target),
    )


def is_face_off(battle: Battle, attacker: Figure, target: Figure, line: Sight) -> bool:
    """Whether a shot along a line is at a Hostile, with Clear sight both ways."""
    return (
        line.grade == "clear"
        and target.side is Side.HOSTILE
        and sight(battle, target, attacker).grade == "clear"
    )


def _shot_guard(
    battle: Battle, attacker: Figure, weapon: Weapon, target: Figure, line: Sight
) -> Guard:
    behind = shelter(battle, line.origin, line.aim, line.cover)
    return guard(battle, target, weapon, attacker, ranged=True, cover=line.cover, shelter=behind)


def _range(battle: Battle, attacker: Figure, weapon: Weapon, gap: int) -> tuple[Modifier, ...]:
    most = arms.max_range(battle, attacker, weapon)
    if attacker.side is Side.HOSTILE or weapon.min_range <= gap <= most:
        return ()
    if gap < weapon.min_range:
        return (_TOO_NEAR,)
    return (_FAR_TOO_FAR,) if gap > 2 * most else (_TOO_FAR,)


def _sight(weapon: Weapon, line: Sight) -> tuple[Modifier, ...]:
    if line.grade == "clear":
        return (_CLEAR,)
    return (_INDIRECT,) if weapon.indirect else ()
