"""The deck and the call (Turn Sequence, Special Cards). A card is its rank and then its suit."""

from collections.abc import Container
from typing import Annotated, Literal

from engine.kernel.marks import Matches

Card = Annotated[str, Matches(r"[AKQJT2-9][SHDC]|A\*|\?\?|", "a card such as QH")]
Bonus = Literal["heal", "calm", "shoot", "close", "reroll", "reload", "two_dice"]

RANKS = "KQJT98765432"
"""In the order that they are called."""
SUITS = "SHDC"
DECK = tuple(rank + suit for rank in "A" + RANKS for suit in SUITS)
JOKER = "A*"
FACE_DOWN = "??"
LAST = RANKS[-1] + SUITS[-1]
"""The last card to be called, which is what an Ace with no plan stands for."""

_BONUSES: dict[str, Bonus] = {
    "QH": "heal",
    "QS": "calm",
    "JS": "shoot",
    "JH": "shoot",
    "JD": "close",
    "JC": "close",
    "7": "reroll",
    "6": "reload",
    "2": "two_dice",
}


def deck(jokers: int) -> list[str]:
    return [*DECK, *[JOKER] * jokers]


def is_wild(card: str) -> bool:
    return card.startswith("A")


def is_court(card: str) -> bool:
    return card[0] in "KQJ"


def colour(card: str) -> Literal["red", "black"]:
    return "red" if card[1] in "HD" else "black"


def bonus(card: str) -> Bonus | None:
    return _BONUSES.get(card) or _BONUSES.get(card[:1])


def is_special(card: str) -> bool:
    return is_wild(card) or bonus(card) is not None


def place(card: str) -> tuple[int, int]:
    """Where a card comes in the call. The Aces sort before it, and the Joker last of them."""
    return RANKS.find(card[0]), f"{SUITS}*".find(card[1])


def precedence(card: str, stands_for: str) -> tuple[int, ...]:
    """A real card goes before an Ace that stands for it, and Aces go by their own suits."""
    return *place(stands_for), is_wild(card), place(card)[1]


def worth_declaring(favoured: Container[str]) -> list[str]:
    """What an Ace might be called. Any other card does the same as one of these, only later.

    `favoured` has the colours that give one of the side's figures a third action.
    """
    red, black = ("H" if "red" in favoured else ""), ("C" if "black" in favoured else "")
    suits = {"Q": "SH", "J": f"S{red}D{black}"}
    return [rank + suit for rank in RANKS for suit in suits.get(rank, f"S{red}")]
