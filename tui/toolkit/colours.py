"""Fitting any colours to a theme and a terminal, so that what is drawn can be read."""

from colorsys import hls_to_rgb, rgb_to_hls, rgb_to_hsv
from functools import lru_cache

from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.style import Style

Rgb = tuple[int, ...]

_BLACK, _RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _WHITE = range(8)
_BRIGHT = 8
_HUES = (_RED, _YELLOW, _GREEN, _CYAN, _BLUE, _MAGENTA)
# The Linux console's colours, which are about the dullest in use. Bold picks the second eight.
CONSOLE: tuple[Rgb, ...] = tuple(
    tuple(bytes.fromhex(each))
    for each in (
        *("000000", "aa0000", "00aa00", "aa5500", "0000aa", "aa00aa", "00aaaa", "aaaaaa"),
        *("555555", "ff5555", "55ff55", "ffff55", "5555ff", "ff55ff", "55ffff", "ffffff"),
    )
)
# Players change the first sixteen of the 256, so only the rest can be relied on.
_SHARED = {Color.from_ansi(n).get_truecolor(): Color.from_ansi(n) for n in range(16, 256)}
_STEPS = 10
_DARKEST_PART = 0x5F
"""The least red, green or blue that a shared colour can have, other than none."""
_SOFT_SPREAD = 0x28
"""The most by which the red, green and blue of a soft colour differ."""
_FAINTEST_HUE = 0.2
"""With less saturation than this, a colour passes for grey."""


def luminance(colour: Rgb) -> float:
    parts = (n / 3294.6 if n < 11 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in colour)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


def contrast(one: Rgb, other: Rgb) -> float:
    """The WCAG ratio: 1 for a colour on itself, and 21 for black on white."""
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_light(colour: Color | None) -> bool:
    """Whether black shows better on it than white does."""
    return colour is not None and luminance(colour.get_truecolor(foreground=False)) > 0.18


def mirrored(colour: str) -> str:
    """The same hue, as dark as it was light: a colour meant for a dark page, on a light one."""
    hue, lightness, saturation = rgb_to_hls(*Color.parse(colour).get_truecolor().normalized)
    return ColorTriplet(*(round(255 * n) for n in hls_to_rgb(hue, 1 - lightness, saturation))).hex


def is_grey(colour: str) -> bool:
    return len(set(Color.parse(colour).get_truecolor())) == 1


def shade(colour: str) -> str:
    """The darkest of the shared colours that has about this hue."""
    parts = Color.parse(colour).get_truecolor()
    middle = (max(parts) + min(parts)) / 2
    return ColorTriplet(*(_DARKEST_PART if part >= middle else 0 for part in parts)).hex


@lru_cache(1024)
def muted(colour: str, brightest: float, grey: bool = False) -> str:
    """The soft shared colour that is most like this one, with no more luminance than given."""
    wanted = Color.parse(colour).get_truecolor()
    hue, saturation, _ = rgb_to_hsv(*wanted.normalized)
    # Aiming under the limit keeps a grey, which could reach it, as quiet as the colours.
    light = min(luminance(wanted), brightest * 0.7)

    def unlikeness(other: ColorTriplet) -> float:
        its_hue, its_saturation, _ = rgb_to_hsv(*other.normalized)
        turn = min(abs(hue - its_hue), 1 - abs(hue - its_hue))
        tint = turn if its_saturation else saturation / 2
        return tint + abs(luminance(other) - light)

    spread = 0 if grey or saturation < _FAINTEST_HUE else _SOFT_SPREAD
    soft = (each for each in _SHARED if max(each) - min(each) <= spread)
    return min((each for each in soft if luminance(each) <= brightest), key=unlikeness).hex


def in_256(style: Style, least: float) -> Style:
    """A style in 256 colours, with its ink shifted until its contrast is at least `least`."""
    ink, paper = style.color, style.bgcolor
    if not ink or not paper or ink.is_system_defined or paper.is_system_defined:
        return style
    behind = _nearest(paper.get_truecolor())
    pole = 0 if is_light(paper) else 255
    for step in range(_STEPS + 1):
        front = _nearest(tuple(n + (pole - n) * step // _STEPS for n in ink.get_truecolor()))
        if contrast(front, behind) >= least:
            break
    return style + Style(color=_SHARED[front], bgcolor=_SHARED[behind])


@lru_cache(4096)
def _nearest(colour: Rgb) -> ColorTriplet:
    if (exact := ColorTriplet(*colour)) in _SHARED:
        return exact
    red, green, blue = colour
    return min(_SHARED, key=lambda c: (c[0] - red) ** 2 + (c[1] - green) ** 2 + (c[2] - blue) ** 2)


def in_16(style: Style, least: float) -> Style:
    """In the eight colours that every terminal has, with bold for the bright ones."""
    ink, paper = style.color, style.bgcolor
    if not ink or not paper or ink.is_default or paper.is_default:
        return style
    front, behind = _basic_ink(ink), _basic_paper(paper)
    if style.reverse:
        # Terminals disagree on which of the two a bold reverse brightens.
        front, behind = behind, front
    # Blue on black passes in some terminals and is all but invisible in the others.
    front = _CYAN if (front, behind) == (_BLUE, _BLACK) else front
    # Bold black is grey.
    bold = bool(style.bold) and front != _BLACK
    tries = [(front, bold)] if front in (_BLACK, behind) else [(front, bold), (front, True)]
    for colour, bright in (*tries, (_WHITE, True), (_BLACK, False)):
        if colour != behind and (
            contrast(CONSOLE[colour + _BRIGHT * bright], CONSOLE[behind]) >= least
        ):
            break
    faint = style.dim or (not ink.is_system_defined and max(ink.get_truecolor()) < 0x80)
    return style + Style(
        color=Color.from_ansi(colour),
        bgcolor=Color.from_ansi(behind),
        bold=bright,
        dim=bool(faint) and (colour, behind, bright) == (_WHITE, _BLACK, False),
        reverse=False,
    )


def _basic_ink(colour: Color) -> int:
    if colour.number is not None and colour.is_system_defined:
        return colour.number % _BRIGHT
    hue, saturation, value = rgb_to_hsv(*colour.get_truecolor().normalized)
    if saturation < _FAINTEST_HUE or value < 0.2:
        return _WHITE if value > 0.2 else _BLACK
    # Orange, of which the frontier has plenty, goes with yellow and not with red.
    return _HUES[int(hue * 6 + 0.65) % 6]


def _basic_paper(colour: Color) -> int:
    basic = _basic_ink(colour)
    return _BLACK if basic == _WHITE and not is_light(colour) else basic
