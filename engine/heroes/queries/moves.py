"""How far a figure goes, and by what way (Moving, Terrain, Weapon Teams)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.cells import DIRECTIONS, Area, Cell, area_of, bit, distance, first, holds, union
from engine.board.paths import STRAIGHT, Flood, Stride, allowance
from engine.heroes.queries import checks, ground, sight
from engine.heroes.queries.ground import Gait
from engine.heroes.state import Battle, Figure
from engine.skirmish.definitions import total

CREEP, WALK, RIDE, TEAM = 3, 5, 8, 4
CREEPING_RANGE = 12
"""Nobody creeps with an enemy as near as this."""
_LONGEST = 24
_COVER_SOUGHT = 14


class Route(NamedTuple):
    path: Sequence[Cell]
    cells: int
    """What it takes out of the move."""
    how: str = "move"


def helper(battle: Battle, figure: Figure) -> Figure | None:
    """Whoever serves a figure's gun or shares its burden."""
    return next((each for each in battle.present if each.serves == figure.id), None)


def is_beside(battle: Battle, one: Figure, other: Figure) -> bool:
    return other.on_board and holds(ground.touching(battle.board, one.at), other.at)


def is_helped(battle: Battle, figure: Figure) -> bool:
    mate = helper(battle, figure)
    return bool(mate and mate.stands_guard and is_beside(battle, figure, mate))


def is_serving(battle: Battle, figure: Figure) -> bool:
    """Whether it is at its post in a team, and so goes where the team goes."""
    return bool(figure.serves) and is_beside(battle, figure, battle.figures[figure.serves])


def team_leader(battle: Battle, figure: Figure) -> Figure:
    """The figure that this one goes with, or else this one."""
    return battle.figures[figure.serves] if is_serving(battle, figure) else figure


def is_burdened(battle: Battle, figure: Figure) -> bool:
    """Whether it has a prop that is meant for two."""
    props = map(battle.prop, battle.carried_by(figure.id))
    return any(prop and prop.team for prop in props)


def why_rooted(battle: Battle, figure: Figure) -> str | None:
    if "set_up" in figure.marks:
        return "Its gun is set up, and must be packed first."
    if figure.team_gun and not is_helped(battle, figure):
        return "Its gun cannot be moved without a loader."
    if is_serving(battle, figure):
        return "It goes where its team goes."
    return "It never moves." if figure.kit.role.fixed else None


def pace(battle: Battle, figure: Figure, creeping: bool = False) -> int:
    """The cells that one action moves it."""
    if creeping:
        cells = CREEP + figure.kit.total("creep")
    else:
        cells = (RIDE if "mounted" in figure.marks else WALK) + figure.kit.total("move")
    if figure.team_gun:
        cells = min(cells + TEAM - WALK, TEAM)
    cells += total(checks.hindrance(figure))
    if battle.tokens and is_burdened(battle, figure) and not is_helped(battle, figure):
        cells //= 2
    return max(0, min(cells, _LONGEST))


def stride(battle: Battle, figure: Figure, creeping: bool = False) -> int:
    """The length of a figure's next move: its pace, less what a long jump has overdrawn."""
    cells = pace(battle, figure, creeping)
    return max(0, min(cells, figure.spare + cells * max(figure.actions, 1)))


def towable(battle: Battle, figure: Figure, cells: int) -> int:
    """So many cells, or as many as its prop has left this turn."""
    for token in battle.carried_by(figure.id):
        if (prop := battle.prop(token)) and prop.pace:
            cells = min(cells, prop.pace - battle.towed.get(token.id, 0))
    return max(0, cells)


def contact(battle: Battle, figure: Figure) -> Area:
    """Where it would have to stop and fight."""
    if figure.has("slippery") or figure.kit.role.machine:
        return 0
    guards = (each for each in battle.enemies(figure.seat) if each.stands_guard)
    return union(ground.touching(battle.board, each.at) for each in guards)


def may_engage(figure: Figure) -> bool:
    """A figure starts one Close Combat a turn, and none once its nerve has failed."""
    return not {"fought", "balked"}.intersection(figure.used_this_turn)


def gait(figure: Figure) -> Gait:
    return Gait(figure.has("sure_footed"), figure.has("amphibious"), "mounted" in figure.marks)


def pads(battle: Battle) -> Area:
    return area_of(zone.centre for zone in battle.scenario.pads)


def deep_water(battle: Battle, figure: Figure) -> Area:
    """Where it would have to swim."""
    return 0 if figure.has("amphibious") else ground.water(battle.board, "deep")


class Ways:
    """Everywhere that one move of so many cells can end. Friends can be passed.

    Of the ways to a cell it takes a dry walk, then any walk, then a flight or a way through walls.
    `dry` is as much of its `area` as takes no swim.
    """

    def __init__(self, battle: Battle, figure: Figure, cells: int, engaging: bool = False) -> None:
        board, own = battle.board, gait(figure)
        self._straight, self._start = battle.scenario.straight_moves, figure.at
        self._budget = allowance(towable(battle, figure, cells))
        fights, deep = contact(battle, figure), deep_water(battle, figure)
        barred = area_of(each.at for each in battle.enemies(figure.seat))
        barred |= 0 if engaging else fights
        stops, allowed = fights | pads(battle), board.all & ~barred
        ends = ground.passable(board, own) & ~battle.occupied & ~barred & ~bit(figure.at)
        self._floods: list[tuple[str, Flood, Area]] = []
        self.area = self.dry = 0
        if figure.has("tunnels") and not battle.carried_by(figure.id):
            self._add("burrow", ground.flights(board), board.all, 0, ends & ~deep)
        else:
            if deep:
                self._add("move", ground.strides(board, own), allowed & ~deep, stops, ends)
            if figure.has("flies") and deep:
                self._add("fly", ground.flights(board), board.all, 0, ends & ~deep)
            self.dry = self.area
            self._add("move", ground.strides(board, own), allowed, stops, ends)
            if figure.has("flies") and not deep:
                self._add("fly", ground.flights(board), board.all, 0, ends)
            if figure.has("phases"):
                ghostly = ground.strides(board, own._replace(phases=True))
                self._add("phase", ghostly, allowed, stops, ends)
        self.dry = self.dry if deep and not figure.has("tunnels") else self.area

    def _add(
        self, how: str, strides: Sequence[Stride], allowed: Area, stops: Area, ends: Area
    ) -> None:
        sets = [strides]
        if self._straight:
            sets = [[each for each in strides if each[:2] == way] for way in DIRECTIONS]
        for each in sets:
            flood = Flood(each, self._start, self._budget, allowed, stops)
            self._floods.append((how, flood, flood.area & ends))
            self.area |= flood.area & ends

    def route(self, goal: Cell) -> Route:
        how, flood = next((how, flood) for how, flood, area in self._floods if holds(area, goal))
        legs = flood.route(goal)
        return Route([leg.cell for leg in legs], legs[-1].spent // STRAIGHT, how)

    def cheapest_first(self, goals: Area) -> Iterator[Cell]:
        for _, flood, area in self._floods:
            yield from flood.cheapest_first(goals & area)


def ways(battle: Battle, figure: Figure, creeping: bool = False) -> Ways:
    """Of a move action."""
    return Ways(battle, figure, stride(battle, figure, creeping), may_engage(figure))


def gap(battle: Battle, figure: Figure, cell: Cell) -> int:
    """From a cell to the figure's nearest enemy."""
    return min((distance(cell, each.at) for each in battle.enemies(figure.seat)), default=99)


def can_creep(battle: Battle, figure: Figure) -> bool:
    return gap(battle, figure, figure.at) > CREEPING_RANGE


def run_for_cover(battle: Battle, shot: Figure, origin: Cell, cells: int) -> Sequence[Cell]:
    """The way toward the nearest cover from a shooter, never nearer an enemy.

    A team runs as one, if it can move at all, and this is the way of its `team_leader`.
    """
    board, figure = battle.board, team_leader(battle, shot)
    if not (shot.stands_guard and figure.stands_guard) or why_rooted(battle, figure):
        return ()
    if sight.cover(battle, origin, shot) != "none":
        return ()
    cells = min(cells, TEAM) if figure.team_gun else cells
    fights, room = contact(battle, figure), gap(battle, figure, figure.at)
    if holds(fights, figure.at) or holds(fights, shot.at):
        return ()
    mate = helper(battle, figure)
    allowed = (board.all & ~battle.occupied) | (bit(mate.at) if mate else 0)
    allowed &= ~fights & ~deep_water(battle, figure)
    allowed &= ~ground.having(board, "opened")
    flood = Flood(ground.strides(board, gait(figure)), figure.at, allowance(_COVER_SOUGHT), allowed)
    most = allowance(towable(battle, figure, cells))
    for goal in flood.cheapest_first(ground.sheltered(board) & ~battle.occupied):
        if sight.terrain_cover(board, origin, goal) != "none":
            path = [leg.cell for leg in flood.route(goal) if leg.spent <= most]
            path = path[:-1] if path and battle.figure_at(path[-1]) else path
            if path and min(gap(battle, figure, at) for at in (goal, path[-1])) >= room:
                return path
    return ()


def guarded_room(battle: Battle, start: Cell, cell: Cell) -> Cell | None:
    """The room that it has entered, if a local has yet to object."""
    if not (battle.scenario.locals and battle.shots_fired):
        return None
    room = ground.patch_at(battle.site, "indoors", cell)
    return (
        first(room)
        if room and not holds(room, start) and first(room) not in battle.cleared
        else None
    )
