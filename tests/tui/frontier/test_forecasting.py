"""The forecast, on the screen and in the plain mode."""

import re

import pytest

from engine.board.cells import Cell
from engine.frontier.queries.odds import odds
from engine.frontier.state import Phase
from tests.support.combat import raid, strike
from tests.support.listener import Listener
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, hostile, pioneer
from tui.frontier.forecast import chances, forecaster
from tui.toolkit import keys, text

OURS_FIRST = {"initiative": {"@0": 1, "raider": 6}, "turn": "@0", "had_turn": frozenset(["@0"])}
NOOK = ".##...\nB.A..r\n.##..."


def threatened(drawing, weapon="max_range = 12, dice = 2", **parts):
    """The Posse's turn, after which each raider attacks once."""
    return raid(drawing, weapon, battle=OURS_FIRST, **parts)


def idle(player):
    """Leave the keys alone until the page has nothing more to work out."""
    while player.page.wakes_in() is not None:
        player.page.wake()
    return player


def row_of(player, words):
    return next(row for row in player.rows if words in row)


def board(player):
    return "\n".join(row[:50] for row in player.rows[2:-7] if row.startswith("│"))


def pointing(player, figure):
    player.page.controls.put_cursor(player.state.figures[figure].at)
    return idle(player)


@pytest.mark.parametrize(
    ("chance", "is_exact", "shown"),
    [(0.33, False, "~35%"), (1, False, "~95%"), (0, False, "~0%"), (1, True, "100%")],
)
def test_an_estimate_is_marked_rounded_and_never_certain(chance, is_exact, shown):
    assert text.plain(chances.percent(chance, is_exact)) == shown


def test_the_posse_panel_gives_each_pioneers_danger(tmp_path):
    scene = threatened("A....r")
    shot = odds(strike(scene, "arm", target="A", attacker="r"))

    player = idle(at_scene(tmp_path, scene))

    hurt, out = (5 * round(20 * each) for each in (shot.wound, shot.nix))
    assert hurt
    assert row_of(player, "A►").endswith(f"~{hurt}/{out}│")
    assert "wound/Nix %" in player.screen
    assert "→ A " in player.screen


def test_a_preview_tells_what_follows_in_a_row_that_was_kept_for_it(tmp_path):
    scene = threatened("A.....r")
    shot = odds(strike(scene, "arm", target="A", attacker="r"))
    player = idle(at_scene(tmp_path, scene)).press("right")
    kept = player.rows.index(row_of(player, " …  "))

    row = idle(player).rows[kept]

    assert re.search(r"r fires at A: \d+% (wound|Nix) · A: wound ", row)
    assert text.percent(shot.nix if shot.nix >= 0.1 else shot.wound) in row


def test_a_preview_shows_the_danger_passing_to_another(tmp_path):
    player = at_scene(tmp_path, threatened(NOOK), size=(120, 24))
    player.page.controls.pick("A")
    player.page.controls.put_cursor(Cell(0, 0))

    row = row_of(idle(player), "r fires at B")

    assert re.search(r"A: wound ~[1-9]\d→~0%", row)
    assert re.search(r"B: wound ~0→~[1-9]\d%", row)


def test_no_key_or_drawing_forecasts_and_nothing_is_forecast_twice(tmp_path, monkeypatch):
    made, real = [], forecaster.forecast
    monkeypatch.setattr(
        forecaster, "forecast", lambda *args, **more: made.append(1) or real(*args, **more)
    )
    player = at_scene(tmp_path, threatened("A....r")).press("right", "right", "p", "P", "p", "P")
    assert not made

    idle(player)
    assert len(made) == 2
    assert player.press("left", "right").page.wakes_in() is None


def test_the_panel_keeps_its_figures_until_the_next_are_ready(tmp_path):
    player = idle(at_scene(tmp_path, threatened("A.....r"), speed="instant"))
    before = row_of(player, "A►")[-7:]

    assert row_of(player.press("right", "enter"), "A►")[-7:] == before
    assert "~" in before


def test_no_chance_is_shown_to_a_player_who_has_turned_the_odds_off(tmp_path):
    player = idle(at_scene(tmp_path, threatened("A.....r"), show_odds=False).press("right", "p"))

    assert "r fires at A" in player.screen
    assert "%" not in player.screen


def stalked(**battle):
    rows = ["." * 20, "A" + "." * 18 + "b", "." * 20]
    return Scene(" ".join(rows), A=pioneer("revolver"), b=hostile("scornid"), **battle)


def test_a_hostiles_path_is_drawn_under_the_cursor_or_by_one_key(tmp_path):
    player = idle(
        at_scene(tmp_path, stalked(**OURS_FIRST | {"initiative": {"@0": 1, "scornid": 6}}))
    )
    assert "O" not in board(player)

    assert "O" in board(pointing(player, "b"))
    assert re.search(r"b (most likely )?moves \d", player.screen)
    assert "O" not in board(pointing(player, "A"))
    assert "O" in board(idle(player.press("P")))


def test_a_hostiles_template_is_drawn(tmp_path):
    scene = threatened("..A....r", 'max_range = 12, dice = 2, pattern = "beam"')

    assert board(idle(at_scene(tmp_path, scene).press("P"))).count("x") >= 2


def test_before_initiative_a_hostile_is_shown_under_each_of_its_orders(tmp_path):
    scene = stalked(phase=Phase.AUDACIOUS, initiative={}, turn=None)
    sheet = scene.battle.hostile_sheet(scene["b"])

    player = pointing(at_scene(tmp_path, scene, size=(120, 40)), "b")

    for order in sheet.orders.values():
        assert f"{min(order.on)}-{max(order.on)} {order.name}: " in player.screen


def test_the_ground_is_shaded_only_where_the_figure_in_hand_would_be_in_danger(tmp_path):
    player = at_scene(tmp_path, threatened(NOOK))
    player.page.controls.pick("A")

    top = board(idle(player.press("p"))).splitlines()[0].strip("│ ")

    assert top[0] not in ",?!"
    assert top[6] in ",?!"
    assert "Rough danger to A:  , wound 10%+  ? wound 40%+  ! Nix 25%+" in player.screen


def test_the_plain_mode_says_the_forecast(tmp_path):
    listener = Listener.at_scene(tmp_path, threatened("A....r", A=pioneer("revolver")))

    assert re.search(r"A, wound about \d+%, Nix about \d+%, r fires at A", listener.say("danger"))
    assert "going for A." in listener.say("hostiles")
    assert re.search(r"r fires at A.*\n.*A: wound .*\nEnter to fire", listener.say("fire r"))


def test_a_stored_binding_keeps_a_key_that_a_newer_action_would_have():
    bound = keys.bindings({"peril": "P"})

    assert bound["peril"].keys == ("P",) != bound["intentions"].keys


@pytest.mark.soak
@pytest.mark.parametrize("seed", [2, 3])
def test_every_position_of_a_battle_can_be_forecast_and_drawn(tmp_path, seed):
    player = Player(tmp_path, speed="instant").battle(seed)
    in_play = player.page.in_play
    while in_play.game.decision:
        if made := player.page.forecaster():
            assert made.panels()(player.state, 0, "", 28)
            assert all(made.intentions(each.id).lines for each in player.state.hostiles)
            assert list(made.spoken_dangers())
            if made.covers([advice := in_play.advice()]):
                assert made.after([advice])
        in_play.answer([in_play.advice()])


def test_the_rows_under_a_long_forecast_stay_put_until_the_next(tmp_path, monkeypatch):
    phrases = [text.line(f"raider {n} does something that takes long to tell") for n in (1, 2)]
    monkeypatch.setattr(forecaster, "consequences", lambda *_: phrases)
    player = at_scene(tmp_path, threatened("A....r\n......"), size=(80, 24))
    idle(player.press("right"))
    assert row_of(player, "raider 1") != row_of(player, "raider 2")
    place = player.rows.index(row_of(player, "─ Log"))

    player.press("down")

    assert "raider 1" not in player.screen
    assert player.rows.index(row_of(player, "─ Log")) == place
