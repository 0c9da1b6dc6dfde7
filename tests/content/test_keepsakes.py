"""Sundown's Keepsakes: each changes a scene as its card says, and the set keeps its shape."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import (
    Attack,
    Charge,
    Dare,
    EndActivation,
    Interact,
    Lob,
    Move,
    Overwatch,
    Pass,
    Spend,
)
from engine.frontier.campaign.build import THEMES, themes_of
from engine.frontier.queries.allowances import dare_check
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Phase
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.support.drills import GUN, adventure, begin, brute
from tests.support.scene import Scene, hostile, library, only, pioneer

KEEPSAKES = library().content.keepsake
LAW = 'abilities = ["cards_on_the_table", "hard_knocks", "in_the_way", "shove", "lasso"]'
STAGING = brute(begin(GUN)) + adventure(more=LAW)

# Every die of a throw shows one face, by its purpose: attacks hit, and dodges fail.
FACES = {"dodge": 12, "aim": 2, "fight": 2, "audacious": 2}

SHOOT = Attack("A", "revolver", "b")
CHARGE = Charge("A", "revolver", "b")
SHOVE = Interact("A", "shove", "b")
LASSO = Interact("A", "lasso", "b")
DARE = Dare("A")

DARING = {"battle": {"phase": Phase.AUDACIOUS, "turn": None}}
OPENING = {"battle": {"phase": Phase.DEPLOY, "round": 0, "turn": None}}
ARMED = {"battle": {"counters": {"squibs": 1}}}
UNDER_FIRE = {"initiative": {"brute": 1, "@0": 12}}
WATCHING = UNDER_FIRE | {"A": {"overwatch": 1}}
HURT = {"A": {"wounds": 1}}
FRAIL = {"b": {"health": 1}}


def squib(x):
    return Interact("A", "throw_squib", "", at=Cell(x, 0))


class Played(Scene):
    """A scene under Sundown's law, whose Pioneers carry revolvers and some Keepsakes.

    `how` gives `faces`, the Scene's keys, and the Profile and state of any figure.
    """

    def __init__(self, drawing, keepsakes, how):
        how = dict(how)
        self._faces = FACES | how.pop("faces", {})
        for mark in filter(str.isalpha, drawing):
            own = {"health": 9} | how.get(mark, {})
            if mark.isupper():
                how[mark] = pioneer("revolver", "frag_grenade", **own)
            else:
                how[mark] = hostile("brute" if mark == "b" else "dummy", **own)
        super().__init__(drawing, toml=STAGING, **how)
        battle = self.battle
        for figure in battle.pioneers:
            sheet = muster.with_pieces(battle.content, figure.sheet, (), keepsakes)
            abilities = RULEBOOK.apply(battle, ev.Mustered(sheet)).figures[figure.id].abilities
            battle = battle.with_figure(evolve(figure, sheet=sheet, abilities=abilities))
        self.game = Game(RULEBOOK, battle, self._dice)

    def _dice(self, throw, thrown):
        return (self._faces.get(throw.purpose, 1),) * throw.dice

    def events(self, kind):
        return only(self.game.history.events, kind)


def of(figure, field):
    return lambda scene: getattr(scene[figure], field)


def wounds(figure):
    return of(figure, "wounds")


def moxie(figure):
    return of(figure, "moxie")


def tokens(figure):
    return lambda scene: [e.figure for e in scene.events(ev.OverwatchSet)].count(figure)


def column(figure):
    return lambda scene: scene[figure].at.x


def profile(field):
    return lambda scene: getattr(scene["A"].sheet.profile, field)


def gained(figure, status):
    """The most stacks that a figure has had."""
    return lambda scene: max(
        (
            e.stacks
            for e in scene.events(ev.StatusChanged)
            if (e.figure, e.status) == (figure, status)
        ),
        default=0,
    )


def stunned(figure):
    return lambda scene: figure in [e.figure for e in scene.events(ev.Stunned)]


def nerve(figure):
    return lambda scene: dare_check(scene.battle, scene[figure]).number


def squibs(scene):
    return scene.battle.counters.get("squibs", 0)


def frak(scene):
    return scene.battle.frak[0]


def extra_actions(scene):
    return [e.purpose for e in scene.events(ev.ActivationBegun)].count("granted")


def dazed(scene):
    return "dazed" in [boon.what for boon in scene["b"].boons]


class Case(NamedTuple):
    """`measure` gives `expected` with the Keepsake, and something else without it."""

    keepsake: str
    drawing: str
    answers: list
    measure: object
    expected: object
    how: Mapping = MappingProxyType({})


def faces(**by_purpose):
    return {"faces": by_purpose}


def held(amount):
    return {"A": {"moxie": amount}}


STRAY = faces(aim=11)
FAILING = DARING | faces(audacious=11)
SURE_SHOT = evolve(SHOOT, moxie=1)

CASES = [
    # Moxie
    Case("bad_penny", "A..b", [SHOOT], moxie("A"), 3, faces(aim=12)),
    Case("hip_flask", "A", [], profile("moxie"), 1),
    Case("ten_gallon_hat", "A..b", [SHOOT], wounds("b"), 4, held(2)),
    Case("silver_spurs", "A..b", [SURE_SHOT], tokens("A"), 1, held(1)),
    Case("collection_plate", "BA..b", [SHOOT], moxie("B"), 1, FRAIL),
    Case("coffee_pot", "A", [Interact("A", "coffee_pot", "A")], extra_actions, 1, held(1)),
    Case("leaky_canteen", "A", [Pass()], moxie("A"), 1, DARING),
    Case(
        "shaved_deck",
        "BA..b",
        [Spend(frak=True)],
        moxie("B"),
        1,
        UNDER_FIRE | {"frak": 1} | faces(frak=11),
    ),
    Case("prize_buckle", "Ab....", [SHOVE], moxie("A"), 1),
    Case("peacock_feather", "A..b", [SHOOT], wounds("b"), 3, held(3) | faces(aim=10)),
    Case("peacock_feather", "A..b", [Spend()], moxie("A"), 0, held(3) | UNDER_FIRE),
    # Daring
    Case("cracked_bell", "AB..b", [DARE], stunned("b"), True, FAILING),
    Case("jackalope_foot", "A", [], nerve("A"), 8),
    Case("jackalope_foot", "AB", [DARE], moxie("A"), 1, DARING),
    Case("bottled_courage", "AB", [DARE], stunned("A"), False, FAILING),
    Case("bottled_courage", "AB", [DARE], gained("A", "marked"), 1, FAILING),
    Case("bottled_courage", "AB", [DARE], moxie("A"), 1, FAILING),
    Case("red_bandanna", "A", [DARE], gained("A", "braced"), 1, DARING),
    Case("aces_and_eights", "AB\n..\n..\nb.", [DARE, SHOOT], wounds("b"), 5, DARING),
    Case("dented_bugle", "AB", [DARE], nerve("B"), 7, DARING),
    Case("frayed_noose", "AB", [DARE], extra_actions, 1, DARING),
    Case("frayed_noose", "AB", [DARE], wounds("A"), 1, FAILING),
    Case("lit_cigar", "A...b", [DARE, squib(4)], wounds("b"), 3, DARING),
    Case("dime_novel", "BA..b", [DARE, SHOOT], frak, 1, DARING | FRAIL),
    Case("rodeo_ribbon", "BAb......", [DARE], column("b"), 4, DARING),
    # Overwatch
    Case("cougar_claw", "A..b", [CHARGE], wounds("b"), 5, WATCHING),
    Case("brass_spyglass", "A..b", [SHOOT], wounds("b"), 4, WATCHING | faces(aim=9)),
    Case("stuffed_rooster", "A", [Pass()], tokens("A"), 1, OPENING),
    Case("tin_whistle", "A..b", [SHOOT], wounds("A"), 0, WATCHING),
    Case("rocking_chair", "AB", [EndActivation("A")], tokens("A"), 1),
    Case("notched_stock", "A..b", [SHOOT], tokens("A"), 1, WATCHING),
    Case("dinner_triangle", "BA..b", [], tokens("B"), 1, UNDER_FIRE),
    Case("keep_out_sign", "A..b...", [SHOOT], column("b"), 5, WATCHING),
    Case("owl_feather", "A..b", [Overwatch("A")], gained("b", "marked"), 1),
    Case("filed_trigger", "A", [Overwatch("A")], tokens("A"), 2),
    Case("filed_trigger", "A..b", [SHOOT], wounds("b"), 0, WATCHING | faces(aim=7)),
    # Stray shots
    Case("lodestone", "A.B.b\n....c", [SHOOT], wounds("c"), 3, STRAY),
    Case("iron_skillet", "A..b..c", [SHOOT], wounds("c"), 3, STRAY),
    Case("blindfold", "A..b.c", [SHOOT], wounds("c"), 4, faces(aim=5)),
    Case("bullet_mould", "A..bc", [SHOOT], wounds("c"), 4, STRAY),
    Case("bullet_mould", "A.B.b", [SHOOT], wounds("B"), 4, STRAY),
    Case("lucifer_matches", "A..bc", [SHOOT], gained("c", "burning"), 1, STRAY),
    Case(
        "pocket_bible",
        "A..b",
        [],
        wounds("b"),
        2,
        UNDER_FIRE | faces(aim=5, dodge=5) | {"b": {"agility": 1}},
    ),
    Case("drilled_dollar", "A..b..c", [SHOOT], wounds("c"), 2, FRAIL),
    Case("circus_playbill", "A..bc", [SHOOT], moxie("A"), 1, STRAY),
    Case("brass_spittoon", "A..bc...", [SHOOT], column("c"), 6, STRAY),
    Case("barn_door", "A..b", [SHOOT], wounds("b"), 3, faces(aim=9)),
    # Pushing
    Case("longhorn_skull", "Ab.c", [SHOVE], wounds("c"), 2),
    Case("mule_shoe", "Ab......", [SHOVE], column("b"), 6),
    Case("cowcatcher", "A..b...", [CHARGE], column("b"), 5),
    Case("billiard_ball", "Ab.c", [SHOVE], stunned("c"), True),
    Case("barbed_wire_coil", "Ab.....", [SHOVE, LASSO], wounds("b"), 1),
    Case("barbed_wire_coil", "Ab.....", [SHOVE], gained("b", "bleeding"), 2),
    Case(
        "jarred_twister",
        "A.....b",
        [Interact("A", "jarred_twister", "", at=Cell(3, 0))],
        column("b"),
        4,
    ),
    Case(
        "dowsing_rod",
        "A..b\n....\n..._",
        [Interact("A", "dowsing_rod", "b")],
        of("b", "on_board"),
        False,
    ),
    Case("barn_dance_fiddle", "A..b", [Interact("A", "barn_dance_fiddle", "b")], column("b"), 0),
    Case("punt_gun_wadding", "A..b..", [SHOOT], column("b"), 4),
    Case("clay_pigeon", "Ab....", [SHOVE], wounds("b"), 3),
    # Statuses
    Case("branding_iron", "A..b", [CHARGE], gained("b", "burning"), 1),
    Case("branding_iron", "A..b", [CHARGE], gained("b", "marked"), 1),
    Case("blank_warrant", "A......b", [Pass()], gained("b", "marked"), 1, DARING),
    Case("barbers_razor", "A..b", [SURE_SHOT], gained("b", "bleeding"), 1, held(1)),
    Case("lamp_oil", "A..c", [evolve(SHOOT, target="c"), EndActivation("A")], wounds("c"), 4),
    Case("lamp_oil", "A..b", [SHOOT], gained("A", "burning"), 1, STRAY),
    Case(
        "gaucho_bolas",
        "A..b",
        [Interact("A", "gaucho_bolas", "b"), SHOOT],
        wounds("b"),
        3,
        faces(aim=5, dodge=3),
    ),
    Case("tame_buzzard", "A......b", [Pass()], gained("b", "bleeding"), 1, OPENING),
    Case("tinder_tumbleweed", "A..b.c", [SHOOT], gained("c", "burning"), 1, FRAIL),
    Case("salt_lick", "A..b", [SHOOT], wounds("b"), 4),
    Case("book_of_grudges", "A..b", [], gained("b", "marked"), 2, UNDER_FIRE),
    Case("stove_door", "A", [Pass()], gained("A", "braced"), 2, OPENING),
    # Blasts
    Case("box_of_squibs", "AB", [Pass()], squibs, 3, OPENING),
    Case(
        "miners_helmet",
        "A..Bb",
        [squib(4)],
        lambda s: (s["B"].wounds, s["b"].wounds),
        (0, 3),
        ARMED,
    ),
    Case("weeping_dynamite", "A...b", [squib(4)], wounds("b"), 5, ARMED),
    Case("weeping_dynamite", "A..b", [], wounds("A"), 6, UNDER_FIRE),
    Case("powder_horn", "A...b.c", [squib(4)], wounds("c"), 3, ARMED),
    Case(
        "fuse_snips",
        "A...b",
        [Lob("A", "frag_grenade", Cell(4, 0))],
        lambda s: (s["b"].wounds, s["A"].moxie),
        (4, 1),
    ),
    Case("pitch_pot", "A...b", [squib(4)], gained("b", "burning"), 1, ARMED),
    Case("pitch_pot", "A...b", [squib(4)], gained("b", "roped"), 1, ARMED),
    Case("ear_trumpet", "A...b", [squib(4)], dazed, True, ARMED),
    Case("undertakers_card", "A..bc", [SHOOT], wounds("c"), 3, FRAIL),
    Case(
        "coopers_mallet",
        "A....b",
        [Interact("A", "coopers_mallet", "", at=Cell(4, 0))],
        lambda s: len(s.battle.props),
        1,
    ),
    Case("tripwire_spool", "A...b", [SHOOT], wounds("b"), 6, WATCHING),
    # Fighting wounded
    Case("bitten_bullet", "A..b", [SHOOT], wounds("b"), 4, HURT),
    Case("bloody_shirt", "A..b", [Spend()], moxie("A"), 2, UNDER_FIRE | held(1)),
    Case(
        "leech_jar",
        "A...",
        [Interact("A", "leech_jar", "A"), Overwatch("A")],
        lambda s: (s["A"].wounds, extra_actions(s)),
        (1, 2),
    ),
    Case(
        "pine_box",
        "BA..b",
        [Spend()],
        lambda s: (s["A"].health_left, frak(s)),
        (1, 0),
        UNDER_FIRE | {"frak": 1, "A": {"health": 1}},
    ),
    Case("bear_grease", "A..b", [SHOOT], wounds("A"), 0, HURT | FRAIL),
    Case("cactus_poncho", "A..b", [], wounds("b"), 2, UNDER_FIRE),
    Case("last_cigarette", "A", [], nerve("A"), 9, {"A": {"wounds": 8}}),
    Case("buffalo_coat", "A", [], profile("health"), 10),
    Case("hickory_crutch", "..Ab", [Move("A", Cell(0, 0))], column("A"), 0, HURT),
    Case("lodged_arrowhead", "A..b", [SHOOT], wounds("b"), 6, HURT),
    Case("lodged_arrowhead", "A..b", [SHOOT], wounds("b"), 0, faces(aim=7)),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.keepsake)
def test_a_keepsake_does_what_its_card_says(case):
    carrying = Played(case.drawing, (case.keepsake,), case.how)
    carrying.play(*case.answers)
    without = Played(case.drawing, (), case.how)
    for answer in case.answers:
        # Some answers are open only with the Keepsake.
        if without.refusal(answer) is None:
            without.play(answer)
    without.play()

    assert case.measure(carrying) == case.expected
    assert case.measure(without) != case.expected


def test_every_keepsake_has_a_case():
    assert {case.keepsake for case in CASES} == set(KEEPSAKES)


def test_the_set_has_its_counts():
    tags = Counter(tag for keepsake in KEEPSAKES.values() for tag in keepsake.tags)
    bridges = [each for each in KEEPSAKES.values() if len(themes_of(each)) > 1]

    assert len(KEEPSAKES) == 80
    assert Counter(each.tags[0] for each in KEEPSAKES.values()) == dict.fromkeys(THEMES, 10)
    assert tags["plain"] <= 16
    assert tags["priced"] >= 15
    assert len(bridges) >= 25
    assert all(0 < len(each.text) <= 116 and each.cost for each in KEEPSAKES.values())


def test_the_first_nix_after_the_leeches_heals_their_wound_and_the_second_nothing():
    scene = Played(
        "A..c\n...d\n...e", ("leech_jar",), HURT | {"c": {"health": 1}, "d": {"health": 1}}
    )

    scene.play(Interact("A", "leech_jar", "A"))
    assert scene["A"].wounds == 2
    scene.play(evolve(SHOOT, target="c"), evolve(SHOOT, target="d"))

    assert (len(scene.events(ev.Nixed)), scene["A"].wounds) == (2, 1)


def test_the_arrowhead_adds_nothing_to_a_long_shot():
    scene = Played("A.....b", ("lodged_arrowhead",), HURT)

    scene.play(SHOOT)

    assert scene["b"].wounds == 3


def test_squibs_add_up_and_run_out():
    opening = Played("AB", ("box_of_squibs", "pitch_pot", "powder_horn"), OPENING)
    opening.play(Pass())
    last = Played("A...b", ("box_of_squibs",), ARMED)
    last.play(squib(4))

    assert squibs(opening) == 5
    assert last.refusal(squib(4))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4))
def test_a_fight_with_every_keepsake_ends(seed):
    content = library().content
    setup = RULEBOOK.arrange(content, Options(seed, adventure="powder_run"))
    posses = tuple(evolve(posse, keepsakes=tuple(KEEPSAKES)) for posse in setup.posses)
    key = key_from_seed(seed)
    game = Game(RULEBOOK, RULEBOOK.start(content, evolve(setup, posses=posses)), keyed_dice(key))

    list(play_out(game, seated(RULEBOOK.bots()["tactician"], key)))

    assert game.state.phase is Phase.OVER
    assert len({e.ability for e in only(game.history.events, ev.AbilityUsed)}) > 10
