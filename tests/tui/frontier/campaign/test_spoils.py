import pytest
from attrs import evolve

from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Phase
from tests.support.crowded import LOOKS, crowded, mash
from tests.support.trail import Trail, changed, leaderless, library


def after_a_win(content=None):
    trail = Trail(1, content, length="long")
    trail.fight()
    return trail.until(Phase.SPOILS)


def with_perks_owed():
    schooling = evolve(library().content.trail["long"].schooling, perks=(1, 1, 1, 1, 2, 2))
    return after_a_win(changed("trail", "long", schooling=schooling))


def test_salvage_is_shown_side_by_side_and_one_piece_is_taken(tmp_path):
    trail = after_a_win()
    wares, player = trail.run.spoils[0].wares, trail.player(tmp_path)
    names = [ware.entry(trail.run.content).name for ware in wares]
    assert any(all(name in row for name in names) for row in player.rows)
    assert "Could carry it" in player.screen
    run = player.press("right", "enter").controller.state
    assert run.items[run.last_item].ware == wares[1]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_every_piece_of_salvage_shows_what_it_sells_for(tmp_path, size):
    trail = after_a_win()

    screen = trail.player(tmp_path, size=size).screen

    assert screen.count("Sells for") == len(trail.run.spoils[0].wares)


def test_taking_nothing_asks_once(tmp_path):
    trail = after_a_win()
    player = trail.player(tmp_path).press("e")
    assert "Take nothing?" in player.screen
    run = player.press("enter").controller.state
    assert (run.phase, run.items) == (Phase.TOWN, trail.run.items)


def test_a_fourth_perk_takes_the_place_of_one_that_is_dropped(tmp_path):
    trail = with_perks_owed()
    while len(trail.run.marshal(0).perks) < roster.MOST_PERKS:
        trail.answer(next(a for a in trail.decision.candidates() if not trail.decision.refusal(a)))
    had, offered = trail.run.marshal(0).perks, trail.run.spoils[0].perks
    place = next(n for n in range(len(offered)) if offered[n] not in had)
    player = trail.player(tmp_path).press(str(place + 1), "enter")
    assert "one must be dropped" in player.screen
    perks = player.press("down", "enter").controller.state.marshal(0).perks
    assert perks == (*had[1:], offered[place])


def test_the_badge_goes_to_a_deputy_after_a_comparison_and_one_question(tmp_path):
    trail = leaderless()
    heir = trail.run.deputies(0)[1]
    player = trail.player(tmp_path).press("down", "enter")
    assert "→ Marshal" in player.screen
    assert player.controller.state.marshal(0) is None
    assert player.press("enter").controller.state.marshal(0).id == heir.id


@pytest.mark.parametrize("styles", LOOKS)
@pytest.mark.soak
def test_no_keys_break_the_spoils(tmp_path, styles):
    salvage = crowded()
    salvage.fight()
    for trail in (salvage.until(Phase.SPOILS), with_perks_owed(), leaderless()):
        player = trail.player(tmp_path, **styles)
        first = player.screen
        assert player.press("down").screen != first
        mash(player.press("x", "escape"), seed=4)
