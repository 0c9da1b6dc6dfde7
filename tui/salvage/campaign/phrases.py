"""The names and cards of what a crew has between games."""

from collections.abc import Iterator, Mapping

from engine.kernel.decisions import Seat
from engine.salvage.campaign import ledger
from engine.salvage.campaign.state import OFFICERS, Campaign, Lot
from engine.salvage.definitions.campaigns import Fate
from engine.salvage.definitions.crews import Hand
from tui.salvage import cards
from tui.skirmish.campaign.campaign_text import distinct
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

FATES: Mapping[Fate, Span] = {
    "dead": Span("dead", "bad"),
    "injury": Span("a lasting injury", "bad"),
    "badly_wounded": Span("badly wounded", "warning"),
    "close_call": Span("a close call", "warning"),
    "recovered": Span("a full recovery", "good"),
}
FATE_MEANINGS: Mapping[Fate, str] = {
    "dead": "That is the end of them.",
    "injury": "It is rolled for, and is for good.",
    "badly_wounded": "Half Health next game, or a doctor's bill.",
    "close_call": "All the finds that they carry are lost.",
    "recovered": "No harm done.",
}
_LOTS = {
    "trade_goods": ("Trade Goods", "Somebody, somewhere, wants these."),
    "information": ("Information", "It can be sold, or traded for experience."),
    "secret": (
        "Secret",
        "Sell it, or spend it on a game: secure the central token, and pick any find.",
    ),
}


def lot_name(run: Campaign, lot: Lot) -> str:
    if gear := run.content.gear.get(lot.gear):
        return gear.name + (f" ({gear.charges - lot.used} left)" if lot.used else "")
    return f"{lot.worth}cr" if lot.kind == "credits" else _LOTS[lot.kind][0]


def lot_in_full(run: Campaign, lot: Lot) -> str:
    return lot_name(run, lot) + (f" worth {lot.worth}cr" if lot.kind in _LOTS else "")


def lot_card(run: Campaign, lot: Lot) -> list[Line]:
    if lot.gear:
        return cards.gear_card(run.content, run.content.gear[lot.gear])
    about = _LOTS[lot.kind][1] if lot.kind in _LOTS else "Money."
    return [line(Span(lot_in_full(run, lot), "title")), line(about)]


def names(run: Campaign, seat: Seat) -> list[str]:
    return distinct([each.name for each in run.sides[seat].members])


def calling(run: Campaign, seat: Seat, place: int) -> str:
    side = run.sides[seat]
    if isinstance(member := side.members[place], Hand):
        return run.content.soldier[member.soldier].name + (" robot" if member.robot else "")
    return f"{'Mate' if place else 'Captain'}, level {side.level(place)}"


def member_card(run: Campaign, seat: Seat, place: int) -> list[Line]:
    side = run.sides[seat]
    title, *rest = cards.member_card(run.content, side.members[place], place)
    notes: list[Part] = [
        f"level {side.level(place)}" if place in OFFICERS else "",
        Span("on half Health" if side.members[place].halved else "", "warning"),
        Span("sits this game out" if place in side.benched else "", "warning"),
    ]
    return [text.joined([title, *notes]), *rest]


def holdings(run: Campaign, seat: Seat) -> Iterator[Part]:
    side = run.sides[seat]
    lists = {
        "Stores": [lot_in_full(run, lot) for lot in side.stores],
        "Ship": [each.name for each in ledger.upgrades(run, side)],
    }
    for title, items in lists.items():
        yield line(Span(f"{title}: ", "strong"), ", ".join(items) or "bare")
