"""What the searching bot needs of hexwar.

Dice would drown the difference between two tiles. So a fork stops before the attacks, and the
value of a position prices those at their odds.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from math import log
from typing import ClassVar

from engine.hexwar import attacks, positions, prices
from engine.hexwar.attacks import D10
from engine.hexwar.orders import Commanding, Melee, Shoot, Watch
from engine.hexwar.state import Battle, Figure, Phase
from engine.hexwar.tactician import next_unit, ranked
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, View
from engine.skirmish.strategy import SkirmishStrategy, chance_from_lead

Chances = Iterable[tuple[Figure, float]]
"""Each target, with the chance to hit it."""

_CANDIDATES = 5
_TILES_OF_A_KIND = 12
_NEXT_ROUND = 0.7
"""How far next round's attacks count, since their targets may move."""
_DELAY = 0.06
"""The share of a unit's tokens that each round from the fight costs a side in full haste."""


class HexwarStrategy(SkirmishStrategy[Battle]):
    budget = 180
    review_budget = 5_000
    weights: ClassVar[Mapping[str, float]] = {"even": 0, "lead": 0.54, "health": 1.6}

    def __init__(self, tactician: Callable[[Stream], Bot]) -> None:
        super().__init__(tactician)
        self._orders: dict[Hashable, Answer] = {}

    def policy(self, stream: Stream) -> Bot:
        return _Remembering(super().policy(stream), self._orders)

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        self._orders.clear()
        first = self.policy(stream).choose(view)
        decision = view.decision
        if not isinstance(decision, Commanding) or isinstance(first, Shoot | Melee | Watch):
            return [first]
        orders = ranked(decision.battle, next_unit(decision), _TILES_OF_A_KIND)
        moves = [each for each in orders if not isinstance(each, Shoot | Melee | Watch)]
        # Tiles of like merit are mostly neighbours, so the lower ranks are thinned out.
        thinned = [moves[n * n] for n in range(_CANDIDATES) if n * n < len(moves)]
        return list(dict.fromkeys([first, *thinned]))[:_CANDIDATES]

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        """Moves are played until both sides have made them all, and anything else by itself."""
        return lambda battle: start.phase is not Phase.MOVEMENT or battle.phase is not start.phase

    def value(self, state: Battle, seat: Seat) -> float:
        if not state.round:
            tokens = [state.tokens_left(each) for each in (seat, 1 - seat)]
            return chance_from_lead(tokens[0] - tokens[1], _spread(state, sum(tokens)))
        exchange = _Exchange(state)
        exchange.finish_round()
        if prices.rounds_left(state):
            exchange.fight_next_round()
        own, theirs = (exchange.strength(each) - _delay(state, each) for each in (seat, 1 - seat))
        return chance_from_lead(own - theirs, _spread(state, own + theirs))

    def measures(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        own, theirs = (
            1 + sum(each.health_left for each in state.force(side) if not each.fate)
            for side in (seat, 1 - seat)
        )
        return {**super().measures(state, seat), "health": log(own / theirs)}


class _Remembering:
    """Forks often meet the same position, in which the tactician always gives the same order."""

    def __init__(self, tactician: Bot, orders: dict[Hashable, Answer]) -> None:
        self._tactician, self._orders = tactician, orders

    def choose(self, view: View[Battle]) -> Answer:
        battle = view.state
        units = tuple((each.id, each.at, each.wounds) for each in battle.present)
        moment = battle.round, battle.phase, battle.waiting, battle.acted, battle.watchers
        if (key := (id(battle.board), units, moment)) not in self._orders:
            self._orders[key] = self._tactician.choose(view)
        return self._orders[key]


class _Exchange:
    """The attacks to come, as each unit's chance of having each amount of health after them."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._health = {each.id: [0.0] * each.health_left + [1.0] for each in battle.present}
        self._worth = {
            each.id: [prices.standing(battle, each.unit, n) for n in range(each.health_left + 1)]
            for each in battle.present
        }

    def finish_round(self) -> None:
        battle = self._battle
        is_moving = battle.phase is Phase.MOVEMENT
        for seat in battle.order if is_moving else battle.waiting:
            for unit in battle.friends(seat):
                if is_moving or unit.id not in battle.acted:
                    open_attacks = prices.open_attacks(battle, unit)
                    chances = ((each.target, each.number / D10) for each in open_attacks)
                    self._attack(unit, chances, self._alive(unit))

    def fight_next_round(self) -> None:
        """Nobody knows who will have the initiative, so both sides attack at once."""
        alive = [(each, self._alive(each)) for each in self._battle.present]
        for unit, chance in alive:
            self._attack(unit, self._later_chances(unit), _NEXT_ROUND * chance)

    def strength(self, seat: Seat) -> float:
        return sum(
            chance * worth
            for each in self._battle.friends(seat)
            for chance, worth in zip(self._health[each.id], self._worth[each.id], strict=True)
        )

    def _alive(self, unit: Figure) -> float:
        return 1 - self._health[unit.id][0]

    def _later_chances(self, unit: Figure) -> Iterator[tuple[Figure, float]]:
        battle = self._battle
        foes = attacks.engaged_with(battle, unit)
        for foe in foes:
            yield foe, attacks.melee(battle, unit, foe).number / D10
        for enemy in () if foes else battle.enemies(unit.seat):
            yield enemy, prices.chance_after_moving(battle.board, unit, enemy, enemy.at)

    def _attack(self, unit: Figure, chances: Chances, happens: float) -> None:
        wounds = [(each, hit * prices.wound_chance(unit, each)) for each, hit in chances if hit]
        if not wounds:
            return
        target, chance = max(wounds, key=lambda each: each[1] * self._wound_worth(each[0]))
        health = self._health[target.id]
        for left in range(1, len(health)):
            lost = health[left] * chance * happens
            health[left] -= lost
            health[left - 1] += lost

    def _wound_worth(self, target: Figure) -> float:
        health, worth = self._health[target.id], self._worth[target.id]
        return sum(health[n] * (worth[n] - worth[n - 1]) for n in range(1, len(health)))


def _delay(battle: Battle, seat: Seat) -> float:
    """What it costs a side, in tokens, to be far from a fight that it needs."""
    if not (battle.friends(seat) and battle.enemies(seat) and prices.rounds_left(battle)):
        return 0
    way = positions.way_to_enemy(battle, seat)
    away = sum(
        each.unit.tokens * positions.rounds_away(way, each, each.at)
        for each in battle.friends(seat)
    )
    return _DELAY * positions.stance(battle, seat).haste * away


def _spread(battle: Battle, tokens: float) -> float:
    """A lead is safer with fewer units to upset it, and fewer rounds."""
    doubt: float = (max(1, tokens) * min(1, (prices.rounds_left(battle) + 0.3) / 4)) ** 0.5
    return doubt / 2
