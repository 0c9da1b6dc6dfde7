"""The drawing that a pack gives a figure, and what can be wrong with one."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from engine.kernel.marks import Between, Matches, Path, Problem, is_narrow

_Row = Annotated[str, Between(2, 6)]
_AsciiRow = Annotated[str, Matches(r"[ -~]{2,6}", "two to six ASCII characters")]


@frozen(kw_only=True)
class FigureDrawing:
    """How a figure looks on the board: a row for each cell of its side, two characters to a cell.

    `{}` is where its id goes. A figure of one cell has room only for `}`, the end of its id.
    """

    rows: Annotated[tuple[_Row, ...], Between(1, 3)]
    """The drawing, north first, in narrow characters."""
    ascii: Annotated[tuple[_AsciiRow, ...], Between(0, 3)] = ()
    """What stands in for it where only ASCII will do, unless it is ASCII already."""

    @property
    def size(self) -> int:
        return len(self.rows)

    def labelled(self, label: str, ascii_only: bool) -> list[str]:
        """The rows, with a figure's two-character id written in."""
        rows = self.ascii if ascii_only and self.ascii else self.rows
        return [row.translate(str.maketrans("{}", label)) for row in rows]

    def problems(self, path: Path) -> Iterator[Problem]:
        yield from self._problems((*path, "rows"), self.rows)
        if self.ascii:
            yield from self._problems((*path, "ascii"), self.ascii)
        elif not "".join(self.rows).isascii():
            yield Problem(path, 'the rows are not all ASCII, so this needs "ascii" too')

    def _problems(self, path: Path, rows: tuple[str, ...]) -> Iterator[Problem]:
        if not all(is_narrow(row) and row.isprintable() for row in rows):
            yield Problem(path, "a cell is two columns wide, so use plain, narrow characters")
        elif [len(row) for row in rows] != [2 * self.size] * self.size:
            shapes = "1 row of 2 characters, 2 rows of 4, or 3 rows of 6"
            yield Problem(path, f"a drawing and its ASCII form are both {shapes}")
        place = "{}" if self.size > 1 else "}"
        if not any(place in row for row in rows):
            yield Problem(path, f'put "{place}" where the figure\'s id is to go')
