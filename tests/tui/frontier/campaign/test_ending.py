import pytest

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Phase
from tests.support.fortunes import befall, read_through, squeezed, wide
from tests.support.trail import Trail
from tui.menus.launch import resume
from tui.toolkit.shell import Terminal


def won(trail=None, **fight):
    trail = trail or Trail()
    while trail.until(Phase.RIDING).decision:
        trail.fight(**fight)
    return trail


def lost(trail=None, dying=0):
    trail = trail or Trail()
    while trail.until(Phase.RIDING).decision:
        trail.fight(False, trail.riders()[:dying], [12] * dying)
    return trail


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_win_draws_every_improvement_and_gives_the_figures(tmp_path, size):
    trail = Trail(seed=77)
    befall(trail, *map(ev.Built, trail.run.content.improvement))
    run = won(trail).run

    page = read_through(trail.player(tmp_path, size=size))

    assert "THE HOMESTEAD IS WON" in page
    for built in run.content.improvement.values():
        assert all(row in page for row in (*built.sketch, built.name))
    assert f"Rep {run.rep} · {len(run.chapters)} jobs · {run.rounds} Rounds" in page
    assert "Seed 77" in page


def test_a_loss_puts_the_names_of_the_dead_on_markers(tmp_path):
    trail = lost(dying=2)
    screen = trail.player(tmp_path).screen

    assert "THE MARSHAL IS DEAD" in screen
    assert "|   Vega    |" in screen
    assert "| Doc Amsel |" in screen


def test_with_nobody_dead_the_marker_is_the_posses(tmp_path):
    screen = lost().player(tmp_path).screen

    assert "NOBODY WILL HIRE THE POSSE AGAIN" in screen
    assert "|Vega's Own |" in screen


@pytest.mark.parametrize("terminal", [Terminal(), Terminal(ascii_only=True, no_colour=True)])
def test_more_dead_than_there_is_ground_for_are_counted(tmp_path, terminal):
    trail = lost(Trail(**wide(players=2)), dying=14)
    player = trail.player(tmp_path, terminal=terminal)

    dead = sum(each.gone == "dead" for each in trail.run.pioneers.values())
    markers = player.screen.count("|___________|")
    assert f"and {dead - markers + 1} " in player.screen
    assert "chronicle.txt" in squeezed(player.screen)


def test_only_the_first_run_to_earn_an_unlock_is_told_of_it(tmp_path):
    first = won(Trail(seed=1)).player(tmp_path)
    path = first.controller.run.session.path
    assert "Proved Up" in first.screen
    assert "Level 1, Hardscrabble" in first.screen

    second = won(Trail(seed=2)).player(tmp_path)
    assert "Proved Up" not in second.screen
    assert "Hardscrabble" not in second.screen

    resume(first.press("q").shell, path)
    assert "Proved Up" in first.screen


@pytest.mark.parametrize(
    ("practice", "aided", "told"),
    [
        (False, False, ": ranked."),
        (True, False, "not ranked, because it was not the day's first attempt."),
        (False, True, "not ranked, because the bot played or gave a tip."),
    ],
)
@pytest.mark.soak
def test_a_daily_says_whether_it_is_ranked_and_why_not(tmp_path, practice, aided, told):
    trail = won(Trail(daily="2027-01-31", practice=practice), aided=aided)

    assert squeezed(told) in squeezed(read_through(trail.player(tmp_path)))


@pytest.mark.parametrize("key", ["q", "escape"])
def test_enter_reads_the_chronicle_and_the_page_can_be_left(tmp_path, key):
    player = lost().player(tmp_path)

    assert str(player.controller.chronicle_file) in squeezed(player.screen)
    assert "The Chronicle of Vega's Own" in player.press("enter").screen
    assert not player.press("escape", key).shell.pages
