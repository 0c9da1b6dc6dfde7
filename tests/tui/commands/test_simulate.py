import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from saves.games import records
from tests.support.command_line import posse
from tui.commands.simulation import Rate, Result, Tally

QUICK = ("simulate", "--bot", "random", "--games", 2, "--seed", 5)


def test_results_do_not_depend_on_jobs_and_the_saves_verify(tmp_path):
    alone, shared = (
        posse(*QUICK, "--json", "--jobs", jobs, "--out", tmp_path / str(jobs)).json()
        for jobs in (1, 2)
    )
    assert alone | {"seconds": 0} == shared | {"seconds": 0}
    paths = sorted((tmp_path / "1").glob("*.toml"))
    assert [p.read_bytes() for p in paths] == [
        (tmp_path / "2" / p.name).read_bytes() for p in paths
    ]
    assert posse("verify", *paths).status == 0

    kept = [records.read(path) for path in paths]
    assert [record.header.seed for record in kept] == [5, 6]
    assert alone["games"] == 2
    assert alone["wins"] == sum(0 in r.rulebook.winners(r.final_state()) for r in kept)
    assert alone["events"] == sum(len(record.events()) for record in kept)
    assert 0 < alone["decisions"] <= sum(len(record.steps) - 1 for record in kept)


def test_the_table_has_a_row_for_all_games_and_no_progress_bar_off_a_terminal(home):
    outcome = posse(*QUICK, "--jobs", 1)
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.splitlines()[1].split()[:2] == ["All", "2"]
    assert not home.exists()


@pytest.mark.parametrize(
    ("rate", "interval"), [(Rate(50, 100), (0.4038, 0.5962)), (Rate(0, 10), (0, 0.2775))]
)
def test_the_interval_is_wilsons(rate, interval):
    assert rate.interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("send", "ending"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)], ids=["^C", "kill"]
)
@pytest.mark.soak
def test_an_interrupted_run_leaves_no_traceback_and_no_workers(tmp_path, send, ending):
    command = [sys.executable, "-m", "tui", "simulate", "--bot", "random", "--games", "99"]
    command += ["--jobs", "2", "--out", tmp_path]
    # A shell starts its background jobs deaf to Ctrl+C, and children inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    run = subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=heed
    )
    while not any(tmp_path.glob("*.toml")) and run.poll() is None:
        time.sleep(0.02)
    send(run.pid, ending)
    try:
        # The pipe closes only when the last worker has gone.
        assert "Traceback" not in run.communicate(timeout=30)[1]
    except subprocess.TimeoutExpired:
        os.killpg(run.pid, signal.SIGKILL)
        raise
    assert run.returncode != 0


def die(trial, seed):
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_worker_that_is_killed_gives_a_clear_error(monkeypatch):
    monkeypatch.setattr("tui.commands.simulation.play", die)

    outcome = posse(*QUICK, "--jobs", 2)

    assert (outcome.status, outcome.out) == (1, "")
    assert "a worker process was killed" in outcome.err


def test_a_heading_is_kept_though_no_game_has_anything_under_it():
    tally = Tally()
    tally.add_all([Result(True, 1, 1, {"lost_at": []})])

    assert tally.breakdown() == {"lost_at": {}}
