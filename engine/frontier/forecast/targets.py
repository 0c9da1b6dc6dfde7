"""Whom some Hostiles go for in a forecast, and how surely."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from engine.frontier import events as ev
from engine.frontier.forecast.sampling import Forecast
from engine.frontier.state import FigureId
from engine.kernel.events import Event


class Target(NamedTuple):
    figure: FigureId
    chance: float
    """That it is attacked by any of them."""
    is_certain: bool


def targets(forecast: Forecast, attackers: Collection[FigureId]) -> Sequence[Target]:
    """The Pioneers and wards that they attack, the surest first."""
    ours = {pioneer.id for pioneer in forecast.battle.pioneers}

    def attacked(events: Sequence[Event]) -> Iterator[FigureId]:
        attacks = (each for each in events if isinstance(each, ev.Attacked))
        aimed = (e.target for e in attacks if e.attacker in attackers and e.manner != "stray")
        return (figure for figure in dict.fromkeys(aimed) if figure in ours)

    counts = Counter(figure for events in forecast.samples for figure in attacked(events))
    certain = {t.target for t in forecast.threats if t.is_certain and t.attacker in attackers}
    found = (
        Target(figure, times / len(forecast.samples), figure in certain)
        for figure, times in counts.most_common()
    )
    return sorted(found, key=lambda each: not each.is_certain)
