"""The game as a player runs it, in a pseudo-terminal."""

import re
import signal
import sys
from contextlib import closing, suppress
from random import Random

import pytest

from benchmarks.pseudoterminal import Terminal, TerminalError
from engine.kernel.events import Answered, Source
from engine.kernel.game import Game, keyed_dice
from engine.kernel.standing import standing_answer
from saves.games import records
from saves.games.session import Session
from tests.support import disk
from tests.support.cells import visible
from tests.support.command_line import posse

LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def start(tmp_path):
    """Starts a battle, and waits until its footer is drawn."""
    (tmp_path / "settings.toml").write_text('speed = "instant"')
    terminals = []

    def start(*options, size=(100, 30), controlling=True, **env):
        command = [sys.executable, "-m", "tui", "play", "--seed", "1", *options]
        terminal = Terminal(command, {"POSSE_HOME": str(tmp_path), **env}, size, controlling)
        terminals.append(terminal)
        terminal.wait_for("? help")
        return terminal

    yield start
    for terminal in terminals:
        terminal.__exit__()


def exit_status(terminal):
    with suppress(TerminalError):
        terminal.wait_until(lambda: False)
    return terminal.process.wait(30)


def cells(terminal):
    screen = terminal.screen
    return [
        [visible(screen.buffer[y][x]) for x in range(screen.columns)] for y in range(screen.lines)
    ]


def orders(decision):
    return standing_answer(disk.FRONTIER.standing_orders, decision)


def never_interrupted(record):
    """A game that is given a save's answers in one sitting."""
    game = Game(record.rulebook, record.start(), keyed_dice(record.key), standing=orders)
    game.begin()
    for event in record.events():
        if isinstance(event, Answered) and event.source is not Source.STANDING_ORDER:
            game.answer(event.seat, event.answer, event.source)
    return game


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.soak
def test_a_game_that_is_killed_in_play_resumes_with_the_same_position_and_dice(
    start, tmp_path, seed
):
    terminal, steps = start(), Random(seed).randrange(3, 30)
    [path] = (tmp_path / "battles").glob("*.toml")

    def far_enough():
        # Any key stops the bot, so it is asked again only once the footer is back.
        if not terminal.read(0.05) and "Any key" not in terminal.text:
            terminal.send(b"g")
        return path.read_bytes().count(b'kind = "seal"') >= steps

    terminal.wait_until(far_enough)
    terminal.process.kill()
    assert terminal.process.wait() == -signal.SIGKILL

    assert posse("verify", path).status == 0
    twin = never_interrupted(records.read(path))
    with closing(Session(path, lambda _: orders)) as session:
        assert session.game.state == twin.state
        thrown = 0
        while twin.decision and not thrown:
            answer = disk.next_answer(twin)
            step = twin.answer(*answer)
            assert session.answer(*answer) == step
            thrown += any(event.tag == "roll" for event in step.events)


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without SIGHUP"])
def test_the_game_exits_when_its_terminal_closes(start, controlling):
    terminal = start(controlling=controlling)
    terminal.hang_up()
    assert terminal.process.wait(30) == 0


def test_a_second_copy_is_refused_and_sigterm_gives_the_terminal_back(start, tmp_path, monkeypatch):
    terminal = start()
    [path] = (tmp_path / "battles").glob("*.toml")
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
    monkeypatch.setattr("tui.commands.play.need_terminal", lambda *_: None)
    assert "open in another copy" in posse("play", path).err
    terminal.process.terminate()
    assert exit_status(terminal) == 0
    assert terminal.output.endswith(LEAVE_ALTERNATE_SCREEN)


def test_bytes_that_are_no_key_are_ignored(start):
    terminal = start()
    terminal.send(b"\xff\xfe\x80\xc3\x1b[99999999A\xe2\x82q")
    assert exit_status(terminal) == 0
    assert terminal.output.endswith(LEAVE_ALTERNATE_SCREEN)


def test_a_resize_repaints_even_after_being_too_small(start):
    terminal, large = start(), start(size=(120, 40))
    # A footer is the last thing drawn, but it may still be on its way.
    for each in (terminal, large):
        each.wait_until(lambda each=each: cells(each)[-1][-1].bg != "default")
    first = cells(terminal)

    def resize(columns, rows, done):
        terminal.screen.erase_in_display(2)
        terminal.resize(columns, rows)
        terminal.wait_until(done)

    resize(120, 40, lambda: cells(terminal) == cells(large))
    resize(60, 20, lambda: "This is 60x20" in terminal.text)
    assert "? help" not in terminal.text
    resize(100, 30, lambda: terminal.text.count("? help"))
    terminal.wait_until(lambda: cells(terminal) == first)


def everything_drawn(terminal):
    """All the output, from deployment to the start of the first Round."""
    terminal.send(b"\r")
    terminal.wait_for("Round 1")
    terminal.send(b"\x03")
    assert exit_status(terminal) == 0
    return bytes(terminal.output)


@pytest.mark.parametrize(("options", "lang"), [([], "C"), (["--ascii"], "C.UTF-8")])
def test_only_ascii_is_drawn_when_asked_for_or_when_the_locale_has_no_more(start, options, lang):
    assert everything_drawn(start(*options, LANG=lang)).isascii()


def test_no_color_sends_no_colour(start):
    output = everything_drawn(start(NO_COLOR="1"))
    sent = {int(n) for style in re.findall(rb"\x1b\[([\d;]+)m", output) for n in style.split(b";")}
    assert not output.isascii()
    assert {n for n in sent if n >= 30} <= {39, 49}
    assert 7 in sent, "the cursor is drawn in reverse"


def test_resizing_in_the_middle_of_the_hostiles_turn_loses_nothing(start, tmp_path):
    (tmp_path / "settings.toml").write_text('speed = "slow"')
    terminal = start()
    terminal.send(b"g")
    terminal.wait_for("Any key")
    for size in [(1, 1), (200, 2), (2, 60), (80, 24), (1, 1), (79, 24)]:
        terminal.resize(*size)
        terminal.read(0.1)
    terminal.wait_for("This is 79x24")
    terminal.resize(100, 30)
    terminal.wait_for("─ Posse")
    terminal.send(b"\x03")
    assert exit_status(terminal) == 0
    assert posse("verify", *(tmp_path / "battles").glob("*.toml")).status == 0


@pytest.mark.parametrize("how", ["Ctrl+L", "Ctrl+Z", "SIGTSTP", "SIGSTOP"])
def test_the_modes_and_the_screen_come_back(start, how):
    terminal = start()
    terminal.wait_until(lambda: cells(terminal)[-1][-1].bg != "default")
    first, sent = cells(terminal), len(terminal.output)
    terminal.screen.erase_in_display(2)
    if how == "SIGSTOP":
        terminal.process.send_signal(signal.SIGSTOP)
        terminal.process.send_signal(signal.SIGCONT)
    elif how == "SIGTSTP":
        terminal.process.send_signal(signal.SIGTSTP)
    else:
        terminal.send(b"\x0c" if how == "Ctrl+L" else b"\x1a")
    terminal.wait_until(lambda: cells(terminal) == first)
    assert b"\x1b[?2004h" in terminal.output[sent:]
    assert (b"\x1b[?2004l" in terminal.output[sent:]) == (how in ("Ctrl+Z", "SIGTSTP"))
    terminal.send(b"q")
    assert exit_status(terminal) == 0


def test_a_utf8_locale_is_believed_even_when_pythons_utf8_mode_is_on(start):
    assert not everything_drawn(start(LANG="C", LC_CTYPE="C.UTF-8", PYTHONUTF8="1")).isascii()
