"""Playing cards, and the panel that shows a hand of them."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.heroes import cards
from engine.heroes.state import Battle
from engine.kernel.decisions import Seat
from tui.presenting.battle import Panel
from tui.skirmish import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "*": ""}
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RANKS = {
    "A": "Ace",
    "K": "King",
    "Q": "Queen",
    "J": "Jack",
    "T": "Ten",
    "9": "Nine",
    "8": "Eight",
    "7": "Seven",
    "6": "Six",
    "5": "Five",
    "4": "Four",
    "3": "Three",
    "2": "Two",
}
BONUSES = {
    "heal": "heals a Wound and stands up",
    "calm": "clears all Shock",
    "shoot": "+1 to shoot",
    "close": "+1 to fight",
    "reroll": "one reroll",
    "reload": "reloads free",
    "two_dice": "best of two dice",
}
BRIEFLY = {
    "heal": "+♥",
    "calm": "-Sh",
    "shoot": "gun",
    "close": "CC",
    "reroll": "re",
    "reload": "amm",
    "two_dice": "2d",
}
_WIDE = 5
"""The columns of one drawn card."""


def face(card: str) -> Span:
    if card in (cards.JOKER, cards.FACE_DOWN):
        return Span("Jkr", "title", "Joker") if card == cards.JOKER else Span("░░░", "dim")
    role = "bad" if cards.colour(card) == "red" else "strong"
    return Span(card[0].replace("T", "10") + _SUITS[card[1]], role, spoken(card))


def spoken(card: str) -> str:
    if card in (cards.JOKER, cards.FACE_DOWN):
        return "Joker" if card == cards.JOKER else "a card"
    return f"{_RANKS[card[0]]} of {_SUIT_NAMES[card[1]]}"


def rank(call: str) -> str:
    return f"{_RANKS[call]}{'es' if call == '6' else 's'}"


def bonus(card: str) -> str:
    return BONUSES.get(cards.bonus(card) or "", "")


def played(card: str, stands_for: str) -> Line:
    return line(face(card), line(" as ", face(stands_for)) if card != stands_for else "")


def _drawn(hand: Sequence[str], lit: int) -> Iterator[Line]:
    """The rows that draw some cards.

    The first `lit` are on the table. What each card does is written on its lower edge.
    """

    def edge(place: int, part: str) -> Span:
        return Span(part, "key" if place < lit else "frame")

    def foot(place: int, card: str) -> Line:
        note = "any" if cards.is_wild(card) else BRIEFLY.get(cards.bonus(card) or "", "")
        return line(
            edge(place, "└"), Span(note, "good") if note else "", edge(place, "───┘"[len(note) :])
        )

    numbered = list(enumerate(hand))
    yield line(*(edge(place, "┌─▼─┐" if place < lit else "┌───┐") for place, _ in numbered))
    yield line(
        *(
            line(edge(place, "│"), text.fit(line(face(card)), _WIDE - 2), edge(place, "│"))
            for place, card in numbered
        )
    )
    yield line(*(foot(place, card) for place, card in numbered))


def panel(battle: Battle, seat: Seat, width: int) -> Sequence[Panel]:
    """A seat's own cards, with the one that it is playing first. `battle` is as it sees it."""
    if not battle.round or battle.outcome:
        return ()
    if seat not in battle.seats:
        held = (line(words.side(battle, s), f" {len(battle.hands[s])}") for s in battle.seats)
        return [Panel("Cards held", list(held))]
    play = battle.play if battle.play and battle.play.seat == seat else None
    hand = (*([play.stands_for] if play else ()), *battle.seen_by(seat).hands[seat])
    if len(hand) * _WIDE <= width:
        none = "No cards left." if battle.call else "Not dealt yet."
        rows = list(_drawn(hand, bool(play))) if hand else [line(Span(none, "dim"))]
    else:
        faces = [
            line("►" if play and not place else "", face(card)) for place, card in enumerate(hand)
        ]
        across = max(1, width // 4)
        rows = [text.joined(faces[at : at + across], " ") for at in range(0, len(faces), across)]
    details = partial(_listed, hand, bool(play), battle.plans[seat])
    plan = text.plain(line(face(battle.plans[seat]))) if battle.plans[seat] else ""
    return [Panel(f"Hand · Ace as {plan}" if plan else "Hand", rows, details=details)]


def _listed(hand: Sequence[str], in_play: bool, plan: str) -> Panel:
    rows = []
    for place, card in enumerate(hand):
        does = "wild" if cards.is_wild(card) else bonus(card)
        now = "In play: " if in_play and not place else ""
        rows.append(line(now, Span(spoken(card), "strong"), f": {does}" if does else ""))
    return Panel("Cards", [*rows, line(f"Your next Ace is the {spoken(plan)}.")] if plan else rows)
