"""The build on a run's last page: its themes, and as many of its hardest workers as fit."""

from engine.frontier.campaign.state import Campaign
from engine.kernel.decisions import Seat
from tui.frontier.campaign import build_sheet, sentences
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_COLUMN = 37
_DIVIDER = Span(" │ ", "frame")
_LEAST_ROWS = 3
"""A panel with less than this has no room for its themes."""


def panels(run: Campaign, width: int, height: int) -> list[Line]:
    """A panel for each Posse with a build. Each has a heading and a row, whatever the height."""
    seats = [seat for seat in run.seats if build_sheet.scores(run, seat)]
    return [row for seat in seats for row in _panel(run, seat, width, height // len(seats))]


def _panel(run: Campaign, seat: Seat, width: int, height: int) -> list[Line]:
    title = line(sentences.whose(run, seat), Span("The build", "title"))
    label = line(Span("── ", "frame"), text.joined([title, build_sheet.counts(run, seat)]), " ")
    rows = [text.fit(label, width, "─", "frame")]
    if height > _LEAST_ROWS:
        rows += text.wrap(build_sheet.themes(run, seat), width)[:1]
    across = max(1, width // _COLUMN)
    column = (width - len(_DIVIDER.text) * (across - 1)) // across
    cells = [_cell(*each, column) for each in build_sheet.scores(run, seat)]
    if len(cells) > (most := across * max(1, height - len(rows))):
        more = Span(f"and {len(cells) - most + 1} more: ", "dim")
        cells[most - 1 :] = [line(more, Span("b", "key"), Span(" shows all", "dim"))]
    starts = range(0, len(cells), across)
    rows += [text.joined(cells[n : n + across], _DIVIDER) for n in starts]
    return [(), *rows] if len(rows) < height else rows


def _cell(name: Line, deeds: list[Line], width: int) -> Line:
    """A piece's name, and the best of its deeds that fit beside it."""
    while len(deeds) > 1 and text.width_of(line(name, "  ", text.joined(deeds, ", "))) > width:
        deeds = deeds[:-1]
    return text.spread(name, line(" ", text.joined(deeds, ", ")), width)
