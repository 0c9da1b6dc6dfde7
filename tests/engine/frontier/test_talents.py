"""Each built-in Talent, played by its own Deputy under the law of a small fight."""

from collections import Counter
from typing import NamedTuple

import pytest
from attrs import asdict, evolve

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import (
    Attack,
    Dare,
    EndActivation,
    GoFirst,
    Interact,
    Lob,
    Move,
    Overwatch,
    Pass,
    Spend,
)
from engine.frontier.decisions.offers import Offer
from engine.frontier.definitions.sheets import Recruit
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Phase
from engine.kernel.events import Roll
from tests.support.drills import BLITZ, GUN, adventure, begin, brute
from tests.support.scene import Scene, hostile, library, only, pioneer

CONTENT = library().content
THEMES = ("moxie", "daring", "overwatch", "strays", "pushing", "statuses", "blasts", "wounded")
LAW = adventure(more='abilities = ["cards_on_the_table", "hard_knocks", "in_the_way", "shove"]')
DARING = {"battle": {"phase": Phase.AUDACIOUS, "turn": None}}
FACES = {"aim": 4, "fight": 4, "audacious": 1}
"""What every die of a purpose shows. Any other shows 11, so nobody dodges."""
USE = object()
"""Stands for the Talent's own action in an `Interact`."""


class Loaded(Scene):
    """A scene whose dice need no script, and in which nobody spends Moxie on a roll."""

    faces = FACES

    def _dice(self, throw, thrown):
        return (self.faces.get(throw.purpose, 11),) * throw.dice

    def answer(self, answer):
        self.play(answer)
        while isinstance(self.decision, Offer) and not self.refusal(Spend()):
            self.play(Spend())

    def events(self, kind):
        return only(self.game.history.events, kind)

    def stacks(self, figure, status):
        borne = self[figure].statuses.get(status)
        return borne.stacks if borne else 0

    def has(self, figure, trait):
        return has_trait(self.battle, self[figure], trait)

    def rolled(self, purpose):
        return next(roll for roll in self.events(Roll) if roll.purpose == purpose)


class Case(NamedTuple):
    drawing: str
    script: list
    measure: object
    expected: object
    more: dict


def case(drawing, script, measure, expected, **more):
    """`own` is the state of A, who has the Talent, and `order` is what the Hostile b does."""
    return Case(drawing, script, measure, expected, more)


def use(target="A"):
    return Interact("A", USE, target)


def use_at(x, y=0):
    return Interact("A", USE, "", at=Cell(x, y))


def wounds(*figures):
    return lambda s: [s[each].wounds for each in figures]


def columns(*figures):
    return lambda s: [s[each].at.x for each in figures]


def stacks(status, *figures):
    return lambda s: [s.stacks(each, status) for each in figures]


def dazed(s):
    return s.has("b", "dazed")


def dice(s):
    return len(s.rolled("aim").faces)


def attackers(s):
    return [attack.attacker for attack in s.events(ev.Attacked)]


def tokens(s):
    return [event.figure for event in s.events(ev.OverwatchSet)]


def both(*measures):
    return lambda s: tuple(measure(s) for measure in measures)


def shoot(weapon):
    return Attack("A", weapon, "b")


WEAK = hostile(health=1)
HURT = pioneer("revolver", wounds=1, health=3)
STURDY = pioneer(health=9)

# fmt: off
CASES = {
    "berserker_open_a_vein": case("A..b", [use(), Overwatch("A"), Overwatch("A")],
        lambda s: (s["A"].wounds, s.battle.activation and s.battle.activation.actions), (1, 1)),
    "berserker_red_supper": case("Ab.c", [shoot("frontier_blade")], wounds("A"), [1],
        own={"wounds": 2}, b=WEAK),
    "berserker_share_and_share_alike": case("A.b", [use("b")], wounds("b"), [2], own={"wounds": 2}),
    "berserker_too_cross_to_fall": case("AB..b", [Dare("A")],
        lambda s: (s["A"].stunned, {b.what: b.by for b in s["A"].boons}),
        (False, {"speed": 2, "dice": 1}), faces={"audacious": 11}, **DARING),
    "berserker_table_manners": case("A...b", [Dare("A")], dazed, True, **DARING),
    "berserker_caber_toss": case("....Ab", [use_at(0)],
        both(columns("b"), wounds("b")), ([0], [1])),
    "enforcer_pinned_down": case("AB......b", [shoot("carbine"), use("b")],
        both(dazed, tokens), (True, ["A"])),
    "enforcer_stand_to": case("ABC..b", [Overwatch("A")],
        lambda s: sorted(tokens(s)), ["A", "B", "C"]),
    "enforcer_who_goes_there": case("A........b", [shoot("carbine")],
        lambda s: [e.figure for e in s.events(ev.Stunned)], ["b"], watching=True),
    "enforcer_walking_fire": case("A......b ........ .......c", [shoot("carbine")],
        wounds("b", "c"), [0, 4], faces={"aim": 10}),
    "enforcer_beaten_zone": case("A....b.c..d", [use_at(6)], wounds("b", "c", "d"), [2, 2, 0]),
    "enforcer_tracer_rounds": case("A......b ........ .......c", [shoot("carbine")],
        both(wounds("c"), stacks("marked", "c")), ([2], [1]), faces={"aim": 11}),
    "grenadier_cooked_off": case("A.......b", [Lob("A", "frag_launcher", Cell(7, 0))],
        wounds("b"), [3]),
    "grenadier_fire_in_the_hole": case("A.....B.b", [Lob("A", "frag_launcher", Cell(7, 0)), "end"],
        lambda s: (s["B"].wounds, s["b"].wounds, len(s.events(ev.SpareUsed))), (0, 3, 1), B=STURDY),
    "grenadier_roll_out_the_barrel": case("A.....b", [use_at(5), Attack("A", "revolver", "#1")],
        lambda s: s["b"].wounds > 0, True),
    "grenadier_hold_this": case("A...bc", [use("b"), "end"],
        both(wounds("A", "b", "c"), stacks("ticking", "b")), ([0, 3, 3], [0]), order=GUN),
    "grenadier_concussion_round": case("A...b.c...", [use_at(5)], columns("b", "c"), [2, 8]),
    "grenadier_blown_clear": case("A.......b....", [Lob("A", "frag_launcher", Cell(7, 0)), "end"],
        columns("b"), [11]),
    "guardian_after_you": case("A...Bb", [use("B")], columns("A", "B"), [4, 0]),
    "guardian_clear_the_room": case("A..b....", [shoot("shotgun")], columns("b"), [5]),
    "guardian_follow_through": case("Ab...#", [Interact("A", "shove", "b")],
        lambda s: (s["b"].at.x, s["b"].wounds, s.battle.activation.kind), (4, 1, "granted")),
    "guardian_put_it_on_my_tab": case("A..B..b", ["end"],
        lambda s: (s["A"].wounds, s["B"].wounds, len(s.events(ev.StatusChanged)) > 0), (1, 0, True),
        order=GUN),
    "guardian_load_bearing": case("A.B..b", ["end"], wounds("B"), [0], own={"wounds": 1},
        order='{ do = "attack", with = "gun" }', B=pioneer(shield=-1)),
    "guardian_close_ranks": case("AB...C..b", [Overwatch("A")],
        stacks("braced", "A", "B", "C"), [1, 1, 0]),
    "infiltrator_paper_cut": case("A...b", [shoot("needle_pistol")], stacks("bleeding", "b"), [1]),
    "infiltrator_cased_the_joint": case("Bc...A%...b", [Overwatch("A"), EndActivation("A")],
        stacks("marked", "b", "c"), [2, 0]),
    "infiltrator_never_here": case("A...b", [Dare("A")], lambda s: s.has("A", "hidden"), True,
        **DARING),
    "infiltrator_wrong_man": case("AB...b", [Dare("A"), use("b")],
        lambda s: (s["A"].at.x, s["b"].at.x, s["b"].stunned), (5, 0, True), **DARING),
    "infiltrator_pickpocket": case("A.....b", [Move("A", Cell(3, 0))],
        lambda s: s["A"].moxie, 2),
    "infiltrator_forged_orders": case("A....b", [use("b")],
        both(dazed, lambda s: s["A"].moxie), (True, 0), own={"moxie": 1}),
    "medic_long_needle": case("A......B..b", [use("B")],
        both(wounds("B"), stacks("braced", "B")), ([0], [1]), B=HURT),
    "medic_walk_it_off": case("A.B..b", [Attack("B", "revolver", "b")], dice, 4, B=HURT),
    "medic_second_opinion": case("A....B..b", ["end"],
        lambda s: (s["B"].on_board, s["B"].health_left), (True, 1), order=GUN, B=pioneer(health=1)),
    "medic_pep_pills": case("A.B..b", [use("B")],
        lambda s: s.battle.activation and s.battle.activation.figure, "B", own={"moxie": 1}),
    "medic_bedside_manner": case("A....B..b", ["end"],
        lambda s: (s["A"].moxie, s["B"].moxie), (1, 1), order=GUN),
    "medic_dropped_scalpels": case("A...b.c.d", [use_at(5)],
        stacks("bleeding", "b", "c", "d"), [2, 2, 0]),
    "pistoleer_two_birds": case("A...b....c", [shoot("dual_pistols")], wounds("c"), [2], b=WEAK),
    "pistoleer_meant_to_do_that": case("A.B.b ..... ....c", [shoot("dual_pistols")],
        lambda s: (s["B"].wounds, s["c"].wounds > 0, s["A"].moxie), (0, True, 1),
        faces={"aim": 10}, B=STURDY),
    "pistoleer_fan_the_hammer": case("A...b ..... ....c", [use(), shoot("dual_pistols")],
        both(dice, wounds("b", "c")), (7, [0, 7]), faces={"aim": 7}),
    "pistoleer_swagger": case("A...b", [shoot("dual_pistols")], dice, 6, own={"moxie": 5}),
    "pistoleer_curtain_call": case("A...b", [Attack("A", "dual_pistols", "b", 1)],
        attackers, ["A", "A"], own={"moxie": 1}),
    "pistoleer_too_slow": case("A...b", ["end"], attackers, ["A", "b"], own={"moxie": 1},
        order=GUN),
    "ranger_good_dog": case("ABC..b", [Overwatch("A")],
        both(tokens, lambda s: [b.by for b in s["B"].boons]), (["A", "B"], [2]),
        B=pioneer(handler="A")),
    "ranger_heard_a_twig": case("A.........b", ["end"], tokens, ["A"], order=GUN),
    "ranger_bear_traps": case("A.......b", [use_at(5), "end"],
        lambda s: (s["b"].wounds > 0, s.stacks("b", "roped") > 0), (True, True), order=BLITZ),
    "ranger_bolas": case("A.........b", [use("b"), shoot("rifle")],
        both(wounds("b"), stacks("roped", "b")), ([5], [1])),
    "ranger_round_up": case("A..b..c.d", [use_at(5)], columns("b", "c", "d"), [5, 6, 8]),
    "ranger_prefers_the_mule": case("A....b", [use()],
        lambda s: [f.sheet.entry for f in s.battle.pioneers if f.id != "A"], ["powder_mule"]),
    "razer_sticky_fuel": case("A..b", [shoot("flamethrower")], stacks("burning", "b"), [1]),
    "razer_controlled_burn": case("A...c...b", [use_at(5), "end"], wounds("b", "c"), [1, 1],
        order='{ do = "blitz" }'),
    "razer_flashpoint": case("A.....bc", [use("b"), "end", use("b")], wounds("b", "c"), [5, 4]),
    "razer_friends_upstairs": case("A.......b", [Lob("A", "gunship_flare", Cell(7, 0)), "end"],
        lambda s: (s["b"].wounds, s.stacks("b", "burning"), len(s.events(ev.SpareUsed))),
        (6, 1, 1)),
    "razer_map_reference": case("A..#...b", [use_at(7), "end"],
        both(wounds("b"), lambda s: [e.status for e in s.events(ev.StatusChanged)][:1]),
        ([3], ["roped"])),
    "razer_backdraft": case("A....b...", [use_at(4)], columns("A", "b"), [4, 7]),
    "reaver_prepare_to_be_boarded": case("A._..b", [Dare("A"), use_at(4)],
        both(columns("A"), wounds("b")), ([4], [10]), **DARING),
    "reaver_running_start": case("A......b", [Dare("A"), Move("A", Cell(3, 0))],
        lambda s: s.battle.activation and (s["A"].at.x, s.battle.activation.kind), (3, "audacious"),
        **DARING),
    "reaver_double_or_nothing": case("Ab..c", [Dare("A"), shoot("boarding_axe")],
        lambda s: s.battle.frak, (1,), faces={"audacious": 8}, b=WEAK, **DARING),
    "reaver_passing_remark": case("A....b..c", [Move("A", Cell(3, 0))],
        stacks("bleeding", "b", "c"), [1, 0]),
    "reaver_boarding_hook": case("A.....b", [use("b"), "end", use("b")],
        both(columns("b"), stacks("marked", "b")), ([1], [3])),
    "reaver_exit_wound": case("....A..b", ["end", Move("A", Cell(0, 0))],
        lambda s: (s["A"].at.x, s.events(ev.ActivationBegun)[-1].purpose), (0, "granted"),
        order=GUN),
    "scout_finders_fee": case("BA...b.c", [use("b"), shoot("dual_pistols")],
        lambda s: s["B"].moxie, 1, b=WEAK),
    "scout_short_cut": case("A.#....b", [use_at(4)], columns("A"), [4], own={"moxie": 1}),
    "scout_follow_me": case("AB...b", [Dare("A")],
        lambda s: {b.what: b.by for b in s["B"].boons}, {"dare": 3, "dauntless": 1}, **DARING),
    "scout_over_the_rise": case("c#A...b", [Dare("A")], stacks("marked", "b", "c"), [1, 0],
        **DARING),
    "scout_parting_gift": case(".....Ab", [use_at(0)],
        both(columns("A"), wounds("A", "b")), ([0], [0, 4])),
    "scout_been_here_already": case("A.......b", [use_at(6), "end"],
        lambda s: len(s.events(ev.Exploded)), 1, order=BLITZ),
    "sniper_held_breath": case("A........b", [shoot("tachyon_pistol")],
        lambda s: len([r for r in s.events(Roll) if r.by == "A"]), 2, watching=True,
        faces={"aim": 11}),
    "sniper_next_please": case("A.......b ......... c........", [shoot("tachyon_pistol")],
        tokens, ["A"], b=WEAK),
    "sniper_range_card": case("A....b.c..d", [use_at(6)],
        both(stacks("marked", "b", "c", "d"), tokens), ([1, 1, 0], ["A"])),
    "sniper_off_the_weathervane": case("A..#...b", [use_at(7)], wounds("b"), [3]),
    "sniper_warning_shot": case("A............b", [shoot("sniper_rifle")], dazed, True,
        faces={"aim": 11}),
    "sniper_through_and_through": case("A............b.c", [shoot("sniper_rifle")],
        wounds("c"), [3]),
}
# fmt: on


def staged(name, talents):
    drawing, _, _, _, more = CASES[name]
    more = dict(more)
    recruit = Recruit(name="A", discipline=CONTENT.talent[name].discipline, talents=talents)
    sheet = muster.pioneer_sheet(CONTENT, recruit)
    own = pioneer(*sheet.weapons, abilities=sheet.abilities, **asdict(sheet.profile))
    own.state.update(more.pop("own", {}))
    parts = {mark: hostile(health=12) for mark in drawing if mark.islower()}
    toml, faces = LAW, more.pop("faces", {})
    if more.pop("watching", False):
        own.state["overwatch"] = 1
        more |= {"order": BLITZ, "initiative": {"brute": 1, "@0": 12}}
    if order := more.pop("order", None):
        toml += brute(begin(order))
        parts["b"] = hostile("brute", health=12)
        more.setdefault("initiative", {"@0": 1, "brute": 12})
    scene = Loaded(drawing, toml=toml, **(parts | {"A": own} | more))
    scene.faces = FACES | faces
    return scene


def end_round(scene):
    """Pass until the Posse's next turn, or until an ability grants an action."""
    began = scene.battle.round
    while not scene.refusal(Pass()):
        battle = scene.battle
        if battle.activation and battle.activation.kind == "granted":
            return
        if battle.round > began and battle.phase is Phase.STANDARD:
            return
        scene.answer(Pass())


def played(name, talents):
    """The case's measure. Without the Talent, whatever is refused is left out."""
    scene = staged(name, talents)
    for step in CASES[name].script:
        if step == "end":
            if (active := scene.battle.activation) is not None:
                scene.answer(EndActivation(active.figure))
            end_round(scene)
            if not scene.refusal(GoFirst("@0")):
                scene.answer(GoFirst("@0"))
            continue
        own = isinstance(step, Interact) and step.ability is USE
        answer = evolve(step, ability=name) if own else step
        if talents or not scene.refusal(answer):
            scene.answer(answer)
    return CASES[name].measure(scene)


@pytest.mark.parametrize("name", CONTENT.talent)
def test_a_talent_does_what_it_says(name):
    assert played(name, (name,)) == CASES[name].expected
    assert played(name, ()) != CASES[name].expected


def test_each_standard_discipline_has_six_talents_for_two_or_three_builds():
    standard = [name for name, deputy in CONTENT.deputy.items() if deputy.grade == "standard"]

    assert len(CONTENT.talent) == 72
    for discipline in standard:
        own = [each for each in CONTENT.talent.values() if each.discipline == discipline]
        assert len(own) == 6
        assert len({tag for each in own for tag in each.tags if tag in THEMES}) in (2, 3)


def test_each_theme_has_nine_talents():
    themes = Counter(tag for each in CONTENT.talent.values() for tag in each.tags)

    assert [themes[theme] for theme in THEMES] == [9] * 8


def test_each_talent_has_a_name_of_its_own_and_a_text_that_fits_a_card():
    talents = CONTENT.talent.values()

    assert len({each.name for each in talents}) == len(talents)
    assert all(0 < len(each.text) <= 115 for each in talents)
