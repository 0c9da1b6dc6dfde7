"""The computer's way of spending points: it saves for recruits, and refits for the last game."""

from engine.kernel.decisions import Answer
from engine.skirmish.campaign.bots import CampaignBot
from engine.skirmish.campaign.decisions import Listed, Nominate
from engine.weirdos import warbands
from engine.weirdos.campaign import port
from engine.weirdos.campaign.answers import Hire, Mend, Refit
from engine.weirdos.campaign.state import Campaign
from engine.weirdos.definitions.kit import Ability
from engine.weirdos.definitions.warbands import Weirdo, sides_of

_A_RECRUIT = 100
"""More than any refit is worth."""
_A_GRANT = 0.5


def _matters(weirdo: Weirdo, stat: str) -> float:
    """How much a step of a stat does for a figure."""
    attack = "firepower" if weirdo.ranged_weapon else "prowess"
    return 1 if stat.startswith((attack, "defence")) else 0.25


def _use(weirdo: Weirdo, ability: Ability) -> float:
    boosts = sum(each.by * _matters(weirdo, each.stat) for each in ability.boosts)
    return boosts + _A_GRANT * bool(ability.grants or ability.uses)


def _might(run: Campaign, weirdo: Weirdo) -> float:
    """About what a figure adds to its rolls. A step of die type adds 2."""
    dice = (name for name in warbands.ATTRIBUTE_COSTS if name != "speed")
    rolled = sum(sides_of(getattr(weirdo, name)) * _matters(weirdo, name) for name in dice)
    kit = sum(_use(weirdo, run.content.equipment[name]) for name in weirdo.equipment)
    return weirdo.speed + rolled + kit


class CampaignTactician(CampaignBot):
    def worth(self, decision: Listed, answer: Answer) -> float:
        run = decision.run
        assert isinstance(run, Campaign)
        roster, price = run.side.roster, port.price(run, answer)
        match answer:
            case Nominate(place):
                knack = run.content.quirk[decision.about]
                return _use(roster[place], knack) * run.cost_of(roster[place])
            case Hire(weirdo) if weirdo in port.kindred(run):
                return _A_RECRUIT + price
            case Refit(place, weirdo) if run.games_left == 1:
                return (_might(run, weirdo) - _might(run, roster[place])) / (1 + price)
            case Mend(place, scar) if run.games_left == 1:
                return -_use(roster[place], run.content.quirk[scar]) / (1 + price)
        return 0
