"""Any skirmish as the plain mode hears it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from engine.board.cells import Cell, nearest
from engine.board.terrain import COVER_GRADES
from engine.kernel.decisions import RefusedError, Seat
from engine.skirmish.state import Battle
from tui.presenting.battle import Prompt
from tui.presenting.bearings import bearing
from tui.presenting.log import Log
from tui.presenting.plain import NamedPlace, PlainPresenter
from tui.presenting.voice import Speaker, Voice
from tui.skirmish import briefing, examining, panels, words
from tui.skirmish.prompt import SHARED, OrdersPrompt
from tui.skirmish.threats import Threats
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.shell import Page
from tui.toolkit.text import Line, Part, line

B = TypeVar("B", bound=Battle[Any])

_WIDE = 999


class SkirmishPlainPresenter(PlainPresenter[B]):
    ours = "force"
    theirs = "enemies"
    tells_threats = True

    def __init__(self, view: SkirmishView[B]) -> None:
        self._view = view
        self._grid = view.rulebook.grid
        self.verbs = {each.verb: each.meaning for each in {**SHARED, **view.wordings}.values()}
        self.manuals = (view.rulebook.id,)

    def voice(self, speaker: Speaker, page: Page) -> Voice | None:
        return None

    def log(self, dice: bool) -> Log[B]:
        return self._view.log(dice)

    def turn(self, state: B, seat: Seat, prompt: Prompt, figure: str) -> Line:
        assert isinstance(prompt, OrdersPrompt)
        whose = line(words.side(state, seat), ". ") if state.setup.people > 1 else ()
        verbs = () if state.round else [each.verb for each in prompt.commands(figure)]
        hint = " Say place, or end to leave it to the game." if "place" in verbs else ""
        return line(whose, prompt.asked(figure), hint)

    def status(self, state: B, seat: Seat) -> Iterator[Part]:
        yield panels.headline(self._view, state, _WIDE)
        yield briefing.goal(self._view, state, seat)
        for side in state.seats:
            yield text.joined([words.side(state, side), self._view.score(state, side)], ": ")
        for lines in self.readings(state, seat).values():
            yield from lines

    def readings(self, state: B, seat: Seat) -> Mapping[str, Iterable[Part]]:
        return {
            panel.title.split()[0].casefold(): (panel.details() if panel.details else panel).rows
            for panel in self._view.panels(state, seat, _WIDE)
        }

    def _about(self, battle: B, figure: Any, origin: Cell) -> Line:
        heading = examining.heading(self._view, battle, figure)
        if figure.fate:
            return line(
                words.name(battle, figure.id), ", ", self._view.rule(battle, figure.fate).name
            )
        where = bearing(origin, figure.at, self._grid) if figure.on_board else ""
        return text.joined([heading, where])

    def posse(self, state: B, seat: Seat, origin: Cell) -> Iterable[Part]:
        numbered = enumerate(state.force(seat), start=1)
        return [line(f"{number}: ", self._about(state, each, origin)) for number, each in numbered]

    def hostiles(self, state: B, figure: str, origin: Cell) -> Iterable[Part]:
        enemies = state.enemies(state.figures[figure].seat) if figure else state.present
        enemies.sort(key=lambda each: self._grid.distance(origin, each.at))
        return [self._about(state, each, origin) for each in enemies] or ["None is in view."]

    def threats(self, state: B, seat: Seat, cell: Cell) -> Iterable[Part]:
        return Threats(self._view, state, seat).spoken(cell)

    def objectives(self, state: B, origin: Cell) -> Sequence[NamedPlace]:
        own, others = self._goals(state, origin)
        return [*self._nearest_first(own, origin), *self._nearest_first(others, origin)]

    def named_places(self, state: B, origin: Cell) -> Sequence[NamedPlace]:
        figures = (NamedPlace(each.id, each.name, each.at) for each in state.present)
        own, others = self._goals(state, origin)
        return [
            *self._nearest_first([*figures, *own], origin),
            *self._nearest_first(others, origin),
        ]

    def _goals(self, state: B, origin: Cell) -> tuple[list[NamedPlace], list[NamedPlace]]:
        """Those of the figure at `origin`, and those of other sides, which "exit" must not mean."""
        figure = state.figure_at(origin)
        seat = figure.seat if figure else 0
        own = [NamedPlace("", each.name, each.at) for each in self._view.marks(state)]
        others: list[NamedPlace] = []
        for region in self._view.regions(state):
            if region.is_goal and (at := nearest(region.area & state.board.all, origin)):
                place = NamedPlace("", text.plain(examining.region_name(state, region)), at)
                (own if not region.seats or seat in region.seats else others).append(place)
        return own, others

    def _nearest_first(self, places: Iterable[NamedPlace], origin: Cell) -> list[NamedPlace]:
        return sorted(places, key=lambda each: self._grid.distance(origin, each.at))

    def describe(self, state: B, cell: Cell, figure: str, in_full: bool) -> Iterable[Part]:
        if in_full:
            return examining.examine(self._view, state, cell, figure)
        return examining.glance(self._view, state, cell)

    def ground(self, state: B, cell: Cell) -> str:
        return text.plain(examining.place(self._view, state, cell))

    def toward(self, state: B, prompt: Prompt, figure: str, goal: Cell) -> Cell:
        assert isinstance(prompt, OrdersPrompt)
        here = state.figures[figure].at
        best = min([here, *prompt.reach(figure)], key=lambda cell: self._grid.distance(cell, goal))
        if best == here:
            raise RefusedError("No move gets any nearer.")
        return best

    def shelter(self, state: B, prompt: Prompt, figure: str) -> Cell:
        assert isinstance(prompt, OrdersPrompt)
        own, grid, board = state.figures[figure], self._grid, state.board

        def merit(cell: Cell) -> tuple[int, int]:
            """Whatever is in it, or next to it on the way to each enemy; then the shortest walk."""
            shields = ([cell, *grid.between(cell, e.at)[:1]] for e in state.enemies(own.seat))
            covers = ([board.terrain(c).cover for c in way if c in board] for way in shields)
            grades = (max(COVER_GRADES[cover] for cover in each) for each in covers)
            return sum(grades), -grid.distance(cell, own.at)

        best = max([own.at, *prompt.reach(figure)], key=merit)
        if best == own.at:
            raise RefusedError("There is no better cover within one move.")
        return best
