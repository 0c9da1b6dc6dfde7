"""The title's picture: the name of the game, and a Posse riding past the mesas under two moons."""

from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_LOGO = (
    "██████▄  ▄█████▄  ▄██████  ▄██████  ███████",
    "██   ██  ██   ██  ██       ██       ██     ",
    "██████▀  ██   ██  ▀█████▄  ▀█████▄  █████  ",
    "██       ██   ██       ██       ██  ██     ",
    "██       ▀█████▀  ██████▀  ██████▀  ███████",
)
_SUNSET = ("#ffd787", "#ffaf5f", "#ff875f", "#d75f87", "#875f87")
_COUNTRY = (
    ("     .            *                  .             (          .      o       *  ", "dim"),
    ("   ▄▄▄▄▄▄                                                   ▄▄▄▄▄▄▄▄▄           ", "ridge"),
    ("  ████████▄   ▄▄                                      ▄▄   ▄██████████     ▄▄▄  ", "ridge"),
    ("▄██████████▄▄████▄   Y                          Y   ▄████▄█████████████▄▄▄█████▄", "ridge"),
    ("═" * 80, "road"),
)
_RIDERS = "@   @  @    @"

HEIGHT = len(_COUNTRY)


def logo() -> list[Line]:
    return [line(Span(row, colour)) for row, colour in zip(_LOGO, _SUNSET, strict=True)]


def horizon(width: int) -> list[Line]:
    """The drawing is centred, and repeats to either side on a wider screen."""
    span = len(_COUNTRY[0][0])
    start = -((width - span) // 2) % span
    copies = 2 + width // span
    rows = [line(Span((row * copies)[start : start + width], role)) for row, role in _COUNTRY]
    riders = [line(Span(_RIDERS, "pioneer"))]
    return text.overlay(rows, riders, (width - len(_RIDERS)) // 2 - 4, HEIGHT - 2)
