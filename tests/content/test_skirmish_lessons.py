"""Lessons that a pack writes for a skirmish, or upsets."""

import pytest

from content import packs
from engine import rulebooks
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.pupil import Pupil

LESSON = """
[lesson.duel]
name = "Duel"
setting = "tall_timber"
scenario = "shootout"
rows = ["........", ".A....a.", "........", "........"]
forces = [
    { name = "Us", members = [{ name = "Ann", role = "leader", guns = ["auto_rifle"] }] },
    { name = "Them", members = [{ name = "Bo", role = "regular" }] },
]
steps = [{ text = "Press {examine} to look.", press = "examine" }, { text = "Press {confirm}." }]
"""


def pack(folder, text, rules="heroes"):
    (mod := folder / "mine").mkdir()
    header = f'id = "mine"\nname = "Mine"\nversion = "1"\nrules = "{rules}"\n'
    (mod / "pack.toml").write_text(header)
    (mod / "mine.toml").write_text(text)
    return mod


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (".A....a.", "......a.", 'needs 1 "A", not 0'),
        (".A....a.", ".A..b.a.", 'needs 0 "b", not 1'),
        (".A....a.", ".A..?.a.", '"?" is no terrain, figure or mark'),
        (".A....a.", ".A....a", "has 7 symbols, and the first has 8"),
        ('"shootout"', '"robot_hunt"', "needs more of a set-up"),
        ('press = "examine"', 'until = [{ event = "movd" }]', 'Did you mean "moved"'),
    ],
)
def test_a_fault_in_a_lesson_is_named(tmp_path, old, new, fault):
    mod = pack(tmp_path, LESSON.replace(old, new))

    outcome = posse("mod", "check", mod)

    assert outcome.status == 1
    assert fault in outcome.out + outcome.err


@pytest.mark.parametrize("right", ["{examine}", '"examine"'])
def test_an_action_that_has_no_key_is_warned_of(tmp_path, right):
    mod = pack(tmp_path, LESSON.replace(right, right.replace("examine", "examin")))

    warning = posse("mod", "check", mod).err

    assert 'lesson.duel: unknown action "examin". Did you mean "examine"?' in warning


def test_a_pack_can_remove_an_entry_that_only_a_lesson_uses(tmp_path):
    mod = pack(tmp_path, "[scenario.loot_boxes]\nremove = true\n", "weirdos")

    assert list(packs.load(rulebooks.load("weirdos"), [mod]).content.lesson) == [
        "actions",
        "command",
    ]


def test_a_step_with_no_plain_text_is_said_with_words_for_its_keys(tmp_path):
    listener = Listener(Pupil(tmp_path, mods=[pack(tmp_path, LESSON)]).title("heroes"))

    assert 'Say "examine" to look' in listener.say("tutorial", "duel")
    assert "Step 2" not in listener.say("status")
    assert "Press Enter" in listener.say("examine")


def test_a_pack_that_upsets_a_built_in_lesson_loads_and_the_lesson_says_why_it_cannot(tmp_path):
    mod = pack(tmp_path, "[scenario.shootout]\nsides = 3\n")

    screen = Pupil(tmp_path, mods=[mod]).lesson(0, "heroes").screen

    assert "That lesson cannot begin" in screen
    assert "Shootout needs" in screen
