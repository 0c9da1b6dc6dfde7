"""A crew between games."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import evolve, field, frozen

from engine.kernel.events import Count
from engine.kernel.marks import Between, Id
from engine.salvage import crews
from engine.salvage.definitions.campaigns import Circuit, UpgradeId
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew, Hand, Officer
from engine.salvage.definitions.scenarios import MOST_CREWS
from engine.salvage.definitions.words import GearId, LootKind, SoldierId
from engine.skirmish.campaign import state as shared
from engine.skirmish.campaign.state import replaced

CAPTAIN, FIRST_MATE = OFFICERS = (0, 1)
"""Their places. The soldiers come after."""

Money = Annotated[int, Between(0, 10**7)]
_Names = Annotated[tuple[GearId, ...], Between(0, 200)]


@frozen(kw_only=True)
class CampaignSetup(shared.CampaignSetup):
    forces: Annotated[tuple[Crew, ...], Between(2, MOST_CREWS)]


@frozen
class Lot:
    """Something found. Gear has its price from the content, and may have charges `used`."""

    kind: Literal["gear", "credits", "trade_goods", "information", "secret"]
    worth: Money = 0
    gear: GearId = ""
    used: Count = 0


@frozen
class Wear:
    """How one member came out of a battle."""

    went_down: bool = False
    deserted: bool = False
    worn: _Names = ()
    broken: _Names = ()


@frozen(kw_only=True)
class Haul:
    """What a battle tells of a crew. The central token, if it was secured, is the first."""

    members: Annotated[tuple[Wear, ...], Between(2, 14)]
    loot: Annotated[tuple[LootKind, ...], Between(0, 40)] = ()
    central: bool = False
    deeds: Mapping[Id, Count] = field(factory=dict)
    experience: Money = 0
    credits: Money = 0
    """These two are the scenario's rewards, and bounties."""
    goods: Annotated[tuple[Money, ...], Between(0, 200)] = ()


@frozen(kw_only=True)
class Side(shared.Side):
    force: Crew
    credits: int = 0
    """Below 0, it is in debt."""
    experience: int = 0
    stores: tuple[Lot, ...] = ()
    ship: tuple[UpgradeId, ...] = ()
    haul: Haul | None = None
    """That of the last battle, unless the crew has started afresh since."""
    activations: int = 0
    """The powers that have worked between games, and have yet to earn experience."""
    secret: bool = False
    """Whether it has spent one on the central token."""
    market: tuple[GearId, ...] = ()
    haggles: int = 0
    robots: int = 0
    """The robots that it can take on for nothing."""
    spent: tuple[UpgradeId, ...] = ()
    """What the ship has done for it since the last battle."""
    waived: tuple[int, ...] = ()
    """Whose upkeep is spared for this game."""
    benched: Mapping[int, SoldierId] = field(factory=dict)
    """Who sits this game out, and what stands in."""
    issued: tuple[int, ...] = ()
    """Whose slot is filled from the ship for this game."""

    @classmethod
    def of(cls, content: Content, crew: Crew) -> "Side":
        hires = sum(content.soldier[hand.soldier].cost for hand in crew.soldiers)
        return cls(force=evolve(crew, seasoned=True), credits=crews.BUDGET - hires)

    @property
    def members(self) -> tuple[Officer | Hand, ...]:
        return self.force.members

    @property
    def officers(self) -> tuple[Officer, Officer]:
        return self.force.captain, self.force.first_mate

    @property
    def hands(self) -> list[tuple[int, Hand]]:
        """The soldiers, with their places."""
        return list(enumerate(self.force.soldiers, len(OFFICERS)))

    def level(self, place: int) -> int:
        return crews.level(self.officers[place], place == CAPTAIN)

    def with_member(self, place: int, *member: Any) -> "Side":
        """Given nobody, the place is left out."""
        captain, first_mate, *rest = replaced(self.members, place, *member)
        changes: Any = {"captain": captain, "first_mate": first_mate, "soldiers": tuple(rest)}
        return evolve(self, force=evolve(self.force, **changes))


@frozen(kw_only=True)
class Campaign(shared.Campaign[Side, Circuit]):
    content: Content
    setup: CampaignSetup
