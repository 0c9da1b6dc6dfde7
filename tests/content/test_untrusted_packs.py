"""A pack reads nothing outside itself, its text stays text, and it cannot run away."""

import os

import pytest

from content import limits, packs
from content.files import BadFileError
from tests.support import disk
from tests.support.disk import FRONTIER


def refusal(folder):
    with pytest.raises(BadFileError) as caught:
        packs.load(FRONTIER, [folder])
    return str(caught.value)


def ability(when, effects, more="", name="a"):
    return f"[ability.{name}]\nname = 'A'\nwhen = '{when}'\neffects = [{effects}]\n{more}\n"


@pytest.mark.parametrize(
    ("link", "target"), [("a.toml", "own.toml"), ("more", "."), ("pack.toml", "own.toml")]
)
def test_a_link_is_refused_unread(tmp_path, link, target):
    (tmp_path / "own.toml").write_text("private words")
    folder = disk.write_mod(tmp_path / "mod", "")
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(tmp_path / target)
    assert refusal(folder) == f"{folder / link}: a pack cannot hold a link; copy the real thing in"


def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    folder = disk.write_mod(tmp_path / "mod", "")
    os.mkfifo(folder / "a.toml")
    assert refusal(folder).endswith("a.toml: this is not a file")


@pytest.mark.parametrize(
    "files",
    [
        'weapon.revolver.name = "\x1b[2J"',
        'weapon.revolver.name = "Colt \u202e"',
        'weapon.revolver."\\u001b[2J\\n" = 1',
        'weapon.revolver.leaves = "\x9b2J"',
        {"\x1b[2J.toml": "["},
    ],
)
def test_a_report_holds_nothing_that_a_terminal_would_obey(tmp_path, files):
    lines = refusal(disk.write_mod(tmp_path / "mod", files)).split("\n")
    assert all(line.isprintable() and line.startswith((str(tmp_path), "  ")) for line in lines)


BEYOND = {
    "limit of 1 MB": "#" * (2 << 20),
    "4 MB of TOML": {f"{n}.toml": "#" * 10**6 for n in range(5)},
    "1000 files": {f"{n}.md": "" for n in range(limits.MOST_FILES)},
    "2000 entries": "".join(f"weapon.w{n}.extends = 'revolver'\n" for n in range(2001)),
    "more than 32 deep": "weapon.revolver" + ".deep" * 200 + " = 1",
    "too deeply": "weapon.revolver.tags = " + "[" * 5000 + "]" * 5000,
    "too large": "weapon.revolver.extends = 0x" + "f" * 9000,
    "from 0 to 12": "weapon.revolver.dice = 1000000",
    "copies of copies": "weapon.w0.extends = 'revolver'\n"
    + "".join(f"weapon.w{n + 1}.extends = 'w{n}'\n" for n in range(40)),
    "200000 values": f"names.n = {{ name = 'N', names = {['a'] * 100_000} }}\n"
    + "".join(f"names.n{n}.extends = 'n'\n" for n in range(1000)),
    "comes to 432 effects": ability(
        "round_start",
        "{ do = 'for_each', side = 'anyone', times = 6, effects = [{ do = 'stun', times = 6 }] }",
    ),
    "nest 2 deep": ability(
        "hits",
        "",
        "if = [{ test = 'near', that = [{ test = 'sees', that = [{ test = 'near' }] }] }]",
    ),
}


@pytest.mark.parametrize("fault", BEYOND)
def test_a_pack_beyond_a_limit_is_told_the_limit(tmp_path, fault):
    assert fault in refusal(disk.write_mod(tmp_path / "mod", BEYOND[fault]))


WOUND, AGAIN = "{ do = 'wound', who = 'target' }", "{ do = 'take_action' }"
BOMB = """
[weapon.bomb]
name = "Bomb"
dice = 1
max_range = 4
pattern = "grenade"
blast = 1
triggers = [{ at_most = 9, effects = [{ do = "explode", weapon = "bomb" }] }]
"""


@pytest.mark.parametrize(
    ("text", "circle"),
    [
        (ability("wounded", "{ do = 'heal' }, " + WOUND), "a -> a"),
        (ability("interact", AGAIN), "a -> a"),
        (ability("hits", WOUND) + ability("wounded", AGAIN, name="b"), "a -> b -> a"),
        (BOMB, "bomb -> bomb"),
    ],
)
def test_a_loop_of_triggers_is_spelt_out(tmp_path, text, circle):
    assert f"for ever: {circle}" in refusal(disk.write_mod(tmp_path / "mod", text))


@pytest.mark.parametrize(
    "text",
    [
        ability("wounded", WOUND, "limit = { per = 'round' }"),
        ability("wounded", WOUND, "moxie = 1"),
        ability("wounded", WOUND, "if = [{ test = 'is', side = 'pioneer' }]"),
        ability("attacked", "{ do = 'attack', with = 'bite' }"),
        ability("nixed", WOUND),
    ],
)
def test_a_chain_that_must_end_is_no_loop(tmp_path, text):
    assert "a" in packs.load(FRONTIER, [disk.write_mod(tmp_path / "mod", text)]).content.ability


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        ("status", "abilities"),
        ("status", "against"),
        ("land", "abilities"),
        ("keepsake", "abilities"),
        ("talent", "abilities"),
        ("lesson", "abilities"),
        ("level", "land_rules"),
    ],
)
def test_an_entry_cannot_have_abilities_without_end(tmp_path, kind, key):
    name = next(iter(getattr(disk.built_in().content, kind)))
    text = f"[{kind}.{name}]\n{key} = {['bucket_line'] * 25}\n"
    fault = refusal(disk.write_mod(tmp_path / "mod", text))
    assert f"mod.toml:2: {kind}.{name}.{key}: expected from 0 to 24 entries, not 25" in fault
