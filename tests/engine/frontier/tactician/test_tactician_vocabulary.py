"""The tactician reads signature abilities, wards and odd Hostiles from their data."""

import pytest

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.definitions.effects import Effect
from engine.frontier.state import Boon, Grenade, Status
from engine.frontier.tactician import effects
from engine.frontier.tactician.danger import Danger
from engine.frontier.tactician.prices import Prices
from engine.frontier.tactician.threats import ThreatProfile
from tests.engine.frontier.tactician.tactics import QUIET, adventure, after_turn, goal, hint, zone
from tests.support.drills import CLUB, GUN, LOOT, ability, begin, brute, on, terrain, trait, when
from tests.support.scene import Scene, hostile, pioneer

STILL = {"speed": 0}
B_HAS_ACTED = {"acted": frozenset("B")}
BOMB = '\n[weapon.bomb]\nname = "Bomb"\nmax_range = 9\npattern = "grenade"\nblast = 1\n'
FRAG = BOMB + "dice = 3\n"
SMOKE = terrain("smoke", "fades = true\nheight = 4")
HURT = '{ do = "wound", who = "target" }'


def uses(drawing, effect, toml="", **parts):
    """Whom an unarmed A, who cannot move, would use a scarce ability on."""
    more = 'limit = { per = "stage" }\ntarget = { side = "anyone", within = 30, or_self = true }'
    toml = QUIET + toml + ability("trick", "interact", effect, more=more)
    parts.setdefault("battle", B_HAS_ACTED)
    answer = hint(Scene(drawing, toml=toml, A=pioneer(abilities=["trick"], **STILL), **parts))
    return answer.target if isinstance(answer, an.Interact) else None


def danger(scene, x):
    battle = scene.battle
    threat_profiles = {
        k: ThreatProfile(v, battle.content.weapon) for k, v in battle.content.hostile.items()
    }
    return Danger(Prices(battle), threat_profiles, scene["A"]).at(Cell(x, 0))


def facing(instruction, toml="", **parts):
    parts.setdefault("b", hostile("brute"))
    return Scene("A...........b", toml=QUIET + FRAG + brute(instruction) + toml, **parts)


def test_it_has_a_worth_for_every_effect_but_moves_and_rerolls():
    unknown = {tag for tag, kind in Effect.variants.items() if kind not in effects._WORTHS}

    assert unknown == {
        "approach",
        "blitz",
        "retreat",
        "emerge",
        "reroll_misses",
        "swap",
        "leap",
        "count",
    }


def test_it_revives_only_when_someone_has_fallen():
    assert uses("A.B", '{ do = "revive" }', B=pioneer(status=Status.NIXED, wounds=2))
    assert not uses("A.B", '{ do = "revive" }')


def test_it_ends_the_stun_of_a_friend_and_not_of_a_hostile():
    stunned = {"B": pioneer(stunned=True), "b": hostile(stunned=True)}

    assert uses("b.A.B", '{ do = "recover", who = "target" }', **stunned) == "B"


def test_it_grants_an_action_to_someone_who_has_a_use_for_it():
    effect = '{ do = "take_action", who = "target" }'

    assert uses("A" + "." * 16 + "B..b", effect) == "B"
    assert not uses("A.B", effect)


@pytest.mark.parametrize(
    "effect",
    [
        '{ do = "lay", terrain = "snare", radius = 2 }',
        '{ do = "boost", stat = "armor", by = 3 }',
        '{ do = "recruit", familiar = "turret" }',
        '{ do = "grant", trait = "hidden", lasts = "stage" }',
        '{ do = "grant", who = "target", trait = "suppressed", lasts = "stage" }',
    ],
)
def test_it_keeps_a_trap_or_a_defence_until_hostiles_are_near(effect):
    bite = '{ do = "if", if = [{ test = "is", side = "hostile" }], then = [{ do = "stun" }] }'
    toml = terrain("snare", f"hazard = [{bite}, {bite}]")
    toml += '[familiar.turret]\nname = "Turret"\nprofile = { speed = 0 }\n'

    assert uses("A.....b", effect, toml)
    assert not uses("A" + "." * 25 + "b", effect, toml)


def test_it_shells_a_hostile_that_has_had_its_turn_but_not_beside_a_ward():
    shell, late = '{ do = "shell", who = "target", weapon = "bomb" }', {"@0", "dummy"}
    parts = {"battle": {"had_turn": frozenset(late)}, "W": pioneer(part="ward")}

    assert uses("A....bc.W", shell, FRAG, **parts)
    assert not uses("A....bWc", shell, FRAG, **parts)


@pytest.mark.parametrize(("face", "shifted"), [(3, "b"), (9, None)])
def test_it_delays_a_group_only_if_a_posse_then_goes_first(face, shifted):
    dice = {"initiative": {"@0": 1, "@1": 5, "dummy": face}}
    effect = '{ do = "shift_initiative", who = "target", by = 4 }'
    twice = f"{effect}, {effect}"

    assert uses("A.B..b", twice, B=pioneer(seat=1), battle=dice) == shifted


def test_it_marks_a_target_before_it_shoots():
    mark = '{ do = "boost", who = "target", stat = "dodge", by = -3 }'
    free = 'actions = 0\nlimit = { per = "round" }\ntarget = { side = "hostile", within = 9 }'
    toml = QUIET + ability("trick", "interact", mark, more=free)

    assert hint(Scene("A...b", toml=toml, A=pioneer("revolver", abilities=["trick"]))) == on("b")


def test_it_throws_smoke_on_gunners_when_it_has_nothing_better():
    toml = QUIET + BOMB + 'dice = 0\nleaves = "smoke"\n' + SMOKE + brute(begin(GUN))
    gunners = {name: hostile("brute") for name in "bcd"}
    late = {"had_turn": frozenset(["@0", "brute"])}
    scene = Scene("A....bcd", toml=toml, A=pioneer("bomb", aim=11, **STILL), battle=late, **gunners)

    assert isinstance(hint(scene), an.Lob)


@pytest.mark.parametrize(("round", "thrown"), [(1, True), (6, False)])
def test_it_throws_a_slow_grenade_only_if_it_will_go_off_in_time(round, thrown):
    toml = adventure(goal("destroy", prop='"crate"', count=1)) + FRAG + "delay = 1"
    scene = Scene("A....*", toml=toml, A=pioneer("bomb", **STILL), battle={"round": round})

    assert isinstance(hint(scene), an.Lob) is thrown


def test_it_fears_a_grenade_less_while_its_fuse_is_long():
    def fear(due):
        grenades = (Grenade("", "bomb", Cell(1, 0), due),)
        return danger(Scene("A..", toml=FRAG, battle={"grenades": grenades}), 0)

    assert fear(0) > fear(2) > 0


def test_it_picks_up_what_must_be_delivered():
    toml = adventure(goal("deliver", prop='"crate"', zone=zone(0, 0), count=1)) + LOOT

    assert hint(Scene("....A*", toml=toml)) == an.Interact("A", "lift", "#1")


def test_it_does_not_shoot_through_a_ward():
    scene = Scene("A.W.b", toml=QUIET, A=pioneer("revolver", **STILL), W=pioneer(part="ward"))

    assert not isinstance(hint(scene), an.Attack)


def test_it_does_not_blast_a_prop_that_a_goal_protects():
    def answer(toml):
        late = {"had_turn": frozenset(["@0", "dummy"])}
        return hint(Scene("A....b*", toml=toml + FRAG, A=pioneer("bomb", **STILL), battle=late))

    assert isinstance(answer(QUIET), an.Lob)
    assert not isinstance(answer(adventure(goal("protect", prop='"crate"', count=1))), an.Lob)


def test_it_shoots_first_at_the_hostile_that_is_near_a_ward():
    gunner, ward = pioneer("revolver", **STILL), pioneer(part="ward")

    assert hint(Scene("b...A....c.W", toml=QUIET, A=gunner, W=ward)).target == "c"


def test_hidden_hostiles_do_not_keep_it_from_one_that_can_be_shot():
    lurkers = {name: hostile(abilities=["hidden"]) for name in "cdef"}
    gunner = pioneer("revolver", **STILL)
    scene = Scene("b.......A..cdef", toml=QUIET + trait("hidden"), A=gunner, **lurkers)

    assert hint(scene).target == "b"


def test_it_closes_with_a_hidden_hostile():
    lurker = hostile(abilities=["hidden"])
    scene = Scene("A..b", toml=QUIET + trait("hidden"), A=pioneer("revolver"), b=lurker)

    assert hint(scene) in (an.Charge("A", "revolver", "b"), an.Move("A", Cell(2, 0)))


def test_one_who_disengages_walks_out_of_a_brawl():
    toml = QUIET + trait("disengages") + brute(begin(CLUB), engaged=begin(CLUB, CLUB, CLUB))
    runner = pioneer(abilities=["disengages"])
    scene = Scene("........Ab", toml=toml, A=runner, b=hostile("brute", armor=3))

    assert isinstance(hint(scene), an.Move)


def test_the_wounded_gather_round_a_healer():
    heal = '{ do = "heal", who = "target" }'
    near = f'{{ do = "for_each", side = "friend", within = 2, effects = [{heal}] }}'
    toml = QUIET + ability("tend", "round_end", near)
    parts = {"A": pioneer(wounds=1), "B": pioneer(abilities=["tend"]), "battle": B_HAS_ACTED}

    assert after_turn(Scene("A.....B", toml=toml, **parts)).figures["A"].wounds == 0


def test_it_likes_the_cells_under_a_friends_aura():
    plate = '{ do = "boost", stat = "armor", by = 1 }'
    toml = ability("lee", "aura", plate, more='target = { side = "friend", within = 2 }')
    scene = Scene("A.....B..b", toml=toml, B=pioneer(abilities=["lee"]))

    assert danger(scene, 4) < danger(scene, 3)


@pytest.mark.parametrize(
    "instruction",
    [
        when('{ test = "sees", within = 4 }', HURT),
        when('{ test = "sees", within = 4 }', '{ do = "shell", who = "target", weapon = "bomb" }'),
        when('{ test = "sees", within = 4 }', '{ do = "push", who = "target", distance = 2 }'),
        when('{ test = "near", within = 4 }', '{ do = "emerge" }', CLUB),
        begin(f'{{ do = "for_each", side = "enemy", within = 4, effects = [{HURT}] }}'),
        begin(f'{{ do = "chance", at_most = 6, effects = [{GUN}] }}'),
    ],
)
def test_it_fears_a_hostile_that_harms_by_other_means_than_a_plain_attack(instruction):
    assert danger(facing(instruction), 8) > danger(facing(begin()), 8)


def test_it_keeps_clear_of_a_hostile_that_bursts():
    toml = ability("burst", "nixed", '{ do = "explode", weapon = "bomb" }')
    tick = hostile("brute", abilities=["burst"])

    assert danger(facing(begin(), toml, b=tick), 11) > danger(facing(begin()), 11)


@pytest.mark.parametrize(
    "parts",
    [
        {"b": hostile("brute", boons=(Boon("x", "suppressed", 1, "round"),))},
        {"A": pioneer(abilities=["unnoticed"])},
        {"A": pioneer(abilities=["hidden"])},
    ],
)
def test_it_fears_less_a_hostile_that_cannot_react_to_it_or_pick_it_out(parts):
    toml = trait("unnoticed") + trait("hidden")

    assert danger(facing(begin(GUN), toml, **parts), 8) < danger(facing(begin(GUN)), 8)
