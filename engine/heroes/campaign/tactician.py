"""The computer's way of spending Renown: bodies first, then traits and gear."""

from collections import Counter

from engine.heroes import crews
from engine.heroes.campaign import answers as say
from engine.heroes.campaign import port
from engine.heroes.campaign.state import Campaign, Hand
from engine.heroes.definitions.crews import Member
from engine.heroes.definitions.kit import Ability
from engine.kernel.decisions import Answer
from engine.skirmish.campaign.bots import CampaignBot
from engine.skirmish.campaign.decisions import Listed, Nominate, Take

_FULL_CREW = 5
_LARGE_CREW = 7


def _standing(run: Campaign, member: Member) -> int:
    """About the Renown that it would take to replace."""
    return run.content.role[member.role].price * (1 + len(member.traits)) + 3 * len(member.gear)


def _harm(run: Campaign, hand: Hand) -> float:
    fate = run.content.fate[hand.fate or ""]
    share = 10 * fate.dies + 3 * fate.scars + fate.wounds + fate.rests
    return share * (1 + _standing(run, hand.member))


def _bite(ability: Ability) -> int:
    """How much it does, for good or ill."""
    return sum(abs(each.by) for each in ability.boosts) + 2 * len(ability.grants)


class CampaignTactician(CampaignBot):
    def worth(self, decision: Listed, answer: Answer) -> float:
        run = decision.run
        assert isinstance(run, Campaign)
        roster = run.sides[decision.seat].roster
        match decision.subject, answer:
            case "luck", Nominate(place):
                return _harm(run, roster[place])
            case "scar", Take(trait):
                return -_bite(run.content.trait[trait])
            case "gear", Take(gear):
                return _bite(run.content.gear[gear])
            case "carrier", Nominate(place):
                member = roster[place].member
                return _standing(run, member) / (1 + 3 * len(member.gear)) - roster[place].resting
            case "port", _:
                return self._purchase(run, answer)
        return 0

    def _purchase(self, run: Campaign, answer: Answer) -> float:
        side, jitter = run.side, self.stream.below(100) / 100
        count, slots = len(side.roster), Counter[str]()
        slots.update(run.content.role[hand.member.role].slot for hand in side.roster)
        match answer:
            case say.Restart(crew):
                # What it could still hire counts for a crew that is all but gone.
                ruined = count + side.renown // 2 <= 1 < len(crew.members)
                return (20 + jitter) * ruined
            case say.Hire(member) if member.guns or member.close_weapon:
                slot = run.content.role[member.role].slot
                lacking = slot in ("leader", "specialist") and not slots[slot]
                if count < _FULL_CREW:
                    return 10 + jitter + lacking * port.price(run, answer)
                return (count < _LARGE_CREW) * (1 + 2 * jitter + 4 * lacking)
            case say.Train(place, trait) if count >= _FULL_CREW:
                return self._lesson(run, side.roster[place].member, trait) * (1 + 2 * jitter)
            case say.Rummage() if count >= _FULL_CREW:
                return 2 + 1.5 * jitter
        return 0

    def _lesson(self, run: Campaign, member: Member, trait: str) -> bool:
        """The bot trusts the ready crews to know which traits go with a weapon."""
        if crews.picks(run.content, run.side.force, member) + 2 <= len(member.traits):
            return False
        others = (each for crew in run.content.crew.values() for each in crew.members)
        return any(trait in e.traits and e.guns[:1] == member.guns[:1] for e in others)
