"""A crew between games."""

from typing import Annotated, Literal

import attrs
from attrs import frozen

from engine.heroes.definitions.campaigns import Circuit, FateId
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, Member
from engine.kernel.decisions import Seat
from engine.kernel.events import Count
from engine.kernel.marks import Between
from engine.skirmish.campaign import state as shared
from engine.skirmish.definitions import MOST_SIDES

Condition = Literal["fit", "wounded", "out_of_action"]


@frozen(kw_only=True)
class CampaignSetup(shared.CampaignSetup):
    forces: Annotated[tuple[Crew, ...], Between(2, MOST_SIDES)]


@frozen
class Outing:
    """What a battle tells of a crew. Its `conditions` are in the order that it was fielded."""

    earned: Count
    spent: Count
    conditions: Annotated[tuple[Condition, ...], Between(0, 40)]


@frozen
class Hand:
    """A place on the roster. `condition` and `fate` hold from a battle until they are settled."""

    member: Member
    resting: bool = False
    condition: Condition = "fit"
    fate: FateId | None = None


@frozen(kw_only=True)
class Side(shared.Side):
    force: Crew
    """Its members are on the `roster`, and not here."""
    roster: tuple[Hand, ...]
    renown: int = 0

    @classmethod
    def of(cls, crew: Crew) -> "Side":
        bare = attrs.evolve(crew, members=(), grown=True)
        return cls(force=bare, roster=tuple(map(Hand, crew.members)))

    @property
    def crew(self) -> Crew:
        """The crew with all its members, fit or not."""
        members = tuple(hand.member for hand in self.roster)
        return attrs.evolve(self.force, members=members, renown=self.renown)


@frozen(kw_only=True)
class Campaign(shared.Campaign[Side, Circuit]):
    content: Content
    setup: CampaignSetup

    @property
    def first_part(self) -> str | None:
        """What the first seat plays in the next game, if the parts alternate and it has any."""
        scenarios = self.content.scenario
        parts = scenarios[self.scenario].parts_for(len(self.sides))
        if not (parts and self.circuit.alternates):
            return None
        earlier = sum(bool(scenarios[each.scenario].parts) for each in self.chapters)
        return parts[earlier % len(parts)]

    def needs_backing(self, seat: Seat) -> bool:
        """Whether a side lost or drew its last game, and has another to play."""
        return (
            bool(self.chapters and self.games_left) and seat not in self.chapters[-1].tally.winners
        )
