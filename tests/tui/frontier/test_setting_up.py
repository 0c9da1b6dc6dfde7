from attrs import fields

from engine.frontier.definitions.sheets import Posse
from saves.player import favourites
from tests.support.menus import pick
from tests.support.player import Player
from tests.support.scene import library
from tui.toolkit.shell import Terminal


def go_to(player, label, nth=0):
    for _ in range(60):
        if any(f"► {label}" in row for row in player.rows):
            if not nth:
                return player
            nth -= 1
        player.press("down")
    raise AssertionError(f"no row {label}:\n{player.screen}")


def set_up(tmp_path, **more):
    return go_to(Player(tmp_path, **more).title(), "Set up a battle").press("enter")


def ride(player):
    return go_to(player, "Ride out").press("enter", "enter")


def builder(player):
    return go_to(player, "Posse").press("enter")


def test_the_choices_made_are_the_battle_played(tmp_path):
    player = set_up(tmp_path)
    go_to(player, "Adventure").press("right")
    go_to(player, "Setting").press("right")
    go_to(player, "Rep").press("right", "right")
    go_to(player, "Seed").press("enter").type("77").press("enter")
    go_to(player, "Time").press("right")
    go_to(player, "Groups").press("left")
    go_to(player, "Players").press("right")

    setup, content = ride(player).state.setup, library().content

    assert (setup.adventure, setup.setting) == (
        next(iter(content.adventure)),
        next(iter(content.setting)),
    )
    assert (setup.rep, setup.seed, setup.extra_rounds) == (20, 77, -1)
    assert (len(setup.posses), len(setup.groups)) == (2, 2)


def test_the_briefing_names_the_job_the_ground_and_the_hostiles_to_come(tmp_path):
    player = set_up(tmp_path, size=(120, 50))

    briefing = player.press("enter").screen
    state = player.press("enter").state

    hostiles = [state.content.hostile[group].name for group in state.setup.groups]
    assert all(name in briefing for name in (state.adventure.name, state.setting.name, *hostiles))


def test_a_seed_that_is_not_a_number_is_refused(tmp_path):
    player = go_to(set_up(tmp_path), "Seed").press("enter").type("1e3").press("enter")

    assert "A seed is a whole number" in player.screen


def test_a_marshal_made_in_the_builder_takes_the_field(tmp_path):
    player = builder(set_up(tmp_path))
    go_to(player, "Name", nth=1).press("enter", "ctrl+u").type("[/ 保安官").press("enter")
    go_to(player, "Outfit").press("right")
    go_to(player, "Weapon").press("right")

    marshal = ride(player.press("escape")).state.figures["@1"].sheet

    assert marshal.name == "[/ 保安官"
    assert (marshal.profile.armor, marshal.profile.speed) == (1, 3)
    assert "dual_pistols" in marshal.weapons
    assert "[/ 保安官" in player.screen


def test_an_illegal_posse_is_explained_and_cannot_ride(tmp_path):
    player = builder(set_up(tmp_path))
    go_to(player, "Doc Amsel").press("+", "+")

    assert "This Posse costs" in player.screen
    go_to(player.press("escape"), "Ride out").press("enter")
    assert "This Posse costs" in player.screen
    assert not player.shell.home.saves()


def test_a_favourite_is_kept_offered_next_time_and_can_be_forgotten(tmp_path):
    player = builder(set_up(tmp_path))
    player.press("enter", "ctrl+u").type("Los Perdidos").press("enter")
    go_to(player, "Roll").press("enter")
    go_to(player, "Keep").press("enter")

    later = go_to(set_up(tmp_path), "Posse").press("left")

    assert "Los Perdidos" in later.screen
    go_to(later, "Forget").press("enter", "down", "enter")
    assert favourites.load(tmp_path / "favourites" / "frontier.toml", Posse) == []


def test_favourites_that_cannot_be_read_are_named_and_not_overwritten(tmp_path):
    file = tmp_path / "favourites" / "frontier.toml"
    file.parent.mkdir()
    file.write_text("[[force]]\nname = 3\n")
    player = set_up(tmp_path, size=(200, 40))

    assert "force[1].name: expected text" in player.shell.pages[-1].notice
    assert "set aside in frontier.damaged" in player.screen
    assert file.with_suffix(".damaged").read_text() == "[[force]]\nname = 3\n"
    assert favourites.load(file, Posse) == []


def test_the_almanac_has_a_card_for_every_entry(tmp_path):
    player = Player(tmp_path, terminal=Terminal(ascii_only=True)).title()
    while "> Almanac" not in player.screen:
        player.press("down")
    player.press("enter")
    content, seen = library().content, []
    kinds = ("deputy", "hostile", "adventure", "setting", "weapon", "gear", "perk", "keepsake")
    kinds += ("status", "familiar", "improvement", "injury", "backstory")

    for kind in (kind for kind in kinds if getattr(content, kind)):
        for _ in getattr(content, kind):
            seen.append(player.rows[1])
            player.press("down")
        player.press("right")

    names = [entry.name for kind in kinds for entry in getattr(content, kind).values()]
    assert {field.name for field in fields(type(content))} >= set(kinds)
    assert [name for name in names if not any(name in row for row in seen)] == []
    assert not any("?" in row for row in seen)


def test_the_almanac_explains_what_a_keepsake_brings(tmp_path):
    player = pick(Player(tmp_path).title(), "Almanac").press("enter", "/")

    screen = player.type("lit cigar").press("enter").screen

    for words in ("Daring · Blasts · 80 Coin", "Squib: Throw a Squib", "The whole Posse shares it"):
        assert words in screen


def test_the_almanac_finds_an_entry_in_any_chapter(tmp_path):
    player = pick(Player(tmp_path).title(), "Almanac").press("enter", "/")

    assert "► Shotgun" in player.type("shotg").press("enter").screen
