"""The computer player. It prices everything in tokens: those it expects to destroy, and to lose."""

from collections.abc import Iterator

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, bit, cells, holds
from engine.board.grids import HEXES
from engine.board.paths import Field
from engine.board.terrain import Terrain
from engine.hexwar import attacks, moves
from engine.hexwar.attacks import D10, Attack
from engine.hexwar.orders import Commanding, Hold, Melee, Move, Shoot, Watch
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.decisions import Done
from engine.skirmish.state import FigureId

_TILES_WEIGHED = 18
_FINISHING = 1.4
"""The last wound also silences the unit."""
_CAUTION = 0.5
_CAUTION_LOST_A_ROUND = 0.06
"""Two careful sides would otherwise never meet."""
_A_TILE_NEARER = 0.03
_OVERWATCH = 0.3
"""Its worth, as a share of an ordinary shot's."""


class Tactician:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Battle]) -> Answer:
        if not isinstance(decision := view.decision, Commanding):
            # A side is set out blind, in cover, before anyone is asked.
            return Done()
        battle = decision.battle
        units = [battle.figures[each] for each in decision.figures()]
        if battle.phase is Phase.MOVEMENT:
            return self.move(battle, min(units, key=lambda unit: _gap(battle, unit)))
        # The best attack goes first, so that the others know whether its target still stands.
        unit = max(units, key=lambda each: _best_attack(battle, each)[0])
        return self.act(battle, unit)

    def move(self, battle: Battle, unit: Figure) -> Answer:
        goal = max(self._stands(battle, unit), key=lambda cell: merit(battle, unit, cell))
        return Hold(unit.id) if goal == unit.at else Move(unit.id, goal)

    def act(self, battle: Battle, unit: Figure) -> Answer:
        worth, attack = _best_attack(battle, unit)
        plans = [(worth, attack or Hold(unit.id))]
        locked = attacks.engaged_with(battle, unit)
        if unit.unit.weapon_range and not locked and _is_expected(battle, unit):
            shots = (_wound_worth(unit, each) for each in battle.enemies(unit.seat))
            plans.append(
                (_OVERWATCH * max(shots) * unit.unit.ballistic_skill / D10, Watch(unit.id))
            )
        if attack is None or (locked and unit.unit.weapon_range):
            now = merit(battle, unit, unit.at)
            stands = (cell for cell in self._stands(battle, unit) if cell != unit.at)
            plans += [((merit(battle, unit, c) - now) * 0.7, Move(unit.id, c)) for c in stands]
        return max(plans, key=lambda plan: plan[0])[1]

    def _stands(self, battle: Battle, unit: Figure) -> list[Cell]:
        """Where it is, and a sample of where it could be: the nearest to the enemy, and cover."""
        reach, board = moves.reach(battle, unit), battle.board
        leading = list(cells(_way_to_enemy(battle, unit).nearest(reach)))[:4]
        contact = self._stream.shuffled(list(cells(reach & moves.contact(battle, unit))))[:6]
        covered = self._stream.shuffled(list(cells(reach & _sheltered(board))))
        bare = self._stream.shuffled(list(cells(reach & ~_sheltered(board))))
        found = dict.fromkeys([unit.at, *leading, *contact, *covered[:10], *bare, *covered])
        return list(found)[:_TILES_WEIGHED]


def merit(battle: Battle, unit: Figure, cell: Cell) -> float:
    """What ending a move on a tile is worth."""
    there = fast_evolve(unit, at=cell)
    caution = max(0.1, _CAUTION - _CAUTION_LOST_A_ROUND * (battle.round - 1))
    steps = _way_to_enemy(battle, unit).cost(bit(cell))
    distance = battle.board.width if steps is None else steps // moves.TILE
    wanted = unit.unit.weapon_range // 4 if _prefers_gun(unit) else 1
    pull = _A_TILE_NEARER * unit.unit.tokens * (0.5 if _prefers_gun(unit) else 1.5)
    watched = sum(_worth(*each) for each in moves.watching(battle, unit, cell)) * (cell != unit.at)
    return (
        _best_attack(battle, there)[0]
        - caution * (_danger(battle, there) + watched)
        - pull * max(0, distance - wanted)
    )


def _prefers_gun(unit: Figure) -> bool:
    return bool(unit.unit.weapon_range) and unit.unit.ballistic_skill >= unit.unit.melee_skill


def _wound_worth(attacker: Figure, victim: Figure) -> float:
    """Of one hit."""
    share = victim.unit.tokens / victim.unit.health * (_FINISHING if victim.health_left == 1 else 1)
    return share * (1 - attacks.save_number(attacker, victim) / D10)


def _worth(attacker: Figure, attack: Attack) -> float:
    hit = attack.number / D10
    worth = hit * _wound_worth(attacker, attack.target)
    for friend in attack.at_risk:
        strays = (1 - hit) / len(attack.at_risk) * (1 if attack.in_melee else 0.5)
        worth -= strays * _wound_worth(attacker, friend)
    return worth


def _attacks(battle: Battle, unit: Figure) -> Iterator[Attack]:
    if foes := attacks.engaged_with(battle, unit):
        yield from (attacks.melee(battle, unit, foe) for foe in foes)
    elif unit.unit.weapon_range:
        shots = (attacks.shot(battle, unit, enemy) for enemy in battle.enemies(unit.seat))
        yield from (each for each in shots if each and each.number)


def _best_attack(battle: Battle, unit: Figure) -> tuple[float, Answer | None]:
    worth, attack = max(
        ((_worth(unit, each), each) for each in _attacks(battle, unit)),
        key=lambda each: each[0],
        default=(0.0, None),
    )
    if attack is None or worth <= 0:
        return 0.0, None
    return worth, (Melee if attack.purpose == "melee" else Shoot)(unit.id, attack.target.id)


def _danger(battle: Battle, unit: Figure) -> float:
    """What the enemy could do to it from where they stand, less the guns that it silences."""
    foes: set[FigureId] = {each.id for each in attacks.engaged_with(battle, unit)}
    danger, shots = 0.0, [0.0]
    for enemy in battle.enemies(unit.seat):
        if enemy.id in foes:
            danger += _worth(enemy, attacks.melee(battle, enemy, unit))
            if _prefers_gun(enemy) and not attacks.engaged_with(battle, enemy):
                danger -= _wound_worth(enemy, unit) * enemy.unit.ballistic_skill / D10
        elif attacks.engaged_with(battle, enemy):
            continue
        elif not _prefers_gun(enemy):
            if HEXES.distance(enemy.at, unit.at) <= enemy.unit.speed + 1:
                shots.append(_worth(enemy, attacks.melee(battle, enemy, unit)))
        elif shot := attacks.shot(battle, enemy, unit):
            shots.append(max(0.0, _worth(enemy, shot)))
    # Each enemy has other targets too, so all but the worst count for less.
    return danger + 0.6 * max(shots) + 0.3 * sum(shots)


def _gap(battle: Battle, unit: Figure) -> int:
    return min(HEXES.distance(unit.at, enemy.at) for enemy in battle.enemies(unit.seat))


def _is_expected(battle: Battle, unit: Figure) -> bool:
    """Whether an enemy could walk into its range next round."""
    return any(
        HEXES.distance(unit.at, enemy.at) <= unit.unit.weapon_range + enemy.unit.speed // 2
        for enemy in battle.enemies(unit.seat)
    )


def _way_to_enemy(battle: Battle, unit: Figure) -> Field:
    return _field(battle.board, area_of(each.at for each in battle.enemies(unit.seat)))


@remembered
def _field(board: Board[Terrain], goals: Area) -> Field:
    return Field(moves.strides(board), goals, board.ground)


@remembered
def _sheltered(board: Board[Terrain]) -> Area:
    cover = board.where(lambda terrain: terrain.cover != "none")
    return area_of(
        cell
        for cell in cells(board.ground)
        if any(holds(cover, tile) for tile in (cell, *HEXES.neighbours(cell)))
    )
