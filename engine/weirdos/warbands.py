"""Building a Warband: what it costs, and what makes one illegal."""

from collections.abc import Container, Iterator, Mapping

from engine.skirmish.definitions import modifiers, total
from engine.skirmish.state import MOST_FIGURES
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.kit import Ability, Purchase, RangedWeapon
from engine.weirdos.definitions.warbands import Warband, Weirdo

FEWEST_FIGURES = 4
DEAREST = 25
"""What one figure in a warband may cost."""
DEAREST_OF_THE_REST = 20

ATTRIBUTE_COSTS: Mapping[str, Mapping[object, int]] = {
    "speed": {1: 0, 2: 1, 3: 3},
    "defence": {"2d6": 2, "2d8": 4, "2d10": 8},
    "firepower": {"none": 0, "2d8": 2, "2d10": 4},
    "prowess": {"2d6": 2, "2d8": 4, "2d10": 6},
    "will": {"2d6": 2, "2d8": 4, "2d10": 6},
}


def roster(warband: Warband) -> list[Weirdo]:
    """A warband's entries, one for each figure, the leader first."""
    return [weirdo for weirdo in warband.weirdos for _ in range(weirdo.count)]


def cheapest(entries: Mapping[str, Purchase]) -> str | None:
    return min(entries, key=lambda name: entries[name].cost, default=None)


def blank(content: Content, name: str) -> Weirdo | None:
    """A figure with the least of everything, to build on."""
    bare = cheapest(content.close_weapon)
    return Weirdo(name=name, close_weapon=bare) if bare else None


def purchases(content: Content, weirdo: Weirdo) -> dict[str, Purchase]:
    gun = weirdo.ranged_weapon
    return {
        **({gun: content.ranged_weapon[gun]} if gun else {}),
        weirdo.close_weapon: content.close_weapon[weirdo.close_weapon],
        **{name: content.equipment[name] for name in weirdo.equipment},
        **{name: content.power[name] for name in weirdo.powers},
    }


def abilities(
    content: Content, warband: Warband, weirdo: Weirdo, leader: bool
) -> dict[str, Ability]:
    """All that a figure starts with, by id."""
    found: dict[str, Ability] = {**purchases(content, weirdo)}
    found |= {name: content.quirk[name] for name in weirdo.quirks}
    if warband.trait:
        found[warband.trait] = content.warband_trait[warband.trait]
    if (name := warband.leader_trait) and (leader or content.leader_trait[name].shared):
        found[name] = content.leader_trait[name]
    return found


def _discounted(content: Content, warband: Warband, cost: int, tags: Container[str]) -> int:
    discounts = content.warband_trait[warband.trait].discounts if warband.trait else ()
    return max(0, cost - sum(each.by for each in discounts if each.tag in tags))


def price(content: Content, warband: Warband, purchase: Purchase) -> int:
    tags = (*purchase.tags, *(["ranged_weapon"] if isinstance(purchase, RangedWeapon) else []))
    return _discounted(content, warband, purchase.cost, tags)


def attribute_price(content: Content, warband: Warband, attribute: str, level: object) -> int:
    return _discounted(content, warband, ATTRIBUTE_COSTS[attribute][level], (attribute,))


def cost_of(content: Content, warband: Warband, weirdo: Weirdo) -> int:
    """Of one such figure."""
    levels = ((name, getattr(weirdo, name)) for name in ATTRIBUTE_COSTS)
    return sum(attribute_price(content, warband, *each) for each in levels) + sum(
        price(content, warband, each) for each in purchases(content, weirdo).values()
    )


def cost(content: Content, warband: Warband) -> int:
    return sum(each.count * cost_of(content, warband, each) for each in warband.weirdos)


def slots(content: Content, warband: Warband, weirdo: Weirdo, leader: bool) -> int:
    sources = ((n, each.boosts) for n, each in abilities(content, warband, weirdo, leader).items())
    return max(0, 1 + leader + total(modifiers(sources, "slots")))


def faults(content: Content, warband: Warband, size: int) -> Iterator[str]:
    figures = roster(warband)
    if not FEWEST_FIGURES <= len(figures) <= MOST_FIGURES:
        yield f"A warband has {FEWEST_FIGURES} to {MOST_FIGURES} figures, not {len(figures)}."
    if (points := cost(content, warband)) > size and not warband.seasoned:
        yield f"It costs {points} points, and the limit is {size}."
    dear = [each for each in figures if cost_of(content, warband, each) > DEAREST_OF_THE_REST]
    if len(dear) > 1:
        names = ", ".join(dict.fromkeys(each.name for each in dear))
        yield f"Just one figure may cost over {DEAREST_OF_THE_REST}, and {len(dear)} do: {names}."
    for place, weirdo in enumerate(warband.weirdos):
        for fault in faults_of(content, warband, weirdo, leader=not place):
            yield f"{weirdo.name} {fault}"


def faults_of(content: Content, warband: Warband, weirdo: Weirdo, leader: bool) -> Iterator[str]:
    """A figure's faults. Each finishes a sentence that starts with the figure's name."""
    if leader and weirdo.count > 1:
        yield "is the leader, so there can be just one."
    if (points := cost_of(content, warband, weirdo)) > DEAREST:
        yield f"costs {points} points, and no figure may cost over {DEAREST}."
    if (weirdo.firepower == "none") == bool(weirdo.ranged_weapon):
        yield "needs Firepower for that gun." if weirdo.ranged_weapon else "has Firepower, no gun."
    if len(weirdo.equipment) > (room := slots(content, warband, weirdo, leader)):
        yield f"has {len(weirdo.equipment)} pieces of equipment, and room for {room}."
    if any(len(set(each)) < len(each) for each in (weirdo.equipment, weirdo.powers)):
        yield "has the same thing twice."
    if weirdo.quirks and not warband.seasoned:
        yield "has a knack or a scar, which only a campaign can give."
