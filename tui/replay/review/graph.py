"""The chance to win, drawn as columns of block characters."""

from collections.abc import Sequence

from tui.toolkit.text import Line, Span

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_EVEN = 0.05
"""A chance this near to a half is neither good nor bad."""


def column_of(step: int, steps: int, width: int) -> int:
    """Steps are spaced evenly, from the first column to the last."""
    return (step - 1) * (width - 1) // max(steps - 1, 1)


def rows(chances: Sequence[float], width: int, height: int, here: int = 0) -> list[Line]:
    """Top row first. Each column shows its last step, and the column of step `here` stands out."""
    last = {column_of(n, len(chances), width): each for n, each in enumerate(chances, start=1)}
    columns = [last[0]]
    for x in range(1, width):
        columns.append(last.get(x, columns[-1]))
    marked = column_of(here, len(chances), width) if here else None
    roles = ["strong" if x == marked else _role(each) for x, each in enumerate(columns)]
    # Even no chance at all has a sliver, so that the graph is seen to go on.
    eighths = [max(1, round(each * height * 8)) for each in columns]
    return [
        tuple(
            Span(_EIGHTHS[max(0, min(8, tall - 8 * row))], role, "")
            for tall, role in zip(eighths, roles, strict=True)
        )
        for row in reversed(range(height))
    ]


def _role(chance: float) -> str:
    return "dim" if abs(chance - 0.5) < _EVEN else "good" if chance > 0.5 else "bad"
