"""A warband between games."""

from typing import Annotated

from attrs import frozen

from engine.kernel.marks import Between
from engine.skirmish.campaign import state as shared
from engine.skirmish.state import MOST_FIGURES
from engine.weirdos import warbands
from engine.weirdos.definitions.campaigns import Circuit
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.warbands import Warband, Weirdo


@frozen(kw_only=True)
class CampaignSetup(shared.CampaignSetup):
    forces: Annotated[tuple[Warband, ...], Between(2, 2)]


@frozen
class Outing:
    """What a battle tells of a warband: the places of those who were ever out of action."""

    fallen: Annotated[tuple[shared.Place, ...], Between(0, MOST_FIGURES)] = ()


@frozen(kw_only=True)
class Side(shared.Side):
    force: Warband
    """Each of its entries is one figure."""
    points: int = 0
    """What it has to spend."""
    fallen: tuple[int, ...] = ()
    """Who has yet to roll for recovery."""

    @property
    def roster(self) -> tuple[Weirdo, ...]:
        return self.force.weirdos


@frozen(kw_only=True)
class Campaign(shared.Campaign[Side, Circuit]):
    content: Content
    setup: CampaignSetup

    def cost_of(self, weirdo: Weirdo) -> int:
        """What a figure costs the side whose turn it is."""
        return warbands.cost_of(self.content, self.side.force, weirdo)
