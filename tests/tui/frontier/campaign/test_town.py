from fractions import Fraction

import pytest
from attrs import asdict

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import arms, ledger
from engine.frontier.campaign.state import Phase
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Profile
from engine.frontier.definitions.trail import Terms
from tests.support.crowded import LOOKS, crowded, mash, with_coin
from tests.support.menus import click
from tests.support.trail import Trail, changed
from tui.frontier.campaign import comparison


def in_town(coin=500, won=True, fallen=(), fates=(), **town):
    trail = Trail(1, with_coin(coin, **town), length="long")
    trail.fight(won, fallen, fates)
    return trail.until(Phase.TOWN)


def coin(player):
    return player.controller.state.purses[0].coin


def test_a_purchase_shows_coin_before_and_after_and_can_be_undone(tmp_path):
    trail = in_town()
    player, ware = trail.player(tmp_path), trail.run.stock[0]
    had, price = coin(player), ledger.price(trail.run, 0, ware)
    assert f"Coin {had} → {had - price}" in player.screen
    run = player.press("enter", "enter").controller.state
    assert (coin(player), run.items[run.last_item].ware) == (had - price, ware)
    assert run.items[run.last_item].holder
    assert coin(player.press("z")) == had


def test_a_weapon_is_set_beside_the_bearers_own(tmp_path):
    trail = in_town(stock=12)
    arms = [ware.entry(trail.run.content) for ware in trail.run.stock]
    place = next(
        n for n, w in enumerate(arms) if isinstance(w, Weapon) and w.shoots and not w.blast
    )
    player = trail.player(tmp_path).press(*["down"] * place, "enter", "home")
    assert any("Revolver" in row and arms[place].name in row for row in player.rows)
    assert next(row for row in player.rows if "To wound" in row)[34:].count("%") == 2


def test_the_chance_to_wound_is_exact():
    # Each hit of 1 to 6 is Dodged on that number or less.
    expected = sum(Fraction(1, 12) * Fraction(12 - face, 12) for face in range(1, 7))
    assert arms.wound_chance(Profile(), Weapon(name="Gun", dice=1, max_range=6)) == expected


@pytest.mark.parametrize("term", asdict(Terms()))
def test_every_change_of_terms_has_a_before_and_after(term):
    run = Trail(1, changed("improvement", "well", terms=Terms(**{term: 1}))).run
    assert len(list(comparison.terms(run, 0, "well"))) == 1


def test_a_light_purse_is_told_why(tmp_path):
    player = in_town(coin=0, won=False).player(tmp_path).press("5", "enter")
    assert f"That takes 50 Coin, and you have {coin(player)}." in player.rows[-1]
    assert player.controller.state.camp == ()


def test_a_bare_town_says_so(tmp_path):
    player = in_town(stock=0, recruits=0).player(tmp_path)
    assert "Sold out" in player.press("enter").screen
    assert "Nobody for hire" in player.press("tab", "right", "enter").screen
    assert "Nobody is injured" in player.press("right", "enter").screen


def test_selling_pays_what_was_shown(tmp_path):
    player = in_town().player(tmp_path).press("2")
    had, screen = coin(player), player.screen
    assert coin(player.press("enter")) > had
    assert f"Coin {had} → {coin(player)}" in screen


def test_the_doctor_treats_an_injury(tmp_path):
    player = in_town(fallen=(2,), fates=(9,)).player(tmp_path).press("4")
    assert "Doctor +1" in player.screen
    assert "Once treated" in player.screen
    assert player.press("enter").controller.state.pioneers[2].injuries == ()


def test_the_camp_grows_by_what_is_built(tmp_path):
    player = in_town().player(tmp_path).press("left")
    income = ledger.terms(player.controller.state, 0).income
    assert f"Coin after each job {income} → {income + 12}" in player.screen
    assert "At the Homestead:" in player.screen
    run = player.press("enter", "down").controller.state
    assert run.camp == ("well",)
    assert all(row in player.screen for row in run.content.improvement["well"].sketch)


def test_dismissing_asks_once_and_warns_of_the_outlaw(tmp_path):
    player = in_town().player(tmp_path).press("3", "end", "enter")
    last = player.controller.state.deputies(0)[-1].id
    assert "may come back as the Outlaw" in player.screen
    assert player.press("enter").controller.state.pioneers[last].gone == "dismissed"


def test_leaving_asks_only_while_a_saddle_could_be_filled(tmp_path):
    player = in_town(fallen=(2,), fates=(12,)).player(tmp_path)
    assert "Only 6 of 7 can ride" in player.press("e").screen
    run = player.press("escape", "3", "enter", "e").controller.state
    assert len(run.riders(0)) == 7
    assert run.phase is not Phase.TOWN


@pytest.mark.parametrize("styles", LOOKS)
def test_no_keys_break_the_town(tmp_path, styles):
    trail = crowded()
    trail.answer(*map(an.Build, trail.run.content.improvement))
    player = trail.player(tmp_path, **styles)
    for section in "12345":
        player.press(section, "end", "x", "escape")
    assert len(mash(player.press("1", "enter"), seed=3)) > 3


def test_a_wide_street_shows_every_shop_and_a_click_on_a_shelf_goes_there(tmp_path):
    trail = in_town(fallen=(2,), fates=(9,))
    player, run = trail.player(tmp_path, size=(120, 40)), trail.run
    injury = run.content.injury[run.pioneers[2].injuries[0]].name
    ware = run.stock[0].entry(run.content).name
    assert all(name in player.screen for name in (ware, injury, "Bean Field"))

    assert "Once treated" in click(player, injury).screen
    assert click(player, injury).controller.state.pioneers[2].injuries == ()
