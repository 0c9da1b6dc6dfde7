import pytest

from content.files import BadFileError
from engine.kernel.standing import Mode
from saves.format.journal import Appender
from saves.player import settings
from tests.support.player import Player
from tui.frontier.figure_look import badge
from tui.toolkit.shell import Size, Terminal


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (200, 60)])
def test_the_screen_has_its_panels_and_the_goal_at_any_size(tmp_path, size):
    player = Player(tmp_path, size).battle()

    assert all(f"─ {title} ─" in player.screen for title in ("Posse", "Hostiles", "Log"))
    assert player.state.stage.goals[0].text in player.rows[0]


def test_the_whole_board_fits_at_120_by_40(tmp_path):
    player = Player(tmp_path, (120, 40)).battle().press("enter")

    board = "\n".join(row[:74] for row in player.rows[2:38])
    figures = player.state.pioneers + player.state.hostiles
    assert all(badge(player.state, figure) in board for figure in figures)


def test_a_small_terminal_is_asked_for_more_room_and_its_keys_do_nothing(tmp_path):
    player = Player(tmp_path).battle()
    before = player.state
    player.size = Size(79, 24)

    assert "Posse needs 80x24" in player.press("enter").screen
    assert player.state is before
    player.size = Size(80, 24)
    assert "Hostiles" in player.screen


def test_the_cursor_moves_at_once_and_stops_at_the_edge(tmp_path):
    player = Player(tmp_path).battle()
    start = player.page.controls.cursor

    assert player.press("up").page.controls.cursor == (start.x, max(start.y - 1, 0))
    assert player.press(*["shift+left"] * 9).page.controls.cursor.x == 0


def test_escape_never_leaves_the_game(tmp_path):
    player = Player(tmp_path).battle().press(*["escape", "backspace"] * 3)

    assert player.shell.pages == [player.page]


def test_a_key_that_skips_the_hostiles_turn_is_used_up(tmp_path):
    player = Player(tmp_path, speed="slow").battle()
    while not player.page.in_play.playback.frame:
        player.press("E" if "e end" in player.rows[-1] else "enter")
    played = len(player.page.in_play.game.history.events)

    assert "Any key skips" in player.rows[-1]
    player.press("enter")
    assert player.page.in_play.playback.frame is None
    assert len(player.page.in_play.game.history.events) == played


def test_while_the_bot_plays_the_footer_says_that_a_key_stops_it(tmp_path):
    player = Player(tmp_path, speed="slow").battle().press("g")
    while not player.page.in_play.playback.frame:
        player.page.tick()

    assert "Any key stops the bot" in player.rows[-1]


def test_ascii_and_no_colour_still_mark_the_cursor_and_the_reach(tmp_path):
    player = Player(tmp_path, terminal=Terminal(ascii_only=True, no_colour=True)).battle()
    segments = player.shell.styles.segments
    styles = [s.style for row in player.shell.draw(player.size) for s in segments(row)]

    assert player.screen.isascii()
    assert "+ + " in player.screen
    assert not any(style.color or style.bgcolor for style in styles)
    assert any(style.reverse for style in styles)


def test_a_standing_order_is_changed_on_screen_and_kept(tmp_path):
    player = Player(tmp_path).battle()

    player.press("s", "right", "escape")

    assert (
        settings.load(player.shell.home.settings).orders["frontier"]["overwatch"].mode is Mode.NEVER
    )


def test_help_has_the_keys_the_legend_and_searchable_rules(tmp_path):
    player = Player(tmp_path).battle().press("?")

    assert "move the cursor" in player.screen
    assert "Within this Move" in player.press("/").type("within this").press("enter").screen
    assert "►Overwatch" in player.press("/").type("overwatch").press("enter").screen


def test_a_step_that_cannot_be_saved_is_not_shown_until_it_is(tmp_path, monkeypatch):
    player = Player(tmp_path).battle()

    def full(*_, **__):
        raise BadFileError("no space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Appender, "append", full)
        assert "no space left" in player.press("enter").screen
        assert "Round 1" not in player.screen
    assert "Round 1" in player.press("enter").screen
