"""The numbers of one attack roll. The preview, the bots and the rules all read these."""

from typing import NamedTuple

from engine.board.terrain import Cover
from engine.frontier.definitions.conditions import Manner
from engine.frontier.definitions.kit import DieTrigger, Weapon
from engine.frontier.queries.bosses import fatal_wounds
from engine.frontier.queries.faces import OnFaces
from engine.frontier.queries.stats import Check, modifiers, total
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.events import Modifier

_COVER = {"light": Modifier("light_cover", 1), "heavy": Modifier("heavy_cover", 2)}


class Guard(NamedTuple):
    """What stands between Hits and Wounds (Damage and Wounds)."""

    target: FigureId
    health: int
    agility: Check | None
    """None if the target cannot Dodge."""
    lethal: int
    soak: tuple[Modifier, ...]
    shelter: str = ""
    """The id of the terrain that gives Cover."""
    extra_lethal: tuple[Modifier, ...] = ()
    """What has changed `lethal` from the weapon's own."""
    cause: str = ""
    """The id of the ability that sends a stray shot at this target."""

    def dodge(self, highest_hit: int | None) -> Check | None:
        """The Dodge check, which is no easier than the best die that hit, if any was rolled."""
        if self.agility is None or highest_hit is None:
            return self.agility
        return self.agility._replace(base=min(self.agility.base, highest_hit))

    def wounds(self, undodged: int) -> int:
        return max(0, undodged * self.lethal - total(self.soak))


class Strike(NamedTuple):
    """One roll at one target. With no `check`, every die is an automatic Hit."""

    attacker: FigureId
    weapon: str
    manner: Manner
    dice: int
    check: Check | None
    guard: Guard
    triggers: tuple[DieTrigger, ...] = ()
    bystanders: tuple[Guard, ...] = ()
    """One of these, at random, takes the misses as automatic Hits."""
    stuns: FigureId = ""
    """The friend whom a Hostile's miss would Stun."""
    faced_off: bool = False
    extra_dice: tuple[Modifier, ...] = ()
    """What has changed `dice` from the weapon's own."""
    on_faces: tuple[OnFaces, ...] = ()
    """The attacker's abilities that wait on these dice."""

    @property
    def rules(self) -> tuple[str, ...]:
        """The ids of the rules that bear on it."""
        named = (*(self.check.modifiers if self.check else ()), *self.guard.soak)
        return tuple([modifier.rule for modifier in named])


def soak(
    weapon: Weapon,
    armor: tuple[Modifier, ...],
    shield: tuple[Modifier, ...] = (),
    cover: Cover = "none",
) -> tuple[Modifier, ...]:
    """What comes off an attack's damage. Piercing cuts Armor and Cover together."""
    if cover != "none":
        armor = (*armor, _COVER[cover])
    parts = (
        *armor,
        Modifier("armor_piercing", -min(weapon.armor_piercing, total(armor))),
        *shield,
        Modifier("shield_phasing", -min(weapon.shield_phasing, total(shield))),
    )
    return tuple([part for part in parts if part.by])


def guard(
    battle: Battle,
    target: Figure,
    weapon: Weapon,
    attacker: Figure | None,
    *,
    ranged: bool,
    cover: Cover = "none",
    shelter: str = "",
    thrower: Figure | None = None,
) -> Guard:
    """A Blast has a `thrower` and no `attacker`, since its victim faces nobody."""
    profile = target.sheet.profile
    armor = (Modifier("armor", profile.armor), *modifiers(battle, target, "armor", attacker))
    shield: tuple[Modifier, ...] = ()
    if ranged:
        shield = (
            Modifier("shield", profile.shield),
            *modifiers(battle, target, "shield", attacker),
        )
    agility = None
    if not target.stunned and target.side is not Side.PROP:
        named = modifiers(battle, target, "agility", attacker)
        named += modifiers(battle, target, "dodge", attacker)
        agility = Check("agility", profile.agility, named)
    parts = soak(weapon, armor, shield, cover)
    extra: tuple[Modifier, ...] = ()
    if (by := attacker or thrower) and (by.bearings or battle.bearings):
        parts += _pierced(battle, by, target, total(soak(weapon, armor, cover=cover)), cover)
        extra = modifiers(battle, by, "lethal", target)
    return Guard(
        target.id,
        fatal_wounds(battle, target, attacker),
        agility,
        lethal(weapon, extra),
        parts,
        shelter,
        extra,
    )


def lethal(weapon: Weapon, extra: tuple[Modifier, ...]) -> int:
    return max(1, weapon.lethal + total(extra))


def _pierced(
    battle: Battle, attacker: Figure, target: Figure, left: int, cover: Cover
) -> tuple[Modifier, ...]:
    """What abilities take off the Armor and Cover that the weapon has `left`."""
    cuts = list(modifiers(battle, attacker, "piercing", target))
    if cover != "none" and (ignoring := modifiers(battle, attacker, "ignores_cover", target)):
        cuts.insert(0, Modifier(ignoring[0].rule, _COVER[cover].by))
    parts = []
    for cut in cuts:
        if (by := min(cut.by, left)) > 0:
            parts.append(Modifier(cut.rule, -by))
            left -= by
    return tuple(parts)
