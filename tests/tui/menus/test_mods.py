import pytest

from engine.frontier.rulebook import RULEBOOK
from saves.games import records
from saves.mods import installed
from tests.support.making import revolver, write_pack
from tests.support.menus import pick
from tests.support.player import Player
from tui.menus.daily_ride import begin_daily
from tui.menus.mods import Mods

THEME = '[theme.sepia]\nextends = "dark"\nname = "Sepia"\nstyles.text = "#d7d7af"'


def started(folder, **options):
    player = Player(folder, **options)
    player.shell.reload(RULEBOOK)
    return player.title()


def at_mods(folder, **options):
    player = started(folder, **options)
    player.shell.open(Mods(player.shell, RULEBOOK))
    return player


def dice(player):
    return player.shell.library(RULEBOOK).content.weapon["revolver"].dice


def test_the_title_leads_to_a_page_that_says_how_to_get_a_pack(tmp_path):
    player = pick(started(tmp_path), "Mods")
    assert "posse mod install" in player.press("enter").screen


def test_turning_a_pack_off_takes_effect_at_once_and_lasts(tmp_path):
    write_pack(tmp_path / "mods/hot", revolver(7), 'text = "Colt [/ and more."')
    player = at_mods(tmp_path)
    assert (dice(player), "Colt [/ and more." in player.screen) == (7, True)
    assert "[ ] Hot" in player.press("enter").screen
    assert dice(player) == dice(started(tmp_path)) == 3


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_lower_of_two_packs_wins_and_the_field_is_shown(tmp_path, size):
    write_pack(tmp_path / "mods/cold", revolver(1))
    write_pack(tmp_path / "mods/hot", revolver(7))
    player = at_mods(tmp_path, size=size)
    assert (dice(player), "weapon.revolver.dice" in player.screen) == (7, True)
    assert "► [x] Cold" in player.press("-", "+", "+").rows[2]
    assert dice(player) == dice(started(tmp_path)) == 1


@pytest.mark.soak
def test_a_broken_pack_is_named_and_left_out_and_the_rest_are_played(tmp_path):
    write_pack(tmp_path / "mods/bent", "[weapon.revolver]\ndise = 4")
    write_pack(tmp_path / "mods/hot", revolver(7))
    assert 'The pack "bent" is left out.' in started(tmp_path).screen
    screen = at_mods(tmp_path).screen
    assert "[!] Bent" in screen
    assert 'Did you mean "dice"?' in screen
    battle = Player(tmp_path).battle()
    assert 'The pack "bent" is left out.' in battle.screen
    assert battle.state.content.weapon["revolver"].dice == 7


def test_a_pack_whose_requirement_is_off_says_so(tmp_path):
    write_pack(tmp_path / "mods/base")
    write_pack(tmp_path / "mods/extra", more='requires = ["base"]')
    screen = at_mods(tmp_path).press("enter", "down").screen
    assert "[!] Extra" in screen
    assert "base: off" in screen


def test_a_damaged_list_turns_all_off_and_is_kept_when_it_is_replaced(tmp_path):
    write_pack(tmp_path / "mods/hot", revolver(7))
    (tmp_path / "mods.toml").write_text("order = [")
    assert "The list of packs is damaged" in started(tmp_path).screen
    player = at_mods(tmp_path)
    assert dice(player) == 3
    assert dice(player.press("enter")) == 7
    assert (tmp_path / "mods.damaged").read_text() == "order = ["
    assert installed.damage(player.shell.home) is None


def test_a_packs_theme_can_be_chosen_and_gives_way_while_the_pack_is_off(tmp_path):
    write_pack(tmp_path / "mods/brown", THEME)
    player = pick(started(tmp_path), "Orders and settings")
    player.press("enter")
    pick(player, "Theme").press("left", "escape")
    assert player.shell.styles.theme.name == "Sepia"

    player.shell.open(Mods(player.shell, RULEBOOK))
    assert 'has the theme "sepia"' in player.press("enter", "escape").screen
    assert player.shell.styles.theme.name == "Dark"
    assert "Dark" in pick(player.press("enter"), "Theme").screen
    assert started(tmp_path, theme="sepia").shell.styles.theme.name == "Dark"


def test_the_daily_ride_uses_no_installed_pack(tmp_path):
    write_pack(tmp_path / "mods/hot", revolver(7))
    shell = started(tmp_path).shell
    begin_daily(shell, RULEBOOK)
    shell.quit()
    assert records.read(shell.home.saves()[0]).content.weapon["revolver"].dice == 3
