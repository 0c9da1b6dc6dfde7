"""A unit's stat sheet."""

from collections.abc import Iterator, Sequence

from engine.hexwar.definitions import Content, Honour, Unit, Veteran
from tui.skirmish import words
from tui.skirmish.forms import Option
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


def gain(honour: Honour) -> str:
    """As in "+1 Armour"."""
    return next(f"+{honour.by} {title}" for title, stat, _ in _STATS if stat == honour.stat)


def honour_card(honour: Honour) -> list[Line]:
    return [line(Span(honour.name, "title")), line(gain(honour)), line(honour.text)]


def honours(content: Content, names: Sequence[str]) -> str:
    return ", ".join(f"{e.name} ({gain(e)})" for e in (content.honour[name] for name in names))


def veteran_card(content: Content, veteran: Veteran) -> list[Line]:
    won = [line(Span(honours(content, veteran.honours), "good"))] if veteran.honours else []
    return [line(Span(veteran.title(content), "title")), *won, *sheet(veteran.sheet(content))]


def veteran_option(content: Content, veteran: Veteran) -> Option:
    gains = ", ".join(gain(content.honour[name]) for name in veteran.honours)
    role = content.unit[veteran.unit].role
    return Option(veteran.title(content), veteran_card(content, veteran), gains or role)
