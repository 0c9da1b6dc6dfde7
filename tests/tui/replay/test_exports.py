import json
import os
import re
from threading import Thread
from xml.etree import ElementTree

import pyte
import pytest

from tests.support.command_line import posse
from tests.support.player import Player
from tui.commands.replay import command
from tui.menus.launch import open_replay


def test_a_cast_is_asciinema_v2_and_ends_on_the_last_step(tmp_path, battle):
    player = Player(tmp_path, (120, 40))
    open_replay(player.shell, battle, step=-1)
    start = player.shell.pages[-1].tape.steps - 30
    assert posse("replay", battle, "--cast", tmp_path / "a.cast", "--step", start).status == 0
    header, *frames = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())

    assert (header["version"], header["width"], header["height"]) == (2, 120, 40)
    assert [each[0] for each in frames] == sorted(each[0] for each in frames)
    stream = pyte.Stream(screen := pyte.Screen(120, 40))
    stream.feed("".join(each[2] for each in frames[:-1]))
    assert screen.display[:38] == player.rows[:38]


def test_a_picture_of_a_step_is_an_svg_from_the_command_line_or_a_key(tmp_path, battle):
    posse("replay", battle, "--picture", tmp_path / "a.svg", "--step", 57)
    player = Player(tmp_path)
    open_replay(player.shell, battle, step=57)
    player.press("right", "left", "p")

    for file in (tmp_path / "a.svg", tmp_path / "pictures" / "step-57.svg"):
        assert "57/" in "".join(ElementTree.parse(file).getroot().itertext())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--picture", "a.svg", "--step", 9999), "no step 9999"),
        (("--picture", "q.png"), "only SVG. Try q.svg"),
        (("--cast", "q.gif"), "only asciinema. Try q.cast"),
        (("--html", "q.pdf"), "only a web page. Try q.html"),
        (("--html", ""), "needs the name of a file"),
        (("--text", "--json"), "Choose one"),
        (("--text", "--step", 3), "--step needs"),
        (("--cast", "other.toml"), "not written over"),
    ],
)
def test_bad_usage_is_named(battle, arguments, message):
    outcome = posse("replay", battle, *arguments)
    assert (outcome.status, message in outcome.err) == (2, True)


def test_a_campaigns_text_and_json_have_its_battles_where_they_were_fought(campaign):
    events = [json.loads(row) for row in posse("replay", campaign, "--json").out.splitlines()]
    kinds = [each["kind"] for each in events]
    inside = events[kinds.index("rode_out") + 1 : kinds.index("battle_ended") + 1]

    assert {each["battle_file"] for each in inside} == {"battle-01.toml"}
    assert kinds.index("battle_ended") < kinds.index("job_ended")
    assert re.search(r"\n {4,}\d+  Round 1 of", posse("replay", campaign, "--text").out)


def test_a_picture_fetches_nothing(tmp_path, battle):
    posse("replay", battle, "--picture", tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text()
    assert not re.search(r"url\((?!#)|@import|href", svg)
    assert "monospace" in svg


@pytest.mark.parametrize(
    ("flag", "opening"), [("--picture", b"<svg"), ("--cast", b'{"version": 2')]
)
def test_a_dash_is_standard_output(tmp_path, battle, monkeypatch, capfdbinary, flag, opening):
    monkeypatch.chdir(tmp_path)
    command.main([str(battle), flag, "-", "--step", "-1"], standalone_mode=False)
    assert capfdbinary.readouterr().out.startswith(opening)
    assert not (tmp_path / "-").exists()


def test_a_picture_goes_into_a_pipe_which_stays_one(tmp_path, battle):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    assert posse("replay", battle, "--picture", pipe).status == 0
    assert pipe.is_fifo()
    reader.join()
    assert received[0].startswith(b"<svg")


def test_a_picture_goes_through_a_link_but_not_to_a_save(tmp_path, battle):
    (tmp_path / "a.svg").symlink_to("real.svg")
    (tmp_path / "b.svg").symlink_to("other.toml")
    assert posse("replay", battle, "--picture", tmp_path / "a.svg").status == 0
    assert (tmp_path / "real.svg").read_text().startswith("<svg")
    assert posse("replay", battle, "--picture", tmp_path / "b.svg").status == 2
