"""What makes a crew legal (Building Your Crew, Negative Traits, Crew Traits)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

import attrs

from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, CrewTrait, Form, Loadout, Member, Slots, Summoned
from engine.heroes.definitions.effects import Summon
from engine.heroes.definitions.words import WeaponClass
from engine.heroes.kit import Kit, kit_of
from engine.skirmish.state import MOST_FIGURES

STANDARD = 5
WITH_A_LEGEND = 6
"""The sizes of battle: five places, and a sixth for a Hero, a Villain or a Monster."""

_COMMON: tuple[WeaponClass, ...] = ("pistol", "rifle", "grenade")
_PLACES = {
    "leader": "Leader",
    "specialist": "Specialist",
    "regular": "Regular",
    "grunts": "group of Grunts",
}
_LISTS = {"leader": "Leaders", "monster": "Monsters"}


def trait_of(content: Content, crew: Crew) -> CrewTrait:
    return content.crew_trait[crew.trait] if crew.trait else CrewTrait(name="None")


def cost(content: Content, crew: Crew) -> int:
    """The places filled, counted so that a full crew comes to five whatever its traits."""
    slots = trait_of(content, crew).slots
    room = slots.leader + slots.specialist + slots.regular + slots.grunts + _extra(content, crew)
    return max(0, sum(not each.hired for each in crew.members) + STANDARD - room)


def figure_count(content: Content, crew: Crew) -> int:
    return sum(content.role[each.role].figures for each in crew.members)


def picks(content: Content, crew: Crew, member: Member, form: Form | None = None) -> int:
    """How many traits a new member may have, besides a negative one."""
    role = content.role[member.role]
    negative = any(content.trait[name].kind == "negative" for name in (form or member).traits)
    extra = trait_of(content, crew).regular_picks if role.slot == "regular" else 0
    return role.picks + extra + negative


def usual_summons(content: Content, crew: Crew, member: Member) -> Member | None:
    """The Grunts that a member can summon in either of its forms, before any design of its own."""
    other = member.other_form.traits if member.other_form else ()
    kit = _kit(content, crew, attrs.evolve(member, traits=(*member.traits, *other)))
    effects = (effect for each in kit.abilities.values() for effect in each.effects)
    called = (each.member for each in effects if isinstance(each, Summon))
    return next((each for each in called if content.role[each.role].slot == "grunts"), None)


def summoned(content: Content, usual: Member, design: Summoned | None) -> Member:
    """Who answers a summons. Only Grunts can be designed, and not a turret or a drone."""
    if design is None or content.role[usual.role].slot != "grunts":
        return usual
    return attrs.evolve(usual, **attrs.asdict(design, recurse=False))


def design_of(grunts: Member) -> Summoned:
    return Summoned(
        name=grunts.name, traits=grunts.traits, guns=grunts.guns, close_weapon=grunts.close_weapon
    )


def untrained(content: Content, member: Member) -> Member:
    """A member with no traits, and so without any gun or Grunts that it took a trait to have."""
    form = member.other_form and attrs.evolve(member.other_form, traits=())
    member = attrs.evolve(member, traits=(), other_form=form, summons=None)
    while member.guns and any(_weapon_faults(content, member, member)):
        member = attrs.evolve(member, guns=member.guns[:-1])
    return member


def faults(content: Content, crew: Crew, size: int) -> Iterator[str]:
    """A `grown` crew may be of any size, with any number of traits, gear and Renown."""
    if not crew.members:
        yield "A crew needs a member."
    if (count := figure_count(content, crew)) > MOST_FIGURES:
        yield f"It has {count} figures, and a side can have {MOST_FIGURES}."
    filled = Counter[str](content.role[each.role].slot for each in crew.members)
    if filled["legend"] > (size >= WITH_A_LEGEND):
        yield f"A crew may have one Hero, Villain or Monster, in a battle of size {WITH_A_LEGEND}."
    if crew.grown and filled["leader"] > 1:
        yield "A crew has only one Leader."
    if not crew.grown:
        yield from _slot_faults(filled, trait_of(content, crew).slots, _extra(content, crew))
        yield from _team_faults(content, crew, filled["regular"])
        if crew.renown:
            yield "A new crew has no Renown."
    for member in crew.members:
        yield from (f"{member.name}: {each}" for each in member_faults(content, crew, member))


def _kit(content: Content, crew: Crew, member: Member) -> Kit:
    traits = (*member.traits, *trait_of(content, crew).traits)
    return kit_of(content, attrs.evolve(member, traits=traits))


def _extra(content: Content, crew: Crew) -> int:
    return max(0, sum(kit_of(content, each).total("slots") for each in crew.members))


def _slot_faults(filled: Counter[str], slots: Slots, extra: int) -> Iterator[str]:
    swapped = max(0, filled["grunts"] - slots.grunts)
    room = {
        "leader": slots.leader,
        "specialist": slots.specialist,
        "grunts": slots.grunts + min(1, slots.regular) + extra,
        "regular": max(0, slots.regular + extra - swapped),
    }
    for slot, most in room.items():
        if filled[slot] > most:
            yield f"Places for a {_PLACES[slot]}: it has {most}, and has filled {filled[slot]}."


def _team_faults(content: Content, crew: Crew, regulars: int) -> Iterator[str]:
    for member in crew.members:
        kit = _kit(content, crew, member)
        heavy = [kit.guns[name] for name in kit.carried if kit.guns[name].kind == "team"]
        if heavy and "needs_no_team" not in kit.knacks and (regulars := regulars - 1) < 0:
            yield f"{member.name}: the {heavy[0].name} needs a Regular to load it."


def member_faults(content: Content, crew: Crew, member: Member) -> Iterator[str]:
    role = content.role[member.role]
    if role.slot == "none":
        yield f"a {role.name} cannot be on a roster."
    if not crew.grown and (member.gear or member.powers or member.wounds or member.hired):
        yield "gear, powers, Wounds and hired hands come only in a campaign."
    yield from _form_faults(content, crew, member, member)
    if member.other_form:
        found = _form_faults(content, crew, member, member.other_form)
        yield from (f"in its other form, {each}" for each in found)
    if member.summons:
        yield from summons_faults(content, crew, member)


def summons_faults(content: Content, crew: Crew, member: Member) -> Iterator[str]:
    """Summoned Grunts are not of the crew, so neither its trait nor its growth helps them."""
    if (usual := usual_summons(content, crew, member)) is None:
        yield "it has Grunts to summon, and no trait that summons them."
        return
    grunts = summoned(content, usual, member.summons)
    found = _form_faults(content, Crew(name=grunts.name), grunts, grunts)
    yield from (f"for its summoned Grunts, {each}" for each in found)


def _form_faults(content: Content, crew: Crew, member: Member, form: Form) -> Iterator[str]:
    """A trait that the crew gives too is legal. It uses up a pick, and counts once."""
    role = content.role[member.role]
    for name, count in Counter(form.traits).items():
        trait = content.trait[name]
        if count > 1 or name in role.traits:
            yield f"it has {trait.name} already."
        elif trait.powers and role.path == "none":
            yield f"{trait.name} is only for a Hero or a Villain."
        elif trait.kind not in role.picks_from and not (crew.grown and trait.kind == "negative"):
            only = f"is only for {_LISTS[trait.kind]}" if trait.kind in _LISTS else "is not for it"
            yield f"{trait.name} {only}."
    negative = sum(content.trait[name].kind == "negative" for name in form.traits)
    if negative > 1 + crew.grown:
        yield f"it may have {'two negative traits' if crew.grown else 'one negative trait'}."
    most, taken = picks(content, crew, member, form), len(form.traits) - negative
    if taken > most and not crew.grown:
        yield f"it has {taken} traits, and may have {most}."
    yield from _weapon_faults(content, member, form)


def _weapon_faults(content: Content, member: Member, form: Form) -> Iterator[str]:
    role = content.role[member.role]
    if len(set(form.guns)) < len(form.guns):
        yield "it carries the same gun twice."
    kinds: list[WeaponClass] = [content.gun[name].kind for name in form.guns]
    if form.close_weapon:
        kinds.append("close")
    spare = kit_of(content, attrs.evolve(member, traits=form.traits)).total("guns")
    if kinds and not any(_fits(kinds, each, spare) for each in role.loadouts):
        yield f"its role carries {arms_of(role.loadouts)}."


def _fits(kinds: Sequence[WeaponClass], loadout: Loadout, spare: int) -> bool:
    places = [loadout.main, loadout.sidearm, *[_COMMON] * min(spare, 3)]
    return any(
        all(kind in place for kind, place in zip(kinds, chosen, strict=True))
        for chosen in permutations(places, len(kinds))
    )


def arms_of(loadouts: Sequence[Loadout]) -> str:
    """A role's loadouts, in words."""
    names = {"specialist": "Specialist gun", "team": "Team gun", "close": "close weapon"}

    def one(place: Sequence[str]) -> str:
        *others, last = (names.get(kind, kind) for kind in place)
        return f"a {', '.join(others)} or {last}" if others else f"a {last}"

    ways = (", and ".join(map(one, filter(None, (way.main, way.sidearm)))) for way in loadouts)
    return "; or ".join(ways) or "no weapon"
