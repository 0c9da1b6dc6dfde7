"""Statuses and counters as players see them: marks, names, and lines of the log and previews."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import CounterEntry
from engine.frontier.definitions.statuses import Inflict, StatusEntry
from engine.frontier.queries import faces, tallies
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.interactions import readiness
from engine.frontier.queries.odds import odds
from engine.frontier.queries.stats import abilities, has_trait
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.events import Event
from tui.frontier import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_DAZED = Span("z", "good")


def is_dazed(battle: Battle, figure: Figure) -> bool:
    """Whether a Hostile has an Order still to come in this Round, and will skip it."""
    waiting = figure.side is Side.HOSTILE and figure.on_board and figure.id not in battle.acted
    return waiting and has_trait(battle, figure, "dazed")


def _borne(battle: Battle, figure: Figure) -> Iterator[tuple[StatusEntry, int]]:
    for name, borne in figure.statuses.items() if figure.on_board else ():
        yield battle.content.status[name], borne.stacks


def _named(status: StatusEntry, stacks: int = 0) -> Span:
    """As in "Burning 2". One that does not stack has no number."""
    return Span(status.name + (f" {stacks}" if stacks and status.most > 1 else ""), status.colour)


def board_mark(battle: Battle, figure: Figure) -> Span | None:
    """The mark of a daze, or else of the newest status, since the board has room for one."""
    if is_dazed(battle, figure):
        return _DAZED
    if not figure.statuses:
        return None
    status = battle.content.status[list(figure.statuses)[-1]]
    return Span(status.mark, status.colour)


def marks(battle: Battle, figure: Figure) -> Line:
    """As in "^2!", for a Pioneer's row."""
    return tuple(
        Span(
            f"{each.mark}{stacks if stacks > 1 else ''}",
            each.colour,
            f", {_named(each, stacks).text}",
        )
        for each, stacks in _borne(battle, figure)
    )


def borne(battle: Battle, figure: Figure) -> list[Span]:
    """A figure's statuses by name."""
    return [_named(*each) for each in _borne(battle, figure)]


def key_rows(battle: Battle, figures: Iterable[Figure], width: int) -> list[Line]:
    """As in "^ Burning 2: a b", for a panel. It says what the marks on the board mean."""
    bearers: dict[Line, list[FigureId]] = {}
    for figure in figures:
        for status, stacks in _borne(battle, figure):
            label = line(Span(f"{status.mark} ", status.colour, ""), _named(status, stacks))
            bearers.setdefault(label, []).append(figure.id)
    told = text.joined(line(label, ": ", words.ids(battle, who)) for label, who in bearers.items())
    return [line("  ", row) for row in text.wrap(told, width - 2, indent=0)] if told else []


def names(battle: Battle, figure: Figure) -> Line:
    """A figure's statuses, and its counters that have names."""
    dazed = Span("Dazed, so skips its Order", "good") if is_dazed(battle, figure) else ""
    counted = counters(battle.content, figure.counters)
    return text.joined([dazed, *borne(battle, figure), counted], ", ")


def counters(content: Content, values: Mapping[str, int]) -> Line:
    return text.joined((_counted(*each) for each in _shown(content, values)), ", ")


def _shown(content: Content, values: Mapping[str, int]) -> list[tuple[CounterEntry, int]]:
    return [(each, values[k]) for k, each in content.counter.items() if each.name and values.get(k)]


def _counted(counter: CounterEntry, value: int) -> Span:
    return Span(f"{counter.name}{f' {value}' if counter.most > 1 else ''}", "strong")


def explained(battle: Battle, figure: Figure) -> Iterator[Line]:
    """A line for each of a figure's statuses and named counters, for its card."""
    for status, stacks in _borne(battle, figure):
        yield line(_named(status, stacks), ": ", rule(status))
    yield from counters_explained(battle.content, figure.counters)


def counters_explained(content: Content, values: Mapping[str, int]) -> Iterator[Line]:
    for counter, value in _shown(content, values):
        yield text.joined([_counted(counter, value), counter.text], ": ")


def rule(status: StatusEntry) -> str:
    """A status's text, and how it stacks and ends."""
    period = status.lasts if status.lasts == "activation" else status.lasts.title()
    parts = [
        status.text,
        f"It stacks to {status.most}." if status.most > 1 else "",
        f"It loses {text.counted(status.fades, 'stack')} a Round." if status.fades else "",
        f"It ends with the {period}.",
    ]
    return " ".join(filter(None, parts))


def legend(battle: Battle) -> Iterator[Line]:
    figures = (*battle.pioneers, *battle.hostiles)
    for status in dict.fromkeys(each for f in figures for each, _ in _borne(battle, f)):
        mark = Span(status.mark, status.colour)
        yield line("  ", mark, f"   Beside a figure, {status.name}. {status.text}")
    if any(is_dazed(battle, figure) for figure in figures):
        yield line("  ", _DAZED, "   Beside a Hostile, Dazed. It will skip its Order.")


def change(before: Battle, event: Event) -> Line:
    """The log's line for a change to a status or to a counter with a name, if the event is one."""
    match event:
        case ev.StatusChanged():
            status, who = before.content.status[event.status], words.name(before, event.figure)
            if not event.stacks:
                said = line(who, " loses ", _named(status))
            elif event.status in before.figures[event.figure].statuses:
                said = line(who, " now has ", _named(status, event.stacks))
            else:
                said = line(who, " gains ", _named(status, event.stacks))
            return line(said, _credit(before, event.cause, event.by or event.figure), ".")
        case ev.CounterChanged() if name := before.content.counter[event.counter].name:
            whose = line(words.name(before, event.figure), ": ") if event.figure else ()
            credit = _credit(before, event.cause, event.figure)
            return line(whose, Span(name, "strong"), f" is now {event.value}", credit, ".")
    return ()


def _credit(battle: Battle, cause: str, owner: str) -> Span:
    return Span(f" ({words.rule(battle, cause, owner)})" if cause else "", "dim")


def preview(battle: Battle, strike: Strike, moxie: int, show_odds: bool) -> Line:
    """What the target of a strike bears, and what the strike may inflict on it."""
    target = battle.figures[strike.guard.target]
    has = text.joined(borne(battle, target), ", ")
    offered = []
    for chance, listed in _chances(battle, strike, moxie):
        for effect, is_sure in _inflictions(listed):
            status = battle.content.status[effect.status]
            if tallies.stacks(target, effect.status) < status.most:
                shown = text.chance(chance) if show_odds and is_sure else ""
                offered.append(text.joined([_named(status), shown], " "))
    inflicts = line("may inflict ", text.joined(offered, ", ")) if offered else ()
    return text.joined([line("target has ", has) if has else (), inflicts])


def _chances(
    battle: Battle, strike: Strike, moxie: int
) -> Iterator[tuple[Fraction, tuple[effects.Effect, ...]]]:
    """The effects that a strike's dice can set off, each list with its chance."""
    me, target = battle.figures[strike.attacker], battle.figures[strike.guard.target]
    for trigger in strike.triggers:
        yield faces.of_weapon(trigger).chance(strike.dice, moxie), trigger.effects
    for each in strike.on_faces:
        yield each.chance(strike.dice, moxie), each.effects
    battle = battle.during(me.weapons[strike.weapon], strike.manner)
    for held in abilities(battle, me, "hits"):
        if not readiness(battle, me, held) and hold(battle, held.ability.if_, me, target):
            yield odds(strike, moxie).hit, held.ability.effects


def _inflictions(
    listed: Iterable[effects.Effect], is_sure: bool = True
) -> Iterator[tuple[Inflict, bool]]:
    """Each `inflict` on the target, and whether it hangs on nothing more."""
    for effect in listed:
        if isinstance(effect, Inflict) and effect.who == "target":
            yield effect, is_sure and effect.per is None
        yield from _inflictions(effects.branches(effect), is_sure=False)
