"""The hexwar campaign as the kernel sees it."""

from collections.abc import Mapping

from attrs import evolve

from engine.hexwar.campaign import answers as say
from engine.hexwar.campaign import events as ev
from engine.hexwar.campaign import port, recovery
from engine.hexwar.campaign.reducer import REDUCER
from engine.hexwar.campaign.state import Campaign, CampaignSetup, Outing, Service, Side
from engine.hexwar.campaign.tactician import CampaignTactician
from engine.hexwar.definitions import BattleGroup, Content
from engine.hexwar.state import DESTROYED, Battle
from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.rules import AutomaticStage, InteractiveStage, SkirmishCampaign

_MOST_TALLIED = 999


class HexwarCampaign(SkirmishCampaign[Campaign]):
    revision = 1
    event_family = ev.HexwarCampaignEvent
    answer_family = say.HexwarCampaignAnswer
    setup_type = CampaignSetup
    reducer = REDUCER
    tactician = CampaignTactician
    report_type = say.Report
    amend_type = say.Amend
    before = (InteractiveStage("port", port.decision, port.spend),)
    after = (AutomaticStage("recovery", recovery.recover),)

    def start(self, content: Content, setup: CampaignSetup) -> Campaign:
        """Any tokens that a side has not spent are its first Supply."""
        sides = tuple(
            Side(
                force=evolve(each, units=(), veterans=each.members, text=""),
                supply=setup.size - each.tokens(content),
            )
            for each in setup.forces
        )
        return Campaign(content=content, setup=setup, sides=sides)

    def fielded(self, run: Campaign, seat: Seat) -> BattleGroup:
        return run.sides[seat].force

    def scored(self, battle: Battle, seat: Seat) -> int:
        """Enemy tokens destroyed, since one mission's points are not like another's."""
        return min(sum(each.kills for each in battle.force(seat)), _MOST_TALLIED)

    def result(self, battle: Battle, seat: Seat) -> Outing:
        return tuple(Service(each.kills, each.fate == DESTROYED) for each in battle.force(seat))

    def returned(self, seat: Seat, result: Outing) -> Event:
        return ev.Returned(seat, result)

    def figures(self, run: Campaign, seat: Seat) -> Mapping[str, int]:
        side = run.sides[seat]
        return {"veterans": sum(bool(each.honours) for each in side.roster), "lost": side.buried}
