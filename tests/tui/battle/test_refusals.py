"""Every key, at every kind of prompt, either does something or says why not."""

import re
from types import SimpleNamespace

import pytest

from engine.frontier.state import Phase
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer
from tui.toolkit import keys
from tui.toolkit.seating import Seating

VAGUE = re.compile(r"just now|cannot be done|not allowed|invalid|No target\.|Out of reach\.", re.I)
ROLLING = ("confirm", "back", "end", "end_turn", "autoplay")
"""These go on to dice wherever they work, and a scene has none to spare."""
GUN = pioneer("revolver")
ROUND_OPENS = {"phase": Phase.AUDACIOUS, "turn": None}


class _Elsewhere(Seating):
    def seat(self, session, deciding):
        return 1


def acting(folder, drawing="A.B......b", first=GUN, then=(), **scene):
    return at_scene(folder, Scene(drawing, **{"A": first} | scene)).press(*then)


def interrupting(folder):
    first = pioneer("revolver", overwatch=1)
    return acting(folder, first=first, b=hostile("scornid"), initiative={"scornid": 6})


def questioned(folder):
    return acting(folder, initiative={"@0": 3, "dummy": 3})


def waiting(folder):
    player = acting(folder, B=pioneer(seat=1))
    player.page.in_play._seating = _Elsewhere()
    player.page.nudged()
    return player


def over(folder):
    player = acting(folder, "A....", battle={"round": 6})
    player.page.session.record = SimpleNamespace(story=lambda events: ())
    return player.press("e", "escape")


PROMPTS = {
    "deploying": lambda folder: acting(folder, battle={"phase": Phase.DEPLOY, "round": 0}),
    "daring": lambda folder: acting(folder, battle=ROUND_OPENS),
    "acting": acting,
    "alone": lambda folder: acting(folder, "A...."),
    "aiming": lambda folder: acting(folder, "A....b", then="f"),
    "too far": lambda folder: acting(folder, "A" + "." * 20, then="LLLL"),
    "brawling": lambda folder: acting(folder, "..Ab"),
    "stunned": lambda folder: acting(folder, first=pioneer("revolver", stunned=True)),
    "spent": lambda folder: acting(folder, then="oo"),
    "acted": lambda folder: acting(folder, "A.B..", then="e1"),
    "interrupting": interrupting,
    "questioned": questioned,
    "mending": lambda folder: acting(
        folder, first=pioneer(wounds=1), frak=1, battle={"phase": Phase.RESTORE}
    ),
    "waiting": waiting,
    "over": over,
}


def notice(player):
    return getattr(player.shell.pages[-1], "notice", "") or player.page.notice


@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.soak
def test_every_key_does_something_or_says_why_not(tmp_path, prompt):
    actions = [each for each in keys.BATTLE if each not in (*ROLLING, "quit", "help", "log")]
    for action in [*actions, None]:
        player = PROMPTS[prompt](tmp_path)
        key = keys.BATTLE[action].keys[0] if action else "9"
        before = (
            player.shell.draw(player.size),
            player.page._display._peril,
            player.page.controls.command,
        )
        assert not VAGUE.search(player.screen), player.screen
        try:
            player.press(key)
        except AssertionError as error:
            if "the script has nothing for" in str(error):
                continue
            raise

        after = (
            player.shell.draw(player.size),
            player.page._display._peril,
            player.page.controls.command,
        )
        assert after != before, f"{key} does nothing, and says nothing:\n{player.screen}"
        assert notice(player) in player.screen
        assert not VAGUE.search(player.screen), player.screen


@pytest.mark.parametrize(
    ("prompt", "key", "reason"),
    [
        ("deploying", "f", "Nobody acts until the Posse has deployed. Press e to ride out."),
        ("daring", "m", "only those who dare can act. Press e to roll initiative."),
        ("acting", "d", "Daring is done as a Round opens"),
        ("acting", ".", "Nobody has attacked yet"),
        ("acting", "9", "You have no figure 9."),
        ("alone", "tab", "Nobody else can act."),
        ("alone", "f", "There is no Hostile on the board."),
        ("too far", "enter", "no way there in the 3 Moves that A has left"),
        ("acted", "f", "A has already acted this Round."),
        ("interrupting", "M", "only in its own turn"),
        ("questioned", "m", "This question must be answered first."),
        ("questioned", "z", "There is nothing to undo."),
        ("mending", "f", "This question must be answered first."),
        ("waiting", "e", "another player is to act"),
        ("waiting", "g", "another player is to act"),
        ("over", "E", "The battle is over."),
        ("over", "g", "The battle is over."),
    ],
)
def test_a_refusal_gives_the_real_reason(tmp_path, prompt, key, reason):
    assert reason in PROMPTS[prompt](tmp_path).press(key).screen
