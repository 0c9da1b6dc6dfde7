"""A campaign's Pioneers as they would take the field, and what each of them can carry."""

from attrs import evolve

from engine.frontier import muster
from engine.frontier.campaign.state import (
    NOBODY,
    Applicant,
    Campaign,
    Item,
    Pioneer,
    PioneerId,
    Ware,
)
from engine.frontier.definitions.drafting import Quirk
from engine.frontier.definitions.sheets import Marshal, Past, Rank, Recruit
from engine.frontier.definitions.trail import Backstory, Injury
from engine.frontier.recruiting import MOST_LIMITED_ITEMS
from engine.frontier.state import Sheet
from engine.kernel.decisions import Seat

ROSTER_SIZE = 12
MOST_PERKS = 3
MARSHAL_SLOTS = 4
DEPUTY_SLOTS = 2
"""For issued items, on top of a discipline's own kit."""


def enlisted(run: Campaign, pioneer: Pioneer) -> Marshal | Recruit:
    """A Pioneer in the terms of a battle's set-up."""
    content, items = run.content, run.carried(pioneer.id)
    marks: list[Backstory | Injury | Quirk] = [content.injury[name] for name in pioneer.injuries]
    if pioneer.backstory:
        marks.append(content.backstory[pioneer.backstory])
    if pioneer.quirk:
        marks.append(content.quirk[pioneer.quirk])
    gain = pioneer.gain.plus(run.trail.gain)
    for mark in marks:
        gain = gain.plus(mark.gain)
    past = Past(
        gain=gain,
        abilities=(*(name for mark in marks for name in mark.abilities), *_ways(run, pioneer)),
        spent=tuple(item.ware.id for item in items for _ in range(item.used)),
        wounds=pioneer.wounds,
    )
    weapons = tuple(item.ware.id for item in items if item.ware.kind == "weapon")
    gear = tuple(item.ware.id for item in items if item.ware.kind == "gear")
    if pioneer.is_marshal:
        marshal = Marshal(name=pioneer.name, training=pioneer.training, perks=pioneer.perks)
        return evolve(marshal, weapons=weapons, gear=gear, past=past)
    recruit = Recruit(name=pioneer.name, discipline=pioneer.discipline, rank=pioneer.rank)
    return evolve(recruit, talents=pioneer.talents, weapons=weapons, gear=gear, past=past)


def _ways(run: Campaign, pioneer: Pioneer) -> tuple[str, ...]:
    """The rule and tools that a drafted Marshal gives to everyone in the Posse."""
    drafted = run.purses[pioneer.seat].marshal if pioneer.seat in run.seats else None
    entry = run.content.marshal.get(drafted or "")
    return (*entry.rule, *entry.tools) if entry else ()


def sheet(run: Campaign, pioneer: Pioneer) -> Sheet:
    """A Pioneer's Profile, kit and abilities, with all that they and their Posse have counted."""
    seat = pioneer.seat
    keepsakes = run.purses[seat].keepsakes if seat in run.seats and not pioneer.gone else ()
    return muster.pioneer_sheet(run.content, enlisted(run, pioneer), "", seat, keepsakes)


def health_left(run: Campaign, pioneer: Pioneer) -> int:
    return sheet(run, pioneer).profile.health - pioneer.wounds


def newcomer(run: Campaign, seat: Seat, applicant: Applicant) -> Pioneer:
    """The Pioneer that an applicant would be, with the experience of their rank."""
    return Pioneer(
        id=len(run.pioneers) + 1,
        seat=seat,
        name=applicant.name,
        discipline=applicant.discipline,
        rank=applicant.rank,
        quirk=applicant.quirk,
        experience=experience_for(run, applicant.rank),
    )


def founder(run: Campaign, seat: Seat) -> Pioneer:
    """A seat's first Marshal, alive or dead."""
    return next(each for each in run.pioneers.values() if each.founder and each.seat == seat)


def kept_with_the_badge(run: Campaign, heir: Pioneer, discipline: str) -> list[Ware]:
    """A new Marshal gives up their discipline's kit, all but the weapon that they know best."""
    best = Ware.listed(run.content.deputy[discipline].weapons[:1], ())
    return [ware for ware in best if not carrying_refusal(run, heir, ware)]


def new_item(run: Campaign, seat: Seat, ware: Ware, holder: PioneerId = NOBODY) -> Item:
    return Item(run.last_item + 1, seat, ware, holder)


def experience_for(run: Campaign, rank: Rank) -> int:
    schooling = run.trail.schooling
    return {"regular": 0, "veteran": schooling.veteran, "elite": schooling.elite}[rank]


def next_milestone(run: Campaign, pioneer: Pioneer) -> int | None:
    """The experience at which a Deputy's next rank comes, or a Marshal's next Perk."""
    schooling = run.trail.schooling
    steps = schooling.perks if pioneer.is_marshal else (schooling.veteran, schooling.elite)
    return min((step for step in steps if step > pioneer.experience), default=None)


def has_room(run: Campaign, seat: Seat) -> bool:
    return len(run.posse(seat)) < ROSTER_SIZE


def slots(pioneer: Pioneer) -> int:
    return MARSHAL_SLOTS if pioneer.is_marshal else DEPUTY_SLOTS


def able_to_carry(run: Campaign, seat: Seat, ware: Ware) -> list[Pioneer]:
    return [each for each in run.posse(seat) if not carrying_refusal(run, each, ware)]


def carrying_refusal(run: Campaign, pioneer: Pioneer, ware: Ware) -> str | None:
    """Why a Pioneer cannot be issued one more item, or None if they can."""
    content, has = run.content, sheet(run, pioneer)
    kit = Ware.listed(has.weapons, has.gear)
    # Uses are counted by id, so a weapon and a piece of gear that share one cannot go together.
    if any(each.id == ware.id for each in kit):
        return f"{pioneer.name} has one already."
    if len(run.carried(pioneer.id)) >= slots(pioneer):
        return f"{pioneer.name} can be issued only {slots(pioneer)} items."
    limited = sum(each.entry(content).limit > 0 for each in kit)
    if ware.entry(content).limit and limited >= MOST_LIMITED_ITEMS:
        return f"Nobody can carry more than {MOST_LIMITED_ITEMS} items with a Limit."
    return None
