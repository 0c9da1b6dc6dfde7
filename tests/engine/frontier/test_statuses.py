"""Statuses, counters, and effects that are multiplied by them."""

import pytest
from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.answers import Attack
from engine.frontier.definitions.problems import problems
from engine.frontier.queries import attacks, odds
from engine.frontier.queries.stats import modifiers, total
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Phase
from engine.frontier.tactician.effects import Cast, effects_worth
from engine.frontier.tactician.prices import Prices
from engine.kernel.events import Modifier
from tests.support.drills import ability, on, trick
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls
from tests.support.statuses import BURN, PACK, bearing, inflict


def stacks(scene, figure):
    return {name: borne.stacks for name, borne in scene[figure].statuses.items()}


def folded(scene, *events):
    return RULEBOOK.fold(scene.battle, events)


def test_stacks_stop_at_the_most():
    scene = trick("A.b", inflict("burning", 2), inflict("burning", 2), BURN, toml=PACK)

    events = scene.play(on("b"))

    assert [each.stacks for each in only(events, ev.StatusChanged)] == [2, 3]


def test_burning_wounds_for_each_stack_then_fades_and_its_inflicter_is_credited():
    scene = Scene("A.b", toml=PACK, b=hostile(health=5), battle={"phase": Phase.END, "turn": None})
    scene = bearing(scene, "b", "burning", 2, by="A")

    events = scene.play()

    assert only(events, ev.Wounded) == [ev.Wounded("b", 2, "burn", "A")]
    assert stacks(scene, "b") == {"burning": 1}


def test_a_status_takes_its_abilities_with_it_when_its_period_ends():
    scene = bearing(bearing(Scene("A.b", toml=PACK), "b", "burning"), "b", "marked")

    assert list(folded(scene, ev.RoundEnded()).figures["b"].statuses) == ["burning"]
    later = folded(scene, ev.StageBegun(1, scene.battle.board.layout)).figures["b"]
    assert not later.statuses
    assert not later.abilities


def test_a_hostile_comes_back_from_the_hideout_with_no_status_or_counter():
    scene = bearing(Scene("A.b", toml=PACK), "b", "burning")
    counted = ev.CounterChanged("notches", 2, "", "b")

    back = folded(scene, counted, ev.Nixed("b", ""), ev.Deployed("b", scene["b"].at)).figures["b"]

    assert (back.statuses, back.counters, back.abilities) == ({}, {}, {})


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("", {}),
        (', status = "burning"', {"marked": 1}),
        (', status = "burning", amount = 2', {"burning": 1, "marked": 1}),
    ],
)
def test_clearing(keys, left):
    clear = f'{{ do = "clear", who = "target"{keys} }}'
    scene = trick("A.b", inflict("burning", 3), inflict("marked"), clear, toml=PACK)

    scene.play(on("b"))

    assert stacks(scene, "b") == left


def test_anyone_gains_against_a_marked_figure_and_against_no_other():
    scene = bearing(Scene("b.A.c", toml=PACK, A=pioneer("revolver")), "b", "marked")

    def named(target):
        return attacks.strikes(scene.battle, scene["A"], "revolver", scene[target])[0].check

    assert Modifier("easy_mark", 2) in named("b").modifiers
    assert named("b").number == named("c").number + 2


def test_an_added_stack_sets_off_no_further_stack_and_other_statuses_are_passed_over():
    toml = PACK + ability("stoke", "inflicts", BURN, more='status = "burning"')
    toml += ability("flinch", "gains_status", '{ do = "count", counter = "notches" }')
    toml += ability(
        "trick", "interact", inflict("marked"), BURN, more='target = { side = "enemy" }'
    )
    owner = pioneer(abilities=["trick", "stoke"])
    scene = Scene("Ab", toml=toml + "in_brawl = true", A=owner, b=hostile(abilities=["flinch"]))

    scene.play(on("b"))

    assert stacks(scene, "b") == {"marked": 1, "burning": 2}
    assert scene["b"].counters == {"notches": 2}


def test_a_counter_stays_in_its_bounds_and_can_be_tested_and_set():
    count = '{{ do = "count", counter = "heat", {} }}'.format
    test = '{ test = "counter", counter = "heat", at_least = 5 }'
    reset = f'{{ do = "if", if = [{test}], then = [{count("by = 2, afresh = true")}] }}'
    scene = trick("A.b", count("by = -1"), reset, count("by = 9"), reset, toml=PACK)

    events = scene.play(on("b"))

    assert [each.value for each in only(events, ev.CounterChanged)] == [5, 2]
    assert scene.battle.counters == {"heat": 2}


def test_a_battle_starts_with_the_counters_of_the_run():
    battle = Scene("A.b", toml=PACK).battle
    setup = evolve(battle.setup, counters={"heat": 3})

    assert RULEBOOK.start(battle.content, setup).counters == {"heat": 3}


@pytest.mark.parametrize(
    ("per", "expected"),
    [
        ('of = "wounds"', 6),
        ('of = "wounds", every = 2', 2),
        ('of = "wounds", most = 2', 4),
        ('of = "wounds", who = "target"', 0),
        ('of = "moxie"', 2),
        ('counter = "heat"', 10),
        ('status = "burning", who = "target"', 4),
    ],
)
def test_a_lasting_boost_is_multiplied(per, expected):
    boost = f'{{ do = "boost", stat = "aim", by = 2, per = {{ {per} }} }}'
    own, battle = {"health": 5, "wounds": 3, "moxie": 1}, {"counters": {"heat": 5}}
    scene = trick("A.b", boost, when="always", toml=PACK, own=own, battle=battle)
    scene = bearing(scene, "b", "burning", 2)

    assert total(modifiers(scene.battle, scene["A"], "aim", scene["b"])) == expected


def test_a_weapons_multiplied_wounds_are_counted_before_the_roll_as_in_its_odds():
    scene = Scene(
        "A.b", toml=PACK, A=pioneer("salt_gun"), b=hostile(health=9, wounds=2, stunned=True)
    )
    [strike] = attacks.strikes(scene.battle, scene["A"], "salt_gun", scene["b"])

    events = scene.play(Attack("A", "salt_gun", "b"), rolls("aim", 1))

    assert [each.amount for each in only(events, ev.Wounded)] == [1, 2]
    assert set(odds.odds(strike).wounds) == {0, 1, 3}


@pytest.mark.parametrize("status", ["burning", "marked"])
def test_the_tactician_wants_a_bad_status_on_a_foe_and_not_on_a_friend(status):
    scene = trick("A.B.b", inflict(status), toml=PACK)
    listed, prices = scene.battle.content.ability["trick"].effects, Prices(scene.battle)

    foe, friend = (effects_worth(Cast(prices, scene["A"], scene[f]), listed) for f in "bB")

    assert foe > 0 > friend


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        (ability("x", "hits", '{ do = "wound", per = {} }'), "just one of"),
        (ability("x", "hits", BURN, more='status = "burning"'), 'needs when = "inflicts"'),
        (
            ability(
                "x", "hits", more='if = [{ test = "status", status = "marked", at_least = 2 }]'
            ),
            "stacks to 1 at most",
        ),
        (
            '[status.x]\nname = "X"\nmark = "!"\ncolour = "#ffffff"\nagainst = ["burn"]',
            'needs when = "always"',
        ),
    ],
)
def test_a_word_that_could_do_nothing_is_a_fault(toml, fault):
    assert any(fault in each.message for each in problems(content_with(PACK + toml)))
