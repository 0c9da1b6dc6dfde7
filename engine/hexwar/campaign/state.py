"""A Battle Group between battles."""

from typing import Annotated

from attrs import frozen

from engine.hexwar.definitions import MOST_SIDES, BattleGroup, Circuit, Content, Total, Veteran
from engine.kernel.marks import Between
from engine.skirmish.campaign import state as shared
from engine.skirmish.state import MOST_FIGURES


@frozen(kw_only=True)
class CampaignSetup(shared.CampaignSetup):
    forces: Annotated[tuple[BattleGroup, ...], Between(2, MOST_SIDES)]


@frozen
class Service:
    """What one unit did in a battle. `kills` are the enemy tokens that it destroyed."""

    kills: Total = 0
    fell: bool = False


Outing = Annotated[tuple[Service, ...], Between(0, MOST_FIGURES)]
"""What a battle tells of a side, in the order of its roster."""


@frozen(kw_only=True)
class Side(shared.Side):
    force: BattleGroup
    """Every unit is among its `veterans`, with honours or without."""
    supply: int = 0
    outing: Outing = ()
    """Of its last battle."""

    @property
    def roster(self) -> tuple[Veteran, ...]:
        return self.force.veterans


@frozen(kw_only=True)
class Campaign(shared.Campaign[Side, Circuit]):
    content: Content
    setup: CampaignSetup

    def room(self, seat: int) -> int:
        """The tokens by which a side is under the limit."""
        return self.setup.size - self.sides[seat].force.tokens(self.content)
