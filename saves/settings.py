"""A player's settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from attrs import evolve, field, frozen

from content.files import BadFileError, read_as
from engine import rulebooks
from engine.kernel.rulebook import Rulebook
from engine.kernel.schema import Id, Name, unknown
from engine.kernel.standing import StandingOrder
from saves.home import store_as

Speed = Literal["slow", "normal", "fast", "instant"]
Glyphs = Literal["automatic", "ascii"]
AUTOMATIC = "automatic"


@frozen(kw_only=True)
class Settings:
    theme: Id = AUTOMATIC
    """Until one is chosen, it is whichever suits the terminal."""
    speed: Speed = "normal"
    """How quickly the Hostiles' doings are played out."""
    show_odds: bool = True
    hints: bool = True
    """Whether a rule is explained the first time that it bites."""
    number_pad: bool = False
    """Whether digits move the cursor on the board, instead of picking figures."""
    glyphs: Glyphs = "automatic"
    keys: Mapping[Id, Name] = field(factory=dict)
    """A battle's keys that differ from the usual ones, by action."""
    orders: Mapping[Id, Mapping[Id, StandingOrder]] = field(factory=dict)
    """Standing orders that differ from the defaults, by rulebook and then topic."""

    def orders_for(self, rulebook: Rulebook[Any]) -> Mapping[str, StandingOrder]:
        return {**rulebook.standing_orders, **self.orders.get(rulebook.id, {})}

    def with_order(self, rulebook: Rulebook[Any], topic: str, order: StandingOrder) -> "Settings":
        own = {**self.orders.get(rulebook.id, {}), topic: order}
        return evolve(self, orders={**self.orders, rulebook.id: own})


def load(path: Path) -> Settings:
    settings = read_as(Settings, path) if path.exists() else Settings()
    for rules, orders in settings.orders.items():
        if rules not in rulebooks.IDS:
            raise BadFileError(f"{path}: orders: {unknown('rulebook', rules, rulebooks.IDS)}")
        topics = rulebooks.load(rules).standing_orders
        for topic in orders.keys() - topics.keys():
            raise BadFileError(f"{path}: orders.{rules}: {unknown('topic', topic, topics)}")
    return settings


def store(path: Path, settings: Settings) -> None:
    store_as(path, settings)
