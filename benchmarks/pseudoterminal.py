"""A program in a pseudo-terminal, seen from outside as a player would see it."""

import fcntl
import os
import re
import select
import subprocess
import termios
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Self

import pyte

KEYS = {"up": b"\x1b[A", "down": b"\x1b[B", "right": b"\x1b[C", "left": b"\x1b[D", "enter": b"\r"}

_PATIENCE = 30.0
# These would make the result depend on the terminal that it was started from.
_NOT_INHERITED = re.compile(r"COLORTERM|COLUMNS|LINES|NO_COLOR|TERM_PROGRAM|LC_\w+")


class TerminalError(RuntimeError):
    """The program exited, or did not show what was awaited."""


class Terminal:
    """A context manager. Unless it is `controlling`, closing it sends the program no SIGHUP."""

    def __init__(
        self,
        command: Sequence[str],
        env: Mapping[str, str],
        size: tuple[int, int] = (120, 40),
        controlling: bool = True,
        folder: Path | None = None,
    ) -> None:
        inherited = {k: v for k, v in os.environ.items() if not _NOT_INHERITED.fullmatch(k)}
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._emulated = 0
        master, slave = os.openpty()
        self._master = os.fdopen(master, "r+b", buffering=0)
        self.resize(*size)
        self.started = self.last_output = perf_counter()
        try:
            self.process = subprocess.Popen(
                command,
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env={**inherited, "TERM": "xterm-256color", "LANG": "C.UTF-8", **env},
                cwd=folder,
                start_new_session=True,
                preexec_fn=_take_control if controlling else None,
            )
        finally:
            os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()
        self.process.kill()
        self.process.wait()

    def hang_up(self) -> None:
        self._master.close()

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def send(self, data: bytes) -> None:
        self._master.write(data)

    @property
    def screen(self) -> pyte.Screen:
        """Emulating is slow, so it waits until someone looks and is never timed."""
        self._stream.feed(bytes(self.output[self._emulated :]))
        self._emulated = len(self.output)
        return self._screen

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def read(self, timeout: float) -> bool:
        """Take in the next output. False if none came in time."""
        if (data := self.drain(timeout)) == b"":
            raise TerminalError(f"the program exited, leaving:\n{self.text}")
        return data is not None

    def drain(self, timeout: float) -> bytes | None:
        """As `read`, but it gives the output, which is empty once the program has exited."""
        if not select.select([self._master], [], [], timeout)[0]:
            return None
        try:
            data = self._master.read(1 << 16)
        except OSError:
            return b""
        self.last_output = perf_counter()
        self.output += data
        return data

    def has_ended(self) -> bool:
        """The process is not reaped, so `cpu_seconds` can still be asked."""
        return bool(os.waitid(os.P_PID, self.process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT))

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = perf_counter() + _PATIENCE
        while not condition():
            if perf_counter() > deadline:
                raise TerminalError(f"gave up waiting, with this on screen:\n{self.text}")
            self.read(0.05)

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def settle(self, quiet: float) -> None:
        """Read until there has been no output for `quiet` seconds."""
        while self.read(quiet):
            pass

    def press(self, key: str, quiet: float = 0.03) -> float | None:
        """The seconds to the last byte that a key caused, or None if it changed nothing."""
        pressed = perf_counter()
        self.send(KEYS.get(key) or key.encode())
        if not self.read(10 * quiet):
            return None
        self.settle(quiet)
        return self.last_output - pressed

    def cpu_seconds(self) -> float:
        """What the program has used so far. Linux only."""
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

    def peak_megabytes(self) -> float:
        """The most memory that the program has had resident. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _take_control() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


@contextmanager
def compiled() -> Iterator[None]:
    """Let programs keep their bytecode, as an installed game does, after a first run."""
    with TemporaryDirectory() as cache:
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=cache)
        yield
