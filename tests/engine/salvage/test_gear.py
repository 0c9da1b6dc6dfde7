"""Each piece of gear, and each injury, in one situation: without it, and with it."""

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.salvage import events as ev
from engine.salvage.answers import (
    Device,
    Fight,
    Hold,
    Jump,
    Move,
    Point,
    Shoot,
    Spray,
    Unlock,
    UseGear,
    UsePower,
)
from engine.salvage.queries import abilities, attacks, moves, stats
from engine.salvage.state import Turn
from engine.skirmish.decisions import Accept, Decline
from tests.engine.salvage.staging import (
    carried,
    content,
    numbered,
    officer,
    pistol,
    scene,
    soldier,
)
from tests.engine.salvage.test_powers import CASES as POWERS
from tests.engine.salvage.test_powers import MARKED
from tests.support.script import only


def armed(name):
    """Its slots, its range, what it adds to the die, and what a score of 15 does to Armour 10."""
    gear, staged = content().gear[name], scene("Ab", A=officer(gear=[name], fight=0, shoot=0))
    battle = staged.battle
    held = next(each for each in staged["A"].gear if each.id == name)
    if gear.weapon.shape == "melee":
        attack = attacks.fight(battle, staged["A"], staged["b"])
    else:
        attack = attacks.shot(battle, staged["A"], staged["b"], held)
    roll = (
        attacks.aiming(battle, staged["A"], held, Cell(0, 35))
        if gear.weapon.shape == "grenade"
        else attack.roll
    )
    return (
        gear.slots,
        gear.weapon.range,
        sum(m.by for m in roll.modifiers),
        attack.harm.stages(15, False)[-1],
    )


WEAPONS = {
    "knife": (1, 0, 0, 4),
    "hand_weapon": (1, 0, 0, 5),
    "pistol": (1, 10, 0, 5),
    "carbine": (2, 24, 0, 5),
    "shotgun": (2, 12, 0, 6),
    "rapid_fire": (3, 24, 0, 5),
    "grenades": (1, 6, 0, 5),
    "grenade_launcher": (3, 16, -1, 5),
    "flamethrower": (2, 6, 0, 8),
    "long_pistol": (1, 14, 0, 5),
    "heavy_pistol": (1, 10, 0, 6),
    "match_pistol": (1, 10, 1, 5),
    "long_heavy_pistol": (1, 14, 0, 6),
    "folding_carbine": (1, 24, 0, 5),
    "heavy_carbine": (2, 24, 0, 6),
    "match_carbine": (2, 24, 1, 5),
    "folding_heavy_carbine": (1, 24, 0, 6),
    "long_shotgun": (2, 16, 0, 6),
    "heavy_shotgun": (2, 12, 0, 7),
    "folding_shotgun": (1, 12, 0, 6),
    "match_shotgun": (2, 12, 1, 6),
    "heavy_blade": (1, 0, 0, 6),
    "duelling_blade": (1, 0, 1, 5),
    "folding_rapid_fire": (2, 24, 0, 5),
    "heavy_rapid_fire": (3, 24, 0, 6),
    "match_launcher": (3, 16, 0, 5),
    "heavy_grenades": (1, 6, 0, 6),
    "heavy_flamethrower": (2, 6, 0, 9),
    "masterwork_carbine": (1, 24, 1, 6),
}


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_has_its_numbers_and_only_a_plain_one_can_be_destroyed(name):
    assert armed(name) == WEAPONS[name]
    assert bool(abilities.breakable(officer(gear=[name]))) == (
        content().gear[name].table == "general"
    )


def stat(name, **more):
    return lambda *gear: stats.value(officer(gear=gear, **more), name)


def suit(*gear):
    """Move, Armour, the dodge, Armour against a blast, and its guns."""
    staged = scene("A....b", b=officer(gear=gear))
    wearer, guns = staged["b"], [each.id for each in attacks.weapons(staged["b"], "gun")]
    armour = stats.armour(wearer), stats.armour(wearer, {"blast"})
    return stats.value(wearer, "move"), *armour, staged.bonuses(pistol())[1], *guns


BARE = (6, 9, 9, 3)


def unlocks(mark):
    return lambda *gear: scene(f"A{mark}", A=officer(gear=gear)).bonuses(Unlock("A", 0))[0]


def drowning(*gear):
    staged = scene("A", A=officer(gear=gear, will=0), legend={".": "deep_water"})
    return staged.after(Hold("A"), *[2] * stats.is_swimming(staged.battle, staged["A"])).damage("A")


def using(drawing, look, *script, aim=None, user=None, **cast):
    def run(*gear):
        staged = scene(drawing, A=officer(gear=gear, **(user or {})), **cast)
        return look(
            staged.after(*((UseGear("A", gear[0], **(aim or {})), *script) if gear else ()))
        )

    return run


def patient(s):
    return s["B"].health, s["B"].wounded, s["B"].poisoned


def shot_for(face, look):
    return lambda *gear: look(scene("A....b", b=officer(gear=gear)).after(pistol(), face, 1))


def jams(*gear):
    return scene("A....b", A=officer(gear=["pistol", *gear])).after(pistol(), 1, 1)["A"].jammed


def firing(mode, *dice):
    def run(*gear):
        staged = scene("A....b ...... ....c.", A=officer(gear=["pistol", *gear]))
        staged.play(Shoot("A", "pistol", mode * len(gear), "b"), *(dice if gear else dice[:2]))
        return staged.damage("b"), staged.damage("c"), "pistol" in staged["A"].types

    return run


def plasma(*gear):
    staged, order = scene("A..b", A=officer(gear=gear)), Spray("A", "plasmablaster", Cell(3, 0))
    if staged.refusal(order):
        return None
    return staged.after(order, 10, 1).damage("b"), bool(attacks.weapons(staged["A"], "flame"))


def wired(*gear):
    staged = scene("A.......b", b=officer(gear=gear))
    return staged.after(Move("A", Cell(4, 0)), *[Accept()] * len(gear))["b"].at.x


def flung(*gear):
    staged = scene("Ab", A=officer("fling"), b=officer(gear=gear))
    staged.play(UsePower("A", "fling", target="b"), 8, 5, Device(*gear) if gear else Decline())
    return staged["b"].stunned


def scrambled(*gear):
    staged = scene("Ab", A=officer(gear=gear), b=soldier(robot=True))
    return staged.after(Fight("A", "b"), 8, 1, *[Accept(), 19] * len(gear))["b"].fate


def drone(*hold):
    staged = scene("A", A=numbered(officer("drone"), "A1"), hold=hold).after(
        UsePower("A1", "drone"), 10
    )
    return stats.value(staged["A2"], "move"), stats.value(staged["A2"], "fight")


def suggestible(*gear):
    staged = scene("A....b", A=officer("suggestion"), b=officer(gear=gear))
    return not staged.refusal(UsePower("A", "suggestion", target="b"))


def cancelling(*powers):
    def run(*gear):
        staged = scene(
            "A.B", A=officer(*powers, gear=gear), B=evolve(soldier(), conditions=(MARKED,))
        )
        order = UsePower("A", "cancel_power", at=Cell(2, 0))
        if staged.refusal(order):
            return None
        return staged.bonuses(order)[0], staged.after(order, 12)["A"].turn.taken

    return run


def powered(power, face, look, *script, option=0, before=(), **user):
    """In the situation of the power's own test. `before` comes ahead of the gear's question."""
    case = POWERS[power]

    def run(*gear):
        own = (
            case.user | user | {"gear": [*case.user.get("gear", ()), *user.get("gear", ()), *gear]}
        )
        staged = scene(case.drawing, A=officer(power, **own), **case.cast)
        limited = gear and content().gear[gear[0]].per_game and not content().gear[gear[0]].unasked
        asked = [Device(gear[0], option)] if limited else []
        staged.play_while_it_fits(UsePower("A", power, **case.aim), face, *before, *asked, *script)
        return look(staged)

    return run


def worked(s):
    return only(s.events, ev.PowerSettled)[0].worked


def eased(power, by=2):
    return (
        powered(power, content().power[power].activation - by, worked, *POWERS[power].script),
        False,
        True,
    )


def unstrained(power, strain, option=0):
    run = powered(power, 20, lambda s: s.damage("A"), *POWERS[power].script, option=option)
    return run, content().power[power].strain, strain


def overborne(power, face):
    run = powered(power, 20, lambda s: only(s.events, ev.Tested)[0].passed, before=[face])
    return run, True, False


def raising(*gear):
    down = evolve(soldier(), fate="down", downs=1, health=0)
    staged = scene("AB", A=officer("puppet_master", gear=gear), B=down)
    staged = type(staged)(staged.battle.changed("B", at=Cell(-1, -1)))
    return staged.after(UsePower("A", "puppet_master"), 10, *map(Device, gear))["B"].on_board


def spiking(*gear):
    staged = scene("A", A=officer("power_spike", gear=gear))
    return staged.after(UsePower("A", "power_spike"), 8, *map(Device, gear)).damage("A")


def blade(*gear):
    staged = scene("A", A=officer("void_blade", gear=["hand_weapon", *gear]))
    staged.play(UsePower("A", "void_blade"), *[] if gear else [1])
    return len(staged["A"].conditions), len(staged.battle.deeds)


AILING = {"B": soldier(health=3, poisoned=True)}
TO_B = {"target": "B"}
CASES = {
    "deck": (unlocks("$"), 3, 9),
    "picks": (unlocks("%"), 3, 9),
    "filter_mask": (drowning, 3, 0),
    "medic_kit": (using("A.B", patient, aim=TO_B, **AILING), (3, True, True), (3, False, False)),
    "light_armour": (suit, BARE, (6, 10, 10, 3)),
    "heavy_armour": (suit, BARE, (5, 11, 11, 3)),
    "combat_armour": (suit, BARE, (6, 13, 13, 3, "pistol")),
    "shield": (suit, BARE, BARE),
    "advanced_deck": (
        lambda *g: scene("A$", A=officer(gear=["deck", *g], will=0)).bonuses(Unlock("A", 0))[0],
        6,
        8,
    ),
    "advanced_picks": (unlocks("%"), 3, 10),
    "integrated_filter_mask": (drowning, 3, 0),
    "nano_surgery_kit": (
        using("A.B", patient, aim=TO_B, **AILING),
        (3, True, True),
        (4, False, False),
    ),
    "assault_armour": (suit, BARE, (6, 13, 13, 3, "shotgun")),
    "shielded_light_armour": (suit, BARE, (6, 10, 10, 4)),
    "shielded_heavy_armour": (suit, BARE, (5, 11, 11, 4)),
    "energy_shield": (lambda *g: suit("shielded_light_armour", *g), (6, 10, 10, 4), (6, 11, 11, 4)),
    "combat_drugs": (
        lambda *g: stats.value(officer(conditions=[content().gear[n].dose for n in g]), "fight"),
        3,
        4,
    ),
    "pain_masker": (using("AB", patient, aim=TO_B, **AILING), (3, True, True), (7, False, True)),
    "gravity_suppressor": (
        lambda *g: scene("A", "50", A=officer(gear=g)).after(Jump("A", Cell(1, 0))).damage("A"),
        7,
        0,
    ),
    "jump_pack": (
        using("A###", lambda s: s["A"].at.x, Point("A", Cell(6, 0)), loot=carried("A")),
        0,
        6,
    ),
    "improved_drone": (drone, (6, 0), (7, 1)),
    "holographic_projector": eased("holographic_wall", 1),
    "surge_battery": (spiking, 1, 0),
    "robot_repair_kit": (
        using("AB", lambda s: s["B"].health, aim=TO_B, B=soldier(robot=True, health=3)),
        3,
        5,
    ),
    "light_fragmentation_armour": (suit, BARE, (6, 10, 11, 3)),
    "heavy_fragmentation_armour": (suit, BARE, (5, 11, 12, 3)),
    "grapplewire": (wired, 8, 5),
    "anti_toxin": (using("A", lambda s: s["A"].poisoned, user={"poisoned": True}), True, False),
    "psychic_shield": (suggestible, True, False),
    "plasmablaster": (plasma, None, (5, False)),
    "anti_gravity_patch": (
        using(
            "A",
            lambda s: moves.granted(s.battle, s["A"], 1),
            aim={"at": Cell(0, 0)},
            loot=carried("A"),
        ),
        3,
        6,
    ),
    "weapon_cage": (lambda *g: len(abilities.breakable(officer(gear=["carbine", *g]))), 1, 0),
    "extended_magazine": (jams, ("pistol",), ()),
    "robot_antenna": eased("remote_firing", 1),
    "jet_boots": (using("A", lambda s: stats.value(s["A"], "move")), 6, 9),
    "gill_suit": (drowning, 3, 0),
    "liftgloves": (flung, True, False),
    "hardsuit": (shot_for(12, lambda s: s["b"].stunned), True, False),
    "pulse_disperser": unstrained("electromagnetic_pulse", 0),
    "neutron_polarity_reverser": (cancelling(), None, (3, 1)),
    "hotshift_pack": (firing("hotshift", 10, 1, 10, 1), (2, 0, True), (2, 2, False)),
    "grapplegun": (
        using("A", lambda s: s["A"].at.x, 8, Point("A", Cell(1, 0)), heights="08"),
        0,
        1,
    ),
    "robot_scrambler": (scrambled, "", "shut_down"),
    "neural_chip": (stat("will"), 3, 4),
    "swiftsuit": (lambda *g: (stat("move")(*g), stat("move", move=7)(*g)), (6, 7), (7, 7)),
    "ablative_armour_plates": (
        shot_for(12, lambda s: (s.damage("b"), attacks.plates(s["b"]))),
        (5, 0),
        (3, 0),
    ),
    "data_virus": (using("A#$", lambda s: s.battle.loot[0].lock, aim={"at": Cell(2, 0)}), 14, 26),
    "power_selector": (firing("overcharge", 10, 1), (2, 0, True), (3, 0, True)),
    "pistol_belt": (jams, ("pistol",), ()),
    "micro_transporter": overborne("bait_and_switch", 15),
    "pickcaster": eased("break_lock"),
    "mindshackles": overborne("control_animal", 19),
    "dark_energy_crystal": unstrained("dark_energy", 0),
    "data_worm": unstrained("data_skip", 0),
    "enhanced_energy_shield": (
        powered("energy_shield", 20, lambda s: s["A"].conditions[0].absorbs),
        3,
        4,
    ),
    "robolock": overborne("control_robot", 19),
    "sensory_tendrils": eased("target_lock"),
    "binding_talisman": (powered("heal", 20, lambda s: s["B"].health, option=1), 8, 10),
    "psychic_resonator": unstrained("psychic_shield", 1, option=1),
    "flicker_light": eased("quick_step"),
    "mindspike": overborne("suggestion", 17),
    "phase_manipulator": unstrained("transport", 0, option=1),
    "focalizing_crystal": (blade, (0, 0), (1, 0)),
    "garkon_tick": eased("adrenaline_surge"),
    "reality_distorter": (cancelling("cancel_power"), (0, 1), (0, 0)),
    "razor_derringer": (
        powered("concealed_firearm", 20, lambda s: s.damage("b"), 6, 1, option=1),
        1,
        2,
    ),
    "hearthrike": (powered("heal", 10, worked, gear=["light_armour"]), False, True),
    "blessed_horthath": eased("fortune"),
    "cursed_idress": (raising, False, True),
}


@pytest.mark.parametrize("name", CASES)
def test_gear_does_what_it_says(name):
    look, without, with_it = CASES[name]

    assert (look(), look(name)) == (without, with_it)


def test_all_gear_that_can_be_had_is_tested():
    carried_gear = {name for name, each in content().gear.items() if each.table != "innate"}

    assert carried_gear == {*WEAPONS, *CASES}


def test_a_repair_kit_strengthens_the_power_but_helps_a_robot_once_in_a_turn():
    def mended(*treated):
        robot = soldier(robot=True, health=3, turn=Turn(treated=treated))
        staged = scene("AB", A=officer("repair_robot", gear=["robot_repair_kit"]), B=robot)
        return staged.after(UsePower("A", "repair_robot", target="B"), 10)["B"].health

    assert (mended(), mended("robot_repair_kit")) == (9, 8)


def test_a_heavy_gun_slows_whoever_has_no_harness():
    assert [
        stat("move")("rapid_fire", *suit) for suit in ([], ["heavy_armour"], ["combat_armour"])
    ] == [5, 5, 6]


def test_once_a_game_is_once_and_a_one_can_break_gear_for_good():
    twice = scene(
        "A....b", A=officer(gear=["pistol", "extended_magazine"], used=("extended_magazine",))
    )
    broken = scene("A....b", A=officer(gear=["pistol", "power_selector"]))

    assert twice.after(pistol(), 1, 1)["A"].jammed
    assert broken.after(Shoot("A", "pistol", "overcharge", "b"), 1, 1)["A"].broken == (
        "power_selector",
    )


def test_charges_that_were_used_in_earlier_games_stay_used():
    figure = officer(gear=["anti_toxin"], poisoned=True, worn=("anti_toxin",) * 2)

    assert scene("A", A=figure).refusal(UseGear("A", "anti_toxin"))


def injured(*injuries):
    figure = officer(injuries=injuries, untreated=True)
    staged = scene("A....b", b=figure)
    footing = sum(
        m.by for m in stats.stat_roll(staged.battle, staged["b"], "move", 12, "x").modifiers
    )
    found = {name: stats.value(figure, name) for name in figure.stats}
    return found | {
        "footing": footing,
        "dodge": staged.bonuses(pistol())[1],
        "followers": stats.limit(figure, "followers"),
    }


INJURIES = {
    "lost_toes": {"footing": (-2, -4)},
    "smashed_leg": {"move": (-1, -2), "footing": (-1, -2)},
    "crushed_arm": {"fight": (-1, -2), "dodge": (-1, -2)},
    "lost_fingers": {"shoot": (-1, -2)},
    "never_quite_as_strong": {"health": (-1, -2)},
    "psychological_scars": {"will": (-1, -2)},
    "lingering_injury": {"health": (-3, -4)},
    "smashed_jaw": {"followers": (-1, -2)},
    "lost_eye": {"dodge": (-1, -2)},
}


def test_each_injury_does_what_it_says_once_and_twice_and_no_more():
    whole, found = injured(), {}
    for name in content().injury:
        once, twice = injured(name), injured(name, name)
        found[name] = {k: (once[k] - v, twice[k] - v) for k, v in whole.items() if once[k] != v}

    assert found == INJURIES
    assert officer(injuries=["crushed_arm"]).stats["fight"] == 3


def test_a_cage_guards_the_biggest_weapon():
    caged = officer(gear=["knife", "carbine", "weapon_cage"])

    assert [each.id for each in abilities.breakable(caged)] == ["knife"]
