"""The command line on Windows, whose differences are mocked."""

import io
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from unittest import mock

import pytest

from tests.support.command_line import posse
from tests.support.systems import pretend
from tui import cli
from tui.commands import simulation


def test_serve_says_where_it_can_run_and_makes_nothing(home, monkeypatch):
    pretend(monkeypatch, "tui.commands.serve", "win32")
    # With nobody admitted, no server would start even without the refusal.
    outcome = posse("serve", "--port", 0)
    message = "posse: a server cannot run on Windows itself; run it in WSL, or on Linux\n"
    assert (outcome, home.exists()) == ((1, "", message), False)


def test_redirected_text_is_utf_8_whatever_the_code_page(save, monkeypatch):
    pretend(monkeypatch, "tui.cli", "win32")
    monkeypatch.setattr("tui.toolkit.command_line.own_variables", lambda: {"LANG": "UTF-8"})
    whole = posse("replay", save, "--text").out
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    monkeypatch.setattr("sys.argv", ["posse", "replay", str(save), "--text"])
    with pytest.raises(SystemExit):
        cli.main()
    assert "√" in whole
    assert file.getvalue().decode() == whole


def test_simulate_gives_the_same_results_from_workers_that_are_spawned(monkeypatch):
    spawning = partial(ProcessPoolExecutor, mp_context=get_context("spawn"))
    monkeypatch.setattr("tui.commands.simulation.ProcessPoolExecutor", spawning)
    quick = ("simulate", "--bot", "random", "--games", 2, "--seed", 5, "--json", "--jobs")
    spawned, alone = (posse(*quick, jobs).json() | {"seconds": 0} for jobs in (2, 1))
    assert spawned == alone


def test_simulate_asks_for_no_more_workers_than_windows_allows(monkeypatch):
    pretend(monkeypatch, "tui.commands.simulation", "win32")
    monkeypatch.setattr(simulation, "ProcessPoolExecutor", pool := mock.MagicMock())
    list(simulation.play_all(mock.Mock(), range(100), 64))
    assert pool.call_args.args == (61,)


def test_no_command_and_no_local_screen_imports_what_windows_lacks():
    # Libraries choose by the platform, so only Posse's own imports are refused.
    script = """
import builtins
real = builtins.__import__
def strictly(name, globals=None, *rest, **more):
    ours = (globals or {}).get("__name__", "").startswith(("tui.", "saves.", "content."))
    assert not (ours and name in ("fcntl", "termios", "tty", "resource", "pwd", "grp")), name
    return real(name, globals, *rest, **more)
builtins.__import__ = strictly
import tui.cli, tui.plain.console, tui.terminal.app, tui.terminal.launch
tui.cli.main()
"""
    command = [sys.executable, "-c", script, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
