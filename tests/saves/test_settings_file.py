import pytest

from content.files import BadFileError
from engine.kernel.standing import Mode, StandingOrder
from saves import settings
from saves.settings import Settings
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
