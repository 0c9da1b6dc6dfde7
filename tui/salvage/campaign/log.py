"""A salvage campaign's events, in words."""

from collections.abc import Mapping

from engine.kernel.events import Event
from engine.salvage.campaign import events as ev
from engine.salvage.campaign.state import Campaign
from tui.salvage.campaign import phrases
from tui.toolkit.text import Part, Span, line

NOTABLE: Mapping[type[Event], str] = {
    ev.Left: "Loss",
    ev.Injured: "Injury",
    ev.Stripped: "Close call",
    ev.Promoted: "Promotion",
    ev.Appointed: "First mate",
    ev.Restarted: "Fresh start",
    ev.Levelled: "Level",
    ev.Found: "Loot",
    ev.Hired: "Recruit",
    ev.Bought: "Purchase",
    ev.Installed: "Ship",
}
_LEAVING = {
    "dead": " is buried.",
    "deserted": " does not come back.",
    "abandoned": " is left to the pirates.",
    "dismissed": " is paid off.",
}
_DEEDS = {
    "played": "playing",
    "loss": "losses",
    "unlock": "locks",
    "power": "powers",
    "rival": "rivals",
    "creature": "creatures",
}
_GAINS = {None: "", "haggle": " One sale will fetch more.", "recruit": " A robot waits in port."}


def told(run: Campaign, event: Event) -> Part:
    if words := _of_crew(run, event):
        return words
    if isinstance(event, ev.SalvageCampaignEvent) and (words := _of_member(run, event)):
        return line(Span(run.side.members[event.place].name, "strong"), words)
    return ""


def _of_crew(run: Campaign, event: Event) -> Part:
    content = run.content
    match event:
        case ev.Returned(_, haul):
            broken = (name for wear in haul.members for name in wear.broken)
            lost = [content.gear[name].name for name in broken if content.gear[name].sell]
            return f"Broken for good: {', '.join(lost)}." if lost else ""
        case ev.Promoted():
            return line(
                Span(run.side.force.first_mate.name, "strong"), " takes the captain's chair."
            )
        case ev.Appointed(officer):
            background = content.background[officer.background].name
            return line(Span(officer.name, "strong"), f", {background}, is the new first mate.")
        case ev.Restarted(crew):
            return f"The crew breaks up. {crew.name} starts from nothing."
        case ev.Paid(credits, "fees"):
            return f"Upkeep and fees come to {credits}cr."
        case ev.ShipUsed(upgrade):
            return f"The {content.upgrade[upgrade].name} is put to use."
        case ev.Schooled(experience, parts):
            sources = ", ".join(f"{_DEEDS.get(each.rule, each.rule)} {each.by}" for each in parts)
            return line(Span(f"{experience} experience", "good"), f": {sources}.")
        case ev.Found(lot):
            return line("Loot: ", Span(phrases.lot_in_full(run, lot), "moxie"), ".")
        case ev.MarketSeen(gear):
            side, wares = run.side, ", ".join(content.gear[name].name for name in gear)
            wasted = side.secret and not (side.haul and side.haul.central)
            opening = "The Secret came to nothing. " if wasted else ""
            return f"{opening}For sale: {wares or 'nothing'}."
        case ev.Hired(hand, price):
            kind = content.soldier[hand.soldier].name + (" robot" if hand.robot else "")
            cost = f"{price}cr" if price else "nothing"
            return line(Span(hand.name, "strong"), f", {kind}, signs on for {cost}.")
        case ev.Sold(lot, price, haggling):
            sold = "Sold after haggling" if haggling else "Sold"
            return f"{sold}: {phrases.lot_name(run, lot)}, {price}cr."
        case ev.Exploited(lot, experience) if lot.kind == "information":
            return f"Information is traded for {experience} experience."
        case ev.Exploited():
            return "A Secret is spent on the central token."
        case ev.Bought(gear, price):
            return f"Bought: {content.gear[gear].name}, {price}cr."
        case ev.Installed(upgrade, price):
            return f"The ship is fitted out: {content.upgrade[upgrade].name}, {price}cr."
    return ""


def _of_member(run: Campaign, event: Event) -> Part:
    """What follows its name."""
    content = run.content
    match event:
        case ev.Fated(_, fate, added_one):
            adds = ", and adds 1" if added_one else ""
            return line(" went down", adds, ": ", phrases.FATES[fate], ".")
        case ev.Weakened():
            return " will start the next game on half Health."
        case ev.Stripped(_, gear):
            return Span(f" loses {', '.join(content.gear[name].name for name in gear)}.", "bad")
        case ev.Injured(_, name):
            injury = content.injury[name]
            return line(" is injured: ", Span(injury.name, "bad"), f". {injury.text}")
        case ev.Left(_, why):
            return Span(_LEAVING[why], "" if why == "dismissed" else "bad")
        case ev.Paid(credits, why):
            return f" is {'treated' if why == 'treatment' else 'bought back'}, for {credits}cr."
        case ev.PowerTried(_, power, worked, gains):
            outcome = Span("it works.", "good") if worked else Span("no luck.", "warning")
            return line(f" tries {content.power[power].name}: ", outcome, _GAINS[gains])
        case ev.Levelled(place):
            return f" reaches level {run.side.level(place) + 1}{_growth(run, event)}."
        case ev.Equipped(_, lot):
            return f" takes the {phrases.lot_name(run, lot)}."
        case ev.Stowed(_, gear):
            return f" gives up the {content.gear[gear].name}."
        case ev.Traded(_, gear):
            return f" draws a {content.gear[gear].name}." if gear else " has the usual gun back."
        case ev.Bestowed(_, name):
            return f" has {content.condition[name].name}. {content.condition[name].text}"
        case ev.Waived():
            return " needs no upkeep for this game."
        case ev.Benched(_, stand_in):
            return f" sits this one out, and a {content.soldier[stand_in].name} stands in."
        case ev.Forgone():
            return " goes without treatment."
    return ""


def _growth(run: Campaign, event: ev.Levelled) -> str:
    match event.improvement:
        case "stat":
            return f", with +1 {event.what.title()}"
        case "power":
            return f", and learns {run.content.power[event.what].name}"
        case "activation":
            return f", and finds {run.content.power[event.what].name} 1 easier"
    return ""
