"""How the Posse is holding up in a land: its Health, FRAK and Keepsakes."""

from collections.abc import Iterator

from attrs import evolve

from engine.frontier.campaign.state import Campaign, Pioneer
from engine.kernel.decisions import Seat
from tui.frontier.campaign.pioneer_card import MOST_HEARTS, hearts
from tui.frontier.campaign.sentences import name_of
from tui.frontier.words import seat_role
from tui.toolkit import text
from tui.toolkit.list_page import CardPane
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_POSSES = ("1st ", "2nd ")
_WIDE = 110
_PANEL, _WIDE_PANEL = 27, 38


def frak(run: Campaign, seat: Seat) -> Line:
    return line("FRAK ", Span(str(run.frak[seat]), "strong" if run.frak[seat] else "bad"))


def party(run: Campaign) -> list[Pioneer]:
    """The riders of every Posse, and then whoever is hurt or laid up in camp."""
    riders = [each for seat in run.seats for each in run.riders(seat)]
    others = (each for seat in run.seats for each in run.posse(seat) if each not in riders)
    return riders + [each for each in others if each.wounds or each.resting]


def keepsakes(run: Campaign) -> list[str]:
    return [run.content.keepsake[name].name for purse in run.purses for name in purse.keepsakes]


def panel(run: Campaign, room: Size, patient: Pioneer | None = None) -> list[Line]:
    """A row for each of the `party`, and what they have. `f` marks the `patient`."""
    rows = []
    for each in party(run)[: room.height - 2]:
        state = Span("f " if each == patient else "", "key")
        shown = line(Span("laid up", "warning")) if each.resting else hearts(run, each)
        health = text.fit(shown, MOST_HEARTS)
        name, right = name_of(each), line(" ", state, health)
        if text.width_of(line(name, right)) > room.width:
            name = name_of(evolve(each, nickname=""))
        rows.append(text.spread(line(name), right, room.width))
    for seat in run.seats:
        whose = Span(_POSSES[seat] if run.seats[1:] else "", seat_role(seat))
        coin = line(Span(str(run.purses[seat].coin), "moxie"), " Coin")
        rows.append(line(whose, text.joined([frak(run, seat), coin])))
    names = keepsakes(run)
    kept = text.wrap(text.joined(Span(name, "road") for name in names), room.width, 0)
    if not names or len(rows) + len(kept) > room.height:
        count = Span(text.counted(len(names), "Keepsake"), "road")
        kept = [line(count if names else Span("No Keepsakes yet", "dim"))]
    gap: list[Line] = [()] if len(rows) + len(kept) < room.height else []
    return [*rows, *gap, *kept][: room.height]


def panel_width(width: int) -> int:
    return _WIDE_PANEL if width >= _WIDE else _PANEL


def beside(run: Campaign, card: CardPane, size: Size, patient: Pioneer | None = None) -> list[Line]:
    """A card, and the Posse's condition to the right of it."""
    width = panel_width(size.width)
    rows = panel(run, Size(width - 4, size.height - 2), patient)
    posse = text.boxed("The Posse", [line(" ", row) for row in rows], width, size.height)
    left = card.draw(Size(size.width - width, size.height))
    return [a + b for a, b in zip(left, posse, strict=True)]


def report(run: Campaign) -> Iterator[Line]:
    """The same, for a listener."""
    yield from (line(name_of(each), hearts(run, each)) for each in party(run) if each.wounds)
    for seat in run.seats:
        whose = run.purses[seat].name if run.seats[1:] else ""
        unhurt = "" if run.hurt(seat) else "nobody is hurt"
        yield text.joined([whose, frak(run, seat), f"{run.purses[seat].coin} Coin", unhurt])
