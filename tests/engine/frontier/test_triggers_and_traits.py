"""Auras, answers to what other figures do, and the traits and conditions that go with them."""

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Charge, EndActivation, Move, Pass, Withdraw
from engine.frontier.queries import intent
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.stats import modifiers, total
from engine.frontier.state import Boon, Phase, Status
from tests.support.drills import (
    BLITZ,
    CLUB,
    GUN,
    ability,
    begin,
    drill,
    on,
    reactions,
    targets,
    trait,
    trick,
)
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls

HURT = '{ do = "wound", who = "target" }'
SLAY = '{ do = "wound", who = "target", amount = 2 }'
MARK = '{ do = "change_special", by = 1 }'
ARMOR = '{ do = "boost", stat = "armor", by = 1 }'
SHOOT = '{ do = "attack", with = "revolver" }'
AT_ANYONE = 'target = { side = "anyone", within = 9 }'
MISS = rolls("aim", 12, 12, 12)
SHOT = Attack("A", "revolver", "b")


def is_true(condition, scene, me="A", target=None):
    toml = ability("probe", "always", more=f"if = [{{ {condition} }}]")
    figures = scene.battle.figures
    tests = content_with(toml).ability["probe"].if_
    return hold(scene.battle, tests, figures[me], figures.get(target))


def armored(scene):
    bonus = {f: total(modifiers(scene.battle, scene[f], "armor")) for f in scene.battle.figures}
    return {figure: by for figure, by in bonus.items() if by}


def aura(drawing, target, **parts):
    return trick(drawing, ARMOR, when="aura", more=f"target = {{ {target} }}", **parts)


@pytest.mark.parametrize(
    ("target", "covered"),
    [
        ('side = "friend", within = 2', "B"),
        ('side = "friend", within = 3, or_self = true', "ABC"),
        ('side = "enemy", within = 3', "b"),
        ('side = "friend", within = 3, or_self = true, that = [{ test = "wounded" }]', "C"),
    ],
)
def test_an_aura_covers_those_in_range_who_fit(target, covered):
    assert armored(aura("b.A.BC", target, C=pioneer(wounds=1))) == dict.fromkeys(covered, 1)


def test_two_auras_of_one_kind_do_not_stack():
    assert armored(aura("ABC", 'side = "friend"', C=pioneer(abilities=["trick"]))) == {"B": 1}


def test_an_aura_follows_its_bearer_and_fails_while_they_are_stunned():
    scene = aura("BA..", 'side = "friend"')
    assert armored(scene)

    scene.play(Move("A", Cell(3, 0)))

    assert not armored(scene)
    assert not armored(aura("BA", 'side = "friend"', own={"stunned": True}))


@pytest.mark.parametrize(
    ("dice", "fired"), [((MISS,), 0), ((rolls("aim", 2, 2, 12), rolls("dodge", 1, 1)), 1)]
)
def test_hits_fires_once_for_a_roll_that_hits_even_if_it_is_dodged(dice, fired):
    scene = trick("A..b", HURT, when="hits")

    scene.play(SHOT, *dice)

    assert scene["b"].wounds == fired


@pytest.mark.parametrize(("victim", "fired"), [("b", 1), ("B", 0)])
def test_nixes_fires_for_an_enemy_but_not_for_a_friend(victim, fired):
    toml = ability("gloat", "nixes", MARK) + ability("trick", "interact", SLAY, more=AT_ANYONE)
    scene = Scene("B.A..b", toml=toml, A=pioneer(abilities=["gloat", "trick"]))

    scene.play(on(victim))

    assert scene["A"].special == fired


def test_attacked_fires_at_the_attacker_even_on_a_miss():
    toml = ability("thorns", "attacked", HURT)
    scene = Scene("A..b", toml=toml, A=pioneer("revolver"), b=hostile(abilities=["thorns"]))

    scene.play(SHOT, MISS)

    assert scene["A"].wounds == 1


def test_a_hostile_nixed_by_its_victim_does_no_more_of_its_order():
    toml = ability("thorns", "attacked", SLAY)
    scene = drill("A..b", begin(GUN, GUN, BLITZ), toml=toml, A=pioneer(abilities=["thorns"]))

    assert targets(scene.play(rolls("aim", 12))) == ["A"]
    assert (scene["b"].status, scene["b"].at) == (Status.NIXED, (3, 0))


def test_a_hostile_nixed_as_it_arrives_does_not_attack():
    toml = ability("draw", "enemy_moved", SLAY)
    scene = drill("A..b", begin(BLITZ, CLUB), toml=toml, A=pioneer(abilities=["draw"]))

    assert targets(scene.play()) == []
    assert scene["b"].status is Status.NIXED


@pytest.mark.parametrize(
    ("drawing", "script"),
    [
        ("A...b", [Move("A", Cell(1, 0))]),
        ("A..b", [Charge("A", "revolver", "b")]),
        ("..Ab", [Withdraw("A", Cell(0, 0)), rolls("withdraw", 1)]),
    ],
)
def test_enemy_moved_answers_a_move_a_charge_and_a_withdraw(drawing, script):
    toml = ability("snap", "enemy_moved", SLAY)
    scene = Scene(drawing, toml=toml, A=pioneer("revolver"), b=hostile(abilities=["snap"]))

    assert targets(scene.play(*script)) == []
    assert scene["A"].status is Status.NIXED


@pytest.mark.parametrize(
    ("drawing", "arm", "dice", "heard"),
    [
        ("B.A..b", "revolver", MISS, 1),
        ("B.Ab", "revolver", rolls("fight", 12, 12, 12), 0),
        ("B.A..b", "rocket", rolls("aim", 12), 1),
    ],
)
def test_gunfire_is_heard_from_shots_and_missiles_but_not_from_a_brawl(drawing, arm, dice, heard):
    toml = '[weapon.rocket]\nname = "R"\nmax_range = 9\ndice = 1\npattern = "missile"\nblast = 1'
    toml += ability("shy", "gunfire", MARK)
    scene = Scene(
        drawing, toml=toml, A=pioneer(arm, abilities=["shy"]), B=pioneer(abilities=["shy"])
    )

    scene.play(Attack("A", arm, "b"), dice)

    assert (scene["A"].special, scene["B"].special) == (0, heard)


def test_an_answer_is_not_itself_answered():
    echo = pioneer("revolver", abilities=["echo"])
    scene = Scene("A..b..B", toml=ability("echo", "gunfire", SHOOT), A=echo, B=echo)

    events = scene.play(SHOT, MISS, MISS)

    assert [attack.attacker for attack in only(events, ev.Attacked)] == ["A", "B"]


@pytest.mark.parametrize(("by", "face"), [(-3, 2), (-9, 1), (9, 12)])
def test_an_initiative_die_can_be_shifted_once_it_is_rolled_but_stays_on_the_d12(by, face):
    shift = f'{{ do = "shift_initiative", by = {by} }}'
    scene = trick("A", shift, when="initiative", initiative={}, battle={"phase": Phase.AUDACIOUS})

    scene.play(Pass(), rolls("initiative", 5))

    assert scene.battle.initiative == {"@0": face}


def test_the_die_of_a_side_that_has_had_its_turn_stays():
    scene = trick("A", '{ do = "shift_initiative", by = 3 }')

    assert only(scene.play(on("A")), ev.InitiativeTaken) == []


def test_a_hidden_figure_can_be_attacked_only_in_contact():
    def refusal(drawing):
        lurker = hostile(abilities=["hidden"])
        return Scene(drawing, toml=trait("hidden"), A=pioneer("revolver"), b=lurker).refusal(SHOT)

    assert "aimed at only in contact" in refusal("A..b")
    assert refusal("Ab") is None


@pytest.mark.parametrize("drawing", ["Ab", "A..b"])
def test_a_suppressed_hostile_does_not_react_and_the_preview_knows(drawing):
    pin = '{ do = "grant", who = "target", trait = "suppressed" }'
    scene = trick(drawing, pin, more="in_brawl = true")
    assert intent.reactions(scene.battle, scene["A"])

    scene.play(on("b"))

    assert intent.reactions(scene.battle, scene["A"]) == {}
    assert reactions(scene.play(EndActivation("A"))) == []


@pytest.mark.parametrize("effect", ['"stun"', '"push", distance = 1', '"scatter"'])
def test_a_steadfast_figure_is_not_stunned_pushed_or_scattered(effect):
    rock = hostile(abilities=["steadfast"])
    scene = trick("A.b..", f'{{ who = "target", do = {effect} }}', toml=trait("steadfast"), b=rock)

    scene.play(on("b"))

    assert (scene["b"].at, scene["b"].stunned) == ((2, 0), False)


def test_a_sure_footed_figure_crosses_rough_ground_with_no_check():
    scene = Scene('A""".', toml=trait("sure_footed"), A=pioneer(abilities=["sure_footed"]))

    scene.play(Move("A", Cell(4, 0)))

    assert scene["A"].at == (4, 0)


def test_a_figure_that_disengages_just_moves_out_of_a_brawl():
    scene = Scene("..Ab", toml=trait("disengages"), A=pioneer(abilities=["disengages"]))

    scene.play(Move("A", Cell(0, 0)))

    assert (scene["A"].at, scene.battle.activation.actions) == ((0, 0), 2)


@pytest.mark.parametrize(
    ("condition", "state"),
    [
        ('test = "has", trait = "flying"', {"boons": (Boon("x", "flying", 1, "round"),)}),
        ('test = "moved"', {"moved": True}),
        ('test = "carrying"', {"carrying": "#1"}),
        ('test = "is", part = "ally"', {"part": "ally"}),
    ],
)
def test_a_condition_reads_the_state_of_a_figure(condition, state):
    scene = Scene("A.B", A=pioneer(**state))

    assert [is_true(condition, scene, me) for me in "AB"] == [True, False]


def test_a_preview_of_a_move_counts_as_having_moved():
    scene = Scene("A..")

    moved = [scene.battle.supposing(scene["A"], Cell(x, 0)).figures["A"].moved for x in (0, 1)]

    assert moved == [False, True]


def test_having_moved_lasts_until_the_next_round():
    scene = Scene("A..")

    scene.play(Move("A", Cell(1, 0)))
    assert scene["A"].moved
    scene.play(Pass())
    assert not scene["A"].moved


@pytest.mark.parametrize(("more", "held"), [({}, True), ({"seat": 1}, 0), ({"handler": "A"}, 0)])
def test_fallen_counts_only_the_pioneers_of_ones_own_posse(more, held):
    scene = Scene("A.B", B=pioneer(status=Status.NIXED, wounds=2, **more))

    assert is_true('test = "fallen"', scene) == held


def test_in_cover_is_from_the_other_figure():
    scene = Scene("c...A%...b")

    assert [is_true('test = "in_cover"', scene, "A", t) for t in ("b", "c", None)] == [1, 0, 0]


def test_distance_is_between_self_and_target():
    test, scene = 'test = "distance", at_least = 2, at_most = 3', Scene("Abcde")

    assert [other for other in "bcde" if is_true(test, scene, "A", other)] == ["c", "d"]


@pytest.mark.parametrize(
    "where", ['on = "acid"', "height = 1", "zone = { x = 1, y = 0, width = 1, height = 1 }"]
)
def test_stands_asks_for_a_terrain_a_height_or_a_zone(where):
    scene = Scene("A~", heights="01", A=pioneer(health=3))
    assert not is_true(f'test = "stands", {where}', scene)

    scene.play(Move("A", Cell(1, 0)))

    assert is_true(f'test = "stands", {where}', scene)


def test_round_can_count_in_steps():
    test = 'test = "round", first = 2, every = 3'

    assert [n for n in range(1, 7) if is_true(test, Scene("A", battle={"round": n}))] == [2, 5]


@pytest.mark.parametrize(
    ("priority", "chosen"),
    [
        ("most_moxie", "B"),
        ("most_alone", "C"),
        ("nearest_friend", "c"),
        ("most_wounded_friend", "d"),
        ("nearest_objective", "D"),
    ],
)
def test_each_priority_picks_its_figure(priority, chosen):
    parts = {"B": pioneer(moxie=2), "D": pioneer(part="ward"), "d": hostile(wounds=1)}
    scene = Scene("d.cb.ABD....C", **parts)

    assert [f.id for f in intent.favourites(scene.battle, scene["b"], [priority])] == [chosen]


def test_an_order_finds_a_target_for_an_effect_inside_another():
    near = '[{ test = "distance", at_most = 3 }]'
    scene = drill("A..b", begin(f'{{ do = "if", if = {near}, then = [{HURT}] }}'))

    scene.play()

    assert scene["A"].wounds == 1
