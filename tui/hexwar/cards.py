"""A unit's stat sheet."""

from collections.abc import Iterator

from engine.hexwar.definitions import Unit
from tui.skirmish import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_STATS = (
    ("Speed", "speed", "The tiles that it can move."),
    ("Ballistic", "ballistic_skill", "Ballistic Skill, its chance in ten to hit with a shot."),
    ("Melee", "melee_skill", "Melee Skill, which is set against the enemy's to hit in melee."),
    ("Armour", "armour", "Less the enemy's Power, its chance in ten to save."),
    ("Health", "health", "The wounds that destroy it."),
    ("Range", "weapon_range", "Weapon Range, how far it shoots. With 0, it has no gun."),
    ("Power", "weapon_power", "Weapon Power, which is taken from the Armour of what it hits."),
)
MEANINGS = {title: meaning for title, _, meaning in _STATS}


def sheet(unit: Unit) -> Iterator[Line]:
    yield words.stat_line({title: getattr(unit, stat) for title, stat, _ in _STATS})
    yield text.joined([unit.role.capitalize(), text.counted(unit.tokens, "token")])
    if unit.indirect:
        yield line(Span("Indirect: ", "strong"), "it can shoot at what it cannot see, at -2.")
    yield line(Span(unit.text, "dim"))


def unit_card(unit: Unit) -> list[Line]:
    key = (line(Span(f"{title}: {meaning}", "dim")) for title, meaning in MEANINGS.items())
    return [line(Span(unit.name, "title")), *sheet(unit), (), *key]
