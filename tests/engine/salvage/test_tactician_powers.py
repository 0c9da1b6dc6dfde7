"""The tactician uses each power and item that a ready crew owns, where it helps."""

import pytest
from attrs import evolve

from engine.kernel.dice import Stream
from engine.salvage import answers as say
from engine.salvage import mustering
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Lasting, Phase, Turn
from engine.skirmish.state import NOWHERE
from tests.engine.salvage.staging import Scene, carried, content, officer, scene, soldier
from tests.support.skirmishes import content_with

DONE = Turn(begun=True, over=True)
ROBOT = soldier("trooper", robot=True)
INLAND = "." + " ." * 13
BEFORE = {"battle": {"phase": Phase.PREPARATION, "round": 0}}
MARKED = Lasting("designated", content().condition["designated"], "target_designation", "b")
FAR_LOOT = "A..................$"
FLEEING = {"loot": carried("B")}

BOARDS = {
    "adrenaline_surge": (FAR_LOOT, {}),
    "antigravity_projection": (" ".join(["A.::::::::::::$", *["..::::::::::::"] * 14]), {}),
    "armour_plates": (FAR_LOOT, {}),
    "armoury": ("AB", {"B": soldier("trooper"), **BEFORE}),
    "bait_and_switch": ("A..........b", {"loot": carried("b")}),
    "break_lock": ("A..........B%", {}),
    "bribe": ("A", BEFORE),
    "camouflage": (FAR_LOOT, {}),
    "cancel_power": ("A.B................b", {"marked": "B"}),
    "command": ("A..........B$", {"waiting": "B", "battle": {"followers": ()}}),
    "concealed_firearm": ("Ab", {"b": soldier("commando")}),
    "control_robot": ("A..........b", {"b": ROBOT}),
    "coordinated_fire": (FAR_LOOT, {}),
    "dark_energy": ("A..........b", {}),
    "data_jump": (
        f"{INLAND} ..........C {INLAND[:5]} ..............A.B",
        {"loot": carried("B", "data")},
    ),
    "data_knock": ("A..........B$", {}),
    "data_skip": ("A..........b", {"loot": carried("b", "data")}),
    "destroy_weapon": ("A..........b", {"b": soldier("gunner")}),
    "drone": (FAR_LOOT, {}),
    "electromagnetic_pulse": ("A..........b", {"b": ROBOT}),
    "energy_shield": (FAR_LOOT, {}),
    "fling": ("Ab", {"b": soldier("commando", fight=4), "loot": carried("b")}),
    "fortune": (FAR_LOOT, {}),
    "heal": ("A.B", {"B": soldier(health=3)}),
    "holographic_wall": ("A.B..........b", {"b": soldier("trooper"), **FLEEING}),
    "life_leach": ("A..........b", {}),
    "lift": (f"{INLAND} ..............A.B", FLEEING),
    "mystic_trance": ("A", BEFORE),
    "power_spike": (FAR_LOOT, {"gear": ["carbine"]}),
    "psionic_fire": ("A...bc", {}),
    "psychic_shield": (FAR_LOOT, {}),
    "pull": ("A..........b$", {}),
    "puppet_master": ("A.B", {"down": "B"}),
    "quick_step": (f"{INLAND} ..............Ab", {"b": soldier("commando"), "loot": carried("A")}),
    "regenerate": (FAR_LOOT, {"health": 10}),
    "remote_firing": ("A.B......b", {"B": ROBOT}),
    "remote_guidance": ("AB", {"B": ROBOT, **BEFORE}),
    "repair_robot": ("A.B", {"B": soldier(robot=True, health=3)}),
    "rewire_robot": ("AB", {"B": ROBOT, **BEFORE}),
    "suggestion": ("A..........b", {"loot": carried("b")}),
    "target_designation": ("A..........b", {}),
    "target_lock": ("A#.........bc .#.........de", {"gear": ["grenade_launcher"]}),
    "temporary_upgrade": (FAR_LOOT, {}),
    "toxic_claws": (FAR_LOOT, {}),
    "toxic_secretion": ("AB", BEFORE),
    "transport": ("A.B................$", {}),
    "void_blade": (FAR_LOOT, {"gear": ["hand_weapon"]}),
    "wall_of_force": ("A.B..........b", {"b": soldier("trooper"), **FLEEING}),
}


def order(battle, waiting=""):
    """What A is told to do, when its friends have acted."""
    for each in battle.friends(0):
        if each.id not in ("A", waiting) and battle.round:
            battle = battle.changed(each.id, turn=DONE)
    staged = Scene(battle).after()
    return RULEBOOK.tactician(Stream(b"test", "bot")).choose(staged.game.view(0))


def order_with(power, drawing, gear=(), health=16, **more):
    return order_of(officer(power, gear=gear, health=health), drawing, **more)


def order_of(boss, drawing, down="", marked="", waiting="", **more):
    battle = scene(drawing, A=boss, **more).battle
    if down:
        battle = battle.changed(down, at=NOWHERE, fate="down", downs=1, health=0)
    if marked:
        battle = battle.changed(marked, conditions=(MARKED,))
    return order(battle, waiting)


def test_every_power_of_a_ready_crew_has_a_board():
    officers = (who for crew in content().crew.values() for who in (crew.captain, crew.first_mate))

    assert {power for who in officers for power in who.powers} <= set(BOARDS)


@pytest.mark.parametrize("power", BOARDS)
def test_it_uses_a_power_where_that_helps(power):
    drawing, more = BOARDS[power]

    answer = order_with(power, drawing, **more)

    assert isinstance(answer, say.UsePower), answer
    assert answer.power == power


@pytest.mark.parametrize("power", ["antigravity_projection", "cancel_power", "wall_of_force"])
def test_it_leaves_a_power_alone_where_that_does_nothing(power):
    assert isinstance(order_with(power, FAR_LOOT), say.Move)


def test_it_walks_up_to_use_a_flame_power():
    answer = order_with("psionic_fire", "A.........bc ..........de", loot=carried("b"))

    assert isinstance(answer, say.Move)
    assert 4 <= answer.at.x <= 6


def test_a_medic_treats_the_wounded():
    battle = scene("AB", A=soldier("medic"), B=soldier(health=3)).battle

    assert order(battle) == say.UseGear("A", "medic_kit", 0, target="B")


@pytest.mark.parametrize(("only", "used"), [("enemy", True), ("friend", False)])
def test_a_power_with_no_price_is_tried_on_a_fork(only, used):
    modded = content_with(
        "salvage",
        f"""
        [power.rockfall]
        name = "Rockfall"
        activation = 4
        aim = "figure"
        only = ["{only}"]
        effects = [{{ do = "hazard", bonus = 8 }}]
        """,
    )
    boss = evolve(officer(), powers={"rockfall": 4})
    battle = scene("A.B........b..$", A=boss).battle

    answer = order(evolve(battle, content=modded))

    assert (answer == say.UsePower("A", "rockfall", target="b")) is used
    assert isinstance(answer, say.UsePower) is used


def owner_of(power):
    """An officer of a ready crew, with all its other powers and its guns to choose from."""
    crews = (mustering.muster(content(), crew, 0) for crew in content().crew.values())
    return next(each for crew in crews for each in crew if power in each.powers)


ESCAPING = {"b": soldier("sentry"), "loot": carried("b", "data")}
SEALED = {**ESCAPING, "b": soldier("sentry", conditions=["energy_shield"])}
RIVAL_GUNS = dict.fromkeys("bcd", soldier("trooper"))


@pytest.mark.parametrize(
    ("power", "drawing", "more"),
    [
        ("bait_and_switch", "A..........b", ESCAPING),
        ("cancel_power", "A.B" + "." * 31 + "b", {"marked": "B", **FLEEING}),
        ("data_skip", "A..........b", SEALED),
        ("holographic_wall", "A.B..........bcd", RIVAL_GUNS | FLEEING),
        ("suggestion", "A..........b", ESCAPING),
        ("toxic_claws", "A#.......b .#........ .#........ .#........", {}),
    ],
)
def test_a_ready_officer_prefers_a_rare_power_to_its_others_when_the_time_comes(
    power, drawing, more
):
    assert getattr(order_of(owner_of(power), drawing, **more), "power", None) == power
