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

_ENEMIES_WEIGHED = 5
_CAUTION, _CAUTION_LOST_A_TURN = 0.55, 0.07
"""Two careful sides would otherwise never meet."""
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
        name = best_gun(figure)
        close = likes_to_fight(figure) or (shots.why_silent(figure, name) and not figure.empty)
        short = 1 if close or not name else shots.ranges(battle, figure, figure.kit.guns[name])[0]
        self.assignment = assignments.assignment(
            battle, figure, 1 if battle.round > 5 else max(1, min(short - 2, 6))
        )
        self._caution = max(0.1, _CAUTION - _CAUTION_LOST_A_TURN * battle.round)
        self._sight = sight.limit(battle, figure)
        self._leaders = [
            f.at
            for f in battle.allies(figure.seat)
            if f.id != figure.id and f.kit.total("rallying")
        ]
        self._hazards = moves.deep_water(battle, figure) | (
            jobs.burning(battle) if battle.fires else 0
        )

    def weigh(self, cell: Cell) -> tuple[float, float]:
        """The best shot from a cell, and the worth of ending there."""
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
        # Each enemy has other targets too, so all but the worst count for less.
        worth = 0.5 * best - self._caution * (0.7 * max(dangers) + 0.3 * sum(dangers))
        worth -= self.assignment.pull * assignments.cells_to(
            battle, self.figure, self.assignment, cell
        )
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
        return list(dict.fromkeys([*leading[:4], *covered[:4], *chance]))[:count]
