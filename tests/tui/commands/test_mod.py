import json
import re
import stat
import zipfile
from pathlib import Path

import pytest

from content import archives, packs
from engine.frontier.rulebook import RULEBOOK
from saves.home import Home
from saves.mods import installed
from tests.support.command_line import posse
from tests.support.making import manifest, revolver, write_pack


def listed():
    return {row["id"]: row["state"] for row in posse("mod", "list", "--json").json()}


def dice(*more):
    return posse("content", "weapon.revolver", "--json", *more).json()["dice"]


def zipped(folder, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "pack.zip", "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return folder / "pack.zip"


def test_a_new_pack_works_and_so_do_the_examples_in_its_comments(tmp_path):
    folder = tmp_path / "mine"
    assert posse("mod", "new", folder).status == 0
    assert "primary" in packs.load(RULEBOOK, [folder]).content.weapon["mine_hand_cannon"].tags
    for file in folder.glob("*.toml"):
        target = re.match(r"#:schema (\S+)\n", file.read_text())[1]
        assert "properties" in json.loads((folder / target).read_text())

    more = folder / "more.toml"
    more.write_text(re.sub(r"(?m)^# ", "", more.read_text()))
    assert posse("mod", "check", folder).status == 0
    run = ("--mod", folder, "--adventure", "mine_clear_the_claim", "--games", 1, "--json")
    assert posse("simulate", *run).json()["wins"] == 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dust_bowl", "dust_bowl"),
        ("Café Noir", "cafe_noir_[0-9a-f]{6}"),
        ("7", "my_7_[0-9a-f]{6}"),
        ("保安", "my_pack_[0-9a-f]{6}"),
        ("frontier", "my_frontier_[0-9a-f]{6}"),
        ('a"' * 30, "(a_){17}[0-9a-f]{6}"),
    ],
)
def test_any_folder_name_gives_a_sound_id(tmp_path, name, expected):
    assert posse("mod", "new", tmp_path / name).status == 0
    assert re.fullmatch(expected, packs.manifest(tmp_path / name).id)


@pytest.mark.parametrize(
    "names",
    [("оружие", "武器"), ("big-guns", "big_guns"), ("Guns", "guns"), ("a" * 40, "a" * 41)],
)
@pytest.mark.soak
def test_new_packs_share_no_id_and_no_entry(tmp_path, home, names):
    for place, name in enumerate(names):
        posse("mod", "new", folder := tmp_path / str(place) / name)
        outcome = posse("mod", "install", folder)
        assert (outcome.status, outcome.err) == (0, "")

    weapons = installed.load(Home.under(home), RULEBOOK)[0].content.weapon.values()
    assert [each.name for each in weapons].count("Hand Cannon") == 2


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [("Hot", "Chilli", True), ("frontier", "hexwar", True), ("Hot", "HOT 2", False)],
)
def test_a_pack_replaces_its_older_copy_and_no_other_with_its_id(tmp_path, old, new, kept):
    posse("mod", "install", write_pack(tmp_path / "hot", revolver(7)))
    other = write_pack(tmp_path / "other", name="hot")
    (other / "pack.toml").write_text(manifest("hot").replace(old, new))

    outcome = posse("mod", "install", other)

    assert ("posse mod remove hot" in outcome.err, dice()) == (kept, 7 if kept else 3)


def test_a_new_pack_writes_over_nothing(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    for target in (tmp_path, notes):
        outcome = posse("mod", "new", target)
        assert (outcome.status, "new or empty folder" in outcome.err) == (1, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_an_installed_pack_is_filed_by_its_id_and_used_with_a_word_said(tmp_path, home):
    assert (
        posse("mod", "install", write_pack(tmp_path / "My Pack", revolver(7), name="hot")).status
        == 0
    )
    assert installed.installed(Home.under(home)) == {"hot": home / "mods" / "hot"}
    assert dice() == 7
    for command in (["content"], ["simulate", "--games", 1, "--bot", "random"]):
        assert posse(*command).err == "posse: with the installed packs: hot\n"


def test_a_mod_on_the_command_line_goes_on_top_and_replaces_its_installed_copy(tmp_path):
    posse("mod", "install", write_pack(tmp_path / "hot", revolver(7)))
    assert dice("--mod", write_pack(tmp_path / "cold", revolver(1))) == 1
    assert dice("--mod", write_pack(tmp_path / "hot", "")) == 3


@pytest.mark.parametrize("top", ["", "hot-1.0/", "a/b/", "hot\\"])
def test_a_zip_installs_however_it_was_made(tmp_path, home, top):
    litter = {"__MACOSX/._pack.toml": "\0", ".DS_Store": "\0"}
    files = {f"{top}pack.toml": manifest("hot"), f"{top}guns/big.toml": revolver(7), **litter}
    assert posse("mod", "install", zipped(tmp_path, files)).status == 0
    assert sorted(each.name for each in (home / "mods/hot").iterdir()) == ["guns", "pack.toml"]


def link():
    info = zipfile.ZipInfo("guns.toml")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"../../escaped.toml": ""}, "outside the pack's folder"),
        ({"..\\escaped.toml": ""}, "outside the pack's folder"),
        ({"C:/escaped.toml": ""}, "outside the pack's folder"),
        ({link(): "pack.toml"}, "is a link"),
        ({"big.txt": bytes(archives.MOST_BYTES)}, "limit of 20 MB"),
        ({f"{n}.txt": "" for n in range(1000)}, "limit of 1000 files"),
        ({"a/" * 20 + "b.toml": ""}, "16 folders deep"),
        ({"PACK.toml": ""}, "two files called"),
        ({"guns.toml": revolver(2.9)}, "pack.zip/guns.toml:2"),
        ({"pack.toml": manifest("../up")}, "pack.zip/pack.toml:1"),
        ({"pack.toml": manifest("hot", 'requires = ["gone"]')}, '"gone" is not loaded'),
        ({"pack.toml": manifest("hot").replace("frontier", "chess")}, 'unknown rulebook "chess"'),
    ],
)
def test_a_bad_zip_is_refused_and_leaves_nothing_behind(tmp_path, files, fault):
    outcome = posse("mod", "install", zipped(tmp_path, {"pack.toml": manifest("hot")} | files))
    assert outcome.status == 1
    assert fault in outcome.err
    assert {each.name for each in tmp_path.rglob("[!.]*")} == {"pack.zip", "home", "mods"}


def test_a_zip_with_an_absolute_path_writes_nothing_there(tmp_path):
    files = {"pack.toml": manifest("hot"), zipfile.ZipInfo(str(tmp_path / "escaped")): ""}
    assert "outside the pack's folder" in posse("mod", "install", zipped(tmp_path, files)).err
    assert not (tmp_path / "escaped").exists()


def test_what_is_no_pack_is_named(tmp_path):
    torn = zipped(tmp_path, {"pack.toml": manifest("hot")}, zipfile.ZIP_STORED)
    torn.write_bytes(torn.read_bytes().replace(b"frontier", b"frontear"))
    linked = write_pack(tmp_path / "linked")
    (linked / "out.toml").symlink_to(torn)
    (tmp_path / "empty").mkdir()
    faults = {
        torn: "damaged",
        linked: "not links",
        linked / "pack.toml": "neither a folder nor a zip",
        tmp_path / "empty": "pack.toml: no such file",
        tmp_path / "absent": "no such file",
    }
    for source, fault in faults.items():
        outcome = posse("mod", "install", source)
        assert (outcome.status, fault in outcome.err, str(source) in outcome.err) == (1, True, True)


def test_a_newer_copy_replaces_the_older_only_if_it_is_sound(tmp_path, home):
    posse("mod", "install", write_pack(tmp_path / "hot", revolver(7)))
    assert posse("mod", "install", write_pack(tmp_path / "hot", revolver(99))).status == 1
    assert dice() == 7
    assert posse("mod", "install", write_pack(tmp_path / "hot", revolver(8))).status == 0
    assert dice() == 8
    assert (home / "trash/mods/hot/content.toml").read_text() == revolver(7)


@pytest.mark.parametrize(("renames", "expected"), [(0, 7), (1, 7), (2, 8)])
@pytest.mark.soak
def test_a_replacement_that_stops_at_any_point_leaves_one_whole_copy(
    tmp_path, monkeypatch, renames, expected
):
    posse("mod", "install", write_pack(tmp_path / "hot", revolver(7)))
    rename, allowed = Path.rename, iter(range(renames))

    def failing(path, target):
        if next(allowed, None) is None:
            raise OSError(5, "Input/output error")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", failing)
        assert posse("mod", "install", write_pack(tmp_path / "hot", revolver(8))).status == 1
    assert dice() == expected
    assert posse("mod", "remove", "hot").status == 0
    assert listed() == {}


def test_removing_warns_of_packs_that_require_it_and_can_be_taken_back(tmp_path, home):
    posse("mod", "install", write_pack(tmp_path / "base", revolver(7)))
    posse("mod", "install", write_pack(tmp_path / "extra", more='requires = ["base"]'))
    outcome = posse("mod", "remove", "base")
    assert '"extra" requires it' in outcome.err
    assert listed() == {"extra": "left out"}
    assert posse("mod", "install", outcome.out.split()[-1]).status == 0
    assert listed() == {"extra": "on", "base": "on"}


@pytest.mark.parametrize("name", ["hto", "..", "../mods", ""])
def test_only_an_installed_pack_can_be_removed(home, name):
    write_pack(home / "mods" / "Copied By Hand", name="hot")
    outcome = posse("mod", "remove", name)
    assert (outcome.status, '"hot"' in outcome.err or ": hot" in outcome.err) == (1, True)
    assert listed() == {"hot": "on"}


def test_trying_needs_something_that_exists(tmp_path):
    assert posse("mod", "try").status == 2
    assert 'Did you mean "scornid"?' in posse("mod", "try", "--hostile", "scornd").err
    outcome = posse("mod", "try", write_pack(tmp_path / "hot", revolver(99)))
    assert (outcome.status, "content.toml:2" in outcome.err) == (1, True)
    assert "needs a terminal" in posse("mod", "try", write_pack(tmp_path / "hot")).err
