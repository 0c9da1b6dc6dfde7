"""A figure's sheet, and the cards of what it can buy."""

from collections.abc import Iterable, Iterator

from engine.weirdos import warbands
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.kit import Ability, Purchase
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.queries.dice import Pair
from tui.skirmish import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

ATTRIBUTES = {
    "speed": ("Speed", "How many of its three actions can be Moves."),
    "defence": ("Defence", "Rolled against shots and blows."),
    "firepower": ("Firepower", "Rolled to shoot. With any, it needs a gun."),
    "prowess": ("Prowess", "Rolled to fight."),
    "will": ("Will", "Rolled to recover, and to use and withstand powers."),
}


def pair(dice: Pair) -> str:
    return f"2d{dice.sides}" + (f"{dice.plus:+}" if dice.plus else "")


def points(cost: int) -> str:
    return text.counted(cost, "point")


def stats(weirdo: Weirdo) -> Line:
    levels = {title: getattr(weirdo, name) for name, (title, _) in ATTRIBUTES.items()}
    return words.stat_line({title: each for title, each in levels.items() if each != "none"})


def kit(abilities: Iterable[Ability]) -> Iterator[Line]:
    for each in abilities:
        yield line(Span(f"{each.name}: ", "strong"), Span(each.text, "dim"))


def ability_card(_: object, ability: Ability) -> list[Line]:
    cost = points(ability.cost) if isinstance(ability, Purchase) else "free"
    return [text.joined([Span(ability.name, "title"), cost]), line(ability.text)]


def weirdo_card(content: Content, warband: Warband, weirdo: Weirdo) -> list[Line]:
    cost = points(warbands.cost_of(content, warband, weirdo))
    return [
        text.joined([Span(weirdo.name, "title"), cost + (" each" if weirdo.count > 1 else "")]),
        stats(weirdo),
        (),
        *kit(warbands.purchases(content, weirdo).values()),
        *kit(content.quirk[name] for name in weirdo.quirks),
    ]


def warband_card(content: Content, warband: Warband) -> Iterator[Line]:
    yield text.joined([Span(warband.name, "title"), points(warbands.cost(content, warband))])
    yield from (line(warband.text), ()) if warband.text else [()]
    for place, weirdo in enumerate(warband.weirdos):
        gear = ", ".join(each.name for each in warbands.purchases(content, weirdo).values())
        name = f"{weirdo.count} {weirdo.name}" if place else f"{weirdo.name} (leader)"
        yield line(Span(f"{name}: ", "strong"), Span(gear, "dim"))
    yield ()
    yield from traits(content, warband)


def traits(content: Content, warband: Warband) -> Iterator[Line]:
    if warband.trait:
        yield from kit([content.warband_trait[warband.trait]])
    if warband.leader_trait:
        yield from kit([content.leader_trait[warband.leader_trait]])
