"""What a cell is worth to stand on: the shot from it, the fire it draws, and the way to go."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.board.cells import Area, Cell, cells, distance, holds
from engine.board.terrain import COVER_GRADES
from engine.heroes.queries import checks, ground, jobs, moves, shots, sight
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician import assignments, prices
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream

_ENEMIES_WEIGHED, _TARGETS_WEIGHED = 10, 5
_CAUTION, _CAUTION_LOST_A_TURN, _LEAST_CAUTION = 1.1, 0.08, 0.2
"""Two careful sides would otherwise never meet."""
_ABREAST = 3
"""A friend that is no more than this much farther from the enemy draws its share of the fire."""
_OUTRANGED = 2
"""How many times as keen it is to close with an enemy that it cannot answer."""
_LIGHT_COVER = COVER_GRADES["light"]
_BY_THE_LEADER = 0.02
_A_WETTING = 0.3


class Fire(NamedTuple):
    """One figure's shooting at another, leaving out where they stand."""

    short: int
    long: int
    sides: int
    added: int
    hit: float
    minds_cover: bool

    def worth(self, cells_off: int, cover: int) -> float:
        needs = (shots.SHORT if cells_off <= self.short else shots.LONG).by
        needs = max(2, needs - self.added + cover * self.minds_cover)
        return max(0, self.sides + 1 - needs) / self.sides * self.hit


def nearest_enemies(battle: Battle, figure: Figure) -> list[Figure]:
    enemies = sorted(battle.enemies(figure.seat), key=lambda each: distance(each.at, figure.at))
    return enemies[:_TARGETS_WEIGHED]


def best_gun(figure: Figure) -> str:
    """The one that it has ready, or else one that it could make ready."""
    if figure.has("no_guns") or figure.helpless:
        return ""
    guns = (name for name, gun in figure.kit.guns.items() if gun.payload != "smoke")
    ready = shots.ready(figure)
    return max(guns, key=lambda name: (name in ready, figure.kit.guns[name].long), default="")


def fire(battle: Battle, shooter: Figure, target: Figure) -> Fire | None:
    if not (name := best_gun(shooter)):
        return None
    gun, check = (
        shooter.kit.guns[name],
        shots.shot(battle, shooter, name, target, stray=shots.SPLASH).check,
    )
    added = sum(each.by for each in check.modifiers[1:] if not each.rule.endswith("_cover")) + 1
    hit = prices.hit(battle, shooter, name, target) * (
        0.4 if shots.why_silent(shooter, name) else 1
    )
    minds_cover = gun.pattern in ("single", "flame") and not gun.ignores_cover
    return Fire(*shots.ranges(battle, shooter, gun), check.sides, added, hit, minds_cover)


def likes_to_fight(figure: Figure) -> bool:
    name, kit = best_gun(figure), figure.kit
    edge = kit.total("close", ["close_weapon"]) + kit.total("close_wound") + kit.total("close_dice")
    return not name or (edge > 0 and kit.guns[name].long <= 12)


class Stands:
    """What each cell is worth to one figure, as the battle is now."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self.battle, self.figure = battle, figure
        enemies = [each for each in battle.enemies(figure.seat) if "buried" not in each.marks]
        enemies.sort(key=lambda each: distance(each.at, figure.at))
        self._duels = [
            (each, fire(battle, figure, each), fire(battle, each, figure))
            for each in enemies[:_ENEMIES_WEIGHED]
        ]
        self._caution = max(_LEAST_CAUTION, _CAUTION - _CAUTION_LOST_A_TURN * battle.round)
        self._gaps = [
            moves.gap(battle, each, each.at)
            for each in battle.allies(figure.seat)
            if each.id != figure.id and each.stands_guard
        ]
        self._sight = sight.limit(battle, figure)
        self._leaders = [
            f.at
            for f in battle.allies(figure.seat)
            if f.id != figure.id and f.kit.total("rallying")
        ]
        self._hazards = moves.deep_water(battle, figure) | (
            jobs.burning(battle) if battle.fires else 0
        )

        self.assignment = assignments.assignment(battle, figure)
        self._standoff = self._best_range() if self.assignment.hunts else 0
        if self.assignment.hunts and self._is_outranged():
            self.assignment = self.assignment._replace(pull=_OUTRANGED * self.assignment.pull)
        self.here = self.weigh(figure.at)[1]

    def _is_outranged(self) -> bool:
        """Whether the nearest enemy can shoot it from where it cannot shoot back."""
        return any(
            theirs and (own.long if own else 1) < distance(self.figure.at, enemy.at) <= theirs.long
            for enemy, own, theirs in self._duels[:1]
        )

    def gain(self, cell: Cell) -> float:
        """What ending on a cell is worth, over staying where it is."""
        return self.weigh(cell)[1] - self.here

    def shaken(self) -> float:
        """What being rid of its Shock is worth."""
        counted = -sum(each.by for each in checks.hindrance(self.figure) if each.rule == "shock")
        return (0.2 + self.assignment.pull * 3) * counted

    def _best_range(self) -> int:
        """The range at which it does best out of trading shots, with its whole side beside it."""
        figure, duels = self.figure, self._duels
        own = duels[0][1] if duels else None
        silent = shots.why_silent(figure, best_gun(figure)) if own else None
        if not own or likes_to_fight(figure) or (silent and not figure.empty):
            return 0

        def trade(cells_off: int) -> float:
            reaching = (theirs for _, _, theirs in duels if theirs and cells_off <= theirs.long)
            danger = sum(each.worth(cells_off, _LIGHT_COVER) for each in reaching)
            shared = danger / (1 + len(self._gaps))
            return own.worth(cells_off, _LIGHT_COVER) - self._caution * shared

        ranges = (own.short, (own.short + own.long) // 2, own.long)
        hitting = [r for r in ranges if r <= self._sight and own.worth(r, _LIGHT_COVER)]
        return max(hitting, key=trade, default=0)

    def to_go(self, cell: Cell, has_shot: bool) -> float:
        """How far a cell is from where it should be. A hunter stops at its best range to shoot."""
        way = assignments.cells_to(self.battle, self.figure, self.assignment, cell)
        if not self._standoff:
            return way
        if has_shot:
            return max(0, moves.gap(self.battle, self.figure, cell) - self._standoff)
        return max(way - self._standoff / 2, way / 2)

    def exchange(self, cell: Cell) -> tuple[float, float]:
        """The best shot from a cell, and its share of the fire that it would draw there."""
        battle, board = self.battle, self.battle.board
        best, dangers = 0.0, [0.0]
        for enemy, own, theirs in self._duels:
            cells_off = distance(cell, enemy.at)
            own = own if own and cells_off <= min(own.long, self._sight) else None
            theirs = theirs if theirs and cells_off <= theirs.long and not enemy.prone else None
            if (own or theirs) and sight.is_clear(battle, cell, enemy.at):
                if own and not sight.why_unfound(fast_evolve(self.figure, at=cell), enemy):
                    cover = COVER_GRADES[sight.terrain_cover(board, cell, enemy.at)]
                    best = max(best, own.worth(cells_off, cover))
                if theirs:
                    cover = COVER_GRADES[sight.terrain_cover(board, enemy.at, cell)]
                    dangers.append(
                        theirs.worth(cells_off, cover) * (1 + (enemy.id in battle.watchers))
                    )
        if not (worst := max(dangers)):
            return best, 0
        # Whoever is out ahead of its side draws all the fire, so it waits for the rest.
        gap = moves.gap(battle, self.figure, cell)
        abreast = sum(each <= gap + _ABREAST for each in self._gaps)
        return best, 0.3 * worst + 0.7 * sum(dangers) / (1 + abreast)

    def weigh(self, cell: Cell) -> tuple[float, float]:
        """The best shot from a cell, and the worth of ending there."""
        board, (best, danger) = self.battle.board, self.exchange(cell)
        worth = 0.8 * best - self._caution * danger
        worth -= self.assignment.pull * self.to_go(cell, bool(best))
        worth -= _A_WETTING * holds(self._hazards, cell)
        worth += _BY_THE_LEADER * any(
            distance(cell, at) <= checks.RALLYING_RANGE for at in self._leaders
        )
        return best, worth + 0.02 * holds(ground.sheltered(board), cell)

    def sample(self, area: Area, stream: Stream, count: int = 14) -> Iterable[Cell]:
        """The nearest to its aim, some with cover, and a few others."""
        battle, all_ = self.battle, list(cells(area))
        if len(all_) <= count:
            return all_
        leading = sorted(
            all_, key=lambda c: assignments.cells_to(battle, self.figure, self.assignment, c)
        )
        covered = [cell for cell in leading if holds(ground.sheltered(battle.board), cell)]
        chance = [stream.choice(covered or all_) for _ in range(3)] + [
            stream.choice(all_) for _ in range(3)
        ]
        return list(dict.fromkeys([*leading[:3], *covered[:3], *covered[3::3][:3], *chance]))[
            :count
        ]
