"""Screens as files: an SVG picture, and an asciinema recording."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.segment import Segment, Segments

from saves.games import records
from tui.terminal.painter import Painter
from tui.toolkit.shell import Shell, Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, width_of

if TYPE_CHECKING:
    from tui.replay.viewer import Viewer

_FILMED = Size(120, 40)
_LAST_FRAME_SECONDS = 2


def picture(screen: Sequence[Line], styles: Styles) -> str:
    from rich.console import Console

    width = width_of(screen[0])
    console = Console(file=io.StringIO(), width=width, record=True, no_color=False)
    console.print(Segments(s for row in screen for s in (*styles.segments(row), Segment.line())))
    # Rich's template would have every viewer fetch a font from a third party.
    svg = re.sub(r"@font-face \{[^}]*\}\s*", "", console.export_svg(title="posse"))
    # Without this, some viewers drop the spaces that start a run of text.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


def cast(shell: Shell, size: Size) -> Iterator[str]:
    """The lines of an asciinema v2 file, of the top page playing until it stops."""
    env = {"TERM": "xterm-256color"}
    yield json.dumps({"version": 2, "width": size.width, "height": size.height, "env": env})
    yield json.dumps([0.0, "o", "\x1b[?25l\x1b[?7l\x1b[2J"])
    painter, clock = Painter(size), 0.0
    while True:
        yield json.dumps([round(clock, 2), "o", painter.paint(shell.draw(size), shell.styles)])
        page = shell.pages[-1]
        if not getattr(page, "playing", False):
            break
        clock += page.delay() or 0
        page.tick()
    ending = f"\x1b[0m\x1b[?7h\x1b[?25h\x1b[{size.height};1H\r\n"
    yield json.dumps([round(clock + _LAST_FRAME_SECONDS, 2), "o", ending])


def film(shell: Shell, viewer: "Viewer", moving: bool) -> bytes:
    """A recording of a replay from where it stands, or a picture of it there."""
    shell.open(viewer)
    viewer.playing = moving
    with records.blaming(viewer.path):
        if moving:
            return "".join(f"{each}\n" for each in cast(shell, _FILMED)).encode()
        return picture(shell.draw(_FILMED), shell.styles).encode()
