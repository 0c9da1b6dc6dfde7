"""The computer's way of spending Supply: it rebuilds its first list, and then drills the best."""

from engine.hexwar.campaign.answers import Drill, Hire
from engine.hexwar.campaign.state import Campaign
from engine.hexwar.prices import prefers_gun
from engine.kernel.decisions import Answer
from engine.skirmish.campaign.bots import CampaignBot
from engine.skirmish.campaign.decisions import Listed

_ANY_RECRUIT, _A_MISSING_ONE = 100, 200


class CampaignTactician(CampaignBot):
    def worth(self, decision: Listed, answer: Answer) -> float:
        run = decision.run
        assert isinstance(run, Campaign)
        match answer:
            case Hire(name):
                first, now = run.setup.forces[run.turn].fielded, run.side.force.fielded
                is_missing = now.count(name) < first.count(name)
                tokens = run.content.unit[name].tokens
                return (_A_MISSING_ONE if is_missing else _ANY_RECRUIT) + tokens
            case Drill(place, honour):
                unit = run.side.roster[place].sheet(run.content)
                skill = "ballistic_skill" if prefers_gun(unit) else "melee_skill"
                uses = {"health": 4, skill: 3, "weapon_power": 2, "armour": 2}
                return unit.tokens * uses.get(run.content.honour[honour].stat, 1)
        return 0
