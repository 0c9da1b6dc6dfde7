"""`posse mod check`, `posse mod schema`, and where `posse content` says that values come from."""

import json
from pathlib import Path

import pytest
import tomli

from saves.home import Home
from tests.support import disk
from tests.support.command_line import posse
from tui.commands import balance

PEA = 'weapon.pea = { name = "Pea", dice = 1 }'
STAGE = """
[adventure.walled]
name = "Walled"

[[adventure.walled.stages]]
name = "In"
camp = { x = 0, y = 0, width = 6, height = 6 }
lairs = [{ x = 28, y = 28, width = 6, height = 6 }]
goals = [
    { goal = "hold", text = "In", count = 1, zone = { x = 11, y = 11, width = 1, height = 1 } },
]
set_pieces = [{ x = 10, y = 10, rows = ["###", "#.#", "###"], legend = { "#" = "keep" } }]

[terrain.keep]
name = "Keep"
passage = "solid"
height = 9
glyph = "##"
ascii = "##"
colour = "#ffffff"
"""


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(files, *more):
    return posse("mod", "check", disk.write_mod(Path("dustbowl"), files), *more)


def test_a_sound_pack_passes():
    assert check(PEA.replace(" }", ", cost = 5 }")) == (0, "dustbowl: no problems.\n", "")


def test_a_warning_does_not_fail_the_check():
    status, _, err = check(PEA)
    assert status == 0
    assert "warning: dustbowl/mod.toml:1: weapon.pea: this can never turn up" in err


def test_a_problem_shows_where_it_is_what_is_wrong_and_what_would_work():
    text = '[ability.return_fire]\nname = "Return Fire"\neffects = []\nwhen = "atacked"\n'
    status, out, err = check({"abilities.toml": text})
    assert (status, out) == (1, "")
    assert err.split("\n") == [
        'dustbowl/abilities.toml:4: ability.return_fire.when: unknown trigger "atacked"',
        '  4 | when = "atacked"',
        "    |        ^^^^^^^^^",
        '  Did you mean "attacked"?',
        "1 problem.",
        "",
    ]


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (None, "no such folder"),
        ({}, "every pack needs one"),
        ({"pack.toml": "id = 'a'\nname = 'A'\nversion = '1'\nrules = 'frontier'"}, "no content"),
        ({"pack.toml.txt": "", "a.toml": PEA}, "rename it pack.toml"),
        ({"pack.toml": "id =", "a.toml": "weapon.revolver.dice = 99"}, "2 problems"),
    ],
)
def test_a_folder_with_no_pack_in_it_fails(files, fault):
    for name, text in (files or {}).items():
        Path("here").mkdir(exist_ok=True)
        Path("here", name).write_text(text)
    if files == {}:
        Path("here").mkdir()
    status, _, err = posse("mod", "check", "here")
    assert status == 1
    assert fault in err


def test_a_manifest_in_capitals_and_a_folder_with_spaces_will_do():
    folder = disk.write_mod(Path("a"), PEA).rename("Cañón del Oro")
    (folder / "pack.toml").rename(folder / "PACK.TOML")
    assert posse("mod", "check", folder).status == 0


def test_a_file_that_is_not_read_is_named():
    assert "guns.txt: not read" in check({"a.toml": PEA, "guns.txt": PEA}).err


def test_an_objective_that_nobody_can_reach_fails_beside_other_faults():
    err = check(STAGE + "[weapon.revolver]\ndice = 2.9").err
    assert "adventure.walled.stages[1].goals: a slow Pioneer cannot walk" in err
    assert err.endswith("2 problems.\n")
    assert check(STAGE.replace('"#.#", "###"', '"#..", "#.."')).status == 0


def test_a_setting_with_no_way_across_fails():
    flood = "map.features = [{ lay = 'sprinkle', paint = '@', percent = 100 }]"
    text = f"[setting.desert]\n{flood}\nmap.legend.'@' = 'keep'\n" + STAGE[STAGE.index("[terr") :]
    assert "setting.desert.map: none of its maps has a safe way" in check(text).err


def test_a_required_pack_is_found_among_those_installed_or_given():
    needy = disk.write_mod(Path("needy"), "weapon.pod.extends = 'pea'")
    with (needy / "pack.toml").open("a") as file:
        file.write('requires = ["peas"]')
    assert 'the pack "peas" is not loaded' in posse("mod", "check", needy).err
    assert posse("mod", "check", needy, "--mod", disk.write_mod(Path("peas"), PEA)).status == 0
    disk.write_mod(Home.find().mods / "peas", PEA)
    assert posse("mod", "check", needy).status == 0


def test_balance_says_what_was_and_was_not_in_the_games():
    text = PEA + "\nweapon.revolver.text = 'Only words.'"
    status, out, _ = check(text, "--balance", "--games", 1)
    assert status == 0
    assert "+0.0 points" in out
    assert "weapon.revolver in 1 of the games" in " ".join(out.split())
    assert "not measured: weapon.pea." in out


def test_a_shift_counts_only_the_games_that_ended_differently():
    before = [True] * 40 + [False] * 60
    change, low, high = balance.shift(before, [False] * 5 + [True] * 55 + [False] * 40)
    assert (change, low, high) == pytest.approx((0.15, 0.0533, 0.2408), abs=1e-4)


def test_content_says_which_pack_file_and_line_set_each_value():
    mod = disk.write_mod(Path("a"), "weapon.revolver.dice = 4\nweapon.pod.extends = 'revolver'")
    out = posse("content", "weapon.pod", "--mod", mod).out
    lines = [" ".join(line.split()) for line in out.split("\n")]
    assert "dice = 4 # a: mod.toml:1, from revolver" in lines
    assert any(line.startswith('name = "Revolver" # frontier: weapons.toml:') for line in lines)


@pytest.mark.parametrize("entry", ["hostile.scornid", "setting.swamp", "adventure.homestead"])
@pytest.mark.soak
def test_an_entry_is_shown_as_toml_that_means_the_same(entry):
    kind, name = entry.split(".")
    shown = tomli.loads(posse("content", entry).out)
    assert shown == {kind: {name: posse("content", entry, "--json").json()}}


def test_the_schema_is_printed_or_written_beside_the_one_for_the_manifest():
    assert posse("mod", "schema", "--out", "there").status == 0
    written = {file.name: json.loads(file.read_text()) for file in Path("there").iterdir()}
    assert written["content.schema.json"] == posse("mod", "schema").json()
    assert "requires" in written["pack.schema.json"]["properties"]


def test_a_zip_is_told_what_to_do_with(tmp_path):
    (tmp_path / "pack.zip").write_bytes(b"PK")

    assert "neither a folder nor a zip" in posse("mod", "check", "pack.zip").err
