"""Each Marshal's rule and tool, and each quirk, does what it says."""

import pytest

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.queries.stats import has_trait, modifiers, total
from engine.frontier.state import Phase
from tests.support.combat import raid, weapon
from tests.support.scene import Scene, content_with, hostile, only, pioneer
from tests.support.script import Scripted
from tests.support.trials import during

CONTENT = content_with()
GUN = weapon("gun", "max_range = 12, dice = 1")
SHOOT = an.Attack("A", "gun", "b")


@pytest.fixture(autouse=True)
def faces(monkeypatch):
    """What every die of a purpose shows. Unless a test says otherwise, all hit and none dodge."""
    shown = {"dodge": 11}
    monkeypatch.setattr(
        Scripted, "_dice", lambda _, throw, __: [shown.get(throw.purpose, 1)] * throw.dice
    )
    return shown


def under(marshal, **more):
    entry = CONTENT.marshal[marshal]
    return pioneer("gun", abilities=(*entry.rule, *entry.tools), **more)


def quirky(quirk, **more):
    return pioneer("gun", abilities=CONTENT.quirk[quirk].abilities, **more)


def scene_of(drawing, **parts):
    return Scene(drawing, toml=GUN, **parts)


def stat(scene, name, figure="A", against=None):
    return total(modifiers(scene.battle, scene[figure], name, against and scene[against]))


def test_there_are_six_marshals_of_six_themes_and_each_brings_a_tool_of_their_own():
    marshals = CONTENT.marshal.values()
    assert len({each.tags for each in marshals}) == 6
    assert len({each.tools[0] for each in marshals}) == 6


def test_crane_lassoes_a_hostile_into_a_rock_and_acts_again():
    scene = scene_of("A.@..b", A=under("crane"))
    events = scene.play(an.Interact("A", "lasso", "b"))
    assert [each.purpose for each in only(events, ev.ActivationBegun)] == ["standard", "granted"]


def test_dunne_swaps_places():
    scene = scene_of("A...b", A=under("dunne"))
    scene.play(an.Interact("A", "bullwhip", "b"))
    assert (scene["A"].at, scene["b"].at) == (Cell(4, 0), Cell(0, 0))


@pytest.mark.parametrize(("face", "dice"), [(1, 1), (11, 0)])
def test_dunnes_dares_add_a_die_and_never_stun(faces, face, dice):
    faces["audacious"] = face
    scene = during(Phase.AUDACIOUS, "A...b", toml=GUN, A=under("dunne"))
    assert not only(scene.play(an.Dare("A")), ev.Stunned)
    assert stat(scene, "dice") == dice


def test_hale_watches_whatever_he_flushes_out():
    scene = scene_of("A..b...", A=under("hale"))
    assert only(scene.play(an.Interact("A", "rock_salt", "b")), ev.OverwatchSet)
    assert scene["b"].at == Cell(5, 0)


def test_quans_first_nix_blows_up_and_spares_friends():
    scene = scene_of(
        "A....b.c\n......B.", A=under("quan"), b=hostile(health=1), c=hostile(health=5)
    )
    scene.play(SHOOT)
    assert (scene["c"].wounds, scene["B"].wounds) == (2, 0)


def test_quans_concussion_cap_throws_hostiles_apart():
    scene = scene_of("........\n...b.c..\nA.......", A=under("quan"))
    scene.play(an.Interact("A", "concussion_cap", "", at=Cell(4, 1)))
    assert (scene["b"].at, scene["c"].at) == (Cell(1, 1), Cell(7, 1))


@pytest.mark.parametrize(("wounds", "actions"), [(1, 2), (2, 3)])
def test_marrows_last_health_brings_a_third_action(wounds, actions):
    scene = scene_of("A...b", A=under("marrow", health=3, wounds=wounds))
    assert only(scene.play(SHOOT), ev.ActivationBegun)[0].actions == actions


def test_marrows_grapple_finds_the_drop():
    scene = scene_of("A..b..\n......\n..___.", A=under("marrow"))
    assert only(scene.play(an.Interact("A", "grapple", "b")), ev.Nixed)


def test_lux_dazzles_and_punishes_and_a_nix_spreads_it():
    scene = scene_of("A...b.c", A=under("lux"), b=hostile(health=2))
    scene.play(an.Interact("A", "signal_mirror", "b"))
    assert (stat(scene, "aim", "b"), stat(scene, "aim", "c")) == (-3, 0)
    assert (stat(scene, "dice", against="b"), stat(scene, "dice", against="c")) == (1, 0)
    scene.play(SHOOT)
    assert stat(scene, "aim", "c") == -3


LASTING = {
    "early_riser": ("A...b", 1, {"speed": 2}),
    "hermit": ("A...b", 1, {"aim": 2}),
    "long_sighted": ("A...b", 1, {"range": 4, "fight": -1}),
    "ham_fisted": ("A...b", 1, {"push": 2, "aim": -1}),
    "show_off": ("A...b", 1, {"dare": 2, "most_moxie": -4}),
    "scared_of_the_dark": ("A...b", 4, {"aim": -2}),
    "cross_eyed": ("A...b", 1, {"aim": -1, "stray_range": 3}),
}
TRAITS = {"mule_headed": ["steadfast"], "goat_raised": ["sure_footed", "disengages"]}


@pytest.mark.parametrize("quirk", LASTING)
def test_a_lasting_quirk_changes_its_stats(quirk):
    drawing, number, changes = LASTING[quirk]
    scene = scene_of(drawing, A=quirky(quirk), battle={"round": number})
    assert {name: stat(scene, name) for name in changes} == changes


@pytest.mark.parametrize("quirk", TRAITS)
def test_a_lasting_quirk_gives_its_traits(quirk):
    scene = scene_of("A...b", A=quirky(quirk))
    assert all(has_trait(scene.battle, scene["A"], trait) for trait in TRAITS[quirk])


def test_a_talker_puts_off_both_sides():
    scene = scene_of("BAb", A=quirky("talker"))
    assert [stat(scene, "aim", each) for each in "BAb"] == [-1, 0, -1]


def test_new_boots_pinch_after_a_move():
    scene = scene_of("A...b", A=quirky("new_boots"))
    assert stat(scene, "dodge") == 0
    scene.play(an.Move("A", Cell(1, 0)))
    assert stat(scene, "dodge") == -2


def shooting(quirk, health=1):
    return scene_of("BA...b.", A=quirky(quirk), b=hostile(health=health)).play(SHOOT)


def shot_at(quirk, drawing="A...r", arm="max_range = 12, dice = 1"):
    return raid(drawing, arm, GUN, A=quirky(quirk)).play()


def a_new_round(quirk, number=0, **more):
    battle = {"round": number, "passed": frozenset([0])}
    scene = during(Phase.DEPLOY, "A.......b", toml=GUN, A=quirky(quirk, **more), battle=battle)
    return scene.play()


def a_rounds_end(quirk):
    scene = scene_of("A.......b", A=quirky(quirk, wounds=1))
    return scene.play(an.Pass())


TRIGGERED = {
    "slow_to_wake": (a_new_round, {}, ev.Stunned),
    "superstitious": (a_new_round, {}, ev.BoonGained),
    "sandwich": (a_rounds_end, {}, ev.Healed),
    "sore_loser": (shooting, {"aim": 11}, ev.MoxieChanged),
    "gloater": (shooting, {}, ev.BoonGained),
    "tall_tales": (shooting, {}, ev.MoxieChanged),
    "overloads": (lambda quirk: shooting(quirk, health=3), {}, ev.Moved),
    "skittish": (shot_at, {"dodge": 2, "aim": 3}, ev.ActivationBegun),
    "holds_a_grudge": (shot_at, {}, ev.BoonGained),
    "plays_possum": (shot_at, {}, ev.BoonGained),
    "biter": (lambda quirk: shot_at(quirk, "Ar", "dice = 1"), {}, ev.Wounded),
    "faints": (lambda quirk: shot_at(quirk, "A.B..r"), {}, ev.Stunned),
    "mother_hen": (lambda quirk: shot_at(quirk, "A.B..r"), {}, ev.OverwatchSet),
}


@pytest.mark.parametrize("quirk", TRIGGERED)
def test_a_quirk_fires(faces, quirk):
    play, shown, outcome = TRIGGERED[quirk]
    faces |= shown
    events = play(quirk)
    (used,) = (e for e in only(events, ev.AbilityUsed) if e.ability == f"quirk_{quirk}")
    assert only(events[events.index(used) :], outcome)


def test_all_24_quirks_are_tried_here():
    assert {*LASTING, *TRAITS, *TRIGGERED, "talker", "new_boots"} == set(CONTENT.quirk)
    assert len(CONTENT.quirk) == 24
