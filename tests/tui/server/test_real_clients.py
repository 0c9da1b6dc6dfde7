import re
import signal
import sys
from functools import partial

import pytest
from attrs import evolve

from saves.games import records
from tests.support.command_line import posse
from tests.support.ssh import eventually, execute


def in_battle(client):
    client.choose("New battle")
    client.wait_for("ride out")
    client.send(b"\r")
    client.wait_until(lambda: "Round 1/" in client.text)
    client.settle(0.2)
    return client


def headline(client):
    client.wait_for("Round 1/")
    client.settle(0.2)
    return client.screen.display[0]


@pytest.mark.soak
def test_two_players_fight_a_battle_to_its_end(site):
    owner, _ = site.key("Ada"), site.key("Bo")
    site.serve()
    ada, bo = site.connect("Ada"), site.connect("Bo")
    ada.choose("Play together")
    ada.choose("Start a battle")
    ada.wait_until(lambda: re.search(r"the code (\w{5})", ada.text))
    bo.choose("Play together")
    bo.choose("Join by a code")
    bo.send(re.search(r"the code (\w{5})", ada.text)[1].encode() + b"\r")
    bo.wait_for("Ada is deciding")
    bo.send(b"Thowdy\r")
    ada.wait_for("Bo: howdy")

    def play():
        for client in (ada, bo):
            client.settle(0.05)
            if re.match(r" Your call(?!.*stops)", client.screen.display[-1]):
                client.send(b"g")
        return all("Look over the field" in client.text for client in (ada, bo))

    for _ in range(1000):
        if play():
            break

    (save,) = site.players.home(owner).saves()
    record = records.read(save)
    assert record.rules.winners(record.final_state()) is not None, ada.text
    assert site.run("Bo", "saves").out.startswith(b"shared-")
    assert site.run("Ada", f"get {save.stem}").out == save.read_bytes()


def test_a_dropped_player_comes_back_to_the_same_decision_and_takes_over(site):
    player = site.key("Ada")
    site.serve()
    first = in_battle(site.connect("Ada"))
    (save,) = site.players.home(player).saves()
    before, saved = headline(first), save.read_bytes()
    first.drop()
    eventually(lambda: not site.server.connections)

    stale = site.connect("Ada")
    assert headline(stale) == before
    fresh = site.connect("Ada")

    assert (headline(fresh), fresh.text) == (before, stale.text)
    assert "on another connection" in stale.ending()[1]
    assert save.read_bytes() == saved
    fresh.send(b"g")
    fresh.wait_until(lambda: save.read_bytes() != saved)


@pytest.mark.soak
def test_a_server_that_is_killed_loses_nothing_and_one_that_is_stopped_says_goodbye(site):
    player = site.key("Ada")
    killed = site.launch()
    client = site.connect("Ada")
    client.choose("New campaign")
    client.wait_for("Marshal")
    client.send(b"\r")
    client.wait_for("Deputy")
    client.settle(0.3)
    before = client.screen.display[0]
    second = [sys.executable, "-m", "tui", "serve", "--port", "0", "--open"]
    assert "another server" in execute(second, POSSE_HOME=str(site.home.data)).err
    killed.kill()
    killed.wait()
    assert not posse("admin", "players", "--json").json()[0]["online"]

    stopped = site.launch()
    client = site.connect("Ada")
    client.wait_for(before)
    stopped.send_signal(signal.SIGTERM)

    status, words = client.ending()
    assert (status, "shutting down" in words, stopped.wait(30)) == (0, True, 0)
    log = site.log.read_text()
    assert f"{player} came in from 127.0.0.1" in log
    assert log.endswith("stopped\n")
    assert "Warning" not in log
    assert (site.players.folder / "host_key").stat().st_mode & 0o077 == 0


@pytest.mark.soak
def test_a_hangup_stops_the_server_and_gives_clients_their_screens_back(site):
    site.key("Ada")
    server = site.launch(preexec_fn=partial(signal.signal, signal.SIGHUP, signal.SIG_DFL))
    client = site.connect("Ada")
    client.wait_for("New battle")

    server.send_signal(signal.SIGHUP)

    status, words = client.ending()
    assert (status, "shutting down" in words, server.wait(30)) == (0, True, 0)
    assert b"\x1b[?1049l" in client.output


@pytest.mark.soak
def test_a_server_under_nohup_outlives_a_hangup(site):
    site.key("Ada")
    server = site.launch(preexec_fn=partial(signal.signal, signal.SIGHUP, signal.SIG_IGN))

    server.send_signal(signal.SIGHUP)

    assert site.run("Ada", "saves").status == 0
    assert server.poll() is None


@pytest.mark.soak
def test_a_game_can_be_watched_only_while_its_player_allows_it(site):
    player, _ = site.key("Ada"), site.key("Cy")
    site.serve()
    ada, cy = in_battle(site.connect("Ada")), site.connect("Cy")
    workers = [site.workers[0], site.workers[1]]
    eventually(lambda: all(each.state.live_games() for each in workers))
    cy.choose("Watch")
    cy.wait_for("not open to spectators")
    ada.send(b"C\x1b[C")
    ada.wait_for("welcome")
    ada.send(b"q")
    eventually(lambda: all(each.state.live_games()[0].is_watchable for each in workers))
    cy.send(b"r\r")
    cy.wait_for("live")

    ada.send(b"g")
    cy.wait_for("Round 2/")

    site.players.store(player, evolve(site.players.profile(player), watchable=False))
    cy.wait_for("no longer open")


def test_only_listed_keys_come_in_and_the_list_is_read_again(site):
    site.key("Ada")
    site.key("Eve", listed=False)
    site.serve()
    ada = site.connect("Ada")
    ada.wait_for("New battle")
    refused = site.run("Eve", "saves")
    assert (refused.status, "Permission denied" in refused.err) == (255, True)

    site.listed.write_text("# A comment\nnot a key\n")
    site.admit("Eve")

    assert "no longer admitted" in ada.ending()[1]
    eventually(lambda: site.run("Eve", "saves").status == 0)
    assert site.run("Ada", "saves").status == 255


def test_a_user_name_grants_nothing(site):
    ada, eve = site.key("Ada"), site.key("Eve", known=False)
    site.serve()
    for user in (ada, "root", "Ada"):
        client = site.connect("Eve", user=user)
        client.wait_for("Howdy, stranger")
    client.send(b"\rEve\r")
    client.choose("No, keep my games private")
    client.wait_for("New battle")
    assert site.players.ids() == sorted([ada, eve])


def test_two_clients_at_once_each_get_their_own_depth_of_colour(site):
    site.key("Ada"), site.key("Bo")
    site.serve()
    rich, plain = site.connect("Ada"), site.connect("Bo", term="xterm")
    in_battle(rich), in_battle(plain)
    assert b"38;5;" in rich.output
    assert not re.search(rb"[34]8;[25];", plain.output)
    assert re.search(rb"[\[;][39][1-6][;m]", plain.output)


def test_it_will_not_start_until_told_whom_to_admit(site):
    outcome = posse("serve", "--port", "0")
    assert outcome.status == 2
    assert "--authorized-keys" in outcome.err
    assert "--open" in outcome.err
    assert not site.home.data.exists()
