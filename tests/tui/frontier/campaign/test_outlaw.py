"""The hunt for the Outlaw, on screen and in words."""

from functools import cache

from attrs import evolve

from engine.frontier.campaign import outlaw
from tests.support.feuds import next_to_the_showdown
from tests.support.listener import Listener
from tests.support.trail import library


@cache
def near():
    """Every quirk is one that an Outlaw keeps."""
    content = library().content
    quirks = dict.fromkeys(content.quirk, content.quirk["early_riser"])
    return next_to_the_showdown(evolve(content, quirk=quirks))


def place(run):
    return str(run.road.ways.index(outlaw.showdown_stop(run)[1]) + 1)


def test_the_map_names_the_outlaw_at_the_showdown(tmp_path):
    run, player = near().run, near().player(tmp_path)

    player.press(place(run))

    assert f"Showdown: {outlaw.deputy(run).name}" in player.screen
    assert "will not run" in player.screen


def test_the_showdown_and_what_the_outlaw_kept_are_spoken(tmp_path):
    run, listener = near().run, Listener(near().player(tmp_path))
    (kept,) = outlaw.kept(run)

    assert f"Showdown: {outlaw.deputy(run).name}" in listener.heard
    assert f"Kept {kept.name}" in listener.say(f"about {place(run)}")
