from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from engine.frontier import answers as an
from engine.frontier.decisions.turns import Acting
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.events import Source
from tests.support.making import write_pack
from tests.support.player import Player
from tui.cli import posse
from tui.menus.sandbox import Sandbox

PACK = """
deputy.kid = { name = "Kid", abilities = ["late", "once", "dear", "picky"] }
[ability.late]
name = "Late"
when = "round_start"
if = [{ test = "stunned", not = true }, { test = "round", first = 2 }]
effects = [{ do = "heal" }]
[ability.once]
name = "Once"
when = "initiative"
limit = { per = "stage" }
effects = [{ do = "heal" }]
[ability.dear]
name = "Dear"
when = "initiative"
moxie = 6
effects = [{ do = "heal" }]
[ability.picky]
name = "Picky"
when = "initiative"
effects = [{ do = "if", if = [{ test = "carrying" }], then = [{ do = "heal" }] }]
"""
LATE = "Late (round_start, self Kid) did not fire: condition 2 failed, which is that it is Round 2"


@pytest.fixture
def trying(tmp_path):
    def start(traced=True):
        player = Player(tmp_path / "home", mods=[folder])
        sandbox = Sandbox(player.shell, RULEBOOK, folder, {}, seed=1, traced=traced)
        closing.callback(sandbox.close)
        sandbox.start()
        return player, sandbox

    folder = write_pack(tmp_path / "pack", PACK)
    with ExitStack() as closing:
        yield start


def play_to_round_three(player):
    in_play = player.page.in_play
    while in_play.game.state.round < 3:
        in_play.answer([in_play.advice()], Source.BOT)
    return in_play


def test_the_trace_says_what_came_of_each_trigger_once_and_changes_nothing(trying):
    player, sandbox = trying()
    traced = play_to_round_three(player)
    lines = sandbox.trace()
    assert lines[0] == f"{LATE} or later."
    assert [each for each in lines if each.startswith("Once")] == [
        "Once (initiative, self Kid) fired.",
        "Once (initiative, self Kid) did not fire: Once is used up.",
    ]
    assert "Dear (initiative, self Kid) did not fire: Dear takes 6 Moxie." in lines
    assert "Late (round_start, self Kid) fired." in lines
    assert any('"if", where condition 1 failed' in each for each in lines)
    assert {each.split()[0] for each in lines} == {"Late", "Once", "Dear", "Picky"}

    player, sandbox = trying(traced=False)
    untraced = play_to_round_three(player)
    assert sandbox.trace() == []
    assert traced.session.path.read_bytes() == untraced.session.path.read_bytes()


def test_the_trace_is_on_screen_and_survives_an_undo_and_a_reload(trying):
    player, sandbox = trying()
    in_play, opening = player.page.in_play, sandbox.trace()
    while not isinstance(in_play.game.decision, Acting):
        in_play.answer([in_play.advice()])
    before = sandbox.trace()
    in_play.answer([an.Overwatch("@4")])
    assert in_play.undo() == "Undone."
    assert sandbox.trace() == before
    assert "Trace: Late (round_start" in player.press("v").screen
    player.press("escape", "R")
    assert sandbox.trace() == [*before, "Reloaded.", *opening]


def test_plain_mode_says_the_trace_and_it_is_printed_at_the_end(tmp_path):
    pack = str(write_pack(tmp_path / "pack", PACK))
    arguments = ["mod", "try", pack, "--trace", "--plain"]
    said = CliRunner().invoke(
        posse, arguments, input="restart\n", env={"POSSE_HOME": str(tmp_path / "home")}
    )
    assert said.exit_code == 0
    assert "Trace: Late" in said.stdout
    assert said.stdout.endswith(f"not saved.\n{LATE} or later.\nReloaded.\n{LATE} or later.\n")
