import errno
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from content.files import BadFileError
from engine.kernel.standing import Mode, StandingOrder
from saves.player import settings
from saves.player.settings import Settings
from tests.support.disk import FRONTIER

TOPIC, OTHER_TOPIC = list(FRONTIER.standing_orders)[:2]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_no_file_means_the_defaults_and_none_is_made(path):
    assert settings.load(path) == Settings()
    assert not path.exists()


def test_settings_come_back_as_they_were_stored(path):
    order = StandingOrder(Mode.ASK, 60)
    chosen = Settings(theme="mono", speed="fast", show_odds=False)
    settings.store(path, chosen := chosen.with_order(FRONTIER, TOPIC, order))
    assert settings.load(path) == chosen
    orders = settings.load(path).orders_for(FRONTIER)
    assert (orders[TOPIC], orders[OTHER_TOPIC]) == (order, FRONTIER.standing_orders[OTHER_TOPIC])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_saved_by_notepad_are_read(path, encoding):
    path.write_bytes('speed = "fast"\r\nshow_odds = false\r\n'.encode(encoding))
    assert settings.load(path) == Settings(speed="fast", show_odds=False)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('speed = "Fast"', 'speed: unknown value "Fast". Did you mean "fast"?'),
        ('sped = "fast"', 'sped: unknown key "sped". Did you mean "speed"?'),
        ('show_odds = "false"', 'show_odds: expected true or false, not "false"'),
        ("speed = fast", ":1: not valid TOML"),
        ("speed = “fast”", "Use straight quotes"),
        ('speed =\xa0"fast"', "no-break or invisible space"),
        ('speed = "fast"\rshow_odds = true\r', "LF or CRLF"),
        ('```toml\nspeed = "fast"\n```', "Remove the ``` lines"),
        ("[orders.fronteer]", 'Did you mean "frontier"?'),
        ('[orders.frontier.napping]\nmode = "ask"', 'unknown topic "napping"'),
        (f'[orders.frontier.{TOPIC}]\nmode = "ask"\nthreshold = 101', "from 0 to 100, not 101"),
    ],
)
def test_bad_settings_are_refused_with_the_file_and_the_cause(path, text, complaint):
    path.write_bytes(text.encode())
    with pytest.raises(BadFileError) as caught:
        settings.load(path)
    assert str(caught.value).startswith(str(path))
    assert complaint in str(caught.value)


def test_two_connections_keep_each_others_changes(path):
    order = StandingOrder(Mode.ASK, 60)
    settings.store(path, start := Settings(speed="fast", keys={"undo": "U"}))
    one = Settings(keys={"undo": "U", "move": "W"}).with_order(FRONTIER, TOPIC, order)
    other = Settings(speed="fast", theme="mono").with_order(FRONTIER, OTHER_TOPIC, order)
    settings.change(path, start, one)
    settings.change(path, start, other)
    orders = {"frontier": {TOPIC: order, OTHER_TOPIC: order}}
    assert settings.load(path) == Settings(theme="mono", keys={"move": "W"}, orders=orders)


def test_changes_made_at_the_same_moment_are_all_kept(path):
    def rebind(number):
        settings.change(path, Settings(), Settings(keys={f"action_{number}": "W"}))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(rebind, range(6)))
    assert len(settings.load(path).keys) == 6


@pytest.mark.parametrize(
    "fault",
    [
        "sped = 1",
        "hints = 3",
        "keys = 3",
        "[keys]\nmove = 3",
        "[orders.x]",
        "[orders.frontier.y]",
    ],
)
def test_a_faulty_file_is_set_aside_once_and_its_sound_part_is_kept(path, fault):
    path.write_text(text := f'speed = "fast"\n{fault}\n')
    kept, notice = settings.recover(path)
    assert kept == Settings(speed="fast")
    assert "set aside in settings.damaged" in notice
    assert path.with_suffix(".damaged").read_text() == text
    assert settings.recover(path) == (kept, None)


def test_a_file_that_is_spoiled_during_play_is_not_written_over(path):
    path.write_text("speed = ")
    notice = settings.change(path, Settings(theme="mono"), Settings(theme="mono", hints=False))
    assert "settings.toml:1: not valid TOML" in notice
    assert path.with_suffix(".damaged").read_text() == "speed = "
    assert settings.load(path) == Settings(theme="mono", hints=False)


def test_a_link_outlasts_both_a_fault_and_a_change(path, tmp_path):
    (target := tmp_path / "dotfile.toml").write_text("sped = 1")
    path.symlink_to(target.name)
    settings.recover(path)
    settings.change(path, Settings(), Settings(speed="fast"))
    assert path.is_symlink()
    assert target.read_text() == 'speed = "fast"\n'
    assert path.with_suffix(".damaged").read_text() == "sped = 1"


def test_faulty_settings_on_a_full_disk_do_not_stop_the_game(path):
    path.write_text('speed = "fast"\nsped = 1')
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left")):
        kept, notice = settings.recover(path)
    assert kept == Settings(speed="fast")
    assert "settings.damaged" in notice
    assert "no space left" in notice
