"""`kill -9` at random moments of real play loses nothing that the screen had shown."""

import os
import signal
import sys
from contextlib import suppress
from random import Random
from time import monotonic

import pytest

from benchmarks.pseudoterminal import Terminal, TerminalError
from saves.games import records
from tests.support.command_line import posse
from tui.battle.playback import Playback
from tui.menus import registry
from tui.toolkit import text

KILLS = int(os.environ.get("POSSE_SOAK_KILLS", "3"))
BATCH = 50
LONGEST_LIFE = 0.8
LONGEST_WAIT = 10


def play_and_kill(home, arguments, seconds):
    """Gives the last rows that the game had sent to its terminal."""
    command = [sys.executable, "-m", "tui", "play", *arguments]
    with Terminal(command, {"POSSE_HOME": str(home)}, (80, 24)) as terminal:
        terminal.wait_for("─ Posse")
        terminal.settle(0.03)
        if not log_in(terminal.screen.display):
            # The last kill left a question open.
            terminal.send(b"\r")
        # Its life is counted from its first new line, so that a slow machine plays too.
        first, deadline = log_in(terminal.screen.display), monotonic() + LONGEST_WAIT
        while (left := deadline - monotonic()) > 0:
            if left > seconds and log_in(terminal.screen.display) != first:
                deadline = monotonic() + seconds
            # Any key stops the bot, so it is asked again only once it has finished its Round.
            if not terminal.read(min(left, 0.03)) and "Any key" not in terminal.text:
                terminal.send(b"g")
        terminal.process.kill()
        assert terminal.process.wait() == -signal.SIGKILL
        with suppress(TerminalError):
            terminal.settle(1)
        return terminal.screen.display


def letters(rows):
    """Wrapping adds and drops punctuation."""
    return "".join(filter(str.isalnum, "".join(rows)))


def log_in(rows):
    """Nothing, if a question or the summary of the battle lies over it."""
    tops = [n for n, row in enumerate(rows) if "── Log" in row]
    below = rows[tops[0] + 1 : -1] if tops else []
    return "" if any("└" in row for row in below) else letters(below)


def was_told(record, shown, since):
    """Whether the log ended as `shown` after the first `since` events of the record, or later."""
    events = record.events()
    playback = Playback(registry.presenter_of(record), record.start(), events[:since])
    for event in [None, *events[since:]]:
        playback.play([event] if event else [])
        playback.skip()
        if letters(map(text.plain, playback.log[-12:])).endswith(shown):
            return True
    return False


@pytest.mark.parametrize("batch", range(0, KILLS, BATCH))
@pytest.mark.soak
def test_whatever_the_log_showed_before_a_kill_is_in_the_save(tmp_path, batch):
    (tmp_path / "settings.toml").write_text('speed = "instant"')
    chance, seed, earlier, advanced = Random(batch), batch + 1, [], 0
    for _ in range(kills := min(BATCH, KILLS - batch)):
        path = tmp_path / "battles" / f"frontier-{seed}.toml"
        arguments = [str(path)] if earlier else ["--seed", str(seed)]
        rows = play_and_kill(tmp_path, arguments, chance.uniform(0.1, LONGEST_LIFE))

        record = records.read(path)
        events, over = record.events(), record.rules.winners(record.final_state()) is not None
        assert events[: len(earlier)] == earlier
        assert was_told(record, log_in(rows), len(earlier)), "\n".join(rows)
        advanced += len(events) > len(earlier) and bool(log_in(rows))
        seed, earlier = (seed + 1, []) if over else (seed, events)
    assert posse("verify", *path.parent.glob("*.toml")).status == 0
    print(f"{kills} kills in {seed - batch} battles; {advanced} after new play, with a log shown")
    assert advanced
