"""Whatever holds one player up, another plays on meanwhile."""

import os
import threading
from itertools import repeat

import pytest

from engine.kernel.strategist import Search
from tests.support.ssh import PATIENCE, AsyncSsh, eventually
from tui.battle.in_play import BattleInPlay


@pytest.fixture
def ada(site):
    player = site.key("Ada")
    site.key("Bo")
    site.serve(input_bytes_per_second=100_000)
    return player


def deploy(client):
    client.choose("New battle")
    client.wait_for("ride out")
    return client


def another_plays(site):
    bo = deploy(site.connect("Bo"))
    bo.send(b"\r")
    bo.wait_for("Round 1/")


@pytest.mark.parametrize(
    ("holder", "name"),
    [(BattleInPlay, "autoplay"), (os, "fsync")],
    ids=["a long bot turn", "a slow disk"],
)
def test_one_player_waiting_stalls_no_other(site, ada, monkeypatch, holder, name):
    client = deploy(site.connect("Ada"))
    stuck, freed, real = threading.Event(), threading.Event(), getattr(holder, name)
    site.callback(freed.set)

    def slow(*arguments):
        if ada in threading.current_thread().name:
            stuck.set()
            freed.wait()
        return real(*arguments)

    monkeypatch.setattr(holder, name, slow)
    client.send(b"g")
    assert stuck.wait(PATIENCE)

    another_plays(site)

    freed.set()
    client.wait_for("Round ")


def test_a_long_think_stalls_neither_its_own_player_nor_another(site, ada, monkeypatch):
    monkeypatch.setattr(BattleInPlay, "start_tip", lambda self: self.session.start_thinking(0))
    monkeypatch.setattr(Search, "run", lambda _: repeat(0.5))
    client = deploy(site.connect("Ada"))
    client.send(b"t")
    client.wait_for("Thinking. [#####-----]")

    another_plays(site)

    client.send(b"\r")
    client.wait_for("The tip is cancelled.")


def test_a_crash_ends_one_connection_and_loses_nothing(site, ada, monkeypatch):
    client = deploy(site.connect("Ada"))
    monkeypatch.setattr("tui.battle.aiming.spend", lambda *_: 1 / 0)
    client.send(b"+")
    status, words = client.ending()
    assert (status, "met a fault" in words, "Traceback" in words) == (1, True, False)

    another_plays(site)

    again = site.connect("Ada")
    again.choose("Continue")
    again.wait_for("ride out")


def test_a_client_that_stops_reading_is_sent_nothing_more_until_it_reads(site, ada, monkeypatch):
    monkeypatch.setattr("tui.server.channel._MOST_BYTES_UNSENT", 2000)
    client = deploy(site.enter_context(AsyncSsh(site, "Ada", window=4000)))
    (channel,) = (each.channel for each in site.server.connections)
    site.client_loop.call(client.channel.pause_reading)
    eventually(lambda: client.send(b"?") or channel.stalled)
    client.send(b"?" * 100)

    another_plays(site)

    assert channel._channel.get_write_buffer_size() < 20_000
    client.send(b"\x03")
    site.client_loop.call(client.channel.resume_reading)
    assert client.ending()[0] == 0
