"""Each entry of each catalogue changes the game as its text says."""

import pytest

from engine.board.cells import Cell
from engine.skirmish.decisions import Decline
from engine.skirmish.definitions import total
from engine.skirmish.events import Attacked
from engine.skirmish.state import NOWHERE
from engine.weirdos import warbands
from engine.weirdos.answers import (
    Aim,
    Fight,
    Hold,
    Invoke,
    Move,
    Raise,
    Recover,
    Send,
    Shoot,
    Start,
)
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.queries import attacks, dice, scoring
from engine.weirdos.queries.dice import Pair
from engine.weirdos.state import Phase, Side
from tests.engine.weirdos.staging import FAILS, PASSES, blow, dice_of, scene, shot, sides_of, will
from tests.support.script import only, rolls
from tests.support.skirmishes import library

CONTENT = library("weirdos").content
SHOOT, FIGHT = Shoot("A", "b"), Fight("A", "b")
HURT = {"down": True, "staggered": True}
LEADER = {"leader": True}
GONE = {"fate": "out_of_action", "at": NOWHERE, "slain": True}
INITIATIVE = rolls("initiative", 6, 6), rolls("initiative", 1, 1)
BEFORE_INITIATIVE = {"phase": Phase.INITIATIVE}
WINS = will(9, 8)

GUNS = {
    # Cost, shots, aims; then sides, reroll and table bonus, at a stick and beyond it.
    "auto_pistol": (0, 3, 0, (8, 0, 0), (6, 0, 0)),
    "heavy_pistol": (1, 2, 0, (8, 0, 1), (6, 0, 1)),
    "energy_pistol": (2, 3, 0, (8, 1, 0), (6, 1, 0)),
    "auto_rifle": (1, 3, 1, (8, 0, 0), (8, 0, 0)),
    "heavy_rifle": (2, 2, 1, (8, 0, 1), (8, 0, 1)),
    "sniper_rifle": (3, 1, 2, (8, 1, 1), (8, 1, 1)),
    "shotgun": (2, 2, 0, (8, 0, 1), (6, 1, 0)),
    "energy_rifle": (2, 2, 1, (8, 1, 0), (8, 1, 0)),
    "flamer": (2, 1, 0, (8, 0, 0), None),
    "rocket_launcher": (3, 1, 2, (8, 0, 0), (8, 0, 0)),
    "autocannon": (3, 3, 0, (8, 2, 0), (8, 2, 0)),
}
BLADES = {
    # Cost, blows; sides, reroll and table bonus; reach.
    "unarmed": (0, 3, (4, 0, 0), 1),
    "claws_and_teeth": (2, 3, (6, 0, 0), 1),
    "horrible_claws_and_teeth": (3, 3, (6, 0, 1), 1),
    "melee_weapon": (1, 2, (6, 0, 0), 1),
    "powered_weapon": (2, 2, (6, 1, 0), 1),
    "large_melee_weapon": (1, 1, (6, 0, 1), 1),
    "large_powered_weapon": (3, 1, (6, 1, 1), 1),
    "whip_or_tail": (2, 2, (6, 0, 0), 5),
}


def apart(gap, **own):
    return scene(f"A{'.' * (gap - 1)}b", A=own)


def times(staged, answer, *dice_):
    count = 0
    while not staged.refusal(answer):
        staged.play(answer, *dice_)
        count += 1
    return count


def profile(staged, answer, work_out):
    if staged.refusal(answer):
        return None
    attack = work_out(staged.battle, staged["A"], staged["b"])
    return attack.pool.pair.sides, attack.pool.pair.reroll, total(attack.bonus)


@pytest.mark.parametrize("gun", GUNS)
def test_a_gun_shoots_as_the_book_has_it(gun):
    near, far = (profile(apart(gap, ranged_weapon=gun), SHOOT, attacks.shot) for gap in (5, 6))
    shots = times(apart(5, ranged_weapon=gun), SHOOT, *shot())
    aims = times(apart(5, ranged_weapon=gun), Aim("A"))

    assert (CONTENT.ranged_weapon[gun].cost, shots, aims, near, far) == GUNS[gun]
    assert bool(apart(4, ranged_weapon=gun).refusal(SHOOT)) == (aims == 2)


@pytest.mark.parametrize("blade", BLADES)
def test_a_close_weapon_strikes_as_the_book_has_it(blade):
    blows = times(apart(1, close_weapon=blade), FIGHT, *blow())
    dice_ = profile(apart(1, close_weapon=blade), FIGHT, attacks.fight)
    reach = max(gap for gap in range(1, 8) if not apart(gap, close_weapon=blade).refusal(FIGHT))

    assert (CONTENT.close_weapon[blade].cost, blows, dice_, reach) == BLADES[blade]


def caught(drawing, gun):
    staged = scene(drawing, A={"ranged_weapon": gun})
    attack = attacks.shot(staged.battle, staged["A"], staged["b"])
    return "".join(each.figure.id for each in attack.victims)


def test_a_cone_takes_in_everyone_in_its_wedge_and_in_sight():
    assert caught("..e.d.. ....... A.b..Cg ...#... ....f..", "flamer") == "bCd"


def test_a_blast_takes_in_everyone_within_two_cells_and_in_sight_of_its_centre():
    assert caught("......d... ......#... A.....b.ce", "rocket_launcher") == "bc"


def test_a_whip_needs_sight_and_holds_nobody():
    whip = {"close_weapon": "whip_or_tail"}

    assert scene("A#b", A=whip).refusal(FIGHT)
    assert scene("A.b", A=whip).refusal(SHOOT) is None


def having(name, drawing, **given):
    field = "powers" if name in CONTENT.power else "equipment"
    return scene(drawing, **given | {"A": {field: (name,)} | given.get("A", {})})


def use(name, target="", way=0, at=NOWHERE, by="A"):
    return Invoke(by, name, way, target, Cell(*at))


def led_by(trait, drawing, **given):
    given["A"] = LEADER | given.get("A", {})
    return scene(drawing, traits=({"leader_trait": trait}, {}), **given)


def band_of(trait, drawing, **given):
    return scene(drawing, traits=({"trait": trait}, {}), **given)


def saving(trait, **bought):
    weirdo = Weirdo(name="Any", **{"close_weapon": "unarmed"} | bought)
    bands = (Warband(name="Any", weirdos=(), trait=each) for each in (None, trait))
    full, cut = (warbands.cost_of(CONTENT, band, weirdo) for band in bands)
    return full - cut


def test_cybernetics_adds_one_to_prowess():
    assert dice.pool(having("cybernetics", "Ab")["A"], "prowess").pair == Pair(6, 1)


def test_heavy_armor_turns_a_hit_by_one_into_a_miss():
    staged = having("heavy_armor", "A.b", battle={"turn": 1})

    staged.play(Shoot("b", "A"), rolls("firepower", 2, 3), rolls("defence", 2, 2))

    assert staged["A"].ready


def test_psychic_focus_adds_one_to_will():
    staged = having("psychic_focus", "A.b", A={"staggered": True})

    staged.play(Recover("A"), *FAILS)

    assert staged["A"].ready


def test_targeting_reticule_adds_one_to_firepower():
    assert dice.pool(having("targeting_reticule", "Ab")["A"], "firepower").pair == Pair(8, 1)


def test_grenade_is_thrown_once_a_stick_at_2d10_and_plus_one_and_owes_nothing_to_the_gun():
    staged = having("grenade", "A......b", points=(0, 0), A={"ranged_weapon": "heavy_pistol"})
    throw = use("grenade", at=(5, 0))

    assert "Out of range" in staged.refusal(use("grenade", at=(6, 0)))
    assert sides_of(staged.play(throw, *shot(6)), "firepower") == [10]
    assert (staged["b"].down, staged["b"].staggered) == (True, False)
    staged.play(Hold("A"), Hold("b"), *INITIATIVE, Start(first=True))
    assert "used up" in staged.refusal(throw)


def test_grenade_needs_no_firepower_and_cannot_be_dodged_or_thrown_in_contact():
    staged = having(
        "grenade", "A...b..", points=(0, 1), A={"firepower": "none", "ranged_weapon": None}
    )

    staged.play(use("grenade", at=(4, 0)))

    assert staged.decision.subject == "power_defence"
    assert having("grenade", "Ab...").refusal(use("grenade", at=(4, 0)))


def test_jump_pack_passes_over_walls_heights_and_figures():
    staged = having("jump_pack", "A#b~3.")

    assert [x for x in range(6) if not staged.refusal(Move("A", Cell(x, 0)))] == [3, 4, 5]


def test_medkit_makes_a_touching_friend_ready():
    staged = having("medkit", "ACD#b", C=HURT, D=HURT)

    assert staged.refusal(use("medkit", "D"))
    staged.play(use("medkit", "C"))
    assert staged["C"].ready


@pytest.mark.parametrize(
    ("drawing", "seen"), [("~A.....b", False), ("~A....b", True), ("~.A.....b", True)]
)
def test_stealth_suit_hides_by_terrain_from_beyond_a_stick_and_one_way(drawing, seen):
    assert having("stealth_suit", drawing).refusal(SHOOT) is None
    theirs = having("stealth_suit", drawing, battle={"turn": 1})
    assert (theirs.refusal(Shoot("b", "A")) is None) == seen


def test_fear_is_one_roll_that_each_enemy_within_a_stick_resists():
    staged = having("fear", "d.....c.Ab........")

    events = staged.play(use("fear", "b"), *WINS, rolls("will", 5, 5))

    assert [each.target for each in only(events, Attacked)] == ["b", "c"]
    assert (staged["b"].at.x, staged["c"].at.x, staged["b"].moved) == (14, 6, 0)


def test_fear_backfires_once():
    staged = having("fear", ".......A.bc")

    staged.play(use("fear", "b"), *will(2, 8), rolls("will", 4, 4))

    assert staged["A"].at.x == 2


@pytest.mark.parametrize(("dice_", "ready"), [(PASSES, True), (FAILS, False)])
def test_healing_makes_a_friend_within_a_stick_ready_if_the_roll_is_made(dice_, ready):
    staged = having("healing", "bA....CD", C=HURT, D=HURT)

    assert staged.refusal(use("healing", "D"))
    staged.play(use("healing", "C"), *dice_)
    assert (staged["C"].ready, staged.battle.activation.left) == (ready, 1)


def test_meat_puppet_brings_one_back_once_slower_and_weaker_for_the_next_round():
    staged = having("meat_puppet", "A.CDEFG..b", C=GONE, D=GONE)
    slain = scoring.score(staged.battle, 1)

    staged.play(use("meat_puppet", at=(1, 0)), *PASSES, Raise("D"), Hold("A"))

    raised = staged["D"]
    assert (raised.at, raised.ready, raised.activated) == (Cell(1, 0), True, True)
    assert staged.battle.speed(raised) == 1
    pools = (dice.pool(raised, each) for each in ("defence", "firepower", "prowess", "will"))
    assert [each.pair.sides for each in pools] == [4, 6, 4, 4]
    staged.play(Shoot("b", "D"), *shot(10))
    assert scoring.score(staged.battle, 1) == slain
    again = having("meat_puppet", "A.C#b", C=GONE | {"revived": True})
    assert "nobody" in again.refusal(use("meat_puppet", at=(1, 0)))


def test_mind_control_turns_an_enemy_on_its_friends_for_one_action():
    staged = having("mind_control", "A.b.c", points=(0, 0))

    staged.play(use("mind_control", "b"), *WINS)
    assert staged.decision.seat == 0
    assert staged.refusal(Shoot("b", "A"))
    staged.play(Shoot("b", "c"), *shot(10))

    assert (staged["b"].seat, staged["b"].activated) == (1, False)
    assert scoring.score(staged.battle, 0) == staged["c"].cost


def test_mind_control_that_backfires_hands_the_caster_over():
    staged = having("mind_control", "C.A.b")

    staged.play(use("mind_control", "b"), *will(2, 4))

    assert (staged.decision.seat, staged.refusal(Shoot("A", "C"))) == (1, None)


def test_mind_stab_is_under_fire_at_plus_three_within_a_stick():
    staged = having("mind_stab", "A....bc")

    assert staged.refusal(use("mind_stab", "c"))
    staged.play(use("mind_stab", "b"), *WINS, rolls("under_fire", 3, 4))
    assert staged["b"].fate


@pytest.mark.parametrize(("way", "sides"), [(0, [6, 10, 8, 8]), (1, [6, 6, 4, 4])])
def test_prescience_shifts_anyone_s_actions_for_the_round_and_does_not_stack(way, sides):
    def types():
        names = ("defence", "firepower", "prowess", "will")
        return [dice.pool(staged["b"], each).pair.sides for each in names]

    staged = having("prescience", "AC#bd", C={"powers": ("prescience",)})

    staged.play(use("prescience", "b", way), *PASSES, Hold("A"), Hold("d"))
    staged.play(use("prescience", "b", way, by="C"), *PASSES, Hold("C"))
    assert types() == sides
    staged.play(Hold("b"), *INITIATIVE)
    assert types() == [6, 8, 6, 6]


def test_telekinesis_carries_an_enemy_a_friend_or_an_obstacle():
    drawing = "A=C.b..... .........."
    enemy, friend, crate = (having("telekinesis", drawing) for _ in range(3))

    enemy.play(use("telekinesis", "b"), *WINS)
    assert enemy.decision.seat == 0
    enemy.play(Send("b", Cell(9, 0)))
    friend.play(use("telekinesis", "C", 1), *PASSES, Send("C", Cell(3, 0)))
    crate.play(use("telekinesis", way=2, at=(1, 0)), *PASSES, Send("A", Cell(1, 1)))

    assert (enemy["b"].at.x, friend["C"].at.x) == (9, 3)
    assert [crate.battle.board.terrain_id(Cell(1, y)) for y in (0, 1)] == ["deck", "crates"]


def test_teleport_goes_to_any_free_cell_even_out_of_a_fight():
    staged = having("teleport", "Ab#.........")

    assert staged.refusal(use("teleport", at=(2, 0)))
    staged.play(use("teleport", at=(11, 0)), *PASSES)
    assert (staged["A"].at.x, staged["A"].moved) == (11, 0)


def test_bounty_hunter_lets_anyone_finish_a_hurt_enemy_once_a_round_even_in_contact():
    staged = led_by("bounty_hunter", "Ad.eCb", b=HURT, d=HURT)

    assert staged.refusal(use("bounty_hunter", "e", by="C"))
    staged.play(use("bounty_hunter", "b", by="C"), Hold("e"))
    assert staged["b"].fate
    assert "this round" in staged.refusal(use("bounty_hunter", "d"))


def test_healer_gives_a_near_friend_a_free_recover_at_a_step_up_or_a_stand():
    given = {"A": {"down": True}, "C": HURT, "D": {"down": True}, "E": HURT}
    staged, other = (led_by("healer", "ACD...E#b", battle=BEFORE_INITIATIVE, **given) for _ in "12")

    assert staged.decision.listed[1:] == (use("healer", "C"), use("healer", "D"))
    assert sides_of(staged.play(use("healer", "C"), *PASSES, *INITIATIVE), "will") == [8]
    other.play(use("healer", "D"), *INITIATIVE)
    assert (staged["C"].down, staged["C"].staggered, other["D"].ready) == (True, False, True)


def test_majestic_lends_the_leader_s_will_until_the_leader_is_out():
    staged = led_by("majestic", "CA.b", battle={"turn": 1}, A={"will": "2d10"})

    assert dice.will(staged.battle, staged["C"]).pair.sides == 10
    staged.play(Shoot("b", "A"), *shot(10))
    assert dice.will(staged.battle, staged["C"]).pair.sides == 6


@pytest.mark.parametrize(
    ("mover", "dice_", "x"), [({}, WINS, 1), ({}, will(8, 8), 2), (LEADER, (), 1)]
)
def test_monstrous_stops_all_but_leaders_a_cell_short_unless_they_win(mover, dice_, x):
    staged = led_by("monstrous", "A...b", battle={"turn": 1}, b=mover)

    staged.play(Move("b", Cell(1, 0)), *dice_)

    assert staged["b"].at.x == x


def test_political_officer_trades_a_friend_in_sight_for_everyone_s_nerve():
    moment = BEFORE_INITIATIVE | {"sides": (Side(broken=True), Side())}
    staged = led_by("political_officer", "AC#D#b", battle=moment, D=HURT)

    assert staged.decision.listed[1:] == (use("political_officer", "C"),)
    events = staged.play(use("political_officer", "C"), *INITIATIVE)

    assert sides_of(events, "initiative") == [8, 6]
    assert staged["D"].ready
    assert scoring.score(staged.battle, 1) == staged["C"].cost


def test_sorcerer_casts_for_one_action_but_once_and_only_the_leader():
    power = {"powers": ("teleport",)}
    staged = led_by("sorcerer", "AC...#bd", A=power, C=power)
    jump = use("teleport", at=(2, 0))

    staged.play(jump, *FAILS)
    assert staged.battle.activation.left == 2
    assert "already" in staged.refusal(jump)
    staged.play(Hold("A"), Hold("b"), use("teleport", at=(2, 0), by="C"), *FAILS)
    assert staged.battle.activation.left == 1


def test_tactician_rolls_initiative_a_step_up():
    staged = led_by("tactician", "AC#b", battle=BEFORE_INITIATIVE)

    assert sides_of(staged.play(*INITIATIVE), "initiative") == [8, 6]


def test_cyborgs_have_one_more_slot():
    band = Warband(name="Any", weirdos=(), trait="cyborgs")
    weirdo = Weirdo(name="Any", close_weapon="unarmed")

    assert [warbands.slots(CONTENT, band, weirdo, leader) for leader in (False, True)] == [2, 3]


def test_fanatics_have_a_better_will_but_not_for_powers():
    power = {"powers": ("mind_stab",)}
    hurt = band_of("fanatics", "A.b", A={"staggered": True})
    casting = band_of("fanatics", "A.b", A=power)
    resisting = band_of("fanatics", "A.b", b=power, battle={"turn": 1})

    assert dice_of(hurt, Recover("A")) == (8, 6)
    assert dice_of(casting, use("mind_stab", "b")) == (6, 6)
    assert dice_of(resisting, use("mind_stab", "A", by="b")) == (6, 6)


@pytest.mark.parametrize("blade", ["unarmed", "melee_weapon"])
def test_living_weapons_fight_unarmed_as_well_as_armed(blade):
    assert dice_of(band_of("living_weapons", "Ab", A={"close_weapon": blade}), FIGHT)[0] == 6


def test_heavily_armed_guns_are_a_point_cheaper_down_to_nothing():
    savings = [saving("heavily_armed", ranged_weapon=gun) for gun in GUNS]

    assert savings == [0, *[1] * 10]


def test_mutants_save_on_speed_claws_and_tails():
    assert [saving("mutants", speed=speed) for speed in (1, 2, 3)] == [0, 1, 1]
    assert [saving("mutants", close_weapon=each) for each in BLADES] == [0, 1, 1, 0, 0, 0, 0, 1]


def test_soldiers_have_three_things_for_nothing():
    free = {each for each in CONTENT.equipment if saving("soldiers", equipment=(each,))}

    assert free == {"grenade", "heavy_armor", "medkit"}


@pytest.mark.parametrize(("table", "fate"), [(8, ""), (9, ""), (10, "out_of_action")])
def test_undead_outlast_a_second_stagger(table, fate):
    staged = band_of("undead", "CA.b", battle={"turn": 1}, A={"staggered": True})

    staged.play(Shoot("b", "A"), *shot(table))

    assert staged["A"].fate == fate


def test_every_entry_is_tried_above():
    tests = [name for name in globals() if name.startswith("test_")]
    printed = [(kind, name) for kind, name, _ in CONTENT.abilities() if kind != "quirk"]
    kinds = [kind for kind, _ in printed]

    assert [kinds.count(kind) for kind in dict.fromkeys(kinds)] == [11, 8, 8, 8, 7, 7]
    for _, name in printed:
        assert name in GUNS | BLADES or any(each.startswith(f"test_{name}_") for each in tests)


def test_a_jump_over_the_monstrous_that_fails_its_roll_lands_out_of_contact():
    staged = led_by("monstrous", ".A..b", battle={"turn": 1}, b={"equipment": ("jump_pack",)})

    staged.play(Move("b", Cell(0, 0)), *will(6, 6))

    assert staged["b"].at.x == 3


def test_a_controlled_move_gives_no_token_and_draws_no_overwatch():
    staged = having("mind_control", "A.b....c", points=(0, 1))

    staged.play(use("mind_control", "b"), Decline(), *WINS, Move("b", Cell(4, 0)))

    assert (staged["b"].at.x, staged["b"].moved, staged.decision.seat) == (4, 0, 0)


def test_healing_works_on_an_enemy_too():
    staged = having("healing", "A.b", b=HURT)

    staged.play(use("healing", "b"), *PASSES)

    assert staged["b"].ready


@pytest.mark.parametrize(("down", "caught"), [(False, ["b", "c"]), (True, ["b"])])
def test_an_area_spares_whoever_is_down_behind_an_obstacle(down, caught):
    battle = scene("A.b=c", A={"ranged_weapon": "flamer"}, c={"down": down}).battle

    attack = attacks.shot(battle, battle.figures["A"], battle.figures["b"])

    assert [each.figure.id for each in attack.victims] == caught
