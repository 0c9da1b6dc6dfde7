from tests.support.menus import click, pick, where
from tests.support.player import Player
from tui.toolkit.menu import Dialog, Item


def asked(folder, count=3):
    player, chosen = Player(folder).title(), []
    items = [Item(f"Row {n:02}", lambda n=n: chosen.append(n)) for n in range(count)]
    player.shell.open(Dialog(player.shell, "Which?", items))
    return player, chosen


def test_a_click_picks_a_row_and_a_second_chooses_it(tmp_path):
    player, chosen = asked(tmp_path)

    assert "► Row 02" in click(player, "Row 02").screen
    assert chosen == []
    click(player, "Row 02")
    assert chosen == [2]


def test_a_long_list_holds_still_between_the_clicks_and_scrolls_by_keys_again(tmp_path):
    player, _ = asked(tmp_path, 60)
    place = where(player, "Row 19")

    assert where(click(player, "Row 19"), "Row 19") == place
    assert "► Row 22" in player.press("down", "down", "down").screen


def test_a_click_beside_the_box_does_nothing(tmp_path):
    player, chosen = asked(tmp_path)

    player.shell.pages[-1].click(0, where(player, "Row 00")[1])

    assert chosen == []


def test_a_click_shows_a_card_before_anything_is_opened(tmp_path):
    player = pick(Player(tmp_path).title(), "Set up a battle").press("enter")

    assert "The same seed" in click(player, "Seed").screen
    assert "A seed, or nothing" in click(player, "Seed").screen


def test_only_the_menu_on_top_has_a_bar(tmp_path):
    player, _ = asked(tmp_path, 1)
    rows = player.shell.draw(player.size)

    assert "► New campaign" in player.screen
    assert sum(any("chosen" in span.role for span in row) for row in rows) == 1
