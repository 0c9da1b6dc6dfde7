import pytest

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import NOBODY, Phase
from tests.support.crowded import LOOKS, WIDE_NAME, crowded, mash, with_coin
from tests.support.trail import Trail


def outfitting(fallen=(), fates=(), **options):
    """Before the second job, with the whole market bought and kept spare."""
    trail = Trail(1, with_coin(5000), length="long", **options)
    trail.fight(fallen=fallen, fates=fates)
    trail.until(Phase.TOWN)
    trail.answer(*[an.Buy(0)] * len(trail.run.stock), an.Onward())
    trail.until(Phase.BOARD).answer(an.Choose(1))
    return trail


def test_a_card_tells_injuries_and_who_nixed_them_where(tmp_path):
    trail = outfitting(fallen=(2,), fates=(9,))
    run, screen = trail.run, trail.player(tmp_path, size=(120, 40)).press("down").screen
    chapter = run.chapters[0]
    assert run.content.injury[run.pioneers[2].injuries[0]].name in screen
    assert f"Job 1, {run.content.setting[chapter.job.setting].name}: Nixed by" in screen
    assert "1 job · 1 Nix · 2 Wounds dealt · 1 fall" in screen
    assert "experience to Veteran" in screen


def test_riding_with_an_empty_saddle_asks_once(tmp_path):
    player = outfitting().player(tmp_path).press("down", " ", "enter")
    assert not player.controller.state.pioneers[2].rides
    assert "1 saddle empty" in player.screen
    assert player.press("enter").controller.state.phase is Phase.RIDING


def test_a_full_posse_rides_with_no_question(tmp_path):
    assert outfitting().player(tmp_path).press("enter").controller.state.phase is Phase.RIDING


def test_a_refusal_is_shown_as_the_engine_gives_it(tmp_path):
    assert "The Marshal always rides." in outfitting().player(tmp_path).press(" ").screen


def test_escape_goes_back_to_the_board_and_keeps_what_was_done(tmp_path):
    player = outfitting().player(tmp_path).press("down", " ", "r", "ctrl+u").type("Ёж 荒野")
    run = player.press("enter", "escape").controller.state
    assert run.phase is Phase.BOARD
    assert (run.pioneers[2].name, run.pioneers[2].rides) == ("Ёж 荒野", False)
    assert "take the job" in player.screen


def test_an_empty_name_is_refused_and_the_old_one_kept(tmp_path):
    trail = outfitting()
    player = trail.player(tmp_path).press("r", "ctrl+u", "enter")
    assert trail.decision.refusal(an.Rename(1, "")) in player.screen
    assert player.controller.state.pioneers[1].name == trail.run.pioneers[1].name


def test_an_item_is_issued_and_taken_back(tmp_path):
    trail = outfitting()
    spare = trail.run.spares(0)[0].id
    player = trail.player(tmp_path).press("down", "i", "enter")
    assert player.controller.state.items[spare].holder == 2
    assert player.press("enter").controller.state.items[spare].holder == NOBODY


def test_full_hands_swap_one_item_for_another(tmp_path):
    trail = outfitting()
    first, second, third = (item.id for item in trail.run.spares(0)[:3])
    trail.answer(an.Issue(first, 2), an.Issue(second, 2))
    player = trail.player(tmp_path).press("down", "i", "enter")
    assert "Give up the" in player.screen
    assert {item.id for item in player.press("enter").controller.state.carried(2)} == {
        second,
        third,
    }


def test_a_perk_is_dropped_only_by_choosing_it(tmp_path):
    player = outfitting().player(tmp_path)
    perks = player.controller.state.marshal(0).perks
    assert player.press("d", "enter").controller.state.marshal(0).perks == perks
    assert player.press("d", "down", "enter").controller.state.marshal(0).perks == perks[1:]


def test_two_posses_saddle_up_in_turn(tmp_path):
    player = outfitting(players=2).player(tmp_path)
    assert "Posse 1 of 2" in player.screen
    assert "Posse 2 of 2" in player.press("enter").screen
    assert "the job stands" in player.press("escape").screen


@pytest.mark.parametrize("styles", LOOKS)
@pytest.mark.soak
def test_no_keys_break_a_full_roster_of_wide_names(tmp_path, styles):
    player = crowded().until(Phase.OUTFIT).player(tmp_path, **styles)
    assert player.controller.state.marshal(0).name == WIDE_NAME
    assert len(mash(player.press("down", "i"), seed=2)) > 3
