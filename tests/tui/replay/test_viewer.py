import random
import shutil
from itertools import pairwise

import pytest

from engine.frontier import events as ev
from engine.frontier.rulebook import Frontier
from engine.kernel.events import Roll
from saves.games import records
from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.reviews import watching
from tui.presenting.game import Grain
from tui.replay.battle import BattleViewer
from tui.toolkit import keys
from tui.toolkit.shell import Terminal


def step_events(viewer):
    tape = viewer.tape
    return tape.events[tape.start_of(tape.step_of(viewer.at)) : viewer.at]


def test_stepping_back_gives_exactly_the_states_that_stepping_forward_gave(tmp_path, battle):
    _, viewer = watching(tmp_path, battle)
    tape, record = viewer.tape, records.read(battle)
    folded = [state for state, _ in record.story(record.events())] + [record.final_state()]
    forward = [viewer.at]
    while viewer.at < tape.end:
        viewer.press("right")
        forward.append(viewer.at)
        assert tape.state_at(viewer.at) == folded[viewer.at]

    for at in reversed(forward):
        assert viewer.at == at
        assert tape.state_at(at) == folded[at]
        viewer.press("left")


def test_a_step_looks_the_same_whichever_way_it_is_reached(tmp_path, battle):
    player, _ = watching(tmp_path, battle, (120, 40))
    screens = [player.press("right").screen for _ in range(40)]
    assert [player.press("left").screen for _ in range(39)] == screens[-2::-1]


def test_an_attack_and_all_that_comes_of_it_is_one_step(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    player.press("f", "enter")
    kinds = [type(event) for event in step_events(viewer)]
    assert [k for k in kinds if k in (ev.Attacked, ev.Struck, ev.Nixed)] == [
        ev.Attacked,
        ev.Struck,
        ev.Nixed,
    ]


def test_each_grain_stops_where_its_name_says(tmp_path, battle):
    tape = watching(tmp_path, battle)[1].tape
    events, stops = tape.events, tape.stops

    assert all(isinstance(events[at - 1], Roll) for at in stops[Grain.ROLL][1:-1])
    assert set(stops[Grain.ROUND]) < set(stops[Grain.ACTIVATION]) < set(stops[Grain.ACTION])
    for grain, kind in ((Grain.ROUND, ev.RoundBegun), (Grain.ACTION, ev.Attacked)):
        for start, end in pairwise(stops[grain]):
            assert sum(isinstance(each, kind) for each in events[start:end]) <= 1


@pytest.mark.parametrize(
    ("key", "back", "grain"),
    [(".", ",", Grain.ROLL), ("down", "up", Grain.ACTIVATION), ("]", "[", Grain.ROUND)],
)
def test_other_keys_step_by_roll_activation_and_round(tmp_path, battle, key, back, grain):
    player, viewer = watching(tmp_path, battle)
    player.press(key, key, key, back)
    assert viewer.at == viewer.tape.stops[grain][2]


def test_home_end_and_go_to(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    steps = viewer.tape.steps

    assert f"{steps}/{steps}" in player.press("end").screen
    assert "That is the end" in player.press("right").screen
    assert f" 1/{steps}" in player.press("home").screen
    assert f" 57/{steps}" in player.press("g").type("57").press("enter").screen
    assert "Round 3/" in player.press("g").type("1.3").press("enter").screen
    assert "no such step" in player.press("g").type("99999").press("enter").screen


def test_play_runs_at_the_speed_chosen_until_a_key_pauses_it(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    usual = player.press(" ").shell.pages[-1].delay()
    player.press("+")
    viewer.tick()

    assert (viewer.delay(), viewer.tape.step_of(viewer.at)) == (usual / 2, 2)
    player.press(" ")
    assert viewer.delay() is None


def test_find_jumps_from_one_event_of_a_figure_to_the_next_and_back(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    player.press("f")
    while "► Wren" not in player.screen:
        player.press("down")
    first = player.press("enter") and viewer.at
    player.press("n")

    assert viewer.at > first
    assert any("@3" in viewer.tape.presenter.involved(event) for event in step_events(viewer))
    player.press("N")
    assert viewer.at == first


def test_the_timeline_marks_rounds_and_nixes_and_takes_a_click(tmp_path, battle):
    player, viewer = watching(tmp_path, battle, (120, 40))
    assert {"2", "3", "x"} <= set(player.rows[-2][:100])
    viewer.click(119, 38)
    assert viewer.at == viewer.tape.end


def test_why_and_luck_open_from_any_step(tmp_path, battle):
    player, _ = watching(tmp_path, battle)
    assert "Odds: hit" in player.press("f", "enter", "x").screen
    assert "Hostiles" in player.press("escape", "d").screen


def test_playing_from_here_makes_a_new_battle_and_leaves_this_one_alone(tmp_path, battle):
    before = battle.read_bytes()
    player, viewer = watching(tmp_path, battle)
    player.press("]", "]", "b", "enter")

    assert player.page.in_play.game.decision
    assert player.page.in_play.session.record.key != viewer.tape.record.key
    assert player.page.in_play.session.path.parent == player.shell.home.battles
    assert battle.read_bytes() == before


def test_one_key_in_play_looks_back_and_esc_returns(tmp_path):
    player = Player(tmp_path).battle().press("g").wait()
    state, size = player.state, player.page.in_play.session.path.stat().st_size
    viewer = player.press("v").shell.pages[-1]

    assert isinstance(viewer, BattleViewer)
    assert viewer.at == viewer.tape.end
    player.press("left", "left", "escape")
    assert (player.state, player.page.in_play.session.path.stat().st_size) == (state, size)


def test_a_second_copy_follows_a_game_live(tmp_path):
    first = Player(tmp_path).battle()
    second, viewer = watching(tmp_path, first.page.in_play.session.path)
    assert "live" in second.press("end").screen

    first.press("g").wait()
    viewer.tick()
    while viewer.playing:
        viewer.tick()

    assert viewer.tape.state_at(viewer.at).figures == first.state.figures


def test_a_replay_needs_no_mod_and_runs_no_rule(tmp_path, monkeypatch):
    mod = tmp_path / "mod"
    mod.mkdir()
    (mod / "pack.toml").write_text('id = "m"\nname = "M"\nversion = "1"\nrules = "frontier"\n')
    (mod / "guns.toml").write_text('[weapon.revolver]\nname = "Thunderer"\ndice = 6\n')
    posse("simulate", "--games", 1, "--jobs", 1, "--mod", mod, "--out", tmp_path)
    save = tmp_path / "frontier-1.toml"

    def replayed():
        player, _ = watching(tmp_path, save)
        return posse("replay", save, "--text").out, player.press("]", "]", "right").screen

    whole = replayed()
    (mod / "guns.toml").write_text("[weapon.revolver]\ndice = 1\n")
    assert replayed() == whole
    shutil.rmtree(mod)
    monkeypatch.delattr(Frontier, "proceed")
    assert replayed() == whole
    assert "Thunderer" in whole[0]


def test_a_campaign_replays_through_its_battles_and_out_again(tmp_path, campaign):
    player, viewer = watching(tmp_path, campaign)
    while "into the battle" not in player.screen:
        player.press("right")
    ride = viewer.at

    assert "Hostiles" in player.press("right").screen
    player.press("end", "right")
    assert player.shell.pages[-1] is viewer
    assert viewer.at > ride
    assert "job 2" in player.press("g").type("job 2").press("enter", "g").screen


def test_a_campaign_with_a_battle_missing_still_replays(tmp_path, campaign):
    copy = shutil.copy(campaign, tmp_path)
    player, viewer = watching(tmp_path, tmp_path / campaign.name)
    player.press("f").wait().press("enter", "right")
    assert "battle-01.toml: no such file" in viewer.notice
    outcome = posse("replay", copy, "--text")
    assert (outcome.status, "battle-01.toml" in outcome.err) == (0, True)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_no_run_of_keys_breaks_a_replay(tmp_path, battle, campaign, size):
    pool = [key for each in keys.REPLAY.values() for key in each.keys if key not in "qbp"]
    for save in (battle, campaign):
        player, viewer = watching(tmp_path, save, size, terminal=Terminal(ascii_only=True))
        for key in random.Random(1).choices(pool, k=120):
            if not (key in keys.BACK and player.shell.pages[-1] is viewer):
                assert player.press(key).screen.isascii()
