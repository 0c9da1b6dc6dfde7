"""Requirements, renamed ids, digests and themes."""

import pytest

from content import packs, themes
from content.files import BadFileError
from tests.support import disk
from tests.support.disk import FRONTIER

PEA = 'weapon.pea = { name = "Pea", dice = 1 }'


@pytest.fixture
def pack(tmp_path):
    def pack(name, text="", manifest=""):
        folder = disk.write_mod(tmp_path / name, text)
        with (folder / "pack.toml").open("a") as file:
            file.write(manifest)
        return folder

    return pack


def ids(library):
    return [each.id for each in library.packs[1:]]


def test_a_required_pack_loads_first_and_the_rest_keep_their_order(pack):
    mods = [pack("z"), pack("b", "weapon.pea.dice = 5", 'requires = ["a"]'), pack("c")]
    library = packs.load(FRONTIER, [*mods, pack("a", PEA)])
    assert ids(library) == ["z", "a", "b", "c"]
    assert library.content.weapon["pea"].dice == 5


def test_a_circle_of_requirements_is_spelt_out(pack):
    mods = [pack("a", "", 'requires = ["b"]'), pack("b", "", 'requires = ["a"]')]
    with pytest.raises(BadFileError, match=r"pack.toml:5: requires\[1\]: .* a -> b -> a"):
        packs.load(FRONTIER, mods)


def test_a_missing_requirement_is_reported_and_not_all_that_follows_from_it(pack):
    with pytest.raises(BadFileError, match='the pack "a" is not loaded') as caught:
        packs.load(FRONTIER, [pack("b", "weapon.bean.extends = 'pea'", 'requires = ["a"]')])
    assert len(caught.value.reports) == 1


def test_two_packs_cannot_share_an_id(pack):
    with pytest.raises(BadFileError, match='is "a" too'):
        packs.load(FRONTIER, [pack("a"), pack("elsewhere/a")])


def test_a_broken_installed_pack_is_left_out_with_whatever_requires_it(pack):
    installed = [
        pack("needy", "", 'requires = ["broken"]'),
        pack("early", "weapon.pea.dice = 3", 'requires = ["late"]'),
        pack("broken", "weapon.revolver.dice = 99"),
        pack("late", PEA),
    ]
    library, messages = packs.load_what_works(FRONTIER, installed)
    assert ids(library) == ["late", "early"]
    assert [each.split('"')[1] for each in messages] == ["broken", "needy"]
    assert "not 99" in messages[0]


def test_an_installed_pack_that_breaks_a_built_in_entry_is_the_one_left_out(pack):
    step = "training.flair = { name = 'Flair', step = 9, gain = {} }"
    installed = [pack("a"), pack("dear", step), pack("z")]
    library, [message] = packs.load_what_works(FRONTIER, installed)
    assert (ids(library), message.split('"')[1]) == (["a", "z"], "dear")


def test_a_broken_pack_that_was_asked_for_is_never_left_out(pack):
    with pytest.raises(BadFileError, match="not 99"):
        packs.load_what_works(FRONTIER, [pack("a")], [pack("b", "weapon.revolver.dice = 99")])


def test_a_pack_that_was_asked_for_replaces_its_installed_copy(pack):
    library, messages = packs.load_what_works(FRONTIER, [pack("a")], [pack("new/a", PEA)])
    assert ("pea" in library.content.weapon, ids(library), messages) == (True, ["a"], [])


def test_an_old_id_goes_on_working_through_a_chain_of_renames(pack):
    first = pack("a", PEA, '[renamed.weapon]\nseed = "sprout"\nsprout = "pea"')
    later = """
        weapon.seed.dice = 7
        weapon.pod.extends = "sprout"
        familiar.pup = { name = "Pup", weapons = ["seed"] }
    """
    library = packs.load(FRONTIER, [first, pack("b", later)])
    assert library.renamed == {"weapon": {"seed": "pea", "sprout": "pea"}}
    assert library.content.weapon["pod"].dice == 7
    assert library.content.familiar["pup"].weapons == ("pea",)


@pytest.mark.parametrize(
    ("manifest", "fault"),
    [
        ('renamed.wepon.seed = "pea"', 'unknown kind "wepon"'),
        ('renamed.weapon.seed = "pee"', 'unknown weapon "pee"'),
        ('renamed.weapon.revolver = "pea"', 'there is still a weapon "revolver"'),
        ('renamed.weapon = { x = "y", y = "x" }', "unknown weapon"),
        ('digest = "0"', 'unknown key "digest"'),
    ],
)
def test_a_manifest_is_checked(pack, manifest, fault):
    with pytest.raises(BadFileError, match=f"pack.toml:5: .*{fault}"):
        packs.load(FRONTIER, [pack("a", PEA, manifest)])


def test_a_digest_follows_the_files_and_not_the_folder(pack):
    here, there, changed = pack("a", PEA), pack("x/a", PEA), pack("y/a", PEA + " ")
    assert packs.digest(here) == packs.digest(there) != packs.digest(changed)
    assert packs.load(FRONTIER, [here]).packs[1].digest == packs.digest(here)


def test_a_pack_can_change_a_theme_and_add_one(pack):
    mod = pack("a", "theme.dark.glyphs.path = '+ '\ntheme.red = { extends = 'dark', name = 'Red' }")
    assert themes.load([mod])["red"].glyphs["path"] == "+ "
    assert ids(packs.load(FRONTIER, [mod])) == ["a"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("theme.dark.styles.text = 'blod'", "not a style"),
        ("theme.dark.styles.text = 'link x'", "cannot hold a link"),
        ("theme.dark.styles.txet = 'bold'", 'Did you mean "text"'),
        ("theme.dark.styles.unset = ['cursor']", "lacks cursor"),
        ("theme.dark.glyphs.path = '水 '", "two narrow"),
        ("theme.mono.remove = true", "needs this theme"),
    ],
)
def test_a_theme_is_checked_like_all_else(pack, text, fault):
    for load in (themes.load, lambda mods: packs.load(FRONTIER, mods)):
        with pytest.raises(BadFileError, match=fault):
            load([pack("a", text)])
