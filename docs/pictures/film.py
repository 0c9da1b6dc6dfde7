"""Screens as one animated SVG. It has no script, so it plays as an image in a README."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from xml.sax.saxutils import escape

from rich.cells import cell_len
from rich.color import Color

from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, width_of

_WIDTH, _HEIGHT, _BASELINE, _MARGIN = 9, 18, 14, 8
_FONT = "15px 'DejaVu Sans Mono',Menlo,Consolas,monospace"
_STROKES = {
    "─": "m0 9h9",
    "│": "m4 0v18",
    "┌": "m9 9h-5v9",
    "┐": "m0 9h4v9",
    "└": "m9 9h-5v-9",
    "┘": "m0 9h4v-9",
    "├": "m4 0v18m0-9h5",
    "┤": "m4 0v18m0-9h-4",
}
"""Frames and blocks are drawn, since few fonts' glyphs fill the cell."""
_SHADES = {"█": 1, "▓": 0.6, "▒": 0.4, "░": 0.2}


class Shot(NamedTuple):
    screen: Sequence[Line]
    seconds: float


def film(shots: Sequence[Shot], styles: Styles, title: str, still: int) -> str:
    """Whatever stays on screen is drawn once. Those who want no motion see the `still` shot."""
    seen: dict[str, list[int]] = {}
    for number, shot in enumerate(shots):
        for shape in _shapes(shot.screen, styles):
            seen.setdefault(shape, []).append(number)
    layers: dict[tuple[int, ...], list[str]] = {}
    for shape, numbers in seen.items():
        layers.setdefault(tuple(numbers), []).append(shape)
    times = list(accumulate((shot.seconds for shot in shots), initial=0))
    rules = [
        f"text{{font:{_FONT};white-space:pre}}.b{{font-weight:bold}}path{{fill:none}}",
        f"g{{animation:{times[-1]:.2f}s step-end infinite}}",
        "@media(prefers-reduced-motion:reduce){g{animation:none!important}}",
    ]
    groups = []
    for place, (numbers, shapes) in enumerate(layers.items()):
        rules.append(f"@keyframes k{place}{{{_keyframes(numbers, times)}}}")
        hidden = "" if still in numbers else ";visibility:hidden"
        groups.append(f'<g style="animation-name:k{place}{hidden}">{"".join(shapes)}</g>')
    width, height = width_of(shots[0].screen[0]) * _WIDTH, len(shots[0].screen) * _HEIGHT
    outer = width + 2 * _MARGIN, height + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" width="{outer[0]}" '
            f'height="{outer[1]}" viewBox="-{_MARGIN} -{_MARGIN} {outer[0]} {outer[1]}">',
            f"<title>{escape(title)}</title><style>",
            *rules,
            f'</style><rect x="-{_MARGIN}" y="-{_MARGIN}" width="100%" height="100%" rx="6" '
            f'fill="{_hex(styles.style("").bgcolor)}"/>',
            *groups,
            "</svg>\n",
        ]
    )


def _keyframes(shown: Sequence[int], times: Sequence[float]) -> str:
    runs = groupby(range(len(times) - 1), shown.__contains__)
    changes = [(100 * times[next(run)] / times[-1], is_shown) for is_shown, run in runs]
    return "".join(
        f"{at:.4g}%{{visibility:{'visible' if is_shown else 'hidden'}}}"
        for at, is_shown in (*changes, (100, changes[-1][1]))
    )


def _shapes(screen: Sequence[Line], styles: Styles) -> Iterator[str]:
    """Each has its own background, and none overlaps another, so their order is of no matter."""
    paper = _hex(styles.style("").bgcolor)
    for row, line in enumerate(screen):
        x, y = 0, row * _HEIGHT
        for words, style, _ in styles.segments(line):
            assert style
            ink, ground = _hex(style.color), _hex(style.bgcolor)
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            for kind, letters in groupby(words, lambda c: c if c in _STROKES | _SHADES else ""):
                run = "".join(letters)
                width = cell_len(run) * _WIDTH
                box = f'<rect x="{x}" y="{y}" width="{width}" height="{_HEIGHT}"'
                shape = "" if ground == paper else f'{box} fill="{ground}"/>'
                if kind in _SHADES:
                    shape += f'{box} fill="{ink}" opacity="{_SHADES[kind]}"/>'
                elif kind:
                    shape += _strokes(run, x, y, ink)
                elif run.strip():
                    shape += _text(run, x, y, ink, bool(style.bold))
                yield from [shape] if shape else []
                x += width


def _strokes(run: str, x: int, y: int, ink: str) -> str:
    path = (f"M{x + place * _WIDTH} {y}{_STROKES[each]}" for place, each in enumerate(run))
    return f'<path stroke="{ink}" d="{"".join(path)}"/>'


def _text(run: str, x: int, y: int, ink: str, is_bold: bool) -> str:
    """Its length is fixed, so that columns line up in any font."""
    words = run.strip()
    x += (len(run) - len(run.lstrip())) * _WIDTH
    fixed = f' textLength="{cell_len(words) * _WIDTH}"' if words[1:] else ""
    bold = ' class="b"' if is_bold else ""
    return f'<text x="{x}" y="{y + _BASELINE}" fill="{ink}"{fixed}{bold}>{escape(words)}</text>'


def _hex(colour: Color | None) -> str:
    assert colour
    return colour.get_truecolor().hex
