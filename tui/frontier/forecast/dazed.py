"""What a dazed Hostile will still do in this Round, although it skips its Order."""

from collections.abc import Iterator, Sequence

from engine.frontier import events as ev
from engine.frontier.definitions.bosses import Say
from engine.frontier.forecast.sampling import Forecast
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.events import Event
from tui.frontier import statuses, words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_OTHER_BUSINESS = (ev.HostileActivated, ev.Reacted, ev.TurnEnded, ev.PhaseBegun, ev.Exploded)


def still_does(forecast: Forecast, hostile: Figure) -> Line:
    """As in "still: Ripe → 1M 2S". It is empty if the Hostile is not dazed, or will do nothing."""
    battle, victims = forecast.battle, dict[str, dict[FigureId, None]]()
    for events in forecast.samples if statuses.is_dazed(battle, hostile) else ():
        for name, victim in _deeds(battle, hostile, events):
            victims.setdefault(name, {})[victim] = None
    ours = [each.id for each in battle.pioneers]
    deeds = (
        text.joined(
            [name, words.ids(battle, (each for each in ours if each in whom))],
            Span(" → ", "dim", " on "),
        )
        for name, whom in victims.items()
    )
    return line(Span("still: ", "warning"), text.joined(deeds, ", ")) if victims else ()


def _deeds(
    battle: Battle, hostile: Figure, events: Sequence[Event]
) -> Iterator[tuple[str, FigureId]]:
    """The name of each of its own abilities and attacks, alone and with each figure affected."""
    own, under_way = battle.hostile_sheet(hostile).abilities, ""
    for event in events:
        match event:
            case ev.AbilityUsed() if event.figure == hostile.id and event.ability in own:
                ability = battle.content.ability[event.ability]
                if not all(isinstance(each, Say) for each in ability.effects):
                    yield (under_way := ability.name), ""
            case ev.Attacked() if event.attacker == hostile.id:
                yield under_way or battle.weapon(hostile.id, event.weapon).name, event.target
            case ev.Moved(forced=True) | ev.Wounded() | ev.Stunned() | ev.StatusChanged():
                yield from [(under_way, event.figure)] if under_way else []
            case ev.AbilityUsed() if battle.content.ability[event.ability].when == "round_end":
                under_way = ""
            case _ if isinstance(event, _OTHER_BUSINESS):
                under_way = ""
