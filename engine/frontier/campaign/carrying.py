"""What a trail event does to the Wounds and FRAK that are carried through a land.

Outside a land nothing is carried, so nothing changes.
"""

from engine.frontier.campaign import events as ev
from engine.frontier.campaign import ledger, roster
from engine.frontier.campaign.state import Campaign, Encounter, Pioneer
from engine.frontier.definitions import trail_events as te
from engine.frontier.state import STARTING_FRAK
from engine.kernel.decisions import Seat


def wounds(run: Campaign, at: Encounter, effect: te.Wound | te.Heal) -> list[tuple[Pioneer, int]]:
    """Each Pioneer whose Wounds would change, and by how many."""

    def amount(pioneer: Pioneer) -> int:
        spare = roster.health_left(run, pioneer) - 1
        return min(effect.amount, pioneer.wounds if isinstance(effect, te.Heal) else spare)

    concerned = ledger.concerned(run, at, effect.who) if run.road else []
    return [(each, by) for each in concerned if (by := amount(each)) > 0]


def frak(run: Campaign, seat: Seat, effect: te.ChangeFrak) -> int:
    """By how much a Posse's FRAK would change."""
    if not run.road:
        return 0
    return max(-run.frak[seat], min(effect.by, max(0, STARTING_FRAK - run.frak[seat])))


def changes(
    run: Campaign, at: Encounter, effect: te.Wound | te.Heal | te.ChangeFrak
) -> list[ev.CampaignEvent]:
    if isinstance(effect, te.Heal):
        return [ev.Healed(each.id, by, "trail") for each, by in wounds(run, at, effect)]
    if isinstance(effect, te.Wound):
        return [ev.WoundsCarried(each.id, each.wounds + by) for each, by in wounds(run, at, effect)]
    by = frak(run, at.seat, effect)
    left = tuple(had + by if seat == at.seat else had for seat, had in enumerate(run.frak))
    return [ev.FrakCarried(left)] if by else []
