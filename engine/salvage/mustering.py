"""The figures that crews and creatures become."""

from collections.abc import Iterable, Iterator
from typing import get_args

from engine.kernel.decisions import Seat
from engine.kernel.derived import fast_evolve
from engine.salvage import crews
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew, Hand, Officer, Sheet
from engine.salvage.definitions.traits import Trait
from engine.salvage.definitions.words import Stat
from engine.salvage.state import Figure, Held, Lasting, Rank
from engine.skirmish.definitions import modifiers, total
from engine.skirmish.state import FigureId, figure_id


def held(content: Content, names: Iterable[str]) -> tuple[Held, ...]:
    """The gear, and what it includes. What that includes in turn is left out."""
    outer = [Held(name, content.gear[name]) for name in names]
    inner = (Held(name, content.gear[name]) for each in outer for name in each.gear.includes)
    return (*outer, *inner)


def lasting(
    content: Content, name: str, source: str = "", by: FigureId = "", strength: int = 0
) -> Lasting:
    condition = content.condition[name]
    absorbs = condition.absorbs and condition.absorbs + strength
    return Lasting(name, condition, source, by, absorbs, held(content, condition.includes))


def _actual(content: Content, sheet: Sheet) -> dict[Stat, int]:
    """A printed stat line, less what its kit does to Move and Armour."""
    kit = held(content, sheet.gear)
    stats = {stat: getattr(sheet, stat) for stat in get_args(Stat)}
    facts = {word for each in kit for word in each.gear.grants}
    for stat in ("move", "armour"):
        stats[stat] -= total(modifiers([(name, gear.boosts) for name, gear in kit], stat, facts))
    stats["armour"] -= sum(each.gear.armour for each in kit)
    return stats


def _attributes(content: Content, sheet: Sheet) -> tuple[tuple[str, Trait], ...]:
    return tuple((name, content.attribute[name]) for name in sheet.attributes)


def _included(traits: Iterable[tuple[str, Trait]]) -> list[str]:
    return [name for _, trait in traits for name in trait.includes]


def creature(content: Content, kind: str, id: FigureId, seat: Seat) -> Figure:
    sheet = content.creature[kind]
    traits = _attributes(content, sheet)
    return Figure(
        id=id,
        seat=seat,
        home=seat,
        name=sheet.name,
        rank="creature",
        kind=kind,
        stats=_actual(content, sheet),
        health=sheet.health,
        gear=held(content, (*sheet.gear, *_included(traits))),
        traits=traits,
    )


def member(content: Content, who: Officer | Hand, seat: Seat, place: int) -> Figure:
    """The first place is the captain's."""
    rank: Rank
    traits: tuple[tuple[str, Trait], ...]
    if isinstance(who, Officer):
        rank, kind = "first_mate" if place else "captain", who.background
        stats = crews.stats(content, who, not place)
        powers = crews.activations(content, who, not place)
        traits = tuple((name, content.injury[name]) for name in who.injuries)
        for name in dict.fromkeys(who.injuries if who.untreated else ()):
            losses = content.injury[name].untreated[: who.injuries.count(name)]
            stats["health"] -= losses[-1] if losses else 0
    else:
        sheet = content.soldier[who.soldier]
        rank, kind, powers = "soldier", who.soldier, {}
        stats, traits = _actual(content, sheet), _attributes(content, sheet)
    figure = Figure(
        id=figure_id(seat, place),
        seat=seat,
        home=seat,
        name=who.name,
        rank=rank,
        kind=kind,
        stats=stats,
        health=0,
        gear=held(content, (*crews.kit(content, who), *_included(traits))),
        traits=traits,
        conditions=tuple(lasting(content, name) for name in who.conditions),
        powers=powers,
        robot=isinstance(who, Hand) and who.robot,
        worn=who.worn,
    )
    changes = modifiers([(name, trait.boosts) for name, trait in figure.sources], "health")
    health = max(1, (stats["health"] + total(changes)) // (2 if who.halved else 1))
    return fast_evolve(figure, health=health, stats={**stats, "health": health})


def muster(content: Content, crew: Crew, seat: Seat) -> Iterator[Figure]:
    for place, who in enumerate(crew.members):
        yield member(content, who, seat, place)
