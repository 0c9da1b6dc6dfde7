"""A figure's numbers and kit as they are now, after Wounds, boosts and what it has spent."""

from collections.abc import Iterator

from engine.frontier.definitions.effects import Stat
from engine.frontier.definitions.kit import FISTICUFFS_ID
from engine.frontier.queries import arms, stats
from engine.frontier.state import Battle, Figure, Side
from tui.frontier import vocabulary
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def profile(battle: Battle, figure: Figure) -> Line:
    """As in "Aim 7+1", "Health 2/3" and "Moxie 3". Armor, Shield and Special are left out at 0."""
    full = figure.sheet.profile

    def boosted(stat: Stat) -> Line:
        base = getattr(full, stat)
        change = max(stats.total(stats.modifiers(battle, figure, stat)), -base)
        if stat in ("armor", "shield") and not (base or change):
            return ()
        boost = Span(f"{change:+}" if change else "", "good" if change > 0 else "bad")
        return line(_number(stat.title(), base), boost)

    health = f"{figure.health_left}/{full.health}" if figure.wounds else full.health
    has_moxie = figure.side is Side.PIONEER and not figure.is_familiar
    parts = [
        *(boosted("speed"), boosted("aim"), boosted("fight"), boosted("agility"), boosted("grit")),
        *(_number("Health", health), boosted("armor"), boosted("shield")),
        _number("Moxie", figure.moxie) if has_moxie else (),
        _number("Special", figure.special) if figure.special else (),
    ]
    return text.joined(parts, "  ")


def _number(name: str, value: int | str) -> Line:
    return line(f"{name} ", Span(str(value), "strong"))


def weapon_name(battle: Battle, figure: Figure, weapon_id: str, role: str = "") -> Line:
    """A weapon's name, with its uses left, or the shots left before it must be reloaded."""
    arm, fired = figure.weapons[weapon_id], figure.fired.get(weapon_id, 0)
    notes = [f"{arm.limit - figure.used.get(weapon_id, 0)} left"] if arm.limit else []
    if arm.limit and (spares := arms.spares(battle, figure, weapon_id)):
        notes.append(f"{len(spares)} spare")
    if arm.reload and fired:
        shots = arm.reload - fired
        notes.append(f"{text.counted(shots, 'shot')} loaded" if shots > 0 else "empty")
    return line(Span(arm.name, role), Span(f" ({', '.join(notes)})" if notes else "", "warning"))


def weapons(battle: Battle, figure: Figure) -> Iterator[Line]:
    """A line for each weapon. Fisticuffs is left out if there is something else to Brawl with."""
    armed = any(arm.brawls for name, arm in figure.weapons.items() if name != FISTICUFFS_ID)
    for name, arm in figure.weapons.items():
        if name != FISTICUFFS_ID or not armed:
            about = vocabulary.weapon(battle.content, arm)
            yield line(weapon_name(battle, figure, name, "strong"), f": {about}")


def abilities(battle: Battle, figure: Figure) -> Iterator[Line]:
    """A line for each ability, but only one for all those of a Keepsake or a Talent.

    One with no text is part of another, and is left out.
    """
    notes: dict[tuple[str, str], str] = {}
    for held in (each for group in figure.abilities.values() for each in group):
        if held.ability.text:
            name = battle.content.gear[held.gear].name if held.gear else held.ability.name
            left = stats.uses_left(battle, figure, held)
            note = "" if left is None else f" ({left} left)"
            notes[name, held.ability.text] = notes.get((name, held.ability.text)) or note
    for (name, rule), note in notes.items():
        yield line(Span(name, "strong"), Span(note, "warning"), f": {rule}")
