"""What the searching bot needs of hexwar.

Dice would drown the difference between two tiles. So a fork stops before the attacks, and the
value of a position prices those at their odds.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from math import exp, log
from typing import ClassVar

from engine.hexwar import attacks, errands, positions, prices
from engine.hexwar.attacks import D10
from engine.hexwar.orders import Commanding, Melee, Shoot, Watch
from engine.hexwar.state import ESCAPED, Battle, Figure, Phase
from engine.hexwar.tactician import next_unit, ranked
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, View
from engine.skirmish.strategy import SkirmishStrategy

Chances = Iterable[tuple[Figure, float]]
"""Each target, with the chance to hit it."""

_CANDIDATES = 5
_USUAL_CROWD = 20
_TILES_OF_A_KIND = 12
_NEXT_ROUND = 0.7
"""How far next round's attacks count, since their targets may move."""
_DELAY = 0.06
"""The share of a unit's tokens that each round from the fight costs a side in full haste."""
_TOKENS_COUNT = (0.1, 0.4, 0.7, 1)
"""In a mission for points, by the rounds that are left after this one."""
_POINTS_DOUBT = 1.5
"""How much less a lead can be trusted in such a mission."""


class HexwarStrategy(SkirmishStrategy[Battle]):
    budget = 180
    review_budget = 5_000
    weights: ClassVar[Mapping[str, float]] = {"even": 0, "lead": 0.54, "health": 1.6, "rivals": -1}

    def __init__(self, tactician: Callable[[Stream], Bot]) -> None:
        super().__init__(tactician)
        self._orders: dict[Hashable, Answer] = {}

    def budget_in(self, state: Battle) -> int:
        """Each answer takes longer the more units there are."""
        return self.budget * _USUAL_CROWD**2 // max(_USUAL_CROWD, len(state.present)) ** 2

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
        """Moves are played until all sides have made them all, and anything else by itself."""
        return lambda battle: start.phase is not Phase.MOVEMENT or battle.phase is not start.phase

    def value(self, state: Battle, seat: Seat) -> float:
        """A side's share of the chances, which between two is a logistic curve of the lead."""
        sides = state.survivors
        if seat not in sides:
            return 0
        if state.round:
            exchange = _Exchange(state)
            exchange.finish_round()
            if prices.rounds_left(state):
                exchange.fight_next_round()
            tokens = {each: exchange.strength(each) - _delay(state, each) for each in sides}
        else:
            tokens = {each: state.tokens_left(each) for each in sides}
        spread = _spread(state, 2 * sum(tokens.values()) / len(sides))
        scores = {each: _tokens_count(state) * tokens[each] for each in sides}
        if state.scenario.goals and state.round:
            hopes, worth = errands.prospects(state), prices.point_worth(state)
            for each in sides:
                scores[each] += (state.points[each] + hopes[each]) * worth
            spread *= _POINTS_DOUBT
        odds = {each: exp((scores[each] - max(scores.values())) / spread) for each in sides}
        return odds[seat] / sum(odds.values())

    def measures(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        """`rivals` alone gives each of several level sides an equal chance."""

        def health(side: Seat) -> int:
            return 1 + sum(e.health_left for e in state.force(side) if e.fate in ("", ESCAPED))

        others = [each for each in state.seats if each != seat]
        rivals = [each for each in others if each in state.survivors] or others[:1]
        edge = log(health(seat) * len(rivals) / sum(map(health, rivals))) * _tokens_count(state)
        shared, crowd = super().measures(state, seat), log(len(rivals))
        lead = shared["lead"] + crowd * bool(state.round)
        return {**shared, "lead": lead, "health": edge, "rivals": crowd}


class _Remembering:
    """Forks often meet the same position, in which the tactician always gives the same order."""

    def __init__(self, tactician: Bot, orders: dict[Hashable, Answer]) -> None:
        self._tactician, self._orders = tactician, orders

    def choose(self, view: View[Battle]) -> Answer:
        battle = view.state
        units = tuple((each.id, each.at, each.wounds) for each in battle.present)
        moment = battle.round, battle.phase, battle.waiting, battle.acted, battle.watchers
        mission = battle.points, tuple(battle.tokens.values())
        if (key := (id(battle.board), units, moment, mission)) not in self._orders:
            self._orders[key] = self._tactician.choose(view)
        return self._orders[key]


class _Exchange:
    """The attacks to come, as each unit's chance of having each amount of health after them."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._health = {each.id: [0.0] * each.health_left + [1.0] for each in battle.present}
        self._worth = {
            each.id: [prices.standing(battle, each, n) for n in range(each.health_left + 1)]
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
        """Nobody knows who will have the initiative, so all sides attack at once."""
        alive = [(each, self._alive(each)) for each in self._battle.present]
        for unit, chance in alive:
            self._attack(unit, self._later_chances(unit), _NEXT_ROUND * chance)

    def strength(self, seat: Seat) -> float:
        escaped = sum(e.unit.tokens for e in self._battle.force(seat) if e.fate == ESCAPED)
        return escaped + sum(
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


def _tokens_count(battle: Battle) -> float:
    """Where points win, units matter only for what they still have time to score."""
    if battle.tokens or any(battle.points):
        return _TOKENS_COUNT[min(prices.rounds_left(battle), len(_TOKENS_COUNT) - 1)]
    return 1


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
