from collections import Counter
from functools import cache
from itertools import groupby

import pytest
from attrs import evolve

from engine.board.cells import holds
from engine.frontier import events as ev
from engine.frontier.answers import Pass
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Roll
from engine.kernel.rulebook import Options
from tests.support.drills import adventure, brute
from tests.support.invariants import new_game
from tests.support.scene import content_with, library, only

LANDS = {"B": "borderlands", "W": "wildlands", "G": "grimlands", "F": "forgottenlands"}
BEACONS = {"adventure": "relight_the_beacons", "setting": "badlands"}


@cache
def frontier(fixed=""):
    """Four Hostiles from each land, twelve Settings, and Complications of three kinds."""
    toml = adventure(more=f'complications = "job"\nhostiles = [{fixed}]')
    for land in LANDS.values():
        toml += "".join(brute(id=f"{land}_{number}", category=land) for number in range(4))
    for number in range(12):
        toml += f"""
            [setting.place_{number}]
            name = "Place"
            background = "#000000"
            complications = "weather"
            map = {{ legend = {{ "." = "floor" }}, pieces = {{}} }}
        """
    for tag in ("job", "weather", "other"):
        toml += f'[complication.{tag}]\nname = "C"\ntags = ["{tag}"]\nabilities = []\n'
    content = content_with(toml)
    return evolve(
        content,
        hostile={k: v for k, v in content.hostile.items() if v.name == "Brute"},
        setting={k: v for k, v in content.setting.items() if v.name == "Place"},
    )


def arranged(seed=1, fixed="", **options):
    return RULEBOOK.arrange(frontier(fixed), Options(seed, **{"adventure": "scene"} | options))


def lands(setup):
    return "".join(group[0].upper() for group in setup.groups)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 0}, "1 or 2"),
        ({"players": 3}, "1 or 2"),
        ({"rep": -1}, "0 to 100"),
        ({"rep": 101}, "0 to 100"),
        ({"setting": "moon"}, "unknown setting"),
        ({"harder": ("luck",)}, "unknown difficulty"),
    ],
)
def test_a_game_that_the_rules_do_not_offer_is_refused(options, reason):
    with pytest.raises(RefusedError, match=reason):
        arranged(**options)


def test_an_illegal_posse_is_refused():
    short = evolve(arranged().posses[0], deputies=())

    with pytest.raises(RefusedError, match="6 Deputies"):
        arranged(forces=(short,))


def test_the_setting_and_the_adventure_are_rolled_unless_chosen():
    setups = [arranged(seed, adventure=None) for seed in range(120)]

    assert {setup.setting for setup in setups} == set(frontier().setting)
    assert {setup.adventure for setup in setups} == {
        name for name, each in frontier().adventure.items() if each.weight
    }
    assert arranged(setting="place_7").setting == "place_7"


def test_a_complication_comes_from_the_adventure_or_the_setting_but_not_in_a_first_game():
    assert {arranged(seed, rep=1).complication for seed in range(20)} == {"job", "weather"}
    assert arranged(rep=0).complication is None


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0, 10, "BBB"),
        (11, 20, "BBW"),
        (21, 30, "BWW"),
        (31, 45, "WWG"),
        (46, 60, "WGG"),
        (61, 80, "GGG"),
        (81, 100, "GGF"),
    ],
)
def test_rep_sets_the_lands_that_three_different_groups_come_from(low, high, expected):
    for rep in (low, high):
        setup = arranged(seed=rep, rep=rep)

        assert (lands(setup), len(set(setup.groups))) == (expected, 3)


def test_an_adventure_can_fix_some_of_its_groups():
    setup = arranged(fixed='"grimlands_2"')

    assert (setup.groups[0], lands(setup)) == ("grimlands_2", "GBB")


def test_the_nearest_land_stands_in_for_one_with_no_hostiles():
    content = frontier()
    milder = {k: v for k, v in content.hostile.items() if v.category != "forgottenlands"}

    assert lands(RULEBOOK.arrange(evolve(content, hostile=milder), Options(1, rep=90))) == "GGG"


@pytest.mark.parametrize(
    ("knobs", "expected", "rounds"),
    [
        ({"harder": ("rep",)}, "BWW", 6),
        ({"easier": ("rep",)}, "BBB", 6),
        ({"harder": ("rounds",)}, "BBW", 5),
        ({"easier": ("rounds",)}, "BBW", 7),
        ({"harder": ("groups",)}, "BBWW", 6),
        ({"easier": ("groups",)}, "BB", 6),
        ({"harder": ("rep", "rounds", "groups")}, "BWWW", 5),
    ],
)
def test_a_game_is_made_harder_or_easier_by_rep_rounds_and_groups(knobs, expected, rounds):
    setup = arranged(rep=15, **knobs)

    assert (lands(setup), RULEBOOK.start(frontier(), setup).last_round) == (expected, rounds)
    assert setup.posses == arranged(rep=15).posses


def deployed(players):
    game = new_game(1, players=players, **BEACONS)
    game.begin()
    for seat in range(players):
        game.answer(seat, Pass())
    return game


def test_the_terrain_is_laid_then_objectives_then_pioneers_then_hostiles():
    game = deployed(2)

    events = only(game.history.events, ev.StageBegun | ev.Deployed)

    sides = (game.state.figures[event.figure].side for event in events[1:])
    assert isinstance(events[0], ev.StageBegun)
    assert [side for side, _ in groupby(sides)] == ["prop", "pioneer", "hostile"]


def test_each_player_starts_with_six_frak_and_each_pioneer_with_its_moxie_in_the_camp():
    game = new_game(1, players=2, **BEACONS)

    game.begin()

    battle = game.state
    assert battle.frak == (6, 6)
    assert any(pioneer.moxie for pioneer in battle.pioneers)
    assert Counter(p.sheet.seat for p in battle.pioneers if not p.is_familiar) == {0: 7, 1: 7}
    for pioneer in battle.pioneers:
        assert pioneer.moxie == pioneer.sheet.profile.moxie
        assert holds(battle.stage.camp.area, pioneer.at)


@pytest.mark.parametrize("players", [1, 2])
def test_each_group_deploys_its_number_a_player_at_random_in_its_own_lair(players):
    game = deployed(players)
    battle = game.state

    assert any(roll.purpose == "deployment" for roll in only(game.history.events, Roll))
    for group, lair in zip(battle.setup.groups, battle.stage.lairs, strict=True):
        members = [hostile for hostile in battle.hostiles if hostile.sheet.entry == group]
        assert len(members) == library().content.hostile[group].per_player * players
        assert all(holds(lair.area, member.at) for member in members)


def test_a_hostile_has_special_and_no_moxie():
    content = content_with(brute(id="plucky"))
    sheet = content.hostile["plucky"]
    plucky = evolve(sheet, profile=evolve(sheet.profile, moxie=1))

    problems = RULEBOOK.problems(evolve(content, hostile={**content.hostile, "plucky": plucky}))

    assert ("hostile", "plucky", "profile", "moxie") in [problem.path for problem in problems]
