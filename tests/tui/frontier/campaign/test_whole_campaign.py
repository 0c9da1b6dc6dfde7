import pytest

from engine.frontier.campaign.state import Phase
from engine.frontier.decisions.turns import Acting
from saves.player import hall
from tests.support.menus import ride_out, setting_up
from tests.support.player import Player
from tui.battle.page import BattlePage

SEED = "5"


def in_battle(player):
    return any(isinstance(page, BattlePage) for page in player.shell.pages)


def come_back(player, folder):
    """Quit as a dropped line would, start again, and choose Continue."""
    player.shell.quit()
    return Player(folder).title().press("enter")


def play_a_key(player):
    """The bot fights. Between battles Enter does the obvious thing, and `e` leaves town."""
    top, phase = player.shell.pages[-1], player.controller.state.phase
    if in_battle(player) and player.page.in_play.game.decision:
        player.shell.press("g", player.size)
        while player.shell.pages[-1].delay() is not None:
            player.shell.pages[-1].tick()
    elif top.floats:
        player.press("enter")
    elif phase is Phase.TRAIL:
        player.press(str(next(player.controller.decision.answers()).place + 1), "enter")
    else:
        player.press("e" if phase is Phase.TOWN else "enter")


@pytest.mark.soak
def test_a_short_trail_can_be_left_and_continued_at_every_kind_of_screen(tmp_path):
    player = setting_up(Player(tmp_path).title(), "Short")
    while "► Seed" not in player.screen:
        player.press("down")
    player.press("enter").type(SEED).press("enter", "home", "enter")
    seen = set()

    while player.controller.decision:
        run = player.controller.state
        if (run.phase, in_battle(player)) not in seen:
            seen.add((run.phase, in_battle(player)))
            screen, saved = player.screen, player.controller.events
            player = come_back(player, tmp_path)
            assert (player.screen, player.controller.events) == (screen, saved)
        play_a_key(player)

    stops = {Phase.BOARD, Phase.OUTFIT, Phase.RIDING, Phase.REVIEW, Phase.SPOILS, Phase.TOWN}
    assert {phase for phase, _ in seen} == stops | {Phase.TRAIL, Phase.AFTERMATH}
    assert "Vega" in player.controller.chronicle_file.read_text("utf-8")
    (entry,) = hall.load(player.shell.home, "frontier")
    assert (entry.fame.seed, entry.fame.length) == (int(SEED), "short")
    assert "Continue" not in player.press("q").screen


def test_a_new_player_who_rolls_the_draft_is_giving_orders_within_five_keys(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.menus.launch.fresh_seed", lambda: 1)
    player = Player(tmp_path).title().press("enter", "r", "enter", "enter", "enter")
    assert isinstance(player.page.in_play.game.decision, Acting)


def test_leaving_a_battle_leaves_its_campaign_and_frees_both_files(tmp_path):
    player = ride_out(Player(tmp_path).title().press("enter")).press("q")
    assert "► Continue" in player.screen
    assert in_battle(Player(tmp_path).title().press("enter"))


def test_every_detail_can_be_chosen(tmp_path):
    player = setting_up(Player(tmp_path).title(), "Long")
    for row in ("Mercy", "Players", "Backstory", "Kit"):
        while f"► {row}" not in player.screen:
            player.press("down")
        player.press("right")
    player.press("up", "up", "enter", "ctrl+u", "enter")
    assert "A name cannot be empty" in player.screen

    run = player.type("保安官 [/").press("enter", "home", "enter").controller.state

    assert (run.setup.trail, run.setup.forgiving, len(run.seats)) == ("long", True, 2)
    assert run.marshal(0).name == "保安官 [/"
    assert run.marshal(0).backstory != run.marshal(1).backstory
    assert run.spares(0)
    assert [path.parent.name for path in player.shell.home.saves()] == [
        f"frontier-{run.setup.seed}"
    ]
