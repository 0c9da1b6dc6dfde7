"""The few cells of an area that are worth a closer look."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from engine.board.cells import Area, Cell, bit, cells, distance, union
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.weirdos.queries import attacks, ground
from engine.weirdos.state import Battle, Figure
from engine.weirdos.tactician.assignments import Assignment, sheltered


class Sampler(NamedTuple):
    stream: Stream
    breadth: int = 1
    """How many times the usual number of cells it takes."""

    def sample(
        self, battle: Battle, figure: Figure, area: Area, assignment: Assignment
    ) -> Sequence[Cell]:
        """Cells nearest the assignment, in cover, in contact or with a shot, and its start."""

        def has_shot(cell: Cell) -> bool:
            there = fast_evolve(figure, at=cell)
            return not all(attacks.why_no_shot(battle, there, each) for each in closest)

        enemies = battle.enemies(figure.seat)
        closest = sorted(enemies, key=lambda each: distance(each.at, figure.at))
        closest = closest[: 3 * self.breadth]
        shelter = area & sheltered(battle.board)
        contact = union(ground.touching(battle.board, each.at) for each in closest)
        found = [
            *self._some(assignment.field.nearest(area & ~contact), 2),
            *self._some(assignment.field.nearest(shelter), 1),
            *self._some(area & ground.obstacles(battle.board), 2),
            *self._some(shelter, 1),
            *self._some(area, 1),
            *self._some(area & contact, 2),
            *cells(area & bit(battle.activation_of(figure).start)),
        ]
        if figure.kit.gun:
            found += islice(filter(has_shot, self._some(area, 8)), 2 * self.breadth)
        return list(dict.fromkeys(found))

    def _some(self, area: Area, count: int) -> list[Cell]:
        found = list(cells(area))
        count = min(count * self.breadth, len(found))
        return [found.pop(self.stream.below(len(found))) for _ in range(count)]
