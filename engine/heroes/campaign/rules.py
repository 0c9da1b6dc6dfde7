"""The heroes campaign as the kernel sees it."""

from collections.abc import Mapping

from attrs import evolve

from engine.heroes.campaign import answers as say
from engine.heroes.campaign import events as ev
from engine.heroes.campaign import port, recovery
from engine.heroes.campaign.reducer import REDUCER
from engine.heroes.campaign.state import Campaign, CampaignSetup, Outing, Side
from engine.heroes.campaign.tactician import CampaignTactician
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew
from engine.heroes.state import Battle
from engine.kernel.campaign import Engagement
from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.rules import AutomaticStage, InteractiveStage, SkirmishCampaign


class HeroesCampaign(SkirmishCampaign[Campaign]):
    revision = 1
    event_family = ev.HeroesCampaignEvent
    answer_family = say.HeroesCampaignAnswer
    setup_type = CampaignSetup
    reducer = REDUCER
    tactician = CampaignTactician
    report_type = say.Report
    amend_type = say.Amend
    before = (InteractiveStage("port", port.decision, port.spend),)
    after = (AutomaticStage("recovery", recovery.recover, after_the_last_battle=True),)

    def start(self, content: Content, setup: CampaignSetup) -> Campaign:
        return Campaign(content=content, setup=setup, sides=tuple(map(Side.of, setup.forces)))

    def fielded(self, run: Campaign, seat: Seat) -> Crew:
        return port.fielded(run, seat)

    def engagement(self, state: Campaign) -> Engagement:
        due = super().engagement(state)
        return due._replace(setup=evolve(due.setup, part=state.first_part))

    def scored(self, battle: Battle, seat: Seat) -> int:
        return battle.renown_earned(seat)

    def result(self, battle: Battle, seat: Seat) -> Outing:
        places = range(len(battle.setup.forces[seat].members))
        conditions = tuple(battle.condition(seat, place) for place in places)
        return Outing(battle.renown_earned(seat), battle.renown_spent(seat), conditions)

    def returned(self, seat: Seat, result: Outing) -> Event:
        return ev.Returned(seat, result)

    def figures(self, run: Campaign, seat: Seat) -> Mapping[str, int]:
        side = run.sides[seat]
        return {"members": len(side.roster), "buried": side.buried}
