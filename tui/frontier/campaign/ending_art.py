"""The last picture of a run: the Homestead at sunup, or the graves."""

from collections.abc import Sequence
from itertools import cycle, islice

from engine.frontier.campaign.state import Campaign
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SUNUP = (
    r"        \   |   /        v                          v            v      ",
    r"     -  .-'''''-.  -                                    __/\        v   ",
    r"  _____/         \_____                         /\_____/    \__/\__     ",
)
_NIGHT = (
    r"   .        *            .           .        .-.       *        .      ",
    r"        .         .    ^v^      *            ( (    .        ^v^     *  ",
    r"  *          .              .          .      '-'        .              ",
)
_HOUSE = (
    r"             ( )   ",
    r"    __________||   ",
    r"   /\           \  ",
    r"  /__\___________\ ",
    r"  |[]| [] .-. [] | ",
    r"  |__|____| |____| ",
)
_FENCE = ("", "", "-|--|--|--|--")
_PLOT = 13
_STONE = 15
_CARVED = _STONE - 4
_STONE_ROWS = 6
LEAST_ROWS = 7
"""What either picture needs, with the sky behind it and not above."""
CAMP_ROWS = 11
"""What the Homestead needs, to have a row of improvements in front of it."""
_SOIL = "__.__,____._w___"


def homestead(run: Campaign, width: int, height: int) -> list[Line]:
    """The house, with what was built on either side of it, and in front where there is room."""
    built = [run.content.improvement[name] for name in run.camp]
    plots = [_plot(each.sketch, each.name) for each in built if each.sketch]
    flanks = (width - len(_HOUSE[0])) // (2 * _PLOT)
    near, rest = plots[: 2 * flanks], plots[2 * flanks :]
    near += [_plot(_FENCE, "")] * (2 * flanks - len(near))
    house = [line(Span(row, "title")) for row in _HOUSE] + [line(" " * len(_HOUSE[0]))]
    rows = _abreast([*near[::2][::-1], house, *near[1::2]], width)
    for start in range(0, len(rest), width // _PLOT):
        front = _abreast(rest[start : start + width // _PLOT], width)
        if len(rows) + len(front) <= height:
            rows += front
    return _under(_SUNUP, "moxie", rows, width, height)


def _plot(sketch: Sequence[str], name: str) -> list[Line]:
    rows = [line(Span(row, "good" if name else "frame")) for row in sketch]
    return [text.centred(row, _PLOT) for row in (*rows, line(Span(name, "dim")))]


def graves(run: Campaign, width: int, height: int) -> list[Line]:
    """A marker for each of the dead, the Marshals first. With none, the Posse gets one."""
    dead = [each for each in run.pioneers.values() if each.gone in ("dead", "left_for_dead")]
    dead.sort(key=lambda each: not each.is_marshal)
    stones = [
        _stone(each.name, "*" if each.is_marshal else "+", text.counted(each.record.jobs, "job"))
        for each in dead
    ] or [_stone(_carvable(run.purses[0].name), "+", text.counted(len(run.chapters), "job"))]
    across = width // _STONE
    most = across * max(1, height // (_STONE_ROWS + 1))
    if len(stones) > most:
        stones[most - 1 :] = [_stone(f"and {len(stones) - most + 1} more", "+", "")]
    soil = line(Span("".join(islice(cycle(_SOIL), width)), "frame"))
    rows: list[Line] = []
    for start in range(0, len(stones), across):
        rows += [*_abreast(stones[start : start + across], width), soil]
    return _under(_NIGHT, "dim", rows, width, height)


def _carvable(posse: str) -> str:
    """A Posse's name, unless a word of it is too long for a marker."""
    fits = all(text.width_of(line(word)) <= _CARVED for word in posse.split())
    return posse if fits else "The Posse"


def _stone(name: str, sign: str, note: str) -> list[Line]:
    first, *rest = text.wrap(line(Span(name, "strong")), _CARVED, indent=0) or [()]
    carved = [first, text.joined(rest, " "), line(Span(note, "dim"))]
    side = Span("|", "dim")
    return [
        line(Span("    _______    ", "dim")),
        line(Span(f"  .'   {sign}   '.  ", "dim")),
        *(line(" ", side, text.centred(row, _CARVED), side, " ") for row in carved),
        line(Span(" |___________| ", "dim")),
    ]


def _abreast(drawings: Sequence[Sequence[Line]], width: int) -> list[Line]:
    """Join sketches side by side, on the same ground."""
    tall = max(map(len, drawings))
    columns = [[*text.padded([], text.width_of(d[0]), tall - len(d)), *d] for d in drawings]
    return [text.centred(line(*row), width) for row in zip(*columns, strict=True)]


def _under(sky: Sequence[str], role: str, rows: list[Line], width: int, height: int) -> list[Line]:
    """Put a sky above a picture, or behind as much of it as the height demands."""
    above = [text.centred(line(Span(row, role)), width) for row in sky]
    clear = max(0, min(len(sky), height - len(rows)))
    behind = [_over(back, front) for back, front in zip(above[clear:], rows, strict=False)]
    rows = [*above[:clear], *behind, *rows[len(behind) :]]
    return [(), *rows] if len(rows) < height else rows


def _over(back: Line, front: Line) -> Line:
    """`front`, with `back` showing through its margins, a column clear of it."""
    drawn, width = text.plain(front), text.width_of(front)
    start = max(0, len(drawn) - len(drawn.lstrip()) - 1)
    end = min(width, width - len(drawn) + len(drawn.rstrip()) + 1)
    left, right = text.crop(back, 0, start), text.crop(back, end, width)
    return line(left, text.crop(front, start, end), right)
