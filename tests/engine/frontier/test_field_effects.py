"""The effects that lay terrain, shell it, carry props, and bring figures on or stand them up."""

import pytest

from engine.board.cells import Cell, cells
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Interact, Leave, Lob, Move, Pass
from engine.frontier.queries.space import gap
from engine.frontier.state import Phase, Status
from tests.support.drills import (
    GUN,
    LOOT,
    ability,
    adventure,
    begin,
    drill,
    on,
    targets,
    terrain,
    trick,
)
from tests.support.invariants import check_battle
from tests.support.scene import Scene, hostile, only, pioneer, rolls

SLAY = '{ do = "wound", who = "target", amount = 2 }'
MARK = '{ do = "change_special", by = 1 }'
SPAWN = '{ do = "spawn", who = "target", name = "Grub" }'
SMOKE = terrain("smoke", "fades = true")
NIXED = {"status": Status.NIXED, "wounds": 2}
LIFT = Interact("A", "lift", "#1")
NEXT_ROUND = (Pass(), rolls("initiative", 1))


def bomb(more="dice = 1"):
    return (
        f'\n[weapon.bomb]\nname = "Bomb"\nmax_range = 9\npattern = "grenade"\nblast = 1\n{more}\n'
    )


def laid(scene, name):
    board = scene.battle.board
    return [cell.x for cell in cells(board.all) if board.terrain_id(cell) == name]


def test_lose_moxie_and_change_frak_stop_at_nothing():
    effects = ('{ do = "lose_moxie", amount = 3 }', '{ do = "change_frak", by = -3 }')
    scene = trick("A", *effects, '{ do = "change_frak", by = 1 }', own={"moxie": 2}, frak=2)

    scene.play(on("A"))

    assert (scene["A"].moxie, scene.battle.frak) == (0, (1,))


def test_recover_ends_a_stun():
    scene = trick("AB", '{ do = "recover", who = "target" }', B=pioneer(stunned=True))

    scene.play(on("B"))

    assert scene["B"].standing


def test_revive_stands_the_nearest_fallen_pioneer_up_beside_its_owner():
    scene = trick("A..B.C", '{ do = "revive" }', B=pioneer(**NIXED), C=pioneer(**NIXED))

    scene.play(on("A"))

    assert (scene["B"].standing, scene["B"].at, scene["B"].health_left) == (True, (1, 0), 1)
    assert scene["C"].status is Status.NIXED


def test_a_granted_action_inside_an_attack_leaves_the_activation_as_it_was():
    scene = trick("A..b", '{ do = "take_action" }', when="hits")
    hit = (rolls("aim", 2, 12, 12), rolls("dodge", 1))

    scene.play(Attack("A", "revolver", "b"), *hit, Move("A", Cell(1, 0)))

    (activation,) = scene.battle.activations
    assert (scene["A"].at, activation.actions, activation.free_move) == ((1, 0), 1, True)


@pytest.mark.parametrize(("wounds", "special"), [(1, 1), (0, 2)])
def test_if_follows_one_branch(wounds, special):
    branches = f"then = [{MARK}], else = [{MARK}, {MARK}]"
    effect = f'{{ do = "if", if = [{{ test = "wounded" }}], {branches} }}'
    scene = trick("A", effect, own={"wounds": wounds})

    scene.play(on("A"))

    assert scene["A"].special == special


@pytest.mark.parametrize(("face", "special"), [(4, 1), (5, 0)])
def test_chance_rolls_a_d12(face, special):
    scene = trick("A", f'{{ do = "chance", at_most = 4, effects = [{MARK}] }}')

    scene.play(on("A"), rolls("chance", face))

    assert scene["A"].special == special


def test_for_each_can_pick_a_few_at_random_and_nobody_twice():
    scene = trick("A.bcd", f'{{ do = "for_each", side = "enemy", pick = 2, effects = [{SLAY}] }}')

    events = scene.play(on("A"), rolls("target", 2), rolls("target", 2))

    assert [event.figure for event in only(events, ev.Nixed)] == ["c", "d"]


def test_nobody_is_around_a_target_that_does_not_exist():
    effect = f'{{ do = "for_each", who = "target", side = "hostile", effects = [{SLAY}] }}'
    scene = trick("A.b", effect, when="round_end", battle={"phase": Phase.END})

    assert only(scene.play(), ev.Nixed) == []


def test_a_push_into_peril_goes_toward_the_void_whoever_pushes():
    scene = trick("A._.b.", '{ do = "push", who = "target", distance = 2, into_peril = true }')

    scene.play(on("b"))

    assert scene["b"].status is Status.NIXED


def test_a_large_figure_pushes_straight_away_from_its_nearest_side():
    push = '{ do = "push", who = "target", distance = 2 }'
    scene = drill("b.... ..A.. ..... .....", begin(push), b=hostile("brute", size=2))

    scene.play()

    assert scene["A"].at == (4, 1)


def test_a_trap_that_a_figure_is_pushed_over_goes_off_where_it_lies():
    trap = terrain("acid", 'hazard = [{ do = "wound" }, { do = "lay" }]')
    scene = trick('A.b~."', '{ do = "push", who = "target", distance = 3 }', toml=trap)

    scene.play(on("b"))

    assert (scene["b"].wounds, laid(scene, "acid"), laid(scene, "scrub")) == (1, [], [5])


def test_lay_covers_the_ground_in_its_radius_but_no_wall_or_ladder():
    scene = trick('.+#A"...', '{ do = "lay", terrain = "acid", radius = 2 }')

    scene.play(on("A"))

    assert laid(scene, "acid") == [3, 4, 5]


def test_terrain_that_fades_takes_only_bare_ground_and_is_gone_by_the_next_round():
    scene = trick('A".', '{ do = "lay", terrain = "smoke", radius = 2 }', toml=SMOKE)

    scene.play(on("A"))
    assert laid(scene, "smoke") == [0, 2]
    scene.play(Pass())
    assert (laid(scene, "smoke"), laid(scene, "scrub")) == ([], [1])


def test_a_solid_terrain_fades_too_and_takes_its_prop_with_it():
    wall = terrain("field", 'fades = true\npassage = "solid"\nprop = "crate"')
    scene = trick("A..", '{ do = "lay", terrain = "field" }', toml=wall)

    scene.play(on("A"), Pass())

    assert (laid(scene, "field"), scene.battle.props) == ([], [])


def test_a_solid_terrain_is_laid_clear_of_a_large_figure_and_brings_its_prop():
    effect = '{ do = "lay", who = "target", terrain = "crate" }'
    scene = trick("A..b.. ......", effect, b=hostile(size=2))

    scene.play(on("b"))

    assert gap(scene["#1"], scene["b"]) == 1
    check_battle(scene.battle)


def test_a_broken_prop_can_leave_another():
    toml = '[prop.crate]\nname = "Safe"\nleaves = "core"\n[prop.core]\nname = "Core"'
    toml += terrain("core", 'passage = "solid"\nprop = "core"')
    scene = trick("A*", SLAY, more='target = { side = "prop" }', toml=toml)

    scene.play(on("#1"))

    assert [prop.sheet.entry for prop in scene.battle.props] == ["core"]


def test_a_prop_that_vanishes_leaves_bare_ground_and_counts_as_activated():
    effect = '{ do = "activate", who = "target", vanishes = true }'
    scene = trick("A*", effect, more='target = { side = "prop" }')

    scene.play(on("#1"), Move("A", Cell(1, 0)))

    assert (scene["#1"].activated, scene.battle.props) == (True, [])


def test_a_grenade_with_no_dice_only_leaves_its_terrain():
    scene = Scene("A..B.", toml=bomb('dice = 0\nleaves = "smoke"') + SMOKE, A=pioneer("bomb"))

    events = scene.play(Lob("A", "bomb", Cell(3, 0)), rolls("aim", 1), Pass())

    assert (targets(events), laid(scene, "smoke")) == ([], [2, 3, 4])


@pytest.mark.parametrize(("delay", "rounds"), [(0, 1), (1, 2)])
@pytest.mark.parametrize(("when", "phase"), [("round_start", "start"), ("round_end", "end")])
def test_a_shell_sits_out_as_many_kabooms_as_its_delay(when, phase, delay, rounds):
    toml = bomb(f'dice = 0\nleaves = "scrub"\ndelay = {delay}')
    shell, once = '{ do = "shell", weapon = "bomb" }', 'limit = { per = "stage" }'
    scene = trick(
        "A", shell, when=when, more=once, toml=toml, initiative={}, battle={"phase": Phase(phase)}
    )
    scene.play()

    for _ in range(rounds):
        assert scene.battle.grenades
        scene.play(*NEXT_ROUND, Pass())

    assert (scene.battle.grenades, laid(scene, "scrub")) == ((), [0])


def test_a_shell_that_nobody_fired_drifts_and_still_wounds():
    shell = '{ do = "shell", who = "target", weapon = "bomb", scatter = 1 }'
    rain = f'{{ do = "for_each", side = "pioneer", effects = [{shell}] }}'
    toml = adventure(more='abilities = ["rain"]') + bomb()
    toml += ability("rain", "round_start", rain, more='limit = { per = "stage" }')
    scene = Scene("A..", toml=toml, initiative={}, battle={"phase": Phase.START})

    scene.play(rolls("drift", 3))
    assert scene.battle.grenades[0].at == (1, 0)
    events = scene.play(*NEXT_ROUND, Pass(), rolls("dodge", 12))

    assert only(events, ev.Wounded) == [ev.Wounded("A", 1, "bomb")]


def test_a_pioneer_takes_one_load_at_a_time_and_clears_its_cell():
    scene = Scene("*A*", toml=LOOT)

    scene.play(Interact("A", "lift", "#2"), LIFT)

    assert (scene["A"].carrying, laid(scene, "crate")) == ("#2", [0])
    check_battle(scene.battle)


def test_a_carrier_who_is_nixed_drops_the_load_on_safe_ground():
    scene = Scene("*A~~.B", toml=LOOT, A=pioneer(wounds=1))

    scene.play(LIFT, Move("A", Cell(2, 0)))

    assert (scene["#1"].on_board, laid(scene, "crate")) == (True, [1])
    check_battle(scene.battle)


def test_a_load_does_not_follow_its_carrier_into_a_void():
    fall = '{ do = "push", distance = 1, into_peril = true }'
    scene = trick("B.*A__", fall, toml=LOOT)

    scene.play(LIFT, on("A"))

    assert (scene["A"].status, scene["#1"].at) == (Status.NIXED, (3, 0))
    check_battle(scene.battle)


def test_a_familiar_that_flees_drops_its_load():
    scene = trick("*A.B.C", SLAY, toml=LOOT, own={"handler": "B"})

    scene.play(LIFT, on("B"))

    assert (scene["A"].status, scene["#1"].on_board) == (Status.FLED, True)


def test_a_carrier_who_leaves_takes_the_load_along():
    scene = Scene("*A.B", toml=LOOT)

    scene.play(LIFT, Leave("A", Cell(1, 0)))

    assert (scene["A"].carrying, scene["#1"].status) == ("#1", Status.CARRIED)


def test_a_hostile_that_goes_for_objectives_attacks_one_without_being_told_to_approach():
    scene = drill("A..b.*", begin(GUN), more='priority = ["nearest_objective"]', toml=LOOT)

    assert targets(scene.play(rolls("aim", 12))) == ["#1"]


def test_spawn_is_small_and_plain_and_a_group_has_at_most_four():
    scene = trick("A..b..... .........", *[SPAWN] * 6, b=hostile(size=2, armor=2))

    scene.play(on("b"))

    grubs = [f.sheet for f in scene.battle.hostiles if f.sheet.part == "spawn"]
    assert [(g.name, g.size, g.profile.armor) for g in grubs] == [("Grub", 1, 0)] * 4
    check_battle(scene.battle)


def test_nixed_spawn_stays_out_of_the_hideout_and_its_id_comes_back_fresh():
    grubs = 'that = [{ test = "is", part = "spawn" }]'
    cull = f'{{ do = "for_each", side = "enemy", {grubs}, effects = [{SLAY}] }}'
    seen = {"interrupted": frozenset([("A", "b2"), ("A", "b")])}
    scene = trick("A..b..", SPAWN, cull, SPAWN, battle=seen)

    scene.play(on("b"))

    assert (scene.battle.hideout, scene["b2"].standing, scene["b2"].wounds) == ((), True, 0)
    assert scene.battle.interrupted == {("A", "b")}


def test_reinforcements_can_come_beside_a_figure():
    call = '{ do = "reinforce", who = "target", count = 1, beside = true }'
    scene = trick("A....b..c", call, c=hostile(**NIXED), battle={"hideout": ("c",)})

    scene.play(on("b"))

    assert (scene["c"].standing, gap(scene["b"], scene["c"])) == (True, 1)


@pytest.mark.parametrize(("at", "x"), [(0, 1), (3, 3)])
def test_a_hostile_emerges_through_anything_at_its_distance(at, x):
    scene = drill("A...#..b", begin(f'{{ do = "emerge", at = {at} }}'))

    scene.play()

    assert scene["b"].at == (x, 0)


@pytest.mark.parametrize("move", ["approach", "blitz"])
def test_a_hostile_can_head_for_a_zone_instead_of_a_pioneer(move):
    zone = "{ x = 6, y = 0, width = 2, height = 1 }"
    scene = drill("A..b....", begin(f'{{ do = "{move}", zone = {zone} }}'))

    scene.play()

    assert scene["b"].at == (6, 0)
