"""Whether a figure fits what an ability or an effect asks of it."""

from collections.abc import Iterable

from engine.kernel.decisions import NOBODY
from engine.salvage.definitions.words import SMALL_ARMS, Mark
from engine.salvage.queries import sight, stats
from engine.salvage.state import Battle, Figure

MARKS: dict[Mark, str] = {
    "self": "the user",
    "friend": "one of your crew",
    "enemy": "an enemy",
    "crew": "in a crew",
    "creature": "an uncontrolled creature",
    "soldier": "a soldier",
    "robot": "a robot",
    "animal": "an animal",
    "large": "large",
    "engaged": "in combat",
    "in_my_combat": "in the user's combat",
    "waiting": "yet to activate",
    "masked": "masked",
    "carrying": "carrying loot",
    "data": "data",
    "physical": "physical loot",
    "locked": "locked",
    "combat_armour": "in combat armour",
    "hand_weapon": "armed with a hand weapon",
    "small_arms": "armed with a plain pistol, carbine or shotgun",
    "deck": "carrying a deck",
}


def has(battle: Battle, user: Figure | None, figure: Figure, mark: Mark) -> bool:
    match mark:
        case "self" | "friend" | "enemy" | "in_my_combat" if user is None:
            return False
        case "self":
            return user is not None and figure.id == user.id
        case "friend" | "enemy":
            return user is not None and (figure.seat == user.seat) == (mark == "friend")
        case "in_my_combat":
            return user is not None and any(f.id == figure.id for f in sight.combat(battle, user))
        case "crew" | "creature":
            return (figure.seat == NOBODY) == (mark == "creature")
        case "soldier":
            return figure.seat != NOBODY and not figure.is_officer
        case "engaged":
            return bool(sight.foes(battle, figure))
        case "waiting":
            return not figure.turn.begun
        case "masked":
            return not stats.breathes(figure)
        case "carrying" | "data" | "physical" | "locked":
            load = battle.load(figure)
            return load is not None and mark in ("carrying", load.kind)
        case "small_arms":
            return any(h.gear.type in SMALL_ARMS and h.gear.table == "general" for h in figure.kit)
    return mark in figure.grants or mark in figure.types


def mismatch(
    battle: Battle, user: Figure | None, figure: Figure, only: Iterable[Mark], never: Iterable[Mark]
) -> str | None:
    """The end of a sentence about the figure, if it does not fit."""
    for mark in only:
        if not has(battle, user, figure, mark):
            return f"must be {MARKS[mark]}."
    for mark in never:
        if has(battle, user, figure, mark):
            return f"cannot be {MARKS[mark]}."
    return None
