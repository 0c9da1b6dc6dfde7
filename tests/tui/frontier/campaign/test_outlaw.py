"""The hunt for the Outlaw, on screen and in words."""

from functools import cache

from attrs import evolve

from engine.frontier.campaign import outlaw
from engine.frontier.campaign.state import Phase
from tests.support.feuds import betrayed, next_to_the_showdown
from tests.support.lands import at
from tests.support.listener import Listener
from tests.support.trail import library
from tui.frontier.campaign import foes
from tui.frontier.campaign.chronicle import chronicle
from tui.toolkit.text import percent, plain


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


def test_the_chronicle_tells_of_the_outlaws_defeat_and_gives_a_boss_no_article():
    trail = betrayed()
    trail.fight(outlaw="nixed")
    name = outlaw.deputy(trail.run).name
    run = at("boss", trail).until(Phase.REWARD, len(trail.run.chapters) + 1).run
    boss = foes.name(run, run.chapters[-1].job)

    told = " ".join(map(plain, chronicle(trail.record.story(trail.game.history.events), run)))

    assert f"{name} was beaten" in told or f"{name} got the worst of it" in told
    assert boss in told
    assert f"the {boss}" not in told


def test_an_outlaw_who_may_invade_is_listed_among_a_fights_foes():
    trail = betrayed()
    run = trail.run
    job = next(stop.job for row in run.road.rows for stop in row if stop.kind == "fight")
    boss = run.road.rows[-1][0].job
    name, chance = outlaw.sheet(run).name, percent(outlaw.chance_to_join(run, job))

    assert f"{name} ({chance} to invade)" in map(plain, foes.groups(run, job))
    assert not any(name in plain(each) for each in foes.groups(run, boss))
