"""The replay's own screen as a file: an asciinema recording, or a picture of one step."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from saves.games import records
from tui.replay import pictures
from tui.replay.clips import Clip, Part
from tui.replay.tape import Tape
from tui.replay.viewer import Viewer
from tui.terminal.painter import Painter
from tui.toolkit.shell import Shell, Size, Terminal
from tui.toolkit.text import Line

ViewerOf = Callable[[Shell, Path, Tape], Viewer]

_SIZE = Size(120, 40)
_STEP_SECONDS = 0.8
_JUMP_SECONDS = 2
"""For a frame that does not follow from the one before, and for the last."""


def cast(shell: Shell, parts: Iterable[Part], viewer_of: ViewerOf) -> bytes:
    """An asciinema v2 file."""
    env = {"TERM": "xterm-256color"}
    rows: list[object] = [{"version": 2, "width": _SIZE.width, "height": _SIZE.height, "env": env}]
    rows.append([0.0, "o", "\x1b[?25l\x1b[?7l\x1b[2J"])
    painter, clock, shown_at = Painter(_SIZE, Terminal()), 0.0, 0.0
    for part in parts:
        is_whole = len(part.steps) > part.steps[-1] - part.steps[0]
        for screen in _screens(shell, viewer_of(shell, part.path, part.tape), part.steps):
            rows.append([round(clock, 2), "o", painter.paint(screen, shell.styles)])
            shown_at, clock = clock, clock + (_STEP_SECONDS if is_whole else _JUMP_SECONDS)
    ending = f"\x1b[0m\x1b[?7h\x1b[?25h\x1b[{_SIZE.height};1H\r\n"
    rows.append([round(shown_at + _JUMP_SECONDS, 2), "o", ending])
    return "".join(f"{json.dumps(each)}\n" for each in rows).encode()


def picture(shell: Shell, clip: Clip, step: int, viewer_of: ViewerOf) -> bytes:
    """An SVG."""
    (screen,) = _screens(shell, viewer_of(shell, clip.path, clip.tape), [clip.step(step)])
    return pictures.picture(screen, shell.styles).encode()


def _screens(shell: Shell, viewer: Viewer, steps: Sequence[int]) -> Iterator[Sequence[Line]]:
    shell.open(viewer)
    viewer.playing = len(steps) > 1
    for step in steps:
        with records.blaming(viewer.path):
            viewer.go_to(step)
            screen = shell.draw(_SIZE)
        yield screen
    shell.close(viewer)
