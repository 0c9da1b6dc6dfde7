"""A replay as a file: an asciinema recording, or a picture of one step."""

import json
from collections.abc import Iterator

from saves.games import records
from tui.replay.pictures import picture
from tui.replay.viewer import Viewer
from tui.terminal.painter import Painter
from tui.toolkit.shell import Shell, Size

_FILMED = Size(120, 40)
_LAST_FRAME_SECONDS = 2


def cast(shell: Shell, size: Size) -> Iterator[str]:
    """The lines of an asciinema v2 file, of the top page playing until it stops."""
    env = {"TERM": "xterm-256color"}
    yield json.dumps({"version": 2, "width": size.width, "height": size.height, "env": env})
    yield json.dumps([0.0, "o", "\x1b[?25l\x1b[?7l\x1b[2J"])
    painter, clock = Painter(size), 0.0
    while True:
        yield json.dumps([round(clock, 2), "o", painter.paint(shell.draw(size), shell.styles)])
        page = shell.pages[-1]
        if not (isinstance(page, Viewer) and page.playing):
            break
        clock += page.delay() or 0
        page.tick()
    ending = f"\x1b[0m\x1b[?7h\x1b[?25h\x1b[{size.height};1H\r\n"
    yield json.dumps([round(clock + _LAST_FRAME_SECONDS, 2), "o", ending])


def film(shell: Shell, viewer: Viewer, moving: bool) -> bytes:
    """A recording of a replay from where it stands, or a picture of it there."""
    shell.open(viewer)
    viewer.playing = moving
    with records.blaming(viewer.path):
        if moving:
            return "".join(f"{each}\n" for each in cast(shell, _FILMED)).encode()
        return picture(shell.draw(_FILMED), shell.styles).encode()
