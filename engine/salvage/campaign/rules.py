"""The salvage campaign as the kernel sees it."""

from collections.abc import Mapping

from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.salvage import results
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import levels, loot, muster, port, services, survival
from engine.salvage.campaign.reducer import REDUCER
from engine.salvage.campaign.state import OFFICERS, Campaign, CampaignSetup, Haul, Side, Wear
from engine.salvage.campaign.tactician import CampaignTactician
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew
from engine.salvage.definitions.scenarios import Scenario
from engine.salvage.state import Battle
from engine.skirmish.campaign.rules import AutomaticStage, InteractiveStage, SkirmishCampaign


class SalvageCampaign(SkirmishCampaign[Campaign]):
    revision = 1
    event_family = ev.SalvageCampaignEvent
    answer_family = say.SalvageCampaignAnswer
    setup_type = CampaignSetup
    reducer = REDUCER
    tactician = CampaignTactician
    report_type = say.Report
    amend_type = say.Amend
    before = (
        InteractiveStage("port", port.decision, port.spend),
        AutomaticStage("powers_before", services.before_game),
        InteractiveStage("muster", muster.decision, muster.prepare),
    )
    after = (
        AutomaticStage("survival", survival.survive, after_the_last_battle=True),
        AutomaticStage("powers_after", services.after_game),
        AutomaticStage("experience", levels.learn),
        AutomaticStage("loot", loot.count),
    )

    def start(self, content: Content, setup: CampaignSetup) -> Campaign:
        sides = tuple(Side.of(content, crew) for crew in setup.forces)
        return Campaign(content=content, setup=setup, sides=sides)

    def weight(self, scenario: Scenario) -> int:
        return scenario.weight

    def fielded(self, run: Campaign, seat: Seat) -> Crew:
        return muster.fielded(run, run.sides[seat])

    def scored(self, battle: Battle, seat: Seat) -> int:
        return len(battle.secured(seat))

    def result(self, battle: Battle, seat: Seat) -> Haul:
        result = results.result(battle, seat)
        return Haul(
            members=tuple(Wear(e.went_down, e.deserted, e.worn, e.broken) for e in result.members),
            loot=result.loot,
            central=result.central,
            deeds=dict(result.deeds),
            experience=sum(each.experience for each in result.rewards),
            credits=sum(each.credits for each in result.rewards),
            goods=result.goods,
        )

    def returned(self, seat: Seat, result: Haul) -> Event:
        return ev.Returned(seat, result)

    def figures(self, run: Campaign, seat: Seat) -> Mapping[str, int]:
        side = run.sides[seat]
        return {
            "levels": sum(map(side.level, OFFICERS)),
            "credits": side.credits,
            "upgrades": len(side.ship),
            "buried": side.buried,
        }
