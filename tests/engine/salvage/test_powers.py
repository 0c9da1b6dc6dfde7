"""Each power is tried twice in one situation: failing, and then working."""

from typing import NamedTuple

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.salvage import events as ev
from engine.salvage.answers import (
    Fight,
    Group,
    Hold,
    Leave,
    Move,
    Option,
    Pick,
    Point,
    Release,
    Shoot,
    ShootWall,
    UsePower,
)
from engine.salvage.mustering import lasting
from engine.salvage.queries import moves, sight, stats, turns
from engine.salvage.state import Loot, Phase
from engine.skirmish.decisions import Accept, Done
from tests.engine.salvage.staging import (
    beast,
    carried,
    content,
    numbered,
    officer,
    pistol,
    scene,
    soldier,
)

BEFORE = {"phase": Phase.PREPARATION, "round": 0}
ROBOT = soldier(robot=True)
MARKED = lasting(content(), "designated", "target_designation", "b")


class Case(NamedTuple):
    drawing: str
    aim: dict
    look: object
    without: object
    with_it: object
    script: tuple = ()
    """What follows the activation, if it works."""
    cast: dict = {}  # noqa: RUF012
    user: dict = {}  # noqa: RUF012


def on(target):
    return {"target": target}


def at(x, y=0):
    return {"at": Cell(x, y)}


def to(x, y=0):
    return Point("A", Cell(x, y))


def stat(figure, name):
    return lambda s: stats.value(s[figure], name)


def place(figure):
    return lambda s: tuple(s[figure].at)


def health(*figures):
    return lambda s: tuple(s[each].health for each in figures)


def shot_at(target, *dice):
    """The damage from the second crew's `b`."""
    return lambda s: s.after(Done(), pistol(target, "b"), *dice).damage(target)


def dodge(target):
    return lambda s: s.after(Done()).bonuses(pistol(target, "b"))[1]


def blow(s):
    return s.after(Done(), Fight("b", "A"), 1, 12).damage("b"), s["b"].poisoned


CASES = {
    "adrenaline_surge": Case(
        "A", {}, lambda s: (s["A"].turn.actions, turns.actions(s["A"])), (2, 2), (3, 3)
    ),
    "antigravity_projection": Case(
        "AB:::::: ########",
        on("B"),
        lambda s: not s.after(Hold("A")).refusal(Move("B", Cell(7, 0))),
        False,
        True,
    ),
    "armour_plates": Case("A", {}, stat("A", "armour"), 9, 11),
    "bait_and_switch": Case(
        "A....b",
        on("b"),
        lambda s: tuple(s.battle.loot[0].at),
        (-1, -1),
        (1, 0),
        (13, to(1)),
        {"loot": carried("b")},
    ),
    "break_lock": Case("A....%", at(5), lambda s: s.battle.loot[0].lock, 14, 0),
    "camouflage": Case(
        "A.....b......c",
        {},
        lambda s: (sight.sees(s.battle, s["c"].at, s["A"]), dodge("A")(s)),
        (True, 3),
        (False, 5),
    ),
    "cancel_power": Case(
        "A.B..b",
        at(2),
        lambda s: len(s["B"].conditions),
        1,
        0,
        cast={"B": evolve(soldier(), conditions=(MARKED,))},
    ),
    "concealed_firearm": Case(
        "Ab",
        on("b"),
        lambda s: (s.damage("b"), s["b"].stunned, s["b"].at.x),
        (0, False, 1),
        (1, True, 2),
        (6, 1),
    ),
    "control_animal": Case(
        "A....x", on("x"), lambda s: s["x"].seat, -1, 0, (13,), {"x": beast("animal")}
    ),
    "control_robot": Case("A....b", on("b"), lambda s: s["b"].seat, 1, 0, (14,), {"b": ROBOT}),
    "coordinated_fire": Case("AB", on("B"), stat("B", "shoot"), 2, 3),
    "dark_energy": Case("A....bB", on("b"), lambda s: s.damage("b"), 0, 8, (10, 1), {"b": ROBOT}),
    "data_jump": Case(
        "AB......C",
        on("B"),
        lambda s: list(s.battle.carried),
        ["B"],
        ["C"],
        (Pick("A", "C"),),
        {"loot": carried("B", "data")},
    ),
    "data_knock": Case("A....$", at(5), lambda s: s.battle.loot[0].lock, 14, 0),
    "data_skip": Case(
        "A",
        at(5),
        lambda s: s.battle.loot[0].at.x,
        5,
        1,
        (to(1),),
        {"loot": [Loot("data", Cell(5, 0), lock=0)]},
    ),
    "destroy_weapon": Case(
        "A....b", on("b"), lambda s: "pistol" in s["b"].types, True, False, (Option("pistol"),)
    ),
    "drone": Case("A", {}, lambda s: [f.kind for f in s.battle.friends(0)][2:], [], ["drone"]),
    "electromagnetic_pulse": Case(
        "A....b", on("b"), lambda s: turns.actions(s["b"]), 2, 0, (17,), {"b": ROBOT}
    ),
    "energy_shield": Case("A....b", {}, shot_at("A", 12, 1), 5, 2),
    "fling": Case(
        "Ab", on("b"), lambda s: (s["b"].at.x, s["b"].stunned), (1, False), (7, True), (13, to(7))
    ),
    "fortune": Case(
        "A....b",
        {},
        lambda s: shot_at("A", 12, 1, *[Option("fortune"), 19] * bool(s["A"].conditions))(s),
        5,
        0,
    ),
    "heal": Case("AB", on("B"), health("B"), (3,), (8,), cast={"B": soldier(health=3)}),
    "holographic_wall": Case(
        "A.......b",
        at(4) | {"option": "north_south"},
        lambda s: sight.sees(s.battle, s["b"].at, s["A"]),
        True,
        False,
    ),
    "life_leach": Case(
        "A....b", on("b"), health("A", "b"), (10, 12), (13, 9), (14,), user={"health": 10}
    ),
    "lift": Case(
        "AB#", on("B"), lambda s: (s["B"].at.x, s["B"].turn.over), (1, False), (7, True), (to(7),)
    ),
    "psionic_fire": Case(
        "A..b .... c...", {}, health("b", "c"), (12, 12), (6, 6), (to(3), to(0, 3), 10, 1, 10, 1)
    ),
    "psychic_shield": Case("A....b B.....", on("B"), shot_at("B", 15, 1), 7, 3),
    "pull": Case("A.......b", on("b"), place("b"), (8, 0), (3, 0), (15, to(3))),
    "quick_step": Case("...Ab", {}, place("A"), (3, 0), (0, 0), (to(0),)),
    "regenerate": Case("A", {}, health("A"), (10,), (13,), user={"health": 10}),
    "remote_firing": Case(
        "AB.......b",
        on("B"),
        lambda s: (s.damage("b"), s["B"].turn.begun),
        (0, False),
        (3, False),
        (10, 1),
        {"B": ROBOT},
    ),
    "repair_robot": Case(
        "AB", on("B"), health("B"), (3,), (8,), cast={"B": soldier(robot=True, health=3)}
    ),
    "restructure_body": Case(
        "A", {"option": "dead_nerves"}, lambda s: s["A"].wounded, True, False, user={"health": 4}
    ),
    "suggestion": Case(
        "A.......b",
        on("b"),
        lambda s: (s["b"].at.x, len(s.battle.loose)),
        (8, 0),
        (11, 1),
        (15, to(11)),
        {"loot": carried("b")},
    ),
    "target_designation": Case(
        "A....b B.....", on("b"), lambda s: s.after(Hold("A")).bonuses(pistol("b", "B"))[1], 2, 0
    ),
    "target_lock": Case(
        "A#...b",
        {"option": "fragmentation"},
        lambda s: s.damage("b"),
        0,
        3,
        (to(5), 10, 1),
        user={"gear": ["grenades"]},
    ),
    "temporary_upgrade": Case(
        "A", {"option": "upgraded_will"}, stat("A", "will"), 6, 8, user={"will": 6}
    ),
    "toxic_claws": Case("Ab", {}, blow, (1, False), (7, True)),
    "transport": Case(
        "AB",
        on("B"),
        lambda s: (s["B"].at.x, len(s.battle.loose)),
        (1, 0),
        (7, 1),
        (to(7),),
        {"loot": carried("B")},
    ),
    "void_blade": Case("A&...b", {}, dodge("A"), 5, 6, user={"gear": ["hand_weapon"]}),
    "wall_of_force": Case(
        "A.......b",
        at(4) | {"option": "north_south"},
        lambda s: (
            sight.sees(s.battle, s["b"].at, s["A"]),
            s.after(Done()).refusal(pistol("A", "b")),
        ),
        (True, None),
        (True, "A wall of force is in the way."),
    ),
}
"""Those that are not here have a test of their own, which is named for them."""


def tried(name, case, face):
    staged = scene(case.drawing, A=officer(name, **case.user), **case.cast)
    return staged.after(UsePower("A", name, **case.aim), face, *(case.script if face > 1 else ()))


@pytest.mark.parametrize("name", CASES)
def test_a_power_does_what_it_says_and_costs_its_strain_only_if_it_works(name):
    case = CASES[name]
    failed, worked = tried(name, case, 1), tried(name, case, 20)

    assert (failed.damage("A"), worked.damage("A")) == (0, content().power[name].strain)
    assert (case.look(failed), case.look(worked)) == (case.without, case.with_it)


def test_every_power_that_bears_on_a_battle_is_tested():
    own = {name.removeprefix("test_").partition("__")[0] for name in globals() if "__" in name}
    campaign = {name for name, power in content().power.items() if power.when == ("after",)}

    assert set(content().power) - own - set(CASES) == campaign == {"create_robot", "haggle"}


def prepared(drawing, power, *script, others=(), user=None, **cast):
    """With its powers tried before the game, and then at the first crew's first order."""
    staged = scene(drawing, A=officer(power, *others, **(user or {})), battle=BEFORE, **cast)
    return staged.after(*script, 20, 1)


def test_armoury__tunes_a_plain_gun():
    staged = prepared("AB...b", "armoury", UsePower("A", "armoury", target="B"), 10)

    assert staged.after(pistol("b", "B"), 10, 1).damage("b") == 3


def test_bribe__makes_one_soldier_s_shot_miss():
    staged = prepared("A....b", "bribe", UsePower("A", "bribe"), 14)

    assert ev.Bribed("b", "A") in staged.play(Done(), pistol("A", "b"), Accept())
    assert not staged["A"].conditions


def test_mystic_trance__lets_one_other_power_be_tried_before_the_game():
    script = UsePower("A", "mystic_trance"), 8, UsePower("A", "fortune"), 12
    staged = prepared(
        "A....b", "mystic_trance", *script, others=("fortune", "pull", "energy_shield")
    )

    assert [each.id for each in staged["A"].conditions] == ["fortune"]


def test_rewire_robot__trades_will_for_another_stat():
    order = UsePower("A", "rewire_robot", "rewired_plating", "B")
    staged = prepared("AB", "rewire_robot", order, 14, B=ROBOT)

    assert (stats.value(staged["B"], "armour"), stats.value(staged["B"], "will")) == (11, -1)


def test_toxic_secretion__poisons_the_attacks_of_two():
    script = UsePower("A", "toxic_secretion", target="A"), 12, Pick("A", "B")
    staged = prepared("AB...b", "toxic_secretion", *script)

    assert staged.after(pistol("b", "B"), 9, 1)["b"].poisoned
    assert "toxic" in staged["A"].grants


def test_power_spike__adds_three_to_one_shotgun_blast():
    staged = scene("A....b", A=officer("power_spike", gear=["shotgun"]))
    staged.play(UsePower("A", "power_spike"), 8, Done(), Done(), 20, 1)

    assert staged.after(Shoot("A", "shotgun", target="b"), 9, 1).damage("b") == 1 + 4
    assert not staged["A"].conditions


def test_puppet_master__raises_a_soldier_once():
    staged = scene(
        "A....b B.....", A=officer("puppet_master"), B=soldier(health=5), battle={"waiting": (1, 0)}
    )
    staged.play(pistol("B", "b"), 19, 1, Done(), UsePower("A", "puppet_master"), 12)

    assert (staged["B"].health, staged["B"].wounded, staged["B"].on_board) == (1, True, True)


def captains_phase(drawing, power, **cast):
    return scene(drawing, A=numbered(officer(power), "A1"), battle={"phase": Phase.CAPTAIN}, **cast)


def test_command__brings_a_distant_soldier_into_the_phase():
    staged = captains_phase("A........B", "command")

    assert staged.refusal(Hold("B"))
    assert not staged.after(UsePower("A1", "command", target="B"), 10, Hold("A1")).refusal(
        Hold("B")
    )


def test_remote_guidance__lets_a_robot_follow_from_anywhere():
    staged = captains_phase("AB", "remote_guidance", B=ROBOT)
    staged.play(
        UsePower("A1", "remote_guidance", target="B"), 10, Hold("A1"), Move("B", Cell(9, 0))
    )

    assert "B" in staged.after(Done(), Done(), 20, 1).decision.figures()


def test_a_power_before_the_game_has_one_try_and_no_exertion():
    staged = scene("A", A=officer("armour_plates"), battle=BEFORE)
    staged.asking = True

    assert staged.after(UsePower("A", "armour_plates"), 9, 20, 1).battle.round == 1


def test_a_drone_relays_sight_for_powers():
    staged = scene("A#...b ......", A=officer("drone", "target_designation"))
    mark = UsePower("A", "target_designation", target="b")

    assert staged.refusal(mark)
    staged.play(UsePower("A", "drone"), 10, Hold("A"), Move("A1", Cell(3, 1)))
    staged.play(Done(), Done(), 20, 1, Done())
    assert not staged.refusal(mark)
    assert "has one" in staged.refusal(UsePower("A", "drone"))


def test_a_hijacked_robot_cannot_leave_and_may_break_free_after_it_acts():
    def hijacked():
        return tried("control_robot", CASES["control_robot"], 20)

    assert hijacked().after(Hold("A")).refusal(Leave("b"))
    assert hijacked().after(Hold("A"), Hold("b"), 14)["b"].seat == 0
    assert hijacked().after(Hold("A"), Hold("b"), 15)["b"].seat == 1
    assert hijacked().after(Release("A", "b"))["b"].seat == 1


def test_a_pulse_jams_and_weakens_the_guns_of_anyone_but_a_robot():
    staged = scene("A....b", A=officer("electromagnetic_pulse"))
    staged.play(UsePower("A", "electromagnetic_pulse", target="b"), 10)

    assert staged["b"].jammed == ("pistol",)
    assert [each.by for each in stats.boosts(staged["b"], "damage", {"shooting", "firearm"})] == [
        -1
    ]


def test_a_soldier_that_is_leached_by_its_own_captain_deserts():
    staged = scene("A..B", A=officer("life_leach")).after(
        UsePower("A", "life_leach", target="B"), 10, 20
    )

    assert (staged["B"].seat, staged["B"].home) == (-1, -1)


def test_a_stun_ends_camouflage_and_combat_ends_a_psychic_shield():
    assert (
        not scene("A....b", b=soldier(conditions=["camouflage"]))
        .after(pistol(), 15, 1)["b"]
        .conditions
    )
    assert (
        not scene("A...b", b=soldier(conditions=["psychic_shield"]))
        .after(Move("A", Cell(3, 0)))["b"]
        .conditions
    )


@pytest.mark.parametrize(("face", "walls"), [(18, 1), (19, 0)])
def test_a_wall_of_force_breaks_on_nineteen(face, walls):
    staged = tried("wall_of_force", CASES["wall_of_force"], 20)

    assert (
        len(staged.after(Done(), ShootWall("b", "pistol", Cell(4, 0)), face).battle.veils) == walls
    )


def test_in_a_group_a_neighbour_can_throw_the_locked_grenade():
    staged = captains_phase("AB....b", "target_lock", B=soldier("commando"))
    staged.play(Group(), Hold("A1"), Hold("B"), UsePower("A1", "target_lock", "fragmentation"), 10)

    assert staged.after(Point("B", Cell(6, 0)), 10, 1).damage("b") == 3


def test_a_stun_leaves_one_action_whatever_the_adrenaline():
    staged = scene("A", A=officer("adrenaline_surge", stunned=True))

    assert staged.after(UsePower("A", "adrenaline_surge"), 20)["A"].turn.actions == 1


def test_the_second_template_of_psionic_fire_cannot_overlap_the_first():
    staged = scene("A", A=officer("psionic_fire")).after(UsePower("A", "psionic_fire"), 10, to(6))

    assert staged.refusal(to(5, 2))
    assert not staged.refusal(to(3, 3))


@pytest.mark.parametrize(
    ("way", "start", "beyond"),
    [("northwest_southeast", (4, 5), (5, 3)), ("southwest_northeast", (4, 3), (5, 5))],
)
def test_nobody_slips_through_a_slanting_wall(way, start, beyond):
    staged = scene("A B", A=officer("wall_of_force"))
    battle = staged.after(UsePower("A", "wall_of_force", way, at=Cell(4, 4)), 12).battle
    walker = evolve(staged["B"], at=Cell(*start))

    assert battle.barriers.bit_count() == 6
    assert moves.flood(battle, walker, 30).cost(Cell(*beyond)) > 8
    assert sight.is_walled_off(battle, Cell(*start), Cell(*beyond))


def test_armoury_tunes_only_the_main_gun():
    def damage(weapon):
        staged = scene("A....b", A=officer(gear=["pistol", "carbine"], conditions=["tuned_gun"]))
        return staged.after(Shoot("A", weapon, target="b"), 10, 1).damage("b")

    assert (damage("pistol"), damage("carbine")) == (2, 3)


def test_the_odds_of_data_skip_count_the_carrier_s_will():
    staged = scene("A....b", A=officer("data_skip"), loot=carried("b", "data"))

    assert staged.odds(UsePower("A", "data_skip", **at(5))).chances["then_unresisted"] == 0.75


def test_a_hijacked_robot_takes_its_loot_home_when_the_hijackers_have_gone():
    staged = scene("A....b", A=officer("control_robot"), b=ROBOT, loot=carried("b"))
    staged.play(UsePower("A", "control_robot", target="b"), 20, 1, Leave("A"), Leave("R"))

    assert [len(staged.battle.secured(seat)) for seat in (0, 1)] == [0, 1]


def test_an_officer_cannot_be_bribed():
    staged = scene("A....b", A=officer(gear=["pistol"]), b=officer(conditions=["bribe"]))
    staged.asking = True

    assert staged.after(pistol(), 10, 1).damage("b") == 3
