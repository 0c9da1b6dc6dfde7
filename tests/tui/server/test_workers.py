"""Ada's games run in one worker and Bo's in the other."""

import os
import random
import re
import resource
import signal
import tomllib
from functools import partial
from pathlib import Path

import pytest

from saves.games import records
from saves.server.seat_plans import SeatPlans
from tests.support.command_line import posse
from tests.support.ssh import eventually, partners
from tui.server.display import Display


@pytest.fixture
def ids(site):
    return site.key("Ada"), site.key("Bo")


def terminals(site):
    return [len(site.workers[number].threads) for number in (0, 1)]


def test_a_partner_moves_to_the_owners_worker_and_back_for_a_game_of_their_own(site, ids):
    site.serve()
    _, bo = partners(site)
    assert terminals(site) == [2, 0]

    bo.send(b"q")
    bo.choose("New battle")
    bo.wait_for("ride out")

    assert terminals(site) == [1, 1]


def test_a_partner_deletes_a_game_that_is_in_play_in_another_worker(site, ids):
    site.serve()
    _, bo = partners(site)
    bo.send(b"\x03")
    bo.ending()
    (plan,) = SeatPlans(site.players.folder)
    (room,) = site.workers[0].state.rooms()
    own = site.connect("Bo")
    eventually(lambda: terminals(site) == [1, 1])

    own.choose("Saved games")
    own.wait_for("delete")
    own.send(b"d")

    eventually(lambda: room.seat_plan.member(ids[1]).trashed)
    assert Path(plan.save).is_file()


def test_a_bell_and_the_title_say_that_it_is_your_turn(site, ids):
    site.serve()
    ada, bo = partners(site)
    assert b"\a" not in bo.output

    ada.send(b"\r")
    bo.wait_for("Your call")

    assert (bo.output.count(b"\a"), bo.screen.title) == (1, "Your turn - Posse")
    bo.send(b"j")
    bo.wait_until(lambda: bo.screen.title == "Posse")


def test_the_idle_limit_spares_someone_who_is_waiting_for_a_partner(site, ids):
    site.serve()
    ada, bo = partners(site)
    eventually(lambda: any(each.channel.is_waiting for each in site.server.connections))

    for each in site.server.connections:
        each.active_at -= 10_000

    assert "idle for too long" in ada.ending()[1]
    bo.wait_for("Ada is away")


def test_a_busy_worker_drops_the_frames_of_a_show_but_not_the_last(site, ids, monkeypatch):
    def frames(client, busy):
        monkeypatch.setattr("tui.server.work_queue.WorkQueue.is_busy", busy)
        client.choose("New battle")
        client.wait_for("ride out")
        before = len(sent)
        client.send(b"g")
        client.wait_for("Round 2/")
        client.send(b"\x03")
        client.ending()
        return len(sent) - before

    sent, real = [], Display.write
    monkeypatch.setattr(Display, "write", lambda *given: (sent.append(1), real(*given)))
    site.serve()

    assert frames(site.connect("Ada"), busy=True) * 2 < frames(site.connect("Bo"), busy=False)


def worker_ids(site):
    status = site.players.folder / "status.toml"
    workers = tomllib.loads(status.read_text())["workers"] if status.exists() else []
    return [each["pid"] for each in workers]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except FileNotFoundError:
        return False


@pytest.mark.soak
def test_a_worker_may_open_as_many_files_as_the_system_allows(site, ids):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    site.launch(preexec_fn=partial(resource.setrlimit, resource.RLIMIT_NOFILE, (256, most)))
    pid = eventually(partial(worker_ids, site))[0]
    assert resource.prlimit(pid, resource.RLIMIT_NOFILE) == (most, most)


@pytest.mark.soak
def test_a_fault_in_a_file_is_told_without_the_servers_folder(site, ids):
    battles = site.players.home(ids[0]).battles
    battles.mkdir(parents=True)
    (battles / "torn.toml").write_text("not a save")
    site.launch()

    said = site.run("Ada", "get torn --text").err

    assert "battles/torn.toml" in said
    assert str(site.home.data) not in said


@pytest.mark.soak
def test_no_worker_outlives_a_killed_server(site, ids):
    server = site.launch()
    pids = eventually(partial(worker_ids, site))
    server.kill()
    assert eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(max(2, int(os.environ.get("POSSE_SOAK_KILLS", "0")) // 10)))
def test_a_killed_worker_loses_no_step_and_disturbs_no_other(site, ids, seed):
    site.launch()
    ada, bo = site.connect("Ada"), site.connect("Bo")
    for each in (ada, bo):
        each.choose("New battle")
        each.wait_for("ride out")
    (save,) = site.players.home(ids[0]).saves()
    victim, spared = eventually(partial(worker_ids, site))[:2]
    bo.send(b"?")
    bo.wait_for("Company")
    ada.send(b"g")
    ada.wait_for("Round 1/")
    ada.send(b"g" * (seed % 2))
    ada.read(random.Random(seed).uniform(0, 0.05))
    shown, before = int(re.search(r"Round (\d+)/", ada.text)[1]), save.read_bytes()

    os.kill(victim, signal.SIGKILL)

    ada.wait_for("has recovered")
    assert save.read_bytes().startswith(before)
    assert records.read(save).final_state().round >= shown
    assert posse("verify", str(save)).status == 0
    steps = len(records.read(save).steps)
    ada.send(b"g")
    eventually(lambda: len(records.read(save).steps) > steps)
    bo.settle(0.05)
    assert ("Company" in bo.text, "recovered" in bo.text) == (True, False)
    assert worker_ids(site)[1] == spared
