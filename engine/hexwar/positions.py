"""What it is worth to a unit to end a move on a tile, in tokens."""

from math import exp
from typing import NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, cells, holds
from engine.board.grids import HEXES
from engine.board.paths import Field
from engine.board.terrain import Terrain
from engine.hexwar import attacks, errands, moves, prices
from engine.hexwar.attacks import D10
from engine.hexwar.sight import touching
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.decisions import Seat
from engine.kernel.derived import fast_evolve


class Stance(NamedTuple):
    """How a side weighs harm to itself against closing with the enemy."""

    caution: float
    haste: float
    """What a round sooner into the fight is worth, in the unit's own attacks."""


ADVANCING = Stance(0.9, 0.5)
PRESSING = Stance(0.9, 1.7)
HOLDING = Stance(1, 0)

_SHARED_RISK = 0.5
"""How far an attack counts against a unit when a friend would otherwise have drawn it."""
_ENEMY_MOVES_NEXT, _ENEMY_MOVES_LATER = 0.55, 0.1
"""How far an attack counts if the enemy must move to make it."""
_CAN_MOVE_AWAY = 0.2
_ATTACK_NEXT_ROUND = 0.4
_SILENCING = 0.8
_HEAD_START = 0.4
"""By how many rounds a unit may lead the main body."""
_OUTRANGED = 3
"""A side presses if the enemy's guns reach this many tiles further, on average."""
_PATIENT_ROUNDS = 4
"""After these a side presses unless it leads, or two careful sides would never meet."""
_CLOSING_ROUNDS = 2
"""With no more than these left, a side that leads keeps what it has."""
_HUNTED = 3
"""A unit that is worth this many times its tokens does not go looking for a fight."""


class _Enemy(NamedTuple):
    figure: Figure
    contact: Area
    lockers: int
    """How many other units have it locked in melee."""
    dealt: float
    taken: float
    """What a hit on it is worth, and a hit by it."""
    elsewhere: float
    """What its best attack on any other unit is worth."""
    after_moving: float
    """How far an attack counts if it must move to make it."""


class Outlook:
    """The battle as one unit finds it, with all the others where they stand."""

    def __init__(self, battle: Battle, unit: Figure) -> None:
        self._battle, self._unit, self._board = battle, unit, battle.board
        friends, enemies = battle.friends(unit.seat), battle.enemies(unit.seat)
        self._others = [each for each in friends if each.id != unit.id]
        self._way = way_to_enemy(battle, unit.seat)
        is_to_come = any(each.seat in battle.waiting for each in enemies)
        # Once the enemy has acted, the unit will move again before it can be attacked.
        self._exposure = 1 if is_to_come or battle.phase is Phase.MOVEMENT else _CAN_MOVE_AWAY
        self._enemies = [self._sized_up(each) for each in enemies]
        self._worth = prices.worth(battle, unit)
        self._errand = errands.errand(battle, unit)
        is_wanted = self._errand is not None and self._errand.late(unit.at) > 0
        is_posted = self._errand is not None and not self._errand.slack
        is_hunted = self._worth > _HUNTED * unit.unit.tokens
        self.stance = HOLDING if is_wanted or is_posted or is_hunted else stance(battle, unit.seat)
        self._heading = self._errand.way if self._errand and (is_wanted or is_posted) else self._way
        best = (self._best_chance(each.figure) * each.dealt for each in self._enemies)
        self._attack = max(best, default=0)
        self._pace = self._main_body(friends)

    def stands(self, spread: int) -> list[Cell]:
        """Where it is, and some of where it could be: more with a greater `spread`."""
        reach = moves.reach(self._battle, self._unit)
        contact = reach & moves.contact(self._battle, self._unit)
        free, cover = reach & ~contact, _sheltered(self._board)
        kinds = (
            (self._foremost(free, spread), spread),
            (self._foremost(free & cover, 2 * spread), 2 * spread),
            (contact, 2 * spread),
            (free & cover, spread),
            (free, spread),
            (reach & self._errand.area if self._errand else 0, 2 * spread),
        )
        found = [self._unit.at]
        for kind, count in kinds:
            found += _evenly(kind & ~area_of(found), count)
        return found

    def merit(self, cell: Cell) -> float:
        battle, unit = self._battle, self._unit
        fire = moves.watching(battle, unit, cell) if battle.watchers and cell != unit.at else ()
        watched = sum(prices.attack_worth(battle, *each) for each in fire)
        attack = self._attack_from(cell)
        if battle.phase is not Phase.MOVEMENT:
            attack *= _ATTACK_NEXT_ROUND
        delay = max(rounds_away(self._way, unit, cell), self._pace)
        caution, haste = self.stance
        danger, silenced = self._danger(cell)
        risk = caution * (self._exposure * danger + watched)
        lateness = haste * self._attack * delay + (self._errand.cost(cell) if self._errand else 0)
        return attack + _SILENCING * silenced - risk - lateness

    def _foremost(self, area: Area, count: int) -> Area:
        """At least `count` of an area's tiles, if it has them: the nearest to where it is going."""
        found = 0
        while found.bit_count() < count and (more := self._heading.nearest(area & ~found)):
            found |= more
        return found

    def _sized_up(self, enemy: Figure) -> _Enemy:
        battle, contact = self._battle, touching(self._board, enemy.at)
        lockers = [each for each in self._others if holds(contact, each.at)]
        moves_first = (enemy.seat in battle.waiting) == (battle.phase is Phase.MOVEMENT)
        after_moving = _ENEMY_MOVES_NEXT if moves_first else _ENEMY_MOVES_LATER
        dealt = prices.hit_worth(battle, self._unit, enemy)
        taken = prices.hit_worth(battle, enemy, self._unit)
        found = _Enemy(enemy, contact, len(lockers), dealt, taken, 0, after_moving)
        elsewhere = (
            self._chance(found, each, each.at) * prices.hit_worth(battle, enemy, each)
            for each in lockers or self._others
        )
        return found._replace(elsewhere=max(elsewhere, default=0))

    def _chance(self, enemy: _Enemy, victim: Figure, cell: Cell) -> float:
        """That an enemy's next attack could hit a victim on a tile."""
        figure = enemy.figure
        if holds(enemy.contact, cell):
            return prices.blow_chance(figure.unit, victim.unit)
        return max(
            prices.shot_chance(self._board, figure.unit, figure.at, cell),
            enemy.after_moving * prices.chance_after_moving(self._board, figure, victim, cell),
        )

    def _danger(self, cell: Cell) -> tuple[float, float]:
        """What the enemy gains by its being there, and what they lose by being locked in melee.

        Each of them attacks only once, so units that come in together share the risk.
        """
        added = silenced = 0.0
        for enemy in self._enemies:
            locks = holds(enemy.contact, cell)
            if enemy.lockers and not locks:
                continue
            threat = self._chance(enemy, self._unit, cell) * enemy.taken
            if locks and not enemy.lockers:
                added += threat
                silenced += enemy.elsewhere
            else:
                added += threat - (1 - _SHARED_RISK) * min(threat, enemy.elsewhere)
        # It can be destroyed only once.
        most = 2 * self._worth
        return most * (1 - exp(-added / most)), silenced

    def _attack_from(self, cell: Cell) -> float:
        battle, unit = self._battle, self._unit.unit
        blows = [
            min(1, prices.blow_chance(unit, each.figure.unit) + each.lockers / D10) * each.dealt
            for each in self._enemies
            if holds(each.contact, cell)
        ]
        if blows or not unit.weapon_range:
            return max(blows, default=0)
        there, best = fast_evolve(self._unit, at=cell), 0.0
        hopes = [
            (prices.shot_chance(self._board, unit, cell, each.figure.at) * each.dealt, each.figure)
            for each in self._enemies
        ]
        # Units in the way seldom make a shot better, so few need working out in full.
        for hope, target in sorted(hopes, key=lambda each: -each[0]):
            if hope <= best + 1e-9:
                break
            if shot := attacks.shot(battle, there, target):
                best = max(best, prices.attack_worth(battle, there, shot))
        return best

    def _best_chance(self, enemy: Figure) -> float:
        unit = self._unit.unit
        if prices.prefers_gun(unit):
            return unit.ballistic_skill / D10
        return prices.blow_chance(unit, enemy.unit)

    def _main_body(self, friends: list[Figure]) -> float:
        """How many rounds from the fight a unit should wait, so as not to get there alone."""
        ahead = 0
        for away, tokens in sorted((self._due(each), each.unit.tokens) for each in friends):
            ahead += tokens
            if 2 * ahead > sum(each.unit.tokens for each in friends):
                return max(0, away - _HEAD_START)
        return 0

    def _due(self, figure: Figure) -> float:
        """Its `rounds_away` at the end of this phase. One that cannot move is not waited for."""
        if not figure.unit.speed:
            return 0
        step = 0 if figure.id in self._battle.acted else moves.speed(self._battle, figure)
        return rounds_away(self._way, figure, figure.at) - moves.rounds_over(
            step, figure.unit.speed
        )


def stance(battle: Battle, seat: Seat) -> Stance:
    """Points win when time is up, and then tokens."""
    friends, enemies = battle.friends(seat), battle.enemies(seat)
    rivals = [each for each in battle.survivors if each != seat]
    if not (enemies and rivals):
        return HOLDING
    leads = battle.rank(seat) > max(map(battle.rank, rivals))
    if leads and prices.rounds_left(battle) <= _CLOSING_ROUNDS:
        return HOLDING
    if _mean_range(enemies) > _mean_range(friends) + _OUTRANGED:
        return PRESSING
    return PRESSING if not leads and battle.round > _PATIENT_ROUNDS else ADVANCING


def way_to_enemy(battle: Battle, seat: Seat) -> Field:
    """To the nearest enemy or, if any are getting away with a load, to the nearest of those."""
    enemies = battle.enemies(seat)
    quarry = [each for each in enemies if battle.load(each)] or enemies
    return moves.way_to(battle.board, area_of(each.at for each in quarry))


def rounds_away(way: Field, figure: Figure, cell: Cell) -> float:
    """How long a unit would take to get from a tile to where it fights best."""
    unit, tiles = figure.unit, moves.tiles_to(way, cell)
    wanted = unit.weapon_range / 2 if prices.prefers_gun(unit) else 1
    return moves.rounds_over(max(0, tiles - wanted), unit.speed)


def _tokens(units: list[Figure]) -> int:
    return sum(each.unit.tokens for each in units)


def _mean_range(units: list[Figure]) -> float:
    return sum(each.unit.tokens * each.unit.weapon_range for each in units) / _tokens(units)


def _evenly(area: Area, count: int) -> list[Cell]:
    tiles = list(cells(area))
    if len(tiles) <= count:
        return tiles
    return [tiles[(2 * n + 1) * len(tiles) // (2 * count)] for n in range(count)]


@remembered
def _sheltered(board: Board[Terrain]) -> Area:
    cover = board.where(lambda terrain: terrain.cover != "none")
    return area_of(
        cell
        for cell in cells(board.ground)
        if any(holds(cover, tile) for tile in (cell, *HEXES.neighbours(cell)))
    )
