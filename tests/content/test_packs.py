import pytest

from content import packs, themes
from content.files import BadFileError
from engine.kernel.rulebook import Options
from engine.kernel.walking import references
from tests.support import disk
from tests.support.disk import FRONTIER
from tests.support.making import write_pack

DUST_BOWL = """
[weapon.revolver]
dice = 4

[weapon.hand_cannon]
extends = "revolver"
name = "Hand Cannon"
"""


def brief(report):
    """A report on one line, without its excerpt."""
    fault, *rest = report.split("\n  ")
    return ". ".join([fault, *rest[2:]])


@pytest.fixture
def load(tmp_path):
    def load(*mods):
        folders = [disk.write_mod(tmp_path / f"mod{n}", mod) for n, mod in enumerate(mods, 1)]
        return packs.load(FRONTIER, folders)

    return load


@pytest.fixture
def faults(load, tmp_path):
    def faults(*mods):
        with pytest.raises(BadFileError) as caught:
            load(*mods)
        return [brief(each).replace(f"{tmp_path}/", "") for each in caught.value.reports]

    return faults


def test_a_mod_changes_one_field_and_its_copy_follows(load):
    library = load({"guns/deep/weapons.toml": DUST_BOWL})
    revolver, cannon = (library.content.weapon[name] for name in ("revolver", "hand_cannon"))
    assert (revolver.name, revolver.dice) == ("Revolver", 4)
    assert (cannon.name, cannon.dice, cannon.max_range) == ("Hand Cannon", 4, revolver.max_range)
    assert [pack.id for pack in library.packs] == ["frontier", "mod1"]
    assert library.warnings == ()


LASSO = '[weapon.lariat]\nextends = "carbine"\nname = "Lasso"\nlethal = 3\ncost = 77\n'
WHIP = '[weapon.lariat]\nname = "Whip"\ndice = 1\n'


@pytest.mark.parametrize("whip", [WHIP, WHIP + 'extends = "revolver"'])
def test_a_new_entry_takes_nothing_from_an_unrelated_packs_of_the_same_id(tmp_path, whip):
    first = write_pack(tmp_path / "a", LASSO + '[weapon.long]\nextends = "lariat"\ndice = 5')
    second = write_pack(tmp_path / "b", whip)

    both = packs.load(FRONTIER, [first, second])

    assert both.content.weapon["lariat"] == packs.load(FRONTIER, [second]).content.weapon["lariat"]
    assert both.content.weapon["long"] == packs.load(FRONTIER, [first]).content.weapon["long"]
    assert both.warnings == (
        f"{second / 'content.toml'}:1: weapon.lariat: this replaces another pack's entry,"
        f" at {first / 'content.toml'}:1. To keep both, give one of them a new id.",
    )


@pytest.mark.parametrize(
    ("text", "requires"), [(WHIP, '["a"]'), (WHIP, '["middle"]'), ("weapon.lariat.dice = 1", "[]")]
)
def test_a_required_packs_entry_is_patched_and_so_is_any_by_a_mere_change(tmp_path, text, requires):
    folders = [
        write_pack(tmp_path / "a", LASSO),
        write_pack(tmp_path / "middle", more='requires = ["a"]'),
        write_pack(tmp_path / "b", text, f"requires = {requires}"),
    ]

    lariat = packs.load(FRONTIER, folders).content.weapon["lariat"]

    assert (lariat.dice, lariat.lethal, lariat.cost) == (1, 3, 77)


def test_unrelated_themes_of_one_id_are_not_mixed(tmp_path):
    theme = '[theme.dusk]\nextends = "dark"\nname = "Dusk"\n'
    folders = [
        write_pack(tmp_path / "a", theme + "contrast = 4"),
        write_pack(tmp_path / "b", theme),
    ]

    assert themes.load(folders)["dusk"] == themes.load(folders[1:])["dusk"]


def test_a_pack_may_use_toml_1_1_and_a_fault_in_it_is_placed(load):
    text = '[weapon.revolver]\nname = "\\x41"\n[hostile.claim_jumper]\nprofile = {\n  aim = %s,\n}'

    assert load(text % 5).content.weapon["revolver"].name == "A"
    with pytest.raises(BadFileError, match=r"mod.toml:5: hostile.claim_jumper.profile.aim"):
        load(text % 99)


def test_the_later_mod_wins_with_a_warning(load, tmp_path):
    library = load(DUST_BOWL, '[weapon.revolver]\ndice = 6\ntext = "New."')
    assert library.content.weapon["hand_cannon"].dice == 6
    first, second = tmp_path / "mod1/mod.toml", tmp_path / "mod2/mod.toml"
    assert library.warnings == (f"{second}:2: weapon.revolver.dice: this overrules {first}:3",)


def test_unset_restores_a_default(load):
    library = load("weapon.revolver.lethal = 3", 'weapon.revolver.unset = ["lethal", "reload"]')
    assert library.content.weapon["revolver"].lethal == 1


def test_a_misspelt_key_in_unset_is_refused(faults):
    assert faults('weapon.revolver.unset = ["lethel"]') == [
        'mod1/mod.toml:1: weapon.revolver.unset: unknown key "lethel". Did you mean "lethal"?'
    ]


def test_an_entry_can_be_removed_only_if_nothing_refers_to_it(load, faults):
    assert "hand_cannon" not in load(DUST_BOWL, "weapon.hand_cannon.remove = true").content.weapon
    user = 'familiar.pup = { name = "Pup", weapons = ["hand_cannon"] }'
    removal = "\nweapon.hand_cannon.remove = true"
    assert faults(DUST_BOWL + "[weapon.x]\nextends = 'hand_cannon'", user, removal) == [
        "mod3/mod.toml:2: weapon.hand_cannon.remove: this is still used by "
        "familiar.pup.weapons[1], weapon.x.extends. Change what uses it, or keep it."
    ]


def test_faults_of_every_sort_are_reported_in_one_pass_in_the_order_of_the_files(faults):
    found = faults(
        {
            "a.toml": 'weapon.pea = { name = "Pea", dice = 2.9, leaves = "jam" }\nwepon.x.dice = 1',
            "b.toml": "[hostile.scornid]\ncolour = 'red'\norders.hunt.on = [5, 6]",
            "c.toml": 'weapon.corn.extends = "revolvr"\nweapon.revolver.unset = ["dise"]',
            "d.toml": "[weapon.bean",
            "e.toml": "[weapon.nut]\nname = 'Nut'\ndise = 1\nmin_range = 9\nmax_range = 3",
        }
    )
    assert [line.split(": ")[:2] for line in found] == [
        ["mod1/a.toml:1", "weapon.pea.leaves"],
        ["mod1/a.toml:1", "weapon.pea.dice"],
        ["mod1/a.toml:2", "wepon"],
        ["mod1/b.toml:2", "hostile.scornid.colour"],
        ["mod1/b.toml:3", "hostile.scornid.orders"],
        ["mod1/c.toml:1", "weapon.corn.extends"],
        ["mod1/c.toml:2", "weapon.revolver.unset"],
        ["mod1/d.toml:1", "not valid TOML"],
        ["mod1/e.toml:3", "weapon.nut.dise"],
        ["mod1/e.toml:4", "weapon.nut.min_range"],
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ("weapon.pea = { name = 'P', dice = 1, min_range = 2, max_rang = 9 }", "max_rang"),
        ("weapon.pea = { name = 'P', dice = 1, max_range = 9, blast = 1, pattern = 'x' }", '"x"'),
        ("weapon.revolver.dice = 99\nweapon.copy.extends = 'revolver'", "not 99"),
        ("hostile.scornid.orders.hunt.on = [5, 6, 7, '8']", "quotes"),
        ({"a.toml": "[weapon.pea]\n=", "b.toml": "weapon.x.extends = 'pea'"}, "not valid"),
    ],
)
def test_one_mistake_makes_one_report(faults, files, cause):
    [fault] = faults(files)
    assert cause in fault


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ("[Weapon.revolver]\ndice = 4", 'unknown kind "Weapon". Did you mean "weapon"?'),
        ("[weapon.revolver]\nDice = 4", 'unknown key "Dice". Did you mean "dice"?'),
        ("[weapon.Revolver]\ndice = 4", 'Did you mean "revolver"?'),
        ("[weapon.revolver]\npattern = 'Cone'", 'Did you mean "cone"?'),
        ("[weapon.revolver]\ndice = '4'", "Leave out the quotes."),
        ("[weapon.revolver]\nsplit = True", "in small letters"),
        ("[weapon.revolver]\nname = Colt", "Put text in quotes"),
        ("[weapon.revolver]\nname = “Colt”", "not curly ones"),
        ("[weapon.revolver]\nremove = true\ndice = 4", "can have no other keys"),
        (
            {"a.toml": DUST_BOWL, "b.toml": "weapon.hand_cannon.dice = 1"},
            "first is at mod1/a.toml:5",
        ),
        ("terrain.bog_water.passage = 'solid'\nweapon.revolver.leaves = 'bog_water'", "standing"),
        ("weapon.gas_flare.unset = ['blast', 'pattern']", "weapon.gas_flare: this breaks ability."),
        ({"inner/pack.toml": ""}, "cannot hold another pack"),
        ("terrain.bog_water.glyph = '水水'", "two narrow characters"),
    ],
)
def test_a_slip_gets_a_message_that_names_its_cause(faults, files, fault):
    assert any(fault in each for each in faults(files))


def test_a_fault_that_only_the_rulebook_can_see_is_reported(faults):
    [fault] = faults('weapon.pea = { name = "Pea", dice = 1, min_range = 9, max_range = 3 }')
    assert fault == "mod1/mod.toml:1: weapon.pea.min_range: this is more than max_range, 3"


def test_every_file_that_cannot_be_parsed_is_named(faults):
    found = faults({"a.toml": "\n[weapon", "b.toml": "\n\n# Cañon".encode("cp1252")})
    assert found[0].startswith("mod1/a.toml:2: not valid TOML")
    assert found[1] == "mod1/b.toml:3: this is not UTF-8 text; save it as UTF-8"


@pytest.mark.parametrize(
    "files",
    [
        {"WEAPONS.TOML": DUST_BOWL},
        {"weapons.toml": DUST_BOWL.replace("\n", "\r\n").encode("utf-8-sig")},
        {"weapons.toml": DUST_BOWL.encode("utf-16")},
        {"weapons.toml": DUST_BOWL.encode("utf-16-le")},
        {"weapons.toml": DUST_BOWL.encode("utf-16-be")},
        {"armas de Cañón/mis armas.toml": DUST_BOWL.replace(" = ", "\t=\t").replace("\n", "\n\t")},
        {"weapons.toml": DUST_BOWL, "._weapons.toml": b"\0\5\xff", ".git/x.toml": "["},
        {"weapons.toml/inside.toml": DUST_BOWL, "README.txt": "["},
    ],
    ids=["capitals", "BOM, CRLF", "UTF-16", "LE", "BE", "tabs", "hidden", "a folder and notes"],
)
def test_a_mod_loads_as_other_systems_save_it(load, files):
    assert load(files).content.weapon["hand_cannon"].dice == 4


def test_a_file_that_notepad_renamed_is_not_passed_over_in_silence(faults):
    [fault] = faults({"guns.toml.txt": DUST_BOWL})
    assert fault.endswith("rename it guns.toml")


def test_a_pack_for_another_game_is_refused(tmp_path):
    with pytest.raises(BadFileError, match='this pack is for "hexwar"'):
        packs.load(FRONTIER, [disk.write_mod(tmp_path / "other", "", rules="hexwar")])


def test_a_folder_that_is_not_a_pack_is_refused(tmp_path):
    with pytest.raises(BadFileError, match=r"pack\.toml: no such file"):
        packs.load(FRONTIER, [tmp_path])


def test_the_content_that_a_battle_can_reach_is_all_that_it_refers_to_and_no_more(load):
    content = load(DUST_BOWL + "tags = []").content
    setup = FRONTIER.arrange(content, Options(1, rep=40))
    part = packs.reachable(content, setup)
    referred = {(kind, name) for _, kind, name in references((setup, part))}
    kept = {(kind, name) for kind, _ in referred for name in getattr(part, kind)}
    assert kept == referred
    assert "hand_cannon" not in part.weapon
    assert list(part.adventure) == [setup.adventure]
    assert list(FRONTIER.problems(part)) == []
