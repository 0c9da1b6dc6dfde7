"""Phases, marked attacks, speech and the rest of a boss's doings, in words."""

import re
from collections.abc import Iterator

from engine.board.cells import area_of
from engine.frontier import events as ev
from engine.frontier.definitions import bosses
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.effects import Effect
from engine.frontier.queries import goals
from engine.frontier.queries.bosses import next_phase, phase_now, phases, rising
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Battle, Figure, Grenade
from engine.kernel.events import Event
from tui.frontier import statuses, words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_BAR = 8
ROOMY = 40
"""The width of a panel in which nothing needs to be shortened."""


def deed(content: Content, effect: Effect, whom: str) -> str:
    """One of the bosses' effects as a phrase, or nothing for any other."""
    match effect:
        case bosses.Become():
            return f"turn {whom} into {content.hostile[effect.hostile].name}"
        case bosses.Summon():
            return f"summon {content.hostile[effect.hostile].name}"
        case bosses.Rise(flees=True):
            return "get up, and flee the battle"
        case bosses.Rise():
            return f"rise once, with {effect.health} Health"
        case bosses.Mark():
            size = "" if effect.shape in ("row", "column") else f" of {effect.size}"
            weapon = content.weapon[effect.weapon].name
            return f"mark a {effect.shape}{size} at {whom} for {weapon} next Round"
        case bosses.Say():
            return "speak" if effect.who == "self" else f"have {whom} speak"
    return ""


def news(battle: Battle, event: Event) -> Line:
    """What the log says of one of the bosses' events, or nothing for any other."""
    match event:
        case ev.Said():
            return speech(battle, event)
        case ev.Became():
            changed = Span(event.sheet.name, "strong warning")
            return line(words.name(battle, event.figure), " becomes ", changed, ".")
        case ev.Rose():
            rises = Span(f" falls, and rises with {event.health} Health.", "warning")
            return line(words.name(battle, event.figure), rises)
        case ev.BossPhaseBegun() if phase := next_phase(battle, battle.figures[event.figure]):
            name = Span(phase.name, "strong warning")
            return line(words.name(battle, event.figure), " enters a new phase: ", name, ".")
        case ev.GrenadeLanded(grenade=mark) if mark.cells:
            marked = f"{text.counted(len(mark.cells), 'cell')} at {mark.at.x},{mark.at.y}"
            return line(_attack(battle, mark), f" will hit {marked} as Round {mark.due} ends.")
    return ()


def speech(battle: Battle, event: ev.Said) -> Line:
    names = {"self": event.figure, "target": event.target}

    def name(found: re.Match[str]) -> str:
        figure = battle.figures.get(names[found[1]])
        return figure.sheet.name if figure else "stranger"

    spoken = re.sub(rf"\{{({'|'.join(bosses.SPEECH_NAMES)})\}}", name, event.line)
    speaker = line(words.name(battle, event.figure), ": ") if event.figure else ()
    return line(speaker, Span(f'"{" ".join(spoken.split())}"', "title"))


def is_notable(figure: Figure) -> bool:
    """Whether a Hostile has rows of its own in the panel, as one that is alone or hunted does."""
    return figure.sheet.part in ("loner", "quarry")


def is_boss(battle: Battle, group: str) -> bool:
    """Whether a Group is a lone Hostile with phases, or one that is hunted."""
    sheet = battle.content.hostile[group]
    hunted = (figure.sheet.entry == group for figure in goals.quarry(battle))
    return sheet.lone and (bool(sheet.phases) or any(hunted))


def condition(battle: Battle, figure: Figure) -> Line:
    """A figure's phase, and whether it will rise."""
    return text.joined(
        [*_phase_names(battle, figure), Span(_second_wind(battle, figure), "warning")]
    )


def _phase_names(battle: Battle, figure: Figure) -> tuple[Line, Line]:
    """The phase that a figure is in, and the next with the Health at which it starts."""
    now, coming = phase_now(battle, figure), next_phase(battle, figure)
    present = line(Span(now.name if now else "", "warning"))
    if coming is None:
        return present, ()
    name, health = coming.name, coming.health
    return present, line(Span(f"{name} at ♥{health}", "dim", f"{name} at {health}"))


def _second_wind(battle: Battle, figure: Figure) -> str:
    if has_trait(battle, figure, "holds_on"):
        return "cannot be Nixed yet"
    held = rising(battle, figure)
    rise = bosses.rise_among(held.ability.effects) if held else None
    return "" if rise is None else "will run" if rise.flees else "will rise"


def condition_rows(battle: Battle, figure: Figure, width: int) -> Iterator[Line]:
    left, full = figure.health_left, figure.sheet.profile.health
    meter = text.meter(left / full, _BAR, "bad", Span(f"{left}/{full}"))
    borne = statuses.borne(battle, figure)
    if width < ROOMY:
        # A narrow panel has one row to spare. The Health is in the row above.
        now, coming = _phase_names(battle, figure)
        said = text.joined([*borne, Span(_second_wind(battle, figure), "warning"), coming or now])
        if said:
            yield line("  ", text.fit(said, min(text.width_of(said), width - 2)))
        return
    state = text.joined([meter if phases(battle, figure) else (), *borne])
    for said in filter(None, [state, condition(battle, figure)]):
        yield from (line("  ", row) for row in text.wrap(said, width - 2))


def marks(battle: Battle, briefly: bool = False) -> Iterator[Line]:
    """Each kind of marked attack, with when it lands and the Pioneers who stand in it."""
    areas: dict[tuple[Span, str], int] = {}
    for mark in (each for each in battle.grenades if each.cells):
        kind = _attack(battle, mark), "this" if mark.due <= battle.round else "next"
        areas[kind] = areas.get(kind, 0) | area_of(mark.cells)
    for (attack, when), area in areas.items():
        caught = words.ids(battle, [each.id for each in battle.pioneers if each.area & area])
        lands = f" {when} Round: " if briefly else f" lands {when} Round on "
        yield line(attack, lands, caught or "nobody")


def _attack(battle: Battle, mark: Grenade) -> Span:
    return Span(battle.weapon(mark.thrower, mark.weapon).name, "strong bad")
