"""What a crew costs, what makes it illegal, and its members' numbers (Assembling a Crew)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew, Hand, Member, Officer
from engine.salvage.definitions.traits import Gear
from engine.salvage.definitions.words import SUITS, Stat

BUDGET = 400
MOST_SOLDIERS = 8
MOST_SPECIALISTS = 4
CAPTAIN_LEVEL = 15
LOWEST_ACTIVATION = 4

_CAPTAIN: Mapping[Stat, int] = {
    "move": 6,
    "fight": 3,
    "shoot": 2,
    "armour": 9,
    "will": 3,
    "health": 16,
}
_FIRST_MATE: Mapping[Stat, int] = {**_CAPTAIN, "fight": 2, "will": 2, "health": 14}
_HARDER = 2


def _born_captain(officer: Officer, captain: bool) -> bool:
    return captain and not officer.promoted


def level(officer: Officer, captain: bool) -> int:
    return officer.levels + CAPTAIN_LEVEL * _born_captain(officer, captain)


def stats(content: Content, officer: Officer, captain: bool) -> dict[Stat, int]:
    """A member's actual stats, before gear and injuries."""
    gains = Counter((*content.background[officer.background].gains, *officer.picks))
    gains.update(officer.raised)
    base = _CAPTAIN if _born_captain(officer, captain) else _FIRST_MATE
    return {stat: value + gains[stat] for stat, value in base.items()}


def activations(content: Content, officer: Officer, captain: bool) -> dict[str, int]:
    """The Activation Number of each of its powers."""
    core, numbers = content.background[officer.background].powers, {}
    for name in (*officer.powers, *officer.learnt):
        junior = name in officer.powers and not _born_captain(officer, captain)
        number = content.power[name].activation + _HARDER * (junior + (name not in core))
        numbers[name] = max(min(number, LOWEST_ACTIVATION), number - officer.lowered.count(name))
    return numbers


def drafted(content: Content, officer: Officer, background: str, captain: bool) -> Officer:
    """An officer with another background, and the first choices that are legal for it."""
    own = content.background[background]
    others = [name for name in (*officer.powers, *content.power) if name not in own.powers]
    powers = (*own.powers[: 4 if captain else 3], *others[:1])
    picks, lowered = own.choices[: own.picks], powers[: 2 * captain]
    return evolve(officer, background=background, picks=picks, powers=powers, lowered=lowered)


def slots(captain: bool) -> int:
    return 6 if captain else 5


def slots_filled(content: Content, names: Sequence[str]) -> int:
    gear = [content.gear[name] for name in names]
    types = [each.type for each in gear]
    free = {each.name: each.slots for each in gear if each.free_with in types}
    belted = any("pistol_belt" in each.grants for each in gear) * min(types.count("pistol"), 2)
    return sum(each.slots for each in gear) - sum(free.values()) - belted


def kit(content: Content, member: Officer | Hand) -> list[str]:
    """All that a member carries. A soldier's find takes the place of its kit of that class."""
    if isinstance(member, Officer):
        return list(member.gear)
    issued = list(content.soldier[member.soldier].gear)
    if member.trade:
        issued = [member.trade if content.gear[n].type == "carbine" else n for n in issued]
    replaced = {content.gear[name].type for name in member.gear} - {"other"}
    return [*member.gear, *(name for name in issued if content.gear[name].type not in replaced)]


def upkeep(content: Content, member: Officer | Hand) -> int:
    return sum(content.gear[name].upkeep for name in kit(content, member))


def cost(content: Content, crew: Crew) -> int:
    """The cost of a crew's hires, and the upkeep for its first game."""
    hires = sum(content.soldier[hand.soldier].cost for hand in crew.soldiers)
    return hires + sum(upkeep(content, member) for member in crew.members)


def specialists(content: Content, crew: Crew) -> int:
    return sum(content.soldier[hand.soldier].specialist for hand in crew.soldiers)


def faults(content: Content, crew: Crew, budget: int = BUDGET) -> Iterator[str]:
    if len(crew.soldiers) > MOST_SOLDIERS:
        yield f"It has {len(crew.soldiers)} soldiers, and the limit is {MOST_SOLDIERS}."
    for member in crew.members:
        for fault in gear_faults(content, member, member is crew.captain):
            yield f"{member.name}: {fault}"
    if crew.seasoned:
        return
    if (price := cost(content, crew)) > budget:
        yield f"Its soldiers and upkeep cost {price}cr, and the limit is {budget}cr."
    if (count := specialists(content, crew)) > MOST_SPECIALISTS:
        yield f"It has {count} specialists, and the limit is {MOST_SPECIALISTS}."
    for officer in (crew.captain, crew.first_mate):
        for fault in officer_faults(content, officer, officer is crew.captain):
            yield f"{officer.name}: {fault}"
    for member in crew.members:
        if _is_seasoned(content, member):
            yield f"{member.name} has what only a campaign can give."
    if crew.hold or crew.settled:
        yield "A new crew has nothing in its hold."


def officer_faults(content: Content, officer: Officer, captain: bool) -> Iterator[str]:
    """What is wrong with the choices that a new officer is made of."""
    background = content.background[officer.background]
    picks = set(officer.picks) & set(background.choices)
    if not len(picks) == len(officer.picks) == background.picks:
        listed = ", ".join(each.title() for each in background.choices)
        yield f"pick {background.picks} of {listed} to raise."
    count, lowered = (5, 2) if captain else (4, 0)
    core = sum(name in background.powers for name in officer.powers)
    if not len(set(officer.powers)) == len(officer.powers) == count:
        yield f"choose {count} different powers, not {len(set(officer.powers))}."
    elif not count - 2 <= core < count:
        yield f"{count - 2} or {count - 1} powers must be core powers, and {core} are."
    if not len(set(officer.lowered) & set(officer.powers)) == len(officer.lowered) == lowered:
        yield f"make {lowered or 'no'} different powers 1 easier."


def gear_faults(content: Content, member: Officer | Hand, captain: bool) -> Iterator[str]:
    gear = [content.gear[name] for name in kit(content, member)]
    own = [content.gear[name] for name in member.gear]
    if isinstance(member, Hand):
        yield from _soldier_faults(content, member, own)
    elif (filled := slots_filled(content, member.gear)) > slots(captain):
        yield f"the gear fills {filled} slots, and there are {slots(captain)}."
    if sum(each.type in SUITS for each in gear) > 1:
        yield "only one suit of armour can be worn."
    if any(each.type == "shield" for each in gear):
        for each in gear:
            if each.weapon and each.slots > 1:
                yield f"a shield leaves no hand for the {each.name}."
    for each in dict.fromkeys(own):
        if each.carrier == "ship" or each.table == "innate":
            yield f"the {each.name} cannot be carried."
        elif each.table == "artefact" and own.count(each) > 1:
            yield f"only one {each.name} can be carried."


def _soldier_faults(content: Content, hand: Hand, own: Sequence[Gear]) -> Iterator[str]:
    soldier = content.soldier[hand.soldier]
    types = [content.gear[name].type for name in soldier.gear]
    if hand.trade:
        traded = content.gear[hand.trade]
        if "carbine" not in types or (traded.type, traded.table) != ("shotgun", "general"):
            yield "only a carbine can be traded, and only for a plain shotgun."
    if "carbine" in types and bool(hand.trade):
        types.append("shotgun")
    if own and any("animal" in content.attribute[name].grants for name in soldier.attributes):
        yield "an animal carries no gear."
    if sum(bool(each.slots) and each.free_with not in types for each in own) > 1:
        yield "a soldier has one gear slot."
    for each in own:
        if each.table == "general":
            yield f"a soldier's slot is for finds, and not for the {each.name}."
        elif each.carrier == "officer":
            yield f"only an officer can carry the {each.name}."
        elif each.type not in ("other", "shield", *types):
            yield f"a {soldier.name} has nothing that the {each.name} could replace."


def _is_seasoned(content: Content, member: Member) -> bool:
    found = any(content.gear[name].table != "general" for name in member.gear)
    grown = isinstance(member, Officer) and any(
        (member.levels, member.raised, member.learnt, member.promoted, member.injuries)
    )
    return bool(found or grown or member.worn or member.conditions or member.halved)
