"""`--bot FILE.py` and `--against FILE.py`."""

import pytest

from saves.games import records
from tests.support.command_line import posse
from tests.support.player import Player
from tui.bots.files import FileBot
from tui.menus import launch

HEXWAR = ("--rules", "hexwar", "--size", 12)
ONCE = ("simulate", *HEXWAR, "--games", 1)
IDLER = """\
def bot(turn):
    print("thinking")
    return turn.decline() or {"verb": "done"}
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.py"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_file_plays_either_side_and_its_save_holds_no_path(file, tmp_path):
    idler = file(IDLER)

    said = posse(*ONCE, "--bot", idler, "--against", idler, "--out", tmp_path / "games", "--json")

    assert said.json()["games"] == 1
    assert "thinking" in said.err
    (save,) = (tmp_path / "games").iterdir()
    assert "mine" not in save.read_text()
    assert 'verb = "move"' not in save.read_text()
    assert posse("verify", save).status == 0


def test_jobs_change_no_result_even_of_a_bot_with_globals(file):
    moody = file(
        "import itertools\ncount = itertools.count()\n"
        "def bot(turn):\n    return turn.advice('random') if next(count) < 30 else {'verb': 'done'}"
    )

    one, two = (
        posse("simulate", *HEXWAR, "--games", 2, "--bot", moody, "--jobs", jobs, "--json").json()
        for jobs in (1, 2)
    )

    assert (one["events"], one["by"]) == (two["events"], two["by"])


def test_in_a_campaign_the_file_fights_only_the_battles(file):
    passive = file(
        "def bot(turn):\n    print(turn.size)\n"
        "    return turn.decline() or (turn.answers('pass') or turn.answers())[0]"
    )

    said = posse(
        "simulate", "--campaign", "--trail", "short", "--games", 1, "--bot", passive, "--json"
    )

    assert said.json()["runs"]["lost"]["battles_won"]["most"] == 0
    assert "(36, 36)" in said.err


@pytest.mark.parametrize("flag", ["--bot", "--against"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1\ndef bot(turn)\n", ":2: not valid Python: expected ':'"),
        ("bot = 3\n", ": it has no function named bot"),
        ("\nimport no_such_thing\n", ":2: ModuleNotFoundError"),
        (
            "def bot(turn):\n    x = 0\n    return 1 / x\n",
            ":3: ZeroDivisionError: division by zero",
        ),
        ("def bot(turn):\n    raise SystemExit(0)\n", ":2: SystemExit"),
        ("def bot(turn):\n    turn.answers('shot')\n", ":2: PosseError: unknown verb"),
        ("def bot():\n    pass\n", ":1: TypeError"),
        ("\ndef bot(turn):\n    pass\n", ":2: bot gave an illegal answer, None"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(file, flag, text, cause):
    said = posse(*ONCE, flag, broken := file(text))

    assert (said.status, said.out) == (1, "")
    assert f"{broken}{cause}" in said.err


def test_an_error_in_a_worker_is_told_the_same_way(file):
    broken = file("def bot(turn):\n    return turn.nothing\n")

    said = posse("simulate", *HEXWAR, "--games", 2, "--jobs", 2, "--bot", broken)

    assert said.status == 1
    assert f"{broken}:2: AttributeError" in said.err
    assert "(seed 1)" in said.err


def test_a_bot_that_dithers_is_stopped(file, monkeypatch):
    monkeypatch.setattr("tui.bots.files._MOST_ANSWERS_IN_A_ROUND", 5)

    said = posse(*ONCE, "--bot", file("def bot(turn):\n    return turn.answers('place')[0]"))

    assert "mine.py:1: the round has not ended after 5 answers" in said.err


@pytest.mark.parametrize("command", ["simulate", "play"])
@pytest.mark.parametrize("flag", ["--bot", "--against"])
def test_a_missing_file_or_an_unknown_name_is_refused(command, flag):
    missing, unknown = (posse(command, *HEXWAR, flag, bot) for bot in ("gone.py", "file"))

    assert (missing.status, unknown.status) == (1, 2)
    assert "gone.py: no such file" in missing.err
    assert 'unknown bot "file"' in unknown.err


def against(bot, folder):
    player = Player(folder)
    player.shell.seating.against = FileBot(bot)
    return player.battle(rules="hexwar", size=12, against="file")


def test_a_rival_that_fails_loses_nothing_and_can_be_mended(file, tmp_path):
    player = against(file("def bot(turn):\n    return 1 / 0\n"), tmp_path)

    player.press("g").wait()

    session = player.page.in_play.session
    assert "mine.py:2: ZeroDivisionError" in player.page.in_play.trouble
    assert records.read(session.path).events() == session.game.history.events
    assert session.game.decision.seat == 1
    file(IDLER)
    player.press("enter").wait()
    assert (player.page.in_play.trouble, session.game.decision.seat) == ("", 0)


def test_g_hands_over_to_the_named_bot_and_stops_if_it_fails(file, tmp_path):
    player = Player(tmp_path)
    player.shell.seating.autoplayer = FileBot(file("def bot(turn):\n    return {}\n"))

    player.battle(rules="hexwar", size=12).press("g").wait()

    assert "illegal answer" in player.page.in_play.trouble
    assert "Try again" in player.screen


def test_resuming_without_the_file_says_so_and_offers_a_built_in(file, tmp_path):
    session = against(file(IDLER), tmp_path).page.in_play.session
    session.close()
    player = Player(tmp_path)

    launch.resume(player.shell, session.path)

    assert "played against a bot in a file" in player.screen
    player.press("enter", "g").wait()
    assert player.state.round > 0
    assert player.shell.seating.against == ""
