"""The board from where the figure in hand stands: naming places on it, and looking about."""

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from itertools import count, groupby, takewhile
from typing import Any

from engine.board.cells import Cell, cells
from engine.kernel.decisions import RefusedError
from tui.battle.page import BattlePage
from tui.presenting import bearings
from tui.presenting.battle import Presenter
from tui.presenting.plain import NamedPlace, PlainPresenter
from tui.presenting.speech import mentions
from tui.toolkit import text
from tui.toolkit.text import Part, line

MARK = "mark"
"""The name of a cell that a lesson points out."""
_THINGS_IN_A_LINE = 5


class Field:
    def __init__(
        self, page: BattlePage, presenter: Presenter[Any], plain: PlainPresenter[Any]
    ) -> None:
        self.page = page
        self.presenter = presenter
        self.plain = plain
        self._grid = presenter.picture(self.state).grid

    @property
    def state(self) -> Any:
        """The battle, as far as it is saved."""
        return self.page.in_play.playback.state

    @property
    def figure(self) -> str:
        return self.page.controls.figure

    @property
    def roster(self) -> Sequence[str]:
        return self.presenter.roster(self.state, self.page.in_play.seat)

    @property
    def origin(self) -> Cell:
        """Where the figure in hand is or, if it is gone, the first of the others."""
        places = {token.id: token.at for token in self.presenter.picture(self.state).tokens}
        ours = (places[each] for each in (self.figure, *self.roster) if each in places)
        return next(ours, self.page.controls.cursor)

    def bearing(self, cell: Cell) -> str:
        return bearings.bearing(self.origin, cell, self._grid)

    def labels(self, rows: Sequence[tuple[Cell, Callable[[str], Part]]]) -> list[Part]:
        """Each row's label, made from its cell's bearing. Any that are alike get the exact cell."""
        brief = [text.plain(line(label(self.bearing(cell)))) for cell, label in rows]
        return [
            label(bearings.exactly(self.origin, at) if brief.count(said) > 1 else self.bearing(at))
            for (at, label), said in zip(rows, brief, strict=True)
        ]

    def named_places(self) -> Sequence[NamedPlace]:
        origin = self.origin
        spots = sorted(cells(self.page.coach.spots), key=partial(self._grid.distance, origin))
        marks = (NamedPlace(MARK, MARK, cell) for cell in spots[:1])
        return [*self.plain.named_places(self.state, origin), *marks]

    def named_place(self, typed: str) -> NamedPlace | None:
        """The place with that id, or else the nearest of that name."""
        known = self.named_places()
        exact = (each for each in known if each.id.casefold() == typed)
        return next(exact, None) or next((e for e in known if mentions(typed, e.name)), None)

    def has(self, cell: Cell) -> bool:
        return cell in self.presenter.picture(self.state).board

    def place(self, typed: str) -> Cell:
        """The cell meant by "north 3", "s2" or "s2 north 1". Raises `RefusedError`."""
        words = [word for word in typed.replace(",", " ").split() if word != "here"]
        for split in range(len(words) + 1):
            anchor = self.named_place(" ".join(words[:split])) if split else None
            start = anchor.at if anchor else self.origin
            if (anchor or not split) and (
                cell := bearings.reckon(start, words[split:], self._grid)
            ):
                if not self.has(cell):
                    raise RefusedError("That is off the board.")
                return cell
        names = [word for each in self.named_places() for word in each.name.casefold().split()]
        near = get_close_matches(words[0], [*bearings.COMPASS, *names], n=1)
        hint = f"Did you mean {near[0]}?" if near and near != words[:1] else ""
        raise RefusedError(f"No such place. {hint or 'Name someone, or a way such as north 3.'}")

    def look(self, typed: str, in_full: bool = False) -> Iterator[Part]:
        if way := bearings.point_of(typed):
            yield from self._along(way)
            return
        cell = self.place(typed)
        if cell != self.origin:
            yield bearings.exactly(self.origin, cell)
        yield from self.plain.describe(self.state, cell, self.figure, in_full)

    def _along(self, way: str) -> Iterator[str]:
        """The ground in a straight line, and then whoever lies roughly that way."""
        origin, (dx, dy) = self.origin, bearings.COMPASS[way]
        ray = list(
            takewhile(self.has, (self._grid.onward(origin, dx * n, dy * n) for n in count(1)))
        )
        runs = groupby(ray, lambda cell: self.plain.ground(self.state, cell))
        things = [f"{self.bearing(next(run)).split()[0]}, {ground}" for ground, run in runs]
        edge = f"the edge after {self.bearing(ray[-1]).split()[0]}" if ray else "the edge"
        shown = [f"from {each}" for each in things[:_THINGS_IN_A_LINE]]
        yield f"{way.title()}: {'; '.join([*shown, edge])}"
        there = [e for e in self.named_places() if self.bearing(e.at).split()[-1] == way]
        yield "; ".join(f"{each.name}, {self.bearing(each.at)}" for each in there)
