"""A d12, drawn on its way down and at rest."""

from engine.frontier.queries.stats import D12
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_POINT_UP = (
    r"    _.-+-._    ",
    r" .-'   |   '-. ",
    r"|-._.-' '-._.-|",
    r"|   \ ### /   |",
    r" \   \___/   / ",
    r"  '. /   \ .'  ",
    r"    '-----'    ",
)
_POINT_DOWN = (
    r"    .-----.    ",
    r"  .' \___/ '.  ",
    r" /   /   \   \ ",
    r"|   / ### \   |",
    r"|.-''-. .-''-.|",
    r" '-.   |   .-' ",
    r"    '-.+.-'    ",
)
_BOUNCES = (0, 1, 3, 4, 3, 1, 2, 3)
"""How far across it is at each turn."""
_AT_REST = 2
_STRIDE = 5
"""Shares no factor with twelve, so no face comes twice in one tumble."""

TURNS = len(_BOUNCES)
WIDTH = len(_POINT_UP[0]) + max(_BOUNCES) + 1
HEIGHT = len(_POINT_UP)


def tumbling(turn: int) -> list[Line]:
    """The faces that flash by have nothing to do with the one that it will fall on."""
    shape = _POINT_DOWN if turn % 2 else _POINT_UP
    return _drawn(shape, turn * _STRIDE % D12 + 1, _BOUNCES[turn % TURNS], "dim", "dim")


def fallen(face: int, role: str) -> list[Line]:
    return _drawn(_POINT_UP, face, _AT_REST, role, "strong")


def _drawn(shape: tuple[str, ...], face: int, across: int, edge: str, ink: str) -> list[Line]:
    rows = []
    for row in shape:
        left, number, right = row.partition("###")
        shown = Span(f"{face:^3}" if number else "", ink)
        rows.append(text.fit(line(" " * across, Span(left, edge), shown, Span(right, edge)), WIDTH))
    return rows
