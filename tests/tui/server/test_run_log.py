"""The log of finished runs, and the `runs` command."""

import json
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from attrs import fields

from engine.kernel.decisions import RefusedError
from saves.games import campaigns, records
from saves.home import Home
from saves.player import hall
from saves.server.players import Players, key_id
from saves.server.runs.log import RunLog, logs_of
from saves.server.runs.run import Run, SingleBattle
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS, QuickCampaign
from tests.support.remote_shells import Caller
from tests.support.runs import about_to_end, end, finished, logged, made_up
from tui.campaign.controller import today
from tui.menus.launch import resume
from tui.server.downloads import fetch

ROOT = Path(__file__).parents[3]


class Killed(BaseException):
    pass


def in_file(server_state):
    return list(map(json.loads, logs_of(server_state.players).runs.path.read_bytes().splitlines()))


def runs(server_state, *arguments, key="a bot"):
    output = fetch(server_state, key_id(key), ["runs", *arguments])
    return [json.loads(each) for each in output.splitlines()]


def reopen(caller, path):
    with caller.shell.holding_rooms():
        resume(caller.shell, path)


def test_a_finished_run_has_one_line_however_often_it_is_opened(server_state):
    ada = Caller(server_state, "Ada")
    path = finished(ada, length="sundown")
    reopen(ada, path)

    (run,) = in_file(server_state)
    record = records.read(path)
    state = record.final_state()
    assert run["players"] == [{"id": ada.id, "name": "Ada", "won": run["won"]}]
    assert run["id"] == hall.load(ada.shell.home, "frontier")[0].seal
    assert (run["number"], run["trail"], run["rounds"]) == (1, "sundown", state.rounds)
    assert run["marshals"] == [state.purses[0].marshal]
    assert run["build"]["keepsake"] == list(state.purses[0].keepsakes)
    assert run["names"][run["land"]] == state.land.name
    assert [run[each] for each in ("bot", "undo", "branch", "mods")] == [False, False, False, []]
    assert record.header.key not in json.dumps(run)


def test_partners_share_a_line(server_state):
    ada, bo = Caller(server_state, "Ada"), Caller(server_state, "Bo")
    path, last = about_to_end(ada.shell.home, players=2)
    with ada.shell.holding_rooms():
        ada.shell.enter(path).take_seat(bo.id)
    end(ada, path, last)
    reopen(ada, path)
    reopen(bo, path)
    (run,) = in_file(server_state)
    assert [each["name"] for each in run["players"]] == ["Ada", "Bo"]


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
def test_a_campaign_between_forces_is_logged_and_shown(server_state, rules):
    ada, campaign = Caller(server_state, "Ada"), QuickCampaign(rules).until()
    finished(ada, campaign=campaign)
    (run,) = in_file(server_state)
    assert (run["rulebook"], run["won"]) == (rules, 0 in campaign.game.state.leaders())
    assert "scored" in ada.choose("Leaderboard", "Recent endings", "Ada").screen


def test_a_served_campaign_knows_when_it_began(server_state):
    path = Caller(server_state, "Ada").choose("New campaign").room.path
    assert campaigns.began_at(path) == pytest.approx(path.stat().st_mtime, abs=60)


@pytest.mark.parametrize("written", [False, True])
def test_a_kill_around_the_append_leaves_one_line_though_the_player_never_returns(
    server_state, monkeypatch, written
):
    def killed(log, run, append=RunLog.append):
        if written:
            append(log, run)
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(RunLog, "append", killed)
        with pytest.raises(Killed):
            finished(Caller(server_state, "Ada"))
    assert len(runs(server_state)) == len(in_file(server_state)) == 1
    assert not list(server_state.players.folder.glob("endings/[0-9a-f]*"))


def test_a_log_that_cannot_be_written_stops_no_game_and_is_made_up_later(server_state):
    (path := logs_of(server_state.players).runs.path).mkdir(parents=True)
    ada = Caller(server_state, "Ada")
    assert records.read(finished(ada)).final_state().ending
    assert "cannot be read" in ada.choose("Leaderboard").screen
    path.rmdir()
    assert len(runs(server_state)) == 1


@pytest.mark.parametrize(("cut", "kept"), [(1, 3), (40, 2)])
def test_a_torn_last_line_harms_nothing(server_state, cut, kept):
    players = server_state.players
    for _ in range(2):
        logged(players, "Ada")
    path = logs_of(players).runs.path
    path.write_bytes(path.read_bytes()[:-cut])
    assert len(runs(server_state)) == 1
    logged(players, "Bo")
    assert [each["number"] for each in in_file(server_state)] == list(range(1, kept + 1))
    assert runs(server_state) == in_file(server_state)


@pytest.mark.parametrize("junk", [b"\xff\x00", b"[]", b'{"number": 9}', b"", b"[" * 9999])
def test_a_damaged_line_is_passed_over(server_state, junk):
    logged(server_state.players, "Ada")
    with logs_of(server_state.players).runs.path.open("ab") as file:
        file.write(junk + b"\n")
    logged(server_state.players, "Bo")
    assert [each["number"] for each in runs(server_state)] == [1, 2]


def _append_all(folder, batch):
    for run in batch:
        logs_of(Players(Home.under(folder))).runs.append(run)


@pytest.mark.soak
def test_processes_that_append_the_same_runs_write_each_once(server_state, tmp_path):
    batch = [made_up("Ada") for _ in range(15)]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(_append_all, [tmp_path] * 2, [batch, batch[::-1]]))
    lines = in_file(server_state)
    assert [each["number"] for each in lines] == list(range(1, 16))
    assert {each["id"] for each in lines} == {run.id for run in batch}


def test_the_halls_of_a_server_without_a_log_become_its_first_lines(server_state):
    ada = Caller(server_state, "Ada")
    reopen(ada, path := finished(ada))
    ada.shell.depart()
    shutil.copytree(ada.shell.home.halls, Caller(server_state, "Bo").shell.home.halls)
    (before,) = in_file(server_state)
    logs_of(server_state.players).runs.path.unlink()

    (run,) = runs(server_state)
    assert {each["name"] for each in run["players"]} == {"Ada", "Bo"}
    assert (run["id"], run["score"], run["build"]) == (before["id"], before["score"], None)
    reopen(Caller(server_state, "Ada"), path)
    assert in_file(server_state) == [run]


def test_runs_gives_only_what_is_new_and_so_many_at_a_time(server_state, monkeypatch):
    assert runs(server_state) == []
    for _ in range(5):
        logged(server_state.players, "Ada")
    monkeypatch.setattr("tui.server.downloads.MOST_LINES", 2)
    numbers = [[each["number"] for each in runs(server_state, "--after", n)] for n in "0245"]
    assert numbers == [[1, 2], [3, 4], [5], []]
    assert not server_state.players.home(key_id("a bot")).data.exists()


@pytest.mark.parametrize("words", ["--after", "--after x", "--after -1", "7", "--help"])
def test_runs_refuses_what_it_does_not_know(server_state, words):
    with pytest.raises(RefusedError, match=r"runs \[--after N\]"):
        runs(server_state, *words.split())


def test_runs_withholds_a_daily_from_a_key_that_could_still_ride_it(server_state):
    finished(Caller(server_state, "Ada"), daily=today())
    withheld = {"number": 1, "rulebook": "frontier", "daily": today(), "withheld": True}
    assert runs(server_state) == [withheld]
    assert runs(server_state, key="Ada") == in_file(server_state)


def test_a_player_who_is_forgotten_leaves_their_lines_without_their_name(server_state):
    players = server_state.players
    logged(players, "Ada", "Bo")
    logged(players, "Ada")
    RunLog(players).forget(key_id("Ada"))
    logged(players, "Cy")
    names = [[each["name"] for each in run["players"]] for run in runs(server_state)]
    assert names == [["Bo"], [], ["Cy"]]


@pytest.mark.parametrize(("heading", "entry"), [("runs", Run), ("battles", SingleBattle)])
def test_the_manual_names_every_field(heading, entry):
    manual = (ROOT / "docs/hosting.md").read_text()
    section = manual.split(f"## The log of {heading}")[1].split("\n## ")[0]
    rows = (row.split("|")[1] for row in section.splitlines() if row.startswith("| `"))
    named = {name for row in rows for name in re.findall(r"`(\w+)`", row)}
    assert named == {each.name for each in fields(entry)}
