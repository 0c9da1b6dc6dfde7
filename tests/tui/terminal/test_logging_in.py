"""Logging in over SSH and running the game, with OpenSSH's client where there is one."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory

import pytest

from benchmarks.pseudoterminal import Terminal, TerminalError
from saves.games import records
from tests.support.command_line import posse
from tests.tui.terminal.login import Machine, serving
from tui.terminal.sequences import ASK_STATUS, STATUS

POSSE = [sys.executable, "-m", "tui", "play", "--seed", "1"]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def boot(tmp_path, stack):
    (tmp_path / "settings.toml").write_text('speed = "instant"')

    def boot(command=POSSE, **variables):
        variables["POSSE_HOME"] = str(tmp_path)
        return stack.enter_context(serving(Machine(tmp_path, command, variables)))

    return boot


@pytest.fixture
def log_in(stack):
    def log_in(machine, kind="xterm"):
        terminal = stack.enter_context(Terminal(machine.client(), {"TERM": kind}, (100, 30)))
        terminal.wait_for("? help")
        return terminal

    return log_in


def saved(home):
    [path] = (home / "battles").glob("*.toml")
    assert posse("verify", path).status == 0
    return records.read(path)


def make_a_move(terminal):
    """Ride out, and walk a Pioneer one cell, by the keys of the number pad where it has them."""
    terminal.send(b"\x1bOM")
    terminal.wait_for("Enter roll initiative")
    terminal.send(b"\x1bOM")
    terminal.wait_for("m move")
    terminal.send(b"\x1bOq\x1bOA")
    terminal.wait_for("Enter move")
    terminal.send(b"\x1bOM")
    terminal.wait_for("z undo")


def has_moved(home):
    return any(event.tag == "moved" and event.figure == "@1" for event in saved(home).events())


@pytest.mark.parametrize(
    ("kind", "lang", "colours"),
    [
        ("linux", "C.UTF-8", True),
        ("screen", "C", True),
        ("xterm", "C.UTF-8", True),
        ("vt100", "C", False),
    ],
)
@pytest.mark.soak
def test_a_move_is_made_with_only_what_the_terminal_has(
    boot, log_in, tmp_path, kind, lang, colours
):
    terminal = log_in(boot(LANG=lang), kind)
    make_a_move(terminal)
    terminal.send(b"\xff\x03")
    with suppress(TerminalError):
        terminal.wait_until(lambda: False)
    assert terminal.process.wait(30) == 0
    assert has_moved(tmp_path)

    output = terminal.output.decode()
    codes = {int(n) for style in re.findall(r"\x1b\[([\d;]+)m", output) for n in style.split(";")}
    inks = {n for n in codes if n >= 30} - {39, 49}
    assert bool(inks) == colours
    assert inks <= {*range(30, 38), *range(40, 48)}
    assert output.isascii() == (lang == "C")
    assert kind != "linux" or not set(output) & set("…×◊")


def test_a_late_arrow_key_is_not_escape_and_a_real_escape_is(boot, log_in):
    terminal = log_in(boot())
    terminal.send(STATUS.encode() + b"s")
    terminal.wait_for("Standing orders and settings")

    def escape_then(rest):
        asked = terminal.output.count(ASK_STATUS.encode())
        terminal.send(b"\x1b")
        terminal.wait_until(lambda: terminal.output.count(ASK_STATUS.encode()) > asked)
        terminal.send(rest + STATUS.encode())

    def chosen():
        return re.search(r"│► (\w+)", terminal.text)

    terminal.wait_until(chosen)
    first = chosen()[1]
    escape_then(b"[4~")
    terminal.wait_until(lambda: chosen() and chosen()[1] != first)
    escape_then(b"")
    terminal.wait_until(lambda: "Standing orders and settings" not in terminal.text)


def test_the_window_is_followed_and_a_killed_client_ends_the_game_saved(boot, log_in, tmp_path):
    machine = boot()
    terminal = log_in(machine)
    terminal.resize(60, 20)
    terminal.wait_for("This is 60x20")
    terminal.resize(120, 40)
    terminal.wait_until(lambda: "? help" in terminal.screen.display[39])
    make_a_move(terminal)
    terminal.process.kill()
    assert machine.processes[0].wait(30) == 0
    assert has_moved(tmp_path)


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_inside_tmux_the_game_outlives_the_line(boot, log_in, tmp_path, stack):
    # The path of a socket must be short.
    tmux = ["tmux", "-f", "/dev/null", "-S", f"{stack.enter_context(TemporaryDirectory())}/socket"]
    stack.callback(subprocess.run, [*tmux, "kill-server"], capture_output=True)
    machine = boot([*tmux, "new-session", "-A", "-s", "posse", *POSSE])
    terminal = log_in(machine, "linux")
    make_a_move(terminal)
    terminal.process.kill()
    machine.processes[0].wait(30)
    log_in(machine, "linux").wait_for("z undo")
    assert has_moved(tmp_path)


def test_with_no_terminal_it_says_how_to_get_one(boot, tmp_path):
    ran = subprocess.run(boot().client(terminal=False), input="", capture_output=True, text=True)
    assert ran.returncode == 1
    assert "try ssh -t" in ran.stderr
    assert not list(tmp_path.glob("battles/*"))
