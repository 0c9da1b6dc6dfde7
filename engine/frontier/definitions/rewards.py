"""What a trail offers toward a build: after a fight, at a cache, and in town."""

from typing import Annotated

from attrs import frozen

from engine.frontier.definitions.kit import Coin
from engine.kernel.marks import Amount, Between


@frozen(kw_only=True)
class Rewards:
    """The choice that follows a fight that is won, on a trail with `lands`.

    Each card's kind is drawn by its weight. A Wanted, a boss and a cache offer only Keepsakes.
    """

    keepsake: Amount = 3
    """The weight of a Keepsake."""
    weapon: Amount = 2
    """The weight of a weapon."""
    recruit: Amount = 1
    """The weight of a recruit. One is always offered while a saddle is empty."""
    promotion: Amount = 4
    """The weight of a promotion, which brings a choice of Talents."""
    cards: Annotated[int, Between(1, 3)] = 3
    """How many there are to choose from."""
    coin: Coin = 15
    """What taking none of them pays."""
    boss_trains: bool = True
    """Whether a boss's Keepsakes are followed by a choice of Talents."""
    comeback_trains: bool = False
    """Whether the first win after a failed fight also brings a choice of Talents."""
    lean: Amount = 1
    """A Keepsake or Talent of a theme that is held has its weight added so many times more."""
    for_sale: Annotated[int, Between(0, 4)] = 1
    """How many Keepsakes a town sells."""
