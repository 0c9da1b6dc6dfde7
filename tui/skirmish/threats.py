"""Where a side's enemies can move and strike next, as shading and in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.board.cells import Cell, bit, holds, union
from engine.kernel.decisions import Seat
from engine.skirmish.state import Battle, FigureId
from tui.presenting.battle import Layer
from tui.presenting.forecast import Drawing
from tui.skirmish import words
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, line

STRIKES = Layer(0, "threatened", "threatened", shares=True)
MOVES = Layer(0, "enemy_reach", "enemy_reach", shares=True)
WATCHED = Layer(0, "watched", "watched", shares=True)


class Threats:
    """Those to one seat in one position. Each drawing is made once, when it is first wanted."""

    def __init__(self, view: SkirmishView[Any], state: Battle[Any], seat: Seat) -> None:
        self.state, self.seat = state, seat
        self._view, self._battle = view, state.seen_by(seat)
        enemies = self._battle.enemies(seat)
        self._threats = {each.id: view.rulebook.threat(self._battle, each) for each in enemies}
        self._drawings: dict[FigureId, Drawing] = {}

    def shading(self, cursor: Cell) -> Drawing:
        """That of the enemy under the cursor, or else of them all."""
        figure = self._battle.figure_at(cursor)
        enemy = figure.id if figure and figure.id in self._threats else ""
        if enemy not in self._drawings:
            self._drawings[enemy] = self._drawn(enemy)
        return self._drawings[enemy]

    def _drawn(self, enemy: FigureId) -> Drawing:
        battle, view = self._battle, self._view
        if not self._threats:
            return Drawing(lines=[line("No enemy is in view.")])
        threats = [self._threats[enemy]] if enemy else list(self._threats.values())
        places = battle.board.ground & ~union(bit(f.at) for f in battle.enemies(self.seat))
        layers = {
            "move": MOVES._replace(area=union(each.moves for each in threats)),
            "strike": STRIKES._replace(area=view.rulebook.struck(battle, threats, places)),
        }
        if watched := 0 if enemy else view.peril(battle, self.seat):
            layers[view.peril_name] = WATCHED._replace(area=watched)
        return Drawing(
            list(layers.values()), [line(f"Next, {enemy or 'the enemy'} can")], list(layers)
        )

    def spoken(self, cell: Cell) -> Iterator[Line]:
        """Who could strike a cell, and who could move to it or, if it is taken, next to it."""
        battle, rulebook = self._battle, self._view.rulebook
        is_taken = holds(battle.occupied, cell)
        around = (near for near in rulebook.grid.neighbours(cell) if near in battle.board)
        goal = union(map(bit, around)) if is_taken else bit(cell)
        others = {name: t for name, t in self._threats.items() if battle.figures[name].at != cell}
        strikers = [name for name, t in others.items() if rulebook.struck(battle, [t], bit(cell))]
        movers = [name for name, threat in others.items() if threat.moves & goal]
        yield self._who("Can strike there next", strikers)
        yield self._who("Can move next to it" if is_taken else "Can move there", movers)
        if holds(self._view.peril(battle, self.seat), cell):
            yield line(f"Beware of {self._view.peril_name}.")

    def _who(self, heading: str, enemies: Sequence[FigureId]) -> Line:
        names = text.joined([words.name(self._battle, each) for each in enemies], ", ")
        return line(heading, ": ", names or "nobody")
