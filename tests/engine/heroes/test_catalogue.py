"""For each entry of each catalogue, a situation that it changes as its text says."""

import pytest

from engine.board.cells import Cell
from engine.heroes import answers as say
from engine.heroes import crews
from engine.heroes.queries import checks, fights, jobs, moves, shots
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import Phase
from engine.kernel.derived import evolve
from engine.kernel.rulebook import Options
from tests.engine.heroes import probes as p
from tests.engine.heroes.staging import Loose, apart, content, crew, faults, state

OUT, FIT = "out_of_action", (0, 0)
HURT = {"wounds": 1}
SHAKEN = {"shock": 2}
DOWN = {"wounds": 1, "marks": ["prone"]}
ARMORED = {"traits": ["armored"]}
SOULLESS = {"traits": ["soulless"]}
A, B = p.harm("A"), p.harm("b")

PACE = p.figure(p.farthest)
WOUNDS = p.figure(lambda _, who: who.most_wounds)
SHOOTS, SHOT_AT = p.shot(p.needs), p.shot(p.needs, "b")
SHOT_WOUNDS, WOUNDED_BY_SHOT = p.shot(p.to_wound), p.shot(p.to_wound, "b")
FIGHTS, FOUGHT = p.fight(p.to_fight), p.fight(p.to_fight, "b")
BY_HAND = p.fight(p.by_hand)
DICE = p.both(p.shot(p.sides), p.fight(lambda own, *_: own.sides))
FLIES = p.legal(say.Move("A", Cell(3, 0)), "A.#.....b")
JAMS = p.fired(p.ammo, {"shoot": [1]})
RECOVERS = p.figure(p.recovery, own={"shock": 1})
REACH = p.figure(lambda _, who: fights.reach(who))
TIE = p.fought(B, {"fight": [5, 5], "wound": [7]})
SLAYS = {"fight": [6, 5], "wound": [9]}
TEAM_GUN = p.shot(p.needs, own={"guns": ["machine_gun"]})


def has_slot(kit):
    leader = {"role": "leader", "traits": kit.get("traits", [])}
    return not faults(crew(None, leader, *[{"role": "regular"}] * 4))


def daunts(name, read, resist):
    return p.used(name, read, {"daunt": [10], "resist": [resist]}, apart(3) + "......", "b")


TRAITS = {
    "amphibious": (
        p.played(A, [say.Move("A", Cell(5, 0))], "A~~~~...b", {"swim": [2]}),
        (1, 0),
        FIT,
    ),
    "armored": (p.both(SHOT_AT, FOUGHT, WOUNDED_BY_SHOT, PACE), (5, 0, 0, 5), (6, -1, -1, 4)),
    "bloodthirsty": (
        p.both(FIGHTS, BY_HAND, p.legal(say.Hold("A"), apart(6))),
        (0, 0, True),
        (1, 1, False),
    ),
    "bodyguard": (
        p.fired(p.both(B, p.harm("c")), {"shoot": [5], "wound": [9]}, "A..b.c", who="b"),
        (OUT, FIT),
        (FIT, OUT),
    ),
    "brawler": (p.fought(B, {"fight": [2, 5, 9], "wound": [6]}), FIT, (1, 0)),
    "brute": (DICE, (10, 10), (None, 12)),
    "camouflage": (p.both(SHOT_AT, p.shot(p.needs, "b", apart(4, "-"))), (5, 6), (5, 7)),
    "cold_blooded": (p.fight(p.to_fight, other=HURT | SHAKEN), 0, 3),
    "concealed_weapon": (p.fought(p.rolled("fight"), {"fight": [5, 5, 5]}), 2, 3),
    "coolheaded": (p.both(RECOVERS, p.figure(p.recovery, own=DOWN)), (7, 7), (6, 7)),
    "cunning": (
        p.played(
            p.rolled("unlock"),
            [say.Work("A", "unlock", Cell(1, 0))],
            "A!" + p.ROW[2:],
            {"unlock": [2, 9]},
        ),
        1,
        2,
    ),
    "damaging_aura": (
        p.used("damaging_aura", p.harm("C"), {"shoot": [6], "wound": [7]}, "AC......b"),
        None,
        (1, 0),
    ),
    "deadeye": (SHOOTS, 5, 4),
    "defensive_fighter": (
        p.fought(p.rolled("fight"), {"fight": [4, 5, 4, 5], "wound": [2]}, who="b"),
        2,
        4,
    ),
    "deft": (
        p.played(
            lambda g: g["A"].actions,
            [say.Reload("A", "auto_rifle")],
            p.ROW,
            {},
            own={"empty": {"auto_rifle": 1}},
        ),
        0,
        1,
    ),
    "determined": (p.fight(p.to_fight, own=HURT | SHAKEN), -3, 0),
    "dodge": (p.fired(p.x_of("b"), {"shoot": [2]}, "A..b..=..", who="b"), 3, 7),
    "eagle_eyed": (p.profile, (12, 24, 1), (14, 28, 1)),
    "encouraging": (
        p.used("encouraging", p.harm("C"), {}, "A...........C...b", "C", C=SHAKEN),
        None,
        FIT,
    ),
    "energy_blast": (lambda kit: p.profile(p.plus(kit, guns=["bow"])), (9, 18, 1), (6, 12, 1)),
    "fancy_footwork": (TIE, FIT, (1, 0)),
    "fearless": (
        p.both(
            p.figure(p.recovery, own={"shock": 3}),
            p.fought(
                p.rolled("nerve"),
                {"nerve": [1], "fight": [5, 5]},
                "A.b",
                other={"traits": ["fearsome_presence"]},
            ),
        ),
        (9, 1),
        (7, 0),
    ),
    "fearsome_presence": (
        p.fought(p.rolled("fight"), {"nerve": [4], "fight": [5, 5]}, "A.b", who="b"),
        2,
        0,
    ),
    "ferocious": (BY_HAND, 0, 1),
    "flier": (FLIES, False, True),
    "flurry_of_blows": (p.fought(B, {"fight": [6, 5, 6, 5], "wound": [2, 2]}), (0, 1), (0, 2)),
    "gadgeteer": (p.mustered(lambda g: g["A"].sheet.gear, gear=[6, 6]), (), ("jetpack",)),
    "gentleman": (
        p.fought(p.both(B, lambda g: g.game.state.renown_earned(0)), SLAYS, "Ab....c"),
        (OUT, 0),
        ((1, 0), 1),
    ),
    "impervious": (
        p.both(p.shot(p.needs, own=HURT), p.figure(p.farthest, own=HURT)),
        (6, 4),
        (5, 5),
    ),
    "indomitable": (p.used("indomitable", A, own=SHAKEN), None, FIT),
    "infiltrator": (p.deployed(p.x_of("A")), 0, 6),
    "inspiring": (has_slot, False, True),
    "invulnerable": (
        p.played(A, [say.Recover("A")], p.ROW, {"recovery": [4, 9]}, own=SHAKEN),
        (0, 2),
        FIT,
    ),
    "killer": (SHOT_WOUNDS, 0, 1),
    "knife_thrower": (p.mustered(lambda g: g["A"].rounds, rounds=[7]), {}, {"throwing_knives": 4}),
    "large": (p.both(SHOT_AT, WOUNDS, BY_HAND), (5, 3, 0), (4, 4, 1)),
    "leader": (p.figure(lambda b, _: p.recovery(b, b.figures["C"]), "A...........C.b"), 6, 5),
    "leaper": (p.figure(p.longest_jump, "A..?........b"), 4, 6),
    "leech": (p.fought(A, {"fight": [8, 5], "wound": [7]}, own=HURT), (1, 0), FIT),
    "lightning_fast": (
        p.fired(B, {"shoot": [9], "lightning_fast": [8], "wound": [7]}, who="b"),
        (1, 0),
        FIT,
    ),
    "loads_of_ammo": (JAMS, 1, 0),
    "loyal": (
        p.played(A, [say.Recover("A")], "AC" + p.ROW[2:], {"recovery": [1]}, own=SHAKEN),
        "routed",
        (0, 2),
    ),
    "lucky": (p.fired(B, {"shoot": [9], "wound": [2, 9]}), (0, 1), OUT),
    "lunge": (p.fought(p.gap, {"fight": [5, 5]}, "A....b"), 1, 2),
    "master": (p.fight(lambda own, *_: own.dice), 1, 2),
    "master_of_concealment": (
        p.both(
            *(
                p.used("master_of_concealment", p.marked("A", "hiding"), drawing=row)
                for row in ("A=......b", p.ROW)
            )
        ),
        (None, None),
        (True, None),
    ),
    "medic": (
        p.both(
            *(
                p.used("medic", p.harm("C"), {"medic": [face]}, "AC......b", "C", C=HURT)
                for face in (5, 4, 1)
            )
        ),
        (None,) * 3,
        (FIT, (1, 0), (2, 0)),
    ),
    "mounted": (p.both(PACE, SHOOTS, SHOT_AT, FIGHTS), (5, 5, 5, 0), (8, 6, 6, 1)),
    "nerves_of_steel": (p.fired(B, {"shoot": [5], "wound": [2]}, who="b"), (0, 1), FIT),
    "night_vision": (p.shot(p.needs, drawing=apart(24), setup={"optional": ("night",)}), None, 8),
    "nine_lives": (p.fired(B, {"shoot": [5], "wound": [9]}, who="b"), OUT, (1, 0)),
    "observant": (
        p.both(
            p.shot(p.needs, drawing=apart(12), other={"marks": ["hiding"]}),
            p.shot(p.needs, other={"marks": ["creeping"]}),
        ),
        (None, 6),
        (5, 5),
    ),
    "pet": (p.both(FOUGHT, p.fired(B, {"shoot": [5], "wound": [9]}, who="b")), (0, OUT), (-1, FIT)),
    "poison": (p.fought(p.marked("b", "poisoned"), {"fight": [6, 5], "wound": [7]}), False, True),
    "psionics": (p.figure(lambda _, who: len(who.kit.abilities), own={"role": "hero"}), 1, 9),
    "pugilist": (p.fight(p.to_fight, own={"guns": []}), -1, 0),
    "quick": (PACE, 5, 6),
    "ranged_fighter": (DICE, (10, 10), (12, 8)),
    "ranger": (p.figure(p.farthest, "A,=,,,,,,b"), 2, 5),
    "regenerate": (p.turn_ends(A, own=HURT), (1, 0), FIT),
    "running_attack": (
        p.fought(p.rolled("fight"), {"fight": [6, 5, 5, 5], "wound": [9]}, "A.b..c"),
        2,
        4,
    ),
    "shape_shifter": (
        p.used("shape_shifter", lambda g: (g["A"].kit.close_weapon, g["A"].shock), own=SHAKEN),
        None,
        ("axe", 2),
    ),
    "sixth_sense": (p.fired(B, {"shoot": [9, 2], "wound": [9]}, who="b"), OUT, FIT),
    "slippery": (p.legal(say.Move("A", Cell(0, 0)), "..Ab"), False, True),
    "small": (p.both(SHOT_AT, WOUNDS, BY_HAND), (5, 3, 0), (6, 2, -1)),
    "smart": (
        p.figure(lambda b, who: jobs.unlocking(b, who, Cell(1, 0)).target_number, "A!" + p.ROW[2:]),
        5,
        4,
    ),
    "sniper": (p.fired(B, {"shoot": [2, 9], "wound": [9]}), FIT, OUT),
    "solid_as_a_rock": (
        p.fought(
            lambda g: sum(e.tag == "answered" for e in g.events),
            {"fight": [6, 5], "wound": [2]},
            who="b",
        ),
        2,
        1,
    ),
    "soulless": (
        p.both(SHOT_AT, p.fired(B, {"shoot": [5], "wound": [2]}, who="b")),
        (5, (0, 1)),
        (4, FIT),
    ),
    "sprinter": (p.used("sprinter", lambda g: (g["A"].at.x, g["A"].actions)), None, (3, 2)),
    "steady": (p.shot(p.needs, own=HURT | SHAKEN), 8, 5),
    "stealthy": (SHOT_AT, 5, 6),
    "street_fighter": (p.fight(p.to_fight, drawing="cAb"), -1, 0),
    "strong": (
        p.both(
            TEAM_GUN,
            p.figure(lambda b, who: jobs.smashing(b, who, Cell(1, 0)).target_number, "A+..b"),
        ),
        (None, 5),
        (5, 4),
    ),
    "stun": (
        p.used("stun", p.both(p.harm("C"), B, p.harm("d")), drawing="AC.bd"),
        None,
        ((0, 1), (0, 1), FIT),
    ),
    "summoner": (p.used("summoner", lambda g: len(g.game.state.friends(0))), None, 4),
    "swordsman": (p.both(FIGHTS, p.fight(p.to_fight, own={"close_weapon": "axe"})), (0, 0), (0, 1)),
    "thundering_charge": (
        p.both(FIGHTS, p.fight(lambda _, theirs, __: checks.bonus(theirs), "b")),
        (0, 0),
        (1, 0),
    ),
    "tough_as_nails": (WOUNDS, 3, 4),
    "two_fisted": (p.fought(B, SLAYS | {"off_hand": [7]}, who="b"), OUT, FIT),
    "two_guns": (
        p.both(p.burst, p.shot(p.needs, own={"guns": ["bow", "shotgun"]})),
        ((2, 1), None),
        ((2, 0), 5),
    ),
    "unstoppable": (
        p.fought(
            p.both(p.harm("c"), p.harm("d")),
            {"fight": [6, 5] * 3, "wound": [9] * 3},
            "Ab....c....d",
        ),
        (FIT, FIT),
        (OUT, OUT),
    ),
    "veteran": (DICE, (10, 10), (12, 12)),
    "butterfingers": (FIGHTS, 0, -1),
    "faint_hearted": (RECOVERS, 7, 8),
    "frail": (WOUNDS, 3, 2),
    "green": (DICE, (10, 10), (8, 8)),
    "gun_shy": (SHOT_WOUNDS, 0, -1),
    "heavy_trigger": (p.fired(p.ammo, {"shoot": [1], "ammo": [3]}), 1, "spent"),
    "hungover": (p.figure(lambda _, who: who.wounds), 0, 1),
    "poor_shot": (SHOOTS, 5, 6),
    "sickly": (WOUNDED_BY_SHOT, 0, 1),
    "slow": (PACE, 5, 4),
    "timid": (p.fought(lambda g: g["A"].actions, {"nerve": [4], "fight": [5, 5]}, "A.b"), 0, 2),
    "unlucky": (p.fired(B, {"shoot": [2, 9], "wound": [9]}, who="b"), FIT, OUT),
    "cause_fear": (
        p.both(
            daunts("cause_fear", p.gap, 8),
            daunts("cause_fear", B, 5),
            daunts("cause_fear", p.marked("b", "helpless"), 2),
            daunts("cause_fear", B, 1),
        ),
        (None,) * 4,
        (8, (0, 1), True, "fled"),
    ),
    "denizen_of_the_outer_dark": (
        p.both(p.shot(p.sides, "b"), p.fight(lambda own, *_: own.sides, "b")),
        (10, 10),
        (8, 8),
    ),
    "extended_reach": (p.fought(p.gap, {"fight": [5, 5]}, apart(6)), 1, 6),
    "fire_breathing": (
        p.launched(B, Cell(12, 0), {"shoot": [9], "wound": [9]}, apart(12)),
        None,
        OUT,
    ),
    "gaping_maw": (
        p.fought(p.both(p.harm("c"), p.harm("d")), SLAYS, "Ab...........cd"),
        (FIT, FIT),
        ((0, 1), FIT),
    ),
    "god_like": (
        p.both(p.fired(B, {"shoot": [5], "wound": [9]}, who="b"), p.shot(p.needs, own=HURT)),
        (OUT, 6),
        ((1, 0), 5),
    ),
    "huge": (p.both(SHOT_AT, WOUNDED_BY_SHOT, WOUNDS, BY_HAND), (5, 0, 3, 0), (3, -2, 6, 2)),
    "mesmerize": (
        p.both(
            daunts("mesmerize", B, 7),
            daunts("mesmerize", p.marked("b", "helpless"), 3),
            daunts("mesmerize", lambda g: g["b"].seat, 2),
        ),
        (None,) * 3,
        ((0, 1), True, 0),
    ),
    "predatory": (
        p.both(
            p.figure(lambda b, who: moves.pace(b, who, creeping=True)),
            p.deployed(p.marked("A", "hiding")),
        ),
        (3, False),
        (5, True),
    ),
    "tunneler": (
        p.played(p.marked("A", "buried"), [say.Move("A", Cell(3, 0))], "A.#.....b", {}),
        None,
        True,
    ),
}


def spare_cards(kit):
    """How many cards a crew with Advanced Comms is dealt, against this figure."""
    forces = (crew(), crew("advanced_comms"))
    game = Loose(
        state(
            "A.........bc",
            battle={"phase": Phase.DEAL, "play": None},
            setup={"forces": forces},
            A=kit,
        )
    )
    return [len(each.cards) for each in game.events if each.tag == "dealt"][1]


def turret(kit):
    battle = state("A." + p.ROW[26:], battle={"hands": ((), ())}, A=kit)
    game = Loose(battle, shoot=[5], wound=[7])
    return B(game.play(say.Use("A", "autonomous_turret"))) if kit else None


GEAR = {
    "autonomous_turret": (turret, None, (1, 0)),
    "combat_drugs": (p.used("combat_drugs", A, target="A", own=SHAKEN), None, FIT),
    "comms_jammer": (spare_cards, 3, 2),
    "drone": (p.can_lob_blind, False, True),
    "exoskeleton": (p.both(PACE, TEAM_GUN), (5, None), (6, 5)),
    "extra_ammo": (JAMS, 1, 0),
    "heavy_armor": (
        p.both(SHOT_AT, WOUNDED_BY_SHOT, PACE, TEAM_GUN),
        (5, 0, 5, None),
        (6, -2, 4, 5),
    ),
    "holo_suit": (
        p.both(
            SHOT_AT,
            p.fired(
                lambda g: len(g["b"].lost), {"shoot": [6], "wound": [7], "mishap": [1]}, who="b"
            ),
        ),
        (5, 0),
        (6, 1),
    ),
    "jetpack": (
        p.played(
            lambda g: g["A"].has("flies"), [say.Move("A", Cell(3, 0))], "A.#.....b", {"mishap": [1]}
        ),
        None,
        False,
    ),
    "medi_pack": (
        p.used("medi_pack", lambda g: (g["C"].wounds, g["C"].prone), {}, "AC......b", "C", C=DOWN),
        None,
        (0, False),
    ),
    "micro_launcher": (
        p.legal(say.Launch("A", "grenade_launcher", Cell(9, 0)), p.ROW),
        False,
        True,
    ),
    "phase_suit": (
        p.played(A, [say.Move("A", Cell(3, 0))], "A.#.....b", {"mishap": [2], "wound": [7]}),
        None,
        (1, 0),
    ),
    "psionic_helmet": (p.mustered(lambda g: g["A"].sheet.powers), (), ("rally",)),
    "servo_gauntlet": (p.both(FIGHTS, BY_HAND), (0, 0), (1, 1)),
    "spotter_eye": (p.figure(lambda _, who: who.has("spots")), False, True),
    "teleporter_belt": (
        p.both(
            *(
                p.used(
                    "teleporter_belt",
                    p.x_of("A"),
                    {"direction": [3], "deviation": [3]},
                    at=Cell(x, 0),
                )
                for x in (24, 25)
            )
        ),
        (None, None),
        (27, 31),
    ),
}

POWERS = {
    "rally": (p.used("rally", A, {"recovery": [7]}, own=SHAKEN), None, FIT),
    "crush": (
        p.shot(p.both(p.needs, p.to_wound), drawing=apart(4, "="), other=ARMORED),
        (8, -1),
        (6, 0),
    ),
    "deflect": (p.fired(A, {"shoot": [2], "deflect": [5], "wound": [7]}, who="b"), FIT, (1, 0)),
    "heal": (
        p.both(*(p.used("heal", p.harm("C"), {}, "AC......b", "C", C=c) for c in (HURT, SHAKEN))),
        (None, None),
        (FIT, FIT),
    ),
    "leap": (
        p.used("leap", p.x_of("A"), {"leap_length": [7], "jump": [5]}, "A?????..........b"),
        None,
        7,
    ),
    "push": (
        p.used("push", p.both(B, p.gap), {"push": [5]}, apart(3) + "......", at=Cell(3, 0)),
        None,
        ((0, 1), 9),
    ),
    "shield": (
        p.used(
            "shield",
            lambda g: shots.shot(g.game.state, g["b"], "auto_rifle", g["A"]).check.target_number,
            drawing=apart(5),
        ),
        None,
        7,
    ),
    "telekinetic_grab": (
        p.used(
            "telekinetic_grab",
            B,
            {"telekinetic_grab": [8], "wound": [6]},
            apart(3),
            at=Cell(3, 0),
            point=Cell(3, 0),
        ),
        None,
        (1, 0),
    ),
}

AGAINST_ARMOUR = p.shot(p.to_wound, own={"traits": ["strong"]}, other={"gear": ["heavy_armor"]})
BLASTS = p.shot(p.both(p.needs, p.to_wound), own={"traits": ["strong"]})
FIELD = " ".join(["." * 20] * 3 + ["A......b............"] + ["." * 20] * 3)


def thrown(read, dice=None, **more):
    return p.launched(read, Cell(7, 3), {"throw": [4]} | (dice or {}), FIELD, **more)


def shelled(face):
    return p.launched(
        p.both(p.covered, p.ammo),
        Cell(9, 3),
        {"shoot": [face], "misfire": [6], "wound": [2]},
        FIELD,
    )


def spent_by(face):
    return p.fired(p.ammo, {"shoot": [face], "ammo": [5], "wound": [2]})


GUNS = {
    "auto_pistol": (p.both(p.profile, p.burst), ((6, 12, 1), None)),
    "auto_rifle": (p.both(p.profile, p.burst), ((12, 24, 1), (2, 1))),
    "submachine_gun": (p.both(p.profile, p.burst), ((6, 12, 1), (2, 1))),
    "machine_gun": (p.both(p.profile, p.burst, SHOOTS), ((18, 36, 2), (2, 0), None)),
    "blaster_pistol": (p.both(p.profile, BLASTS), ((6, 12, 1), (6, 1))),
    "blaster_rifle": (p.both(p.profile, BLASTS), ((12, 24, 1), (6, 1))),
    "heavy_blaster": (p.both(p.profile, BLASTS, SHOOTS), ((18, 36, 1), (6, 1), None)),
    "grenade_launcher": (shelled(5), (9, 0)),
    "laser_pistol": (p.both(p.profile, AGAINST_ARMOUR), ((8, 16, 2), -1)),
    "laser_rifle": (p.both(p.profile, AGAINST_ARMOUR), ((16, 32, 2), -1)),
    "heavy_laser": (p.both(p.profile, AGAINST_ARMOUR, p.burst), ((24, 47, 2), 0, (2, 1))),
    "mazer": (
        p.both(p.profile, AGAINST_ARMOUR, p.shot(p.needs, drawing=apart(4, "="))),
        ((8, 16, 2), -1, 5),
    ),
    "rocket_launcher": (
        p.both(shelled(5), p.launched(p.ammo, Cell(9, 3), {"shoot": [1], "misfire": [6]}, FIELD)),
        ((21, 0), "spent"),
    ),
    "shotgun": (
        p.both(p.profile, p.fired(p.harm("c"), {"shoot": [2, 6], "wound": [9]}, "A...bc")),
        ((6, 12, 1), OUT),
    ),
    "sniper_rifle": (p.profile, (16, 32, 1)),
    "stunner": (
        p.both(
            AGAINST_ARMOUR,
            p.shot(p.to_wound, other=SOULLESS),
            p.shot(p.to_wound, other={"traits": ["large", "armored"]}),
        ),
        (-1, 1, -2),
    ),
    "flamer": (
        p.launched(
            p.both(B, p.harm("c"), p.ammo),
            Cell(8, 0),
            {"shoot": [6, 9], "wound": [5, 5]},
            "A...b...c",
        ),
        ((1, 0), (0, 1), 1),
    ),
    "thrown_spear": (p.both(spent_by(5), p.shot(p.needs, drawing=apart(4))), (1, 8)),
    "bow": (p.both(p.profile, spent_by(1)), ((9, 18, 1), "spent")),
    "crossbow": (
        p.both(spent_by(5), SHOT_WOUNDS, p.shot(p.to_wound, drawing=apart(10))),
        (1, 1, 0),
    ),
    "frag_grenade": (thrown(p.both(p.covered, B), {"wound": [5]}), (9, (1, 0))),
    "goo_grenade": (
        p.both(*(thrown(p.marked("b", "stuck"), {"break_free": [f]}) for f in (7, 8))),
        (True, False),
    ),
    "shock_grenade": (
        p.both(
            thrown(B, {"wound": [10]}),
            thrown(B, {"wound": [4]}, other={"traits": ["soulless", "armored"]}),
        ),
        ((1, 1), (1, 0)),
    ),
    "smoke_grenade": (
        thrown(lambda g: shots.why_no_shot(g.game.state, g["b"], "auto_rifle", g["A"])),
        "No line of sight.",
    ),
    "stun_grenade": (p.both(thrown(B), thrown(B, other=SOULLESS)), ((0, 2), FIT)),
    "throwing_knives": (
        p.fired(
            lambda g: shots.ready(g["A"]), {"shoot": [2]}, own={"rounds": {"throwing_knives": 1}}
        ),
        [],
    ),
    "energy_bolt": (p.profile, (6, 12, 1)),
    "aura": (SHOOTS, None),
    "fiery_breath": (p.launched(p.ammo, Cell(3, 0), {"shoot": [2]}, apart(3)), 0),
    "crushing_will": (p.both(JAMS, AGAINST_ARMOUR), (0, 0)),
}

_CLOSE = {
    "knife": (
        p.both(TIE, p.fought(B, {"fight": [5, 5]}, other={"close_weapon": "axe"})),
        (FIT, FIT),
        ((1, 0), FIT),
    ),
    "sword": (FIGHTS, 0, 1),
    "spear": (REACH, 1, 2),
    "axe": (BY_HAND, 0, 1),
    "club": (p.fought(B, {"fight": [6, 5], "wound": [6]}), (1, 0), (0, 2)),
    "whip": (
        p.both(
            p.fought(A, {"fight": [2, 9], "wound": [9]}, apart(6)),
            p.fought(p.marked("b", "helpless"), SLAYS, apart(6)),
        ),
        (OUT, False),
        (FIT, True),
    ),
}
DEADLY = p.fought(B, {"fight": [10, 9], "wound": [2]})
CLOSE_WEAPONS = _CLOSE | {
    f"powered_{name}": (p.both(probe, DEADLY), (without, (0, 1)), (with_it, OUT))
    for name, (probe, without, with_it) in _CLOSE.items()
}

CASES = [
    *((name, {"traits": [name]}, *row) for name, row in TRAITS.items()),
    *((name, {"gear": [name]}, *row) for name, row in GEAR.items()),
    *((name, {"powers": [name]}, *row) for name, row in POWERS.items()),
    *((name, {"close_weapon": name}, *row) for name, row in CLOSE_WEAPONS.items()),
]


@pytest.mark.parametrize(
    ("kit", "probe", "without", "with_it"), [pytest.param(*row, id=name) for name, *row in CASES]
)
def test_an_entry_changes_the_outcome_as_its_text_says(kit, probe, without, with_it):
    assert (probe({}), probe(kit)) == (without, with_it)
    assert without != with_it


@pytest.mark.parametrize("name", GUNS)
def test_a_gun_does_as_its_text_says(name):
    probe, expected = GUNS[name]

    assert probe({"guns": [name]}) == expected


def roster(leader=0, specialist=0, regular=0, grunts=0, traits=()):
    counts = {"leader": leader, "specialist": specialist, "regular": regular, "grunts": grunts}
    return [{"role": role, "traits": list(traits)} for role, n in counts.items() for _ in range(n)]


def is_legal(*members):
    return lambda trait: not faults(crew(trait, *members))


def begun(read, **dice):
    def probe(trait):
        forces = (crew(trait, *roster(1, 1)), crew(None, *roster(1)))
        setup = RULEBOOK.arrange(
            content(), Options(1, scenario="shootout", forces=forces, players=2)
        )
        battle = evolve(RULEBOOK.start(content(), setup), deployed=(0, 1))
        return read(Loose(battle, roll_off=[2, 1], **dice))

    return probe


CREW_TRAITS = {
    "above_average": (is_legal(*roster(regular=3, traits=["quick", "deadeye"])), False, True),
    "advanced_comms": (
        begun(lambda g: [len(e.cards) for e in g.events if e.tag == "dealt"]),
        [2, 1],
        [3, 1],
    ),
    "distress_beacon": (begun(lambda g: len(g.game.state.force(0)), relief=[5]), 2, 4),
    "heroes_all": (is_legal(*roster(specialist=4)), False, True),
    "horde": (is_legal(*roster(leader=1, grunts=4)), False, True),
    "legendary": (begun(lambda g: g.game.state.renown_left(0)), 0, 3),
    "special_ops": (is_legal(*roster(specialist=1, regular=6)), False, True),
    "tactical": (is_legal(*roster(1, 2, 2)), False, True),
    "workshop": (begun(lambda g: g["A1"].sheet.gear, gear=[1, 2]), (), ("combat_drugs",)),
}
FOR_ALL = {
    **{name: name for name in ["amphibious", "armored", "bloodthirsty", "camouflage", "deadeye"]},
    **{name: name for name in ["eagle_eyed", "fearless", "ferocious", "loyal", "quick", "ranger"]},
    **{"cool_headed": "coolheaded", "fliers": "flier", "infiltrators": "infiltrator"},
    **{"killers": "killer", "shapeshifters": "shape_shifter", "stable": "mounted"},
    **{"soulless": "soulless", "stealthy": "stealthy"},
}


@pytest.mark.parametrize("name", CREW_TRAITS)
def test_a_crew_trait_changes_the_crew_as_its_text_says(name):
    probe, without, with_it = CREW_TRAITS[name]

    assert (probe(None), probe(name)) == (without, with_it)


@pytest.mark.parametrize(("name", "trait"), FOR_ALL.items())
def test_a_crew_trait_gives_every_figure_its_trait_once(name, trait):
    forces = (crew(name, *roster(1, 0, 1, 1)), crew())
    figures = RULEBOOK.start(content(), state("A.b", setup={"forces": forces}).setup).force(0)
    probe, _, with_it = TRAITS[trait]

    assert [each.sheet.traits for each in figures] == [(trait,)] * 5
    assert probe({"traits": [trait, trait]}) == with_it


def test_the_tables_cover_the_whole_of_each_catalogue():
    pack = content()
    kinds = [each.kind for each in pack.trait.values()]

    assert (TRAITS.keys(), GEAR.keys()) == (pack.trait.keys(), pack.gear.keys())
    assert (POWERS.keys(), GUNS.keys()) == (pack.power.keys(), pack.gun.keys())
    assert CLOSE_WEAPONS.keys() == pack.close_weapon.keys()
    assert (CREW_TRAITS | FOR_ALL).keys() == pack.crew_trait.keys()
    assert [kinds.count(each) for each in ("common", "leader", "negative", "monster")] == [
        62,
        21,
        12,
        10,
    ]
    assert (len(pack.crew_trait), len(pack.gear_table["random_gear"].rows)) == (28, 15)
    assert len(RULEBOOK.ready(pack, crews.STANDARD)) == 6
