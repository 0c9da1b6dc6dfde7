"""What a power takes to activate and to resist, with all that gear does to that (Powers)."""

from fractions import Fraction
from typing import NamedTuple

from engine.kernel.decisions import NOBODY
from engine.kernel.events import Modifier
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.traits import Gear, Tweak
from engine.salvage.queries import stats
from engine.salvage.queries.stats import D20
from engine.salvage.state import Battle, Figure
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId, figure_id


class Aid(NamedTuple):
    """A tweak that a figure can call on. If it is `limited`, its `holder` uses up the gear."""

    holder: FigureId
    source: str
    number: int
    tweak: Tweak
    limited: bool
    unasked: bool


def aids(battle: Battle, user: Figure, power: str) -> list[Aid]:
    owned = [(user, name, trait) for name, trait in dict(user.sources).items() if trait.tweaks]
    if user.home != NOBODY and (captain := battle.figures.get(figure_id(user.home, 0))):
        hold = battle.setup.forces[user.home].hold
        owned += [(captain, name, battle.content.gear[name]) for name in dict.fromkeys(hold)]
    found = []
    for holder, name, trait in owned:
        left = stats.uses_left(holder, name, trait) if isinstance(trait, Gear) else None
        unasked = isinstance(trait, Gear) and trait.unasked
        found += [
            Aid(holder.id, name, number, tweak, left is not None, unasked)
            for number, tweak in enumerate(trait.tweaks)
            if power in tweak.powers and left != 0
        ]
    return found


def aid_to(battle: Battle, user: Figure, power: str, use: str) -> Aid | None:
    return next((each for each in aids(battle, user, power) if each.tweak.use == use), None)


def powers(battle: Battle, user: Figure) -> list[str]:
    """A figure's own powers, and those that its gear lends it."""
    tweaks = (tweak for _, trait in user.sources for tweak in trait.tweaks if tweak.use == "lent")
    lent = (n for tweak in tweaks for n in tweak.powers if aid_to(battle, user, n, "lent"))
    return list(dict.fromkeys([*user.powers, *lent]))


def strain(battle: Battle, user: Figure, name: str) -> int:
    relief = sum(each.tweak.strain for each in aids(battle, user, name) if not each.limited)
    return max(0, battle.content.power[name].strain - relief)


def activation(battle: Battle, user: Figure, name: str) -> Check:
    power, lent = battle.content.power[name], name not in user.powers
    parts = [Modifier("will", stats.value(user, "will"))] if lent else []
    parts += [
        Modifier(a.source, a.tweak.activation) for a in aids(battle, user, name) if not a.limited
    ]
    if power.interference and not (
        "light_armour_clear" in user.grants and "light_armour" in user.types
    ):
        parts.append(Modifier("interference", -stats.worn(user)))
    named = tuple(each for each in stats.capped(user, parts) if each.by)
    return Check("activate", D20, named, power.activation if lent else user.powers[name])


def activation_chance(check: Check) -> Fraction:
    """A 1 or a 20 means nothing more than its number here."""
    needed = (check.target_number or 0) - total(check.modifiers)
    return Fraction(max(0, min(D20 + 1 - needed, D20)), D20)


def resistance(
    battle: Battle, user: Figure | None, source: str, target: Figure, effect: fx.Resist
) -> Check:
    harder = sum(a.tweak.resist for a in aids(battle, user, source) if not a.limited) if user else 0
    return stats.stat_roll(battle, target, effect.stat, effect.number + harder, "resist")
