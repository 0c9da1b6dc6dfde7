from contextlib import ExitStack

import pytest

from engine.board.cells import distance
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Side
from tests.support.making import EXAMPLES, revolver, write_pack
from tests.support.player import Player
from tui.menus.sandbox import Sandbox

CANNON = '[weapon.cannon]\nextends = "revolver"\nname = "Cannon"\ndice = %s'


@pytest.fixture
def trying(tmp_path):
    def start(folder=None, **tried):
        player = Player(tmp_path / "home", mods=[folder] if folder else [])
        sandbox = Sandbox(player.shell, RULEBOOK, folder, tried, seed=1)
        closing.callback(sandbox.close)
        sandbox.start()
        return player

    with ExitStack() as closing:
        yield start


def standing(player, side):
    return [f for f in player.state.figures.values() if f.on_board and f.sheet.side is side]


@pytest.mark.parametrize("hostile", ["scornid", "thunder_engine", "outlaw"])
def test_the_hostile_is_on_the_board_and_near_before_any_key(trying, hostile):
    player = trying(hostile=[hostile])
    foes, marshal = standing(player, Side.HOSTILE), player.state.figures["@1"]
    assert {foe.sheet.entry for foe in foes} == {hostile}
    assert min(distance(foe.at, marshal.at) for foe in foes) <= 12
    assert player.state.round == 1


def test_the_deputy_weapon_setting_and_adventure_are_those_asked_for(trying):
    state = trying(
        deputy=["razer"],
        weapon=["shotgun"],
        setting=["swamp"],
        adventure=["rob_the_vault"],
        hostile=["gulch_worm"],
    ).state
    assert state.figures["@1"].sheet.weapons == ("shotgun",)
    assert state.figures["@2"].sheet.entry == "razer"
    assert (state.setup.setting, state.setup.adventure) == ("swamp", "rob_the_vault")
    assert "gulch_worm" in state.setup.groups


def test_with_nothing_named_it_tries_what_the_pack_adds_or_else_changes(trying, tmp_path):
    setup = trying(EXAMPLES / "quicksilver").state.setup
    assert (setup.setting, setup.adventure) == ("cinnabar_gulch", "shut_down_the_works")
    assert (setup.groups[0], setup.posses[0].deputies[0].discipline) == (
        "quicksilver_hound",
        "dowser",
    )
    assert trying(EXAMPLES / "hard_bargain").state.setup.groups == ("claim_jumper",)


def test_one_key_reloads_the_pack_and_restarts(trying, tmp_path):
    player = trying(write_pack(tmp_path / "big", CANNON % 5))
    assert "R reload" in player.rows[-1]
    assert "read the packs again" in player.press("?").screen
    board = player.press("escape", "g").wait().state.board
    assert player.state.round == 2

    write_pack(tmp_path / "big", CANNON % 6)
    assert "Reloaded. Trying: Cannon." in player.press("R").screen
    assert (player.state.round, player.state.content.weapon["cannon"].dice) == (1, 6)
    assert player.state.board == board


def test_a_failed_reload_shows_every_error_and_keeps_the_battle(trying, tmp_path):
    player = trying(write_pack(tmp_path / "big", CANNON % 5)).press("g").wait()
    before = player.state
    write_pack(tmp_path / "big", CANNON % 2.9 + "\n" + revolver(99))
    screen = player.press("R").screen
    assert "dice = 2.9" in screen
    assert "dice = 99" in screen
    assert player.press("escape").state is before
    assert player.press("g").wait().state.round == 3


def test_a_finished_battle_can_be_reloaded_and_none_is_left_among_the_saves(trying):
    player = trying(hostile=["outlaw"])
    for _ in range(player.state.last_round):
        player.press("g").wait()
    assert "Reload and restart" in player.screen
    assert player.press("R").state.outcome is None
    assert player.shell.home.saves() == []


OMEN = """
[trail_event.omen]
name = "%s"
needs.rep_from = 40
choices = [
    { text = "Ride on", effects = [{ do = "say", text = "Nothing." }] },
    { text = "Pay", effects = [{ do = "change_coin", by = -500 }] },
]
"""


def test_a_pack_of_events_opens_on_its_first_and_reloads(trying, tmp_path):
    player = trying(write_pack(tmp_path / "tale", OMEN % "A Crow"))
    assert "A Crow" in player.screen
    assert "Closed" not in player.screen
    assert "R reload" in player.rows[-1]

    write_pack(tmp_path / "tale", OMEN % "A Raven")
    assert "A Raven" in player.press("enter", "R").screen
    assert "Job board" in player.press("enter").wait().press("enter").screen
    assert not list(player.shell.home.saves())


def test_the_posse_has_the_keepsake_that_a_pack_adds(trying, tmp_path):
    player = trying(write_pack(tmp_path / "k", '[keepsake.spur]\nname = "Spur"\ngain.speed = 1'))
    assert player.state.figures["@1"].sheet.keepsakes == ("spur",)


def test_a_boss_is_met_on_the_stage_that_names_it(trying, tmp_path):
    stage = """
[[adventure.duel.stages]]
name = "%s"
camp = { x = 11, y = 30, width = 14, height = 4 }
lairs = [{ x = 4, y = 10, width = 28, height = 5 }]
"""
    text = (
        'hostile.judge = { extends = "thunder_engine", name = "Judge", lone = true }\n'
        '[adventure.duel]\nname = "Duel"'
        + stage % "Approach"
        + 'goals = [{ goal = "survive", text = "Live", round = 2 }]'
        + stage % "All Rise"
        + 'goals = [{ goal = "hunt", text = "Nix him" }]\n'
        'quarry = [{ name = "J", hostile = "judge", zone = {x = 9, y = 2, width = 9, height = 5} }]'
    )
    player = trying(write_pack(tmp_path / "boss", text), hostile=["judge"])
    assert player.state.stage.name == "All Rise"
    assert [foe.sheet.entry for foe in standing(player, Side.HOSTILE)].count("judge") == 1


def test_a_fight_with_no_deployment_opens_on_the_posses_first_turn(trying):
    state = trying(adventure=["milk_run"]).state

    assert (state.round, state.acted, state.outcome) == (1, frozenset(), None)
