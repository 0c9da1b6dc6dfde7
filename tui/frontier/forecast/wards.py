"""Where wards will stop as the Round ends, on the board and in words."""

from collections.abc import Iterator

from engine.board.cells import area_of, footprint
from engine.frontier.forecast.sampling import Forecast
from engine.frontier.state import FigureId
from tui.frontier import words
from tui.presenting.battle import Layer
from tui.presenting.bearings import exactly
from tui.presenting.forecast import Drawing
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_EVEN = 0.5


def drawing(forecast: Forecast) -> Drawing:
    layers = []
    for ward, trip in forecast.trips.items():
        if _goes(forecast, ward):
            stop = footprint(trip.path[-1], forecast.battle.figures[ward].sheet.size)
            layers += [Layer(area_of(trip.path), "ward", "path"), Layer(stop, "ward", "halt")]
    told = text.joined(_fate(forecast, ward) for ward in forecast.trips)
    return Drawing(layers, [line("As the Round ends: ", told)] if told else ())


def changes(before: Forecast, after: Forecast) -> Iterator[Line]:
    """The wards that a plan sets moving, or holds up."""
    for ward in after.trips:
        if _goes(after, ward) != _goes(before, ward):
            yield _fate(after, ward)


def _goes(forecast: Forecast, ward: FigureId) -> bool:
    return bool(forecast.trips[ward].path) and forecast.dangers[ward].out <= _EVEN


def _fate(forecast: Forecast, ward: FigureId) -> Line:
    battle, trip = forecast.battle, forecast.trips[ward]
    if forecast.dangers[ward].out > _EVEN:
        return line(words.name(battle, ward), Span(" is likely to be Nixed first", "bad"))
    does = f"goes {exactly(battle.figures[ward].at, trip.path[-1])}" if trip.path else "stays put"
    return line(words.name(battle, ward), " likely " if trip.chance < 1 else " ", does)
