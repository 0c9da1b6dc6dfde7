"""Who goes for which token, who hunts, and the way there."""

from collections.abc import Iterator, Sequence

from engine.board.board import Board, remembered
from engine.board.cells import DIRECTIONS, Area, bit, disc, distance, grow, shift
from engine.board.paths import DIAGONAL, STRAIGHT, Field, Stride
from engine.kernel.decisions import NOBODY
from engine.kernel.derived import fast_evolve
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.scenarios import Ground
from engine.salvage.queries import abilities, moves, sight, sites, stats, turns
from engine.salvage.state import Battle, Figure, Loot, Turn
from engine.salvage.tactician.styles import QUICK, Style

_DETOUR = 24
"""The halves that it would walk to keep off a brink, or out of deep water."""
_ANY_STRIDE = 99
_TO_A_TOKEN = 2
_SWAMPED = 3
"""It leaves when its enemies have this many times its crew's Health, for each rival."""
FRAIL = 7
"""An officer with no more Health than this would go down to most shots that hit."""
_AT_HAND = 3


class Assignment:
    """Where a figure is going, and how much each inch of the way is worth."""

    def __init__(self, battle: Battle, figure: Figure, style: Style = QUICK) -> None:
        self.leaving = figure.home == figure.seat and (
            figure.id in battle.carried
            or _is_doomed(battle, figure)
            or (style.retires and _should_retire(battle, figure))
        )
        self.token = None if self.leaving else _token_for(battle, figure)
        goals, pull = _goals(battle, figure, self.leaving, self.token)
        self.pull = style.haste * pull
        rested = fast_evolve(figure, turn=Turn(), stunned=False)
        longest = moves.budget(battle, rested, max(1, min(2, turns.actions(rested))))
        way = moves.gait(figure), sites.lava(battle, figure), sites.brink(battle, figure), longest
        self.field = _field(battle.board, *way, goals)
        self.shut_in = self.field.cost(bit(figure.at)) is None
        if self.shut_in:
            doors = grow(battle.board.where(lambda terrain: terrain.opens_to)) & battle.board.ground
            self.field = _field(battle.board, *way[:3], _ANY_STRIDE, doors or goals)


def _goals(battle: Battle, figure: Figure, leaving: bool, token: Loot | None) -> tuple[Area, float]:
    board = battle.board
    if leaving:
        return sites.exits(battle, figure.seat) & ~sites.brink(battle, figure), 1.1
    if token:
        beside = sight.touching(board, token.at) | bit(token.at)
        return beside & board.ground, _keenness(battle, figure, token)
    carriers = [battle.figures[name] for name in battle.carried]
    quarry = [each for each in carriers if each.seat != figure.seat]
    places = [each.at for each in quarry] or [each.at for each in battle.loose.values()]
    places = places or [each.at for each in carriers] or [figure.at]
    nearest = min(places, key=lambda cell: distance(cell, figure.at))
    armed = any(held.gear.weapon and held.gear.weapon.range > 8 for held in figure.kit)
    return disc(nearest, 5 if armed else 1) & board.ground, 0.4 if quarry else 0.3


def _keenness(battle: Battle, figure: Figure, token: Loot) -> float:
    """A shoot-out is worth stopping for while it is in doubt. After that, only the loot is."""
    rivals = sum(each.health for each in battle.enemies(figure.seat) if each.seat != NOBODY)
    crew = battle.friends(figure.seat)
    won = 2 * rivals < sum(each.health for each in crew)
    manned = any(each.id != figure.id and distance(each.at, token.at) <= 1 for each in crew)
    return 1.5 if won and not manned else 0.6


def _is_doomed(battle: Battle, figure: Figure) -> bool:
    """Whether it must leave now, to be off the board before a timer fells everyone."""
    doomed = [
        due
        for rule in battle.scenario.rules
        if any(isinstance(each, fx.Fell) for each in abilities.nested(rule.effects))
        for name, due in battle.timers
        if name == rule.flag
    ]
    exits = sites.exits(battle, figure.seat)
    if not doomed:
        return False
    return not exits & disc(figure.at, min(47, 5 * max(0, min(doomed) - battle.round - 1)))


def _should_retire(battle: Battle, figure: Figure) -> bool:
    friends = battle.friends(figure.seat)
    near_loot = any(distance(figure.at, each.at) <= _AT_HAND for each in battle.loose.values())
    if figure.is_officer and figure.lost_health and figure.health <= FRAIL:
        # It can put up with that for as long as it takes to grab what is in reach.
        if figure.wounded or not near_loot:
            return True
    elif figure.wounded and len(friends) > 2 and not near_loot:
        return True
    hostile = (each for each in battle.enemies(figure.seat) if not moves.is_placid(each))
    odds = sum(each.health for each in hostile) / sum(each.health for each in friends)
    return battle.round > 4 and odds > _SWAMPED * (len(battle.seats) - 1) and not near_loot


def _token_for(battle: Battle, figure: Figure) -> Loot | None:
    """The crew shares the tokens out, nearest and handiest first."""
    hands = [
        each
        for each in battle.friends(figure.seat)
        if each.id not in battle.carried and "animal" not in each.grants and each.home == each.seat
    ]

    def trouble(hand: Figure, token: Loot) -> float:
        tools = stats.value(hand, "will", {f"unlocking_{token.kind}"}) if token.lock else 0
        return distance(hand.at, token.at) * (2 if hand.wounded else 1) - 0.9 * tools

    pairs = sorted(
        (trouble(hand, token), hand.id, number)
        for hand in hands
        for number, token in battle.loose.items()
        if not _is_marooned(battle, hand, token)
    )
    busy: set[str] = set()
    for _ in range(_TO_A_TOKEN):
        manned: set[int] = set()
        for _, name, number in pairs:
            if name not in busy and number not in manned:
                if name == figure.id:
                    return battle.loot[number]
                busy.add(name)
                manned.add(number)
    return None


def _is_marooned(battle: Battle, hand: Figure, token: Loot) -> bool:
    """Whether there is no carrying it off but through lava."""
    if not (lava := sites.lava(battle, hand)):
        return False
    way = moves.gait(hand), lava, 0, _ANY_STRIDE, sites.exits(battle, hand.seat)
    return _field(battle.board, *way).cost(bit(token.at)) is None


@remembered
def _field(
    board: Board[Ground], way: moves.Gait, lava: Area, brink: Area, longest: int, goals: Area
) -> Field:
    return Field(_strides(board, way, lava, brink, longest), goals & ~lava, board.all & ~lava)


@remembered
def _strides(
    board: Board[Ground], way: moves.Gait, lava: Area, brink: Area, longest: int
) -> Sequence[Stride]:
    """The strides that a figure has the Move for, with a toll on brinks and deep water."""
    deep = 0 if way.swims or way.flies else moves.water(board, True)
    found = list(_leaps(board, lava, longest))
    for each in moves.strides(board, way):
        if each.cost <= max(longest, 2 * DIAGONAL):
            risky = shift(brink | deep, -each.dx, -each.dy)
            found.append(each._replace(origins=each.origins & ~risky))
            found.append(each._replace(origins=each.origins & risky, cost=each.cost + _DETOUR))
    return [each for each in found if each.origins]


def _leaps(board: Board[Ground], lava: Area, longest: int) -> Iterator[Stride]:
    track = board.where(lambda terrain: terrain.passage == "open") & board.levels.get(0, 0) & ~lava
    for dx, dy in DIRECTIONS if lava else ():
        for run, jump in ((2, 2), (3, 3)):
            cost, origins = (run + jump) * (DIAGONAL if dx and dy else STRAIGHT), track
            for step in range(1, run + jump + 1):
                origins &= shift(lava if run < step < run + jump else track, -dx * step, -dy * step)
            if cost <= longest:
                yield Stride(dx * (run + jump), dy * (run + jump), cost, origins)
