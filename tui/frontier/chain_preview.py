"""The preview of all that an ability leads to, in words and on the board."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.board.cells import area_of, bit
from engine.frontier import events as ev
from engine.frontier.forecast.chains import Chain, chains
from engine.frontier.queries import blasts
from engine.frontier.queries.interactions import Interaction
from engine.frontier.state import Battle, FigureId, Side
from engine.kernel.events import Event
from tui.frontier import words
from tui.frontier.forecast.chances import percent
from tui.presenting.battle import Layer, Plan
from tui.presenting.bearings import exactly
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SAMPLES = 16
_Fact = tuple[FigureId, Line]
"""Something that happens to a figure, or to the ground if there is none."""


def preview(battle: Battle, user: FigureId, use: Interaction, moxie: int, show_odds: bool) -> Plan:
    """A line for each figure that is affected, in the order of events, with marks and a warning."""
    ways = chains(battle, user, use, moxie, _SAMPLES)
    first = ways[0]
    certain = set(_facts(battle, first.after, first.events[: first.certain]))
    counts = Counter(
        fact for way in ways for fact in dict.fromkeys(_facts(battle, way.after, way.events))
    )
    told: dict[FigureId, list[Line]] = {}
    for fact, count in counts.items():
        odds = line(" ", percent(count / len(ways)) if show_odds else "perhaps")
        told.setdefault(fact[0], []).append(line(fact[1], () if fact in certain else odds))
    lines = [
        line(line(words.name(battle, who), ": ") if who else (), text.joined(facts, ", "))
        for who, facts in told.items()
        if not who or who in battle.figures
    ]
    return Plan(lines=lines, layers=_layers(battle, ways), warning=_warning(battle, user, ways))


def _facts(before: Battle, battle: Battle, events: Sequence[Event]) -> Iterator[_Fact]:
    ends = {event.figure: event for event in events if isinstance(event, ev.Moved)}
    hurt = set[FigureId]()
    for event in events:
        who = event.figure
        match event:
            case ev.Moved() if event is ends[who] and who in before.figures:
                yield who, line("goes ", exactly(before.figures[who].at, event.path[-1]))
            case ev.Swapped():
                yield who, line("changes places with ", words.name(battle, event.target))
            case ev.Collided():
                yield who, line("hits ", words.name(battle, event.met) if event.met else "a wall")
            case ev.Wounded():
                # Two like Wounds are two facts, so that the second has its own chance.
                more = "then " if who in hurt else ""
                hurt.add(who)
                harm = "Fault" if battle.figures[who].side is Side.PROP else "Wound"
                cause = words.rule(battle, event.cause, event.by or who)
                yield who, line(f"{more}{text.counted(event.amount, harm)} ({cause})")
            case ev.Nixed():
                fate = "destroyed" if battle.figures[who].side is Side.PROP else "Nixed"
                cause = "" if who in hurt else f" ({words.rule(battle, event.cause, who)})"
                yield who, line(Span(fate, "strong"), cause)
            case ev.Stunned():
                yield who, line(Span("Stunned", "warning"))
            case ev.Healed():
                yield who, line(f"heals {event.amount}")
            case ev.Exploded():
                weapon = battle.weapon(event.source.thrower, event.source.weapon).name
                yield "", line(Span(f"{weapon} goes off", "warning"))
            case ev.GrenadeLanded():
                weapon = battle.weapon(event.grenade.thrower, event.grenade.weapon).name
                yield "", line(f"{weapon} is set for Kaboom")
            case ev.TerrainChanged() if _is_laid(battle, event):
                ground = battle.content.terrain[event.terrain].name
                yield "", line(f"{ground} on {text.counted(len(event.cells), 'cell')}")


def _is_laid(battle: Battle, event: ev.TerrainChanged) -> bool:
    """Whether it is news, and not just the ground under a prop that slides or is destroyed."""
    return event.terrain != battle.floor and not battle.content.terrain[event.terrain].prop


def _layers(battle: Battle, ways: Sequence[Chain]) -> list[Layer]:
    covered = path = halts = hurt = 0
    for way in ways:
        for event in way.events:
            match event:
                case ev.Moved():
                    path |= area_of(event.path)
                    halts |= bit(way.after.figures[event.figure].at)
                case ev.Exploded(source=shell) | ev.GrenadeLanded(grenade=shell):
                    radius = way.after.weapon(shell.thrower, shell.weapon).blast
                    covered |= blasts.blast_area(battle, shell.at, radius)
                case ev.TerrainChanged() if _is_laid(battle, event):
                    covered |= area_of(event.cells)
                case ev.Wounded() | ev.Nixed() | ev.Stunned() if event.figure in battle.figures:
                    hurt |= battle.figures[event.figure].area
    return [
        Layer(covered, "template", "template"),
        Layer(path, "path", "path"),
        Layer(halts, "flash", "halt"),
        Layer(hurt, "at_risk"),
    ]


def _warning(battle: Battle, user: FigureId, ways: Sequence[Chain]) -> str:
    """A Wound to the user is often the ability's price, so only a Nix of theirs is warned of."""
    for way in ways:
        for event in way.events:
            harmed = isinstance(event, ev.Nixed) or (
                isinstance(event, ev.Wounded) and event.figure != user
            )
            figure = battle.figures.get(event.figure)
            if harmed and figure and figure.side is Side.PIONEER:
                return f"That puts {figure.sheet.name} in harm's way."
    return ""
