"""Whom Hostiles go for, and whom they will react to (Target Priority, Hostile Reactions)."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from engine.frontier.definitions.effects import Priority
from engine.frontier.queries import space
from engine.frontier.queries.conditions import crowd
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Battle, Figure, FigureId, Side

PROVOKING_RANGE = 12

Reaction = Literal["engaged", "provoked"]


def lowest(figures: Iterable[Figure], key: Callable[[Figure], Any]) -> list[Figure]:
    """The figures that tie for the lowest value."""
    scored = [(key(figure), figure) for figure in figures]
    best = min((score for score, _ in scored), default=None)
    return [figure for score, figure in scored if score == best]


def first_to_act(battle: Battle, hostiles: list[Figure]) -> list[Figure]:
    """Nearest a Pioneer, then fewest Wounds. A die settles what is left."""
    if len(hostiles) == 1:
        return hostiles

    def order(hostile: Figure) -> tuple[int, int]:
        return min([space.gap(hostile, p) for p in battle.pioneers], default=0), hostile.wounds

    return lowest(hostiles, order)


def favourites(
    battle: Battle, me: Figure, priority: Sequence[Priority], seen: Sequence[Figure] = ()
) -> list[Figure]:
    """The figures that tie under the first entry of a priority that fits anyone.

    `seen` are the figures that made a condition true, and narrow the choice. The list is
    empty if nobody fits, or if the priority comes first to the nearest edge.
    """
    foes = [figure for figure in seen if figure.side is not me.side] or battle.enemies_of(me)

    def nearness(figure: Figure) -> int:
        return space.gap(me, figure)

    for entry in priority:
        match entry:
            case "nearest":
                found = lowest(foes, nearness)
            case "farthest":
                found = lowest(foes, lambda foe: -nearness(foe))
            case "most_wounded":
                found = lowest((foe for foe in foes if foe.wounds), lambda foe: -foe.wounds)
            case "least_armored":
                found = lowest(foes, lambda foe: foe.sheet.profile.armor)
            case "most_moxie":
                found = lowest((foe for foe in foes if foe.moxie), lambda foe: -foe.moxie)
            case "most_alone":
                found = lowest(foes, lambda foe: -_isolation(battle, foe))
            case "marshal":
                found = lowest((foe for foe in foes if foe.is_marshal), nearness)
            case "nearest_friend":
                found = lowest(crowd(battle, "friend", me), nearness)
            case "most_wounded_friend":
                hurt = (friend for friend in crowd(battle, "friend", me) if friend.wounds)
                found = lowest(hurt, lambda friend: (-friend.wounds, nearness(friend)))
            case "nearest_kin":
                found = lowest(crowd(battle, "kin", me), nearness)
            case "target_of_nearest_kin":
                kin = [f for f in seen if f.side is me.side] or crowd(battle, "kin", me)
                busy = lowest((f for f in kin if space.is_brawling(battle, f)), nearness)
                found = list({f.id: f for k in busy for f in space.opponents(battle, k)}.values())
            case "nearest_objective":
                marked = [p for p in battle.props if battle.content.prop[p.sheet.entry].objective]
                marked += [foe for foe in battle.enemies_of(me) if foe.is_ward or foe.carrying]
                found = lowest(marked, nearness)
            case "nearest_edge":
                return []
        if found:
            return found
    return []


def _isolation(battle: Battle, figure: Figure) -> int:
    return min((space.gap(figure, each) for each in crowd(battle, "friend", figure)), default=0)


def priority_of(battle: Battle, figure: Figure) -> tuple[Priority, ...]:
    """Ending in "nearest" means that a figure with any enemy always has a target."""
    if figure.side is not Side.HOSTILE:
        return ("nearest",)
    # A loner has come for reasons of its own.
    shared = () if figure.is_loner else battle.stage.priority
    return (*shared, *battle.hostile_sheet(figure).priority, "nearest")


def can_react(battle: Battle, hostile: Figure, pioneer: Figure, reaction: Reaction) -> bool:
    if not hostile.standing or has_trait(battle, hostile, "suppressed", pioneer):
        return False
    if reaction == "engaged":
        return pioneer.on_board and space.in_contact(battle, hostile, pioneer)
    return not (
        space.is_brawling(battle, hostile) or has_trait(battle, pioneer, "unnoticed", hostile)
    )


def reactions(
    battle: Battle, pioneer: Figure, shot_at: frozenset[FigureId] = frozenset()
) -> dict[FigureId, Reaction]:
    """How Hostiles would react if a Pioneer's activation ended now."""
    if opponents := space.opponents(battle, pioneer):
        return {h.id: "engaged" for h in opponents if can_react(battle, h, pioneer, "engaged")}

    def notices(hostile: Figure) -> bool:
        near = pioneer.on_board and space.gap(hostile, pioneer) <= PROVOKING_RANGE
        return hostile.id in shot_at or (near and can_see(battle, hostile, pioneer))

    return {
        hostile.id: "provoked"
        for hostile in battle.hostiles
        if notices(hostile) and can_react(battle, hostile, pioneer, "provoked")
    }
