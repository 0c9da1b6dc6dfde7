"""The answers that mean the same at every stop on the trail."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Stop
from engine.frontier.campaign.state import Campaign
from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table, ask


def hear(table: Table[Campaign], stop: Stop) -> Rule[Answer | None]:
    """Ask, and give the answer, or None if it was one of those and has been dealt with."""
    match answer := (yield from ask(stop)):
        case an.Saddle():
            yield ev.Saddled(answer.pioneer, answer.rides)
        case an.Issue():
            yield ev.ItemIssued(answer.item, answer.holder)
        case an.Rename():
            yield ev.Renamed(answer.pioneer, answer.name)
        case an.DropPerk() if marshal := table.state.marshal(stop.seat):
            yield ev.PerkDropped(marshal.id, answer.perk)
        case an.PartWays():
            yield ev.PartedWays()
        case an.Amend():
            yield ev.PacksChanged(answer.amendment)
        case _:
            return answer
    return None
