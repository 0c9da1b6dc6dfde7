"""Search, losses by side, and the folding of a campaign's draws."""

import re
import shutil

import pytest

from engine.frontier import events as ev
from engine.frontier.state import Side
from tests.support.command_line import posse
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS, QuickCampaign
from tests.support.reviews import watching
from tui.replay.battle import BattleViewer
from tui.toolkit import text


def search(player, words):
    return player.press("/").type(words).press("enter").wait()


def choose(player, label):
    dialog = player.press("f").wait().shell.pages[-1]
    labels = [text.plain(text.line(each.label)) for each in dialog.items()]
    dialog.chooser.go_to(labels.index(label))
    return player.press("enter")


def listed(player):
    return player.shell.pages[-1].hits


def told(viewer):
    return " ".join(map(text.plain, viewer.tape.log(viewer.at)[1]))


def test_words_are_found_in_steps_that_have_not_been_shown(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    hits = listed(search(player, "NIXED picket"))
    transcript = posse("replay", battle, "--text").out.splitlines()
    lines = [each for each in transcript if "Nixed" in each and "Picket" in each]

    assert len(hits) == len(lines) > 1
    assert f'"NIXED picket": {len(hits)} steps' in player.screen
    player.press("down", "enter")
    assert viewer.step == hits[1].step
    assert "Nixed" in told(viewer)


def test_the_keys_go_from_hit_to_hit_and_round_at_the_ends(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    steps = [hit.step for hit in listed(search(player, "nixed"))]
    player.press("enter")

    assert [player.press("n") and viewer.step for _ in steps] == [*steps[1:], steps[0]]
    assert f"{len(steps)} of {len(steps)}" in player.press("N").rows[-1]
    assert f"► Step {steps[-1]}" in player.press("F").screen


def test_words_are_no_pattern_and_a_miss_says_so(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    assert '".*": nothing in the whole game' in search(player, ".*").rows[-1]
    assert "nothing" in search(player, "ixed").rows[-1]
    assert viewer.step == 1
    assert "Type a word" in search(player, " ").screen


def test_everyone_in_the_game_can_be_sought_from_its_first_step(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    offered = [text.plain(text.line(e.label)) for e in player.press("f").shell.pages[-1].items()]
    tape = viewer.tape
    for state, _ in tape.story(0, tape.end):
        assert {*map(text.plain, tape.presenter.cast(state).values())} <= {*offered}


def test_losses_are_found_by_side(tmp_path, battle):
    player, viewer = watching(tmp_path, battle)
    tape = viewer.tape
    for name, side in (("Vega's Own", Side.PIONEER), ("the Hostiles", Side.HOSTILE)):
        steps = {
            tape.step_of(at + 1)
            for at, (before, event) in enumerate(tape.story(0, tape.end))
            if isinstance(event, ev.Nixed) and before.figures[event.figure].side is side
        }
        hits = listed(choose(player, f"Losses of {name}").press("F"))
        assert [hit.step for hit in hits] == sorted(steps) != []
        assert all("Nixed" in text.plain(hit.words) for hit in hits)
        player.press("escape")


def test_each_side_of_a_skirmish_has_its_own_losses(tmp_path, duel):
    player, viewer = watching(tmp_path, duel)
    for seat, letter in enumerate("AB"):
        name = viewer.presenter.side_name(viewer.tape.state_at(0), seat)
        hits = listed(choose(player, f"Losses of {name}").press("F"))
        assert all(re.search(rf"\b{letter}\d", text.plain(hit.words)) for hit in hits)
        assert len(hits) == sum(side.text == name for _, side in viewer.tape.losses)
        player.press("escape")


def test_a_campaigns_search_goes_into_its_battles_and_out_again(tmp_path, campaign):
    player, viewer = watching(tmp_path, campaign)
    hits = listed(search(player, "vega nixed"))
    battles = [hit.section.battle for hit in hits]
    assert 0 in battles
    assert len({*battles}) > 2
    assert "Battle 1, step" in player.screen

    player.press("enter")
    for hit in hits:
        top = player.shell.pages[-1]
        assert (top is viewer, top.step) == (not hit.section.battle, hit.step)
        assert "Nixed" in told(top)
        player.press("n")
    assert len(player.shell.pages) == 2


def test_a_campaign_finds_the_losses_of_its_battles(tmp_path, campaign):
    player, _ = watching(tmp_path, campaign)
    top = choose(player, "Losses of Vega's Own").shell.pages[-1]
    assert isinstance(top, BattleViewer)
    assert "Nixed" in told(top)


def test_a_search_goes_on_without_a_battle_that_cannot_be_read(tmp_path, campaign):
    folder = shutil.copytree(campaign.parent, tmp_path / "copy")
    (folder / "battle-01.toml").write_text("ruined")
    player, viewer = watching(tmp_path, folder / campaign.name)

    assert {1, 2} & {hit.section.battle for hit in listed(search(player, "nixed"))} == {2}
    assert "Battle 1 is left out" in viewer.notice


def test_the_reading_of_a_campaigns_battles_can_be_cancelled(tmp_path, campaign):
    player, viewer = watching(tmp_path, campaign)
    assert "Reading the battles" in player.press("f").screen
    assert player.press("escape").shell.pages == [viewer]


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
def test_a_skirmish_campaign_stops_at_every_battle(tmp_path, rules):
    run = QuickCampaign(rules).until(games=3, subject="scenario")
    _, viewer = watching(tmp_path, run.save(tmp_path))
    due = {viewer.go_to(step + 1) or viewer.battle_due() for step in range(viewer.tape.steps)}
    assert due == {None, *range(1, len(run.game.state.chapters) + 1)}


def test_a_run_of_draws_is_one_line_and_why_has_them_all(tmp_path, campaign):
    player, _ = watching(tmp_path, campaign, (120, 40))
    choose(player, "Town")

    assert re.search(r"Draws: 5 for market, 2 for recruit\.", player.screen)
    assert "Draw for" not in player.screen
    assert player.press("left", "x").screen.count("Draw for market: d") == 5
