"""The weirdos campaign as the kernel sees it."""

from collections.abc import Mapping

from attrs import evolve

from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.rules import AutomaticStage, InteractiveStage, SkirmishCampaign
from engine.skirmish.state import figure_id
from engine.weirdos import warbands
from engine.weirdos.campaign import answers as say
from engine.weirdos.campaign import events as ev
from engine.weirdos.campaign import port, recovery
from engine.weirdos.campaign.reducer import REDUCER
from engine.weirdos.campaign.state import Campaign, CampaignSetup, Outing, Side
from engine.weirdos.campaign.tactician import CampaignTactician
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.warbands import Warband
from engine.weirdos.queries import scoring
from engine.weirdos.state import Battle


class WeirdosCampaign(SkirmishCampaign[Campaign]):
    revision = 1
    event_family = ev.WeirdosCampaignEvent
    answer_family = say.WeirdosCampaignAnswer
    setup_type = CampaignSetup
    reducer = REDUCER
    tactician = CampaignTactician
    report_type = say.Report
    amend_type = say.Amend
    before = (InteractiveStage("port", port.decision, port.spend),)
    after = (AutomaticStage("recovery", recovery.recover),)

    def start(self, content: Content, setup: CampaignSetup) -> Campaign:
        def side(force: Warband) -> Side:
            roster = tuple(evolve(each, count=1) for each in warbands.roster(force))
            unspent = max(0, setup.size - warbands.cost(content, force))
            return Side(force=evolve(force, weirdos=roster, seasoned=True), points=unspent)

        return Campaign(content=content, setup=setup, sides=tuple(map(side, setup.forces)))

    def fielded(self, run: Campaign, seat: Seat) -> Warband:
        return run.sides[seat].force

    def scored(self, battle: Battle, seat: Seat) -> int:
        """Points put out of action, since one scenario's score is not like another's."""
        return scoring.slain_by(battle, seat)

    def result(self, battle: Battle, seat: Seat) -> Outing:
        places = range(len(battle.setup.forces[seat].weirdos))
        return Outing(tuple(n for n in places if battle.figures[figure_id(seat, n)].slain))

    def returned(self, seat: Seat, result: Outing) -> Event:
        return ev.Returned(seat, result)

    def figures(self, run: Campaign, seat: Seat) -> Mapping[str, int]:
        side = run.sides[seat]
        return {"members": len(side.roster), "buried": side.buried}
