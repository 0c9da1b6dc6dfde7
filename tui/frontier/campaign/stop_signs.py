"""How each kind of stop is named and drawn on the map."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.frontier.campaign.state import StopKind


class Sign(NamedTuple):
    name: str
    symbol: str
    role: str
    picture: tuple[str, ...]
    """What stands over the symbol on a large map."""
    promise: str = ""
    """What a stop that is no fight has to offer."""


SIGNS: Mapping[StopKind, Sign] = {
    "fight": Sign("Fight", "×", "bad", (" o   o ", "/|= =|\\")),
    "wanted": Sign("Wanted", "$", "warning", (".-----.", "|(o_o)|")),
    "town": Sign(
        "Town",
        "⌂",
        "key",
        (" _ /\\_ ", "|o||o.|"),
        "A market, recruits and a doctor, all of them pleased to see your Coin.",
    ),
    "campfire": Sign(
        "Campfire",
        "^",
        "good",
        (" /\\  ( ", "/||\\,^,"),
        "Rest, and heal every Wound, or train. The night is too short for both.",
    ),
    "cache": Sign(
        "Cache",
        "¤",
        "moxie",
        (" _____ ", "[__o__]"),
        "Somebody buried something and never came back. A reward, and no fight.",
    ),
    "event": Sign(
        "Event",
        "?",
        "strong",
        ("<==|   ", "   |==>"),
        "Something is waiting by the road, and it will want an answer.",
    ),
    "boss": Sign("Boss", "Ø", "health", (" \\_^_/ ", " (o o) ")),
}
