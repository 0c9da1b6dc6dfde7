"""Abilities whose worth turns on where everyone stands: pushes, swaps and those aimed at a cell."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from statistics import fmean

from attrs import evolve

from engine.board.cells import DIRECTIONS, Cell, area_of, disc, distance, grow, holds
from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.definitions.kit import Ability
from engine.frontier.forecast.chains import Chain, chains
from engine.frontier.queries import pushes, strides
from engine.frontier.queries.interactions import Interaction, readiness
from engine.frontier.queries.space import gap
from engine.frontier.queries.stats import abilities
from engine.frontier.state import Battle, Figure, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.effects import Cast, effects_worth, terrain_worth
from engine.frontier.tactician.forking import events_worth
from engine.frontier.tactician.prices import Prices

_SAMPLES = 4
_MOST_CELLS = 6
"""How many of the cells that an ability can be aimed at are tried."""
_MOST_VICTIMS = 4
_NEARNESS = ((0, 0.75), (1, 0.14), (2, 0.07), (4, 0.04))
"""What a figure within each distance adds to a cell's crowding."""


def is_positional(ability: Ability) -> bool:
    moves = (isinstance(each, effects.Push | effects.Swap) for each in _every(ability.effects))
    return ability.cell is not None or any(moves)


def _every(listed: Iterable[effects.Effect]) -> Iterator[effects.Effect]:
    for effect in listed:
        yield effect
        is_loop = isinstance(effect, effects.ForEach)
        yield from _every(getattr(effect, "effects", ()) if is_loop else effects.branches(effect))


def worth_trying(battle: Battle, uses: Sequence[Interaction]) -> list[Interaction]:
    """Every use on a figure, and for each ability the few cells with most figures about them."""
    hostiles, others = battle.hostiles, (*battle.pioneers, *battle.props)
    everyone = area_of(each.at for each in (*hostiles, *others))
    foes = area_of(each.at for each in hostiles)
    crowded = grow(everyone)

    def crowding(use: Interaction) -> float:
        """A Hostile counts twice, and the nearer the more."""
        discs = ((disc(use.target.at, radius), share) for radius, share in _NEARNESS)
        return sum(
            share * ((near & everyone).bit_count() + (near & foes).bit_count())
            for near, share in discs
        )

    found = [use for use in uses if use.at is None]
    for name in dict.fromkeys(use.held.id for use in uses if use.at):
        own = [use for use in uses if use.held.id == name]
        close = [use for use in own if holds(crowded, use.target.at)]
        found += sorted(close or own, key=crowding, reverse=True)[:_MOST_CELLS]
    return found


def tried(
    prices: Prices, battle: Battle, me: Figure, use: Interaction, moxie: int = 0
) -> tuple[float, list[Chain]]:
    """What a use gains, less the Moxie that it spends, and the ways that it went."""
    ways = chains(battle, me.id, use, moxie, _SAMPLES)
    return fmean(_chain_worth(prices, me, way) for way in ways), ways


def upshot(battle: Battle, me: Figure, use: Interaction) -> Hashable:
    """What is the same for all the cells from which a use would go much the same way."""
    listed = list(_every(use.held.ability.effects))
    pushed = [each for each in listed if isinstance(each, effects.Push)]
    if use.at or any(each.into_peril for each in pushed):
        stand: Hashable = None
    elif len(pushed) == 1 and pushed[0].who == "target" and use.target.id != me.id:
        length = pushes.boosted(battle, me, use.target, pushed[0].distance)
        path, met = pushes.slide(battle, use.target, me.at, length)
        stand = tuple(path), met
    else:
        stand = me.at
    return me.id, use.held.id, use.target.id, use.at, stand


def _chain_worth(prices: Prices, me: Figure, chain: Chain) -> float:
    worth = events_worth(prices, chain.events)
    for event in chain.events:
        if isinstance(event, ev.TerrainChanged) and event.terrain != prices.battle.floor:
            # A prop that slides is no new obstacle.
            if not prices.battle.content.terrain[event.terrain].prop:
                worth += terrain_worth(prices, area_of(event.cells), event.terrain)
        elif isinstance(event, ev.GrenadeLanded):
            worth += prices.blast(event.grenade, weights.LINGER_SHARE)
        elif isinstance(event, ev.Mustered) and event.sheet.side is Side.PROP:
            worth += weights.TRAP * _wrecking(prices, me, chain.after.figures[event.sheet.id])
    return worth


def _wrecking(prices: Prices, me: Figure, prop: Figure) -> float:
    """What it would be worth to destroy a new prop, such as a keg, where it stands."""
    # The prop is not yet in the battle that is priced, so its maker stands in for it.
    cast = Cast(prices, evolve(me, at=prop.at))
    return sum(
        effects_worth(cast, each.ability.effects) for each in prop.abilities.get("nixed", ())
    )


def leverage(battle: Battle, me: Figure) -> list[Cell]:
    """The cells from which a push would end badly for its victim, the worst for it first."""
    found: list[tuple[int, int, Cell]] = []
    for held in abilities(battle, me, "interact"):
        aim = held.ability.target
        push = next((e for e in _every(held.ability.effects) if isinstance(e, effects.Push)), None)
        if aim is None or push is None or readiness(battle, me, held):
            continue
        reach = max(aim.within, 1)
        # A pull needs room to drag its victim across, and a push only to keep out of a Brawl.
        back = min(reach, 1 - push.distance if push.distance < 0 else 2)
        loose = (f for f in (*battle.hostiles, *battle.props) if pushes.can_be_pushed(battle, f))
        for victim in sorted(loose, key=lambda each: gap(me, each))[:_MOST_VICTIMS]:
            length = pushes.boosted(battle, me, victim, push.distance)
            for dx, dy in DIRECTIONS:
                cell = victim.at.offset(dx * back, dy * back)
                if cell in battle.board and (peril := _peril(battle, victim, cell, length)):
                    found.append((-peril, distance(me.at, cell), cell))
    return [cell for _, _, cell in sorted(found)]


def _peril(battle: Battle, victim: Figure, origin: Cell, length: int) -> int:
    """How badly a push may end, as a rank. What it is worth is found by trying it."""
    board = battle.board
    path, met = pushes.slide(battle, victim, origin, length)
    if holds(pushes.pitfalls(battle, victim), path[-1]):
        return 4
    falls = board.elevation(victim.at) - board.elevation(path[-1]) > 1
    if falls or area_of(path[1:]) & strides.hazardous(board, victim.sheet.size):
        return 3
    return 0 if met is None else 2 if met else 1
