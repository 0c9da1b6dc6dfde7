"""`--plain` needs no terminal, and however it ends the game is saved."""

from io import StringIO

import pytest

from saves.home import Home
from tests.support.command_line import posse


class Interrupted(StringIO):
    def readline(self):
        if typed := super().readline():
            return typed
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    "typed",
    [lambda: StringIO("end\n"), lambda: StringIO("end\nquit\nend\n"), lambda: Interrupted("end\n")],
)
def test_a_battle_from_a_pipe_ends_cleanly_and_is_resumed_where_it_was(monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", typed())
    first = posse("play", "--plain", "--seed", 1)
    monkeypatch.setattr("sys.stdin", StringIO())
    second = posse("--plain", "play", *Home.find().saves())

    assert (first.status, first.err, second.status) == (0, "", 0)
    assert "\x1b" not in first.out
    assert "Round 1 of" in second.out
    assert "Say dare" in second.out


def test_with_no_subcommand_it_opens_the_first_menu(monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("new battle\n"))

    outcome = posse("--plain")

    assert "New campaign" in outcome.out
    assert "Deploying" in outcome.out


def test_it_is_refused_where_it_would_do_nothing():
    outcome = posse("--plain", "saves")

    assert outcome.status == 2
    assert "--plain is for" in outcome.err
