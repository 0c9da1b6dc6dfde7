"""A unit's stat sheet."""

from collections.abc import Iterator

from engine.hexwar.definitions import Unit
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_STATS = (
    ("S", "speed", "Speed: the tiles that it can move"),
    ("BS", "ballistic_skill", "Ballistic Skill: its chance in ten to hit with a shot"),
    ("MS", "melee_skill", "Melee Skill: set against the enemy's, to hit in melee"),
    ("A", "armour", "Armour: less the enemy's WP, its chance in ten to save"),
    ("H", "health", "Health: the wounds that destroy it"),
    ("WR", "weapon_range", "Weapon Range: how far it shoots; 0 is no gun"),
    ("WP", "weapon_power", "Weapon Power: taken from the Armour of what it hits"),
)


def stats(unit: Unit) -> Line:
    parts = (line(Span(f"{short} ", "dim"), str(getattr(unit, stat))) for short, stat, _ in _STATS)
    return text.joined([*parts, "indirect" if unit.indirect else ""])


def sheet(unit: Unit) -> Iterator[Line]:
    yield stats(unit)
    yield text.joined([unit.role.capitalize(), text.counted(unit.tokens, "token")])
    yield from (line(unit.text), ())
    for short, stat, meaning in _STATS:
        yield line(Span(f"{short:2} {getattr(unit, stat):2} ", "strong"), Span(meaning, "dim"))
    if unit.indirect:
        yield line(Span("Indirect: it can shoot at what it cannot see, at -2", "dim"))


def unit_card(unit: Unit) -> list[Line]:
    return [line(Span(unit.name, "title")), *sheet(unit)]
