"""What is in the window: scrolling, the overview, and small boards."""

import pytest

from engine.board.cells import Cell, bit, holds
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, hostile, pioneer
from tui.battlefield.camera import Camera, Subject
from tui.frontier.picture import picture
from tui.menus import registry
from tui.menus.launch import open_replay
from tui.toolkit.shell import Size, Terminal

WINDOW = Size(24, 14)


def scene(width=36, height=36, **places):
    rows = [["."] * width for _ in range(height)]
    for letter, (x, y) in places.items():
        rows[y][x] = letter
    figures = {each: pioneer("revolver") if each.isupper() else hostile() for each in places}
    return Scene("\n".join(map("".join, rows)), **figures)


def shown(**places):
    staged = scene(**places)
    staged.play()
    return picture(staged.game.state)


def board_of(player):
    """The text inside the board's frame."""
    top = next(n for n, row in enumerate(player.rows) if row.startswith("┌"))
    width = player.rows[top].index("┐")
    foot = next(n for n, row in enumerate(player.rows) if row.startswith("└"))
    return "\n".join(row[1:width] for row in player.rows[top + 1 : foot])


def test_the_window_stays_until_the_focus_is_out_of_it():
    board, camera = shown(A=(0, 0)), Camera()
    for y in range(WINDOW.height):
        camera.follow(board, WINDOW, Subject(Cell(0, y)))
        assert camera.corner == (0, 0)

    camera.follow(board, WINDOW, Subject(Cell(0, WINDOW.height)))
    assert holds(camera.in_view, Cell(0, WINDOW.height + 2))


def test_a_scroll_goes_where_the_most_figures_show():
    board, camera = shown(A=(18, 18), b=(32, 26), c=(31, 25), d=(4, 10)), Camera()
    camera.follow(board, WINDOW, Subject(Cell(18, 18)))

    assert {each.id for each in board.tokens if holds(camera.in_view, each.at)} == {"A", "b", "c"}


def test_what_cannot_fit_with_the_focus_causes_no_scroll():
    board, camera = shown(A=(0, 0)), Camera()
    camera.follow(board, WINDOW, Subject(Cell(0, 5)))
    camera.follow(board, WINDOW, Subject(Cell(0, 6), needed=[bit(Cell(0, 30))]))

    assert camera.corner == (0, 0)


def test_a_shooter_and_a_target_that_only_just_fit_are_both_in_view(tmp_path):
    player = at_scene(tmp_path, scene(A=(5, 10), b=(5, 23))).press("f")

    rows = board_of(player).splitlines()
    assert ("A" in rows[0], "b" in rows[-1]) == (True, True)


@pytest.mark.parametrize("rules", ["frontier", "hexwar", "weirdos", "salvage", "heroes"])
def test_the_overview_names_every_figure(tmp_path, rules):
    player = Player(tmp_path).battle(rules=rules).press("enter", "O")
    state = player.page.in_play.playback.state
    tokens = registry.screens(rules).battle().picture(state).tokens

    assert "overview" in player.rows[1] + player.rows[2]
    assert tokens
    assert [each.pointer for each in tokens if each.pointer not in board_of(player)] == []


def test_the_footer_names_the_overview_only_while_something_is_off_screen(tmp_path):
    assert "O map" in at_scene(tmp_path, scene(A=(0, 0), b=(30, 30))).rows[-1]
    assert "O map" not in at_scene(tmp_path, scene(A=(0, 0), b=(5, 5))).rows[-1]


def test_the_cursor_and_the_mouse_work_in_the_overview_and_escape_leaves_it(tmp_path):
    player = at_scene(tmp_path, scene(A=(0, 0), Z=(30, 30), b=(9, 9))).press("O")
    y, row = next((y, row) for y, row in enumerate(player.rows) if "Z" in row[:40])
    player.page.click(row.index("Z"), y)

    assert player.page.controls.cursor == (30, 30)
    assert player.press("left").page.controls.cursor == (29, 30)
    assert "overview" in player.rows[1]
    assert "overview" not in player.press("escape").rows[1]
    assert player.page.controls.cursor == (29, 30)


def test_the_overview_marks_the_windows_place_in_ascii(tmp_path):
    terminal = Terminal(ascii_only=True, no_colour=True)
    player = Player(tmp_path, terminal=terminal).battle().press("O")

    assert player.screen.isascii()
    assert "=" * WINDOW.width in player.rows[-2]
    assert sum(row.startswith("#") for row in player.rows) in (7, 8)


def test_a_hazard_has_the_character_that_it_shares_with_a_wall(tmp_path):
    rows = ["A" + "." * 34 + "b", *["." * 36] * 29, "#" * 36, "~" * 36, *["." * 36] * 4]
    staged = Scene("\n".join(rows), A=pioneer("revolver"), b=hostile())
    player = at_scene(tmp_path, staged).press("O")
    player.page.click(2, 3 + 31 // 2)

    assert player.page.controls.cursor == (0, 31)


def test_a_replay_has_the_overview_too(tmp_path):
    player = Player(tmp_path).battle().press("enter")
    hostiles = player.state.hostiles
    open_replay(player.shell, player.page.session.path)

    assert "O map" in player.press("end").rows[-1]
    assert "overview" in player.press("O").rows[1]
    assert all(each.id in board_of(player) for each in hostiles)


def test_a_battle_opens_on_the_overview_which_costs_no_key(tmp_path):
    player = Player(tmp_path, hints=True).battle().press("enter")
    start = player.page.controls.cursor

    assert "overview" in player.rows[1]
    assert player.press("right").page.controls.cursor == start.offset(1, 0)
    assert "overview" not in player.rows[1]


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (200, 60)])
def test_a_small_board_is_shown_whole(tmp_path, size):
    player = at_scene(tmp_path, scene(24, 14, A=(0, 0), b=(23, 13)), size=size)

    assert "A" in board_of(player).splitlines()[0]
    assert "b" in board_of(player).splitlines()[13]
    assert "in view already" in player.press("O").screen


def test_a_small_board_leaves_room_for_the_plan_the_log_and_all_details(tmp_path):
    player = at_scene(tmp_path, scene(24, 14, A=(0, 0), b=(23, 13)), size=(120, 40))

    assert all(
        f"─ {title} ─" in player.screen for title in ("Plan", "Log", "Sheet", "Their Orders")
    )


def test_a_key_that_a_player_had_bound_before_the_overview_stays_theirs(tmp_path):
    player = Player(tmp_path, keys={"move": "O"}).battle().press("enter", "enter")

    assert not player.shell.troubles()
    assert "A map" in player.rows[-1]
    assert player.press("O").page.controls.command.action == "move"
    assert "overview" in player.press("A").rows[1]
