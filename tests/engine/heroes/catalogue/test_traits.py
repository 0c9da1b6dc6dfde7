"""For each trait, a situation that it changes as its text says."""

import pytest

from engine.board.cells import Cell
from engine.heroes import answers as say
from engine.heroes.queries import checks, jobs, moves
from tests.engine.heroes.catalogue import probes as p
from tests.engine.heroes.catalogue.situations import (
    BY_HAND,
    DICE,
    DOWN,
    FIGHTS,
    FIT,
    FLIES,
    FOUGHT,
    HURT,
    JAMS,
    OUT,
    PACE,
    RECOVERS,
    SHAKEN,
    SHOOTS,
    SHOT_AT,
    SHOT_WOUNDS,
    SLAYS,
    TEAM_GUN,
    TIE,
    WOUNDED_BY_SHOT,
    WOUNDS,
    A,
    B,
    assert_changes,
)
from tests.engine.heroes.staging import apart, content, crew, faults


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


@pytest.mark.parametrize("name", TRAITS)
def test_a_trait_changes_the_outcome_as_its_text_says(name):
    assert_changes({"traits": [name]}, *TRAITS[name])


def test_every_trait_is_tried():
    assert TRAITS.keys() == content().trait.keys()


def test_each_list_has_as_many_traits_as_the_books():
    kinds = [each.kind for each in content().trait.values()]
    counts = [kinds.count(each) for each in ("common", "leader", "negative", "monster")]

    assert counts == [62, 21, 12, 10]


def test_an_off_hand_that_only_matches_the_winner_wards_off_nothing():
    probe = p.fought(B, SLAYS | {"off_hand": [6]}, who="b")

    assert probe({"traits": ["two_fisted"]}) == OUT
