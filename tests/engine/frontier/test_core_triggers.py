"""Keepsakes and Talents, and the words that reach Moxie, daring, Overwatch, FRAK and Orders."""

from fractions import Fraction

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import (
    Attack,
    Charge,
    Dare,
    EndActivation,
    Move,
    Overwatch,
    Pass,
    Rally,
    Spend,
)
from engine.frontier.definitions.problems import problems
from engine.frontier.definitions.sheets import Marshal, Posse, Recruit
from engine.frontier.queries.pieces import giver
from engine.frontier.rules.checks import can_frak
from engine.frontier.state import Phase
from tests.support.drills import BLITZ, GUN, ability, begin, brute, drill
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls

MARK = '{ do = "change_special", by = 1 }'
HURT = '{ do = "wound", who = "target" }'
DARING = {"phase": Phase.AUDACIOUS, "turn": None}
PIECES = """
[keepsake.coin]
name = "Lucky Coin"
text = "Heads."
gain = { grit = 1 }
abilities = ["flip"]

[talent.nerve]
name = "Nerve"
discipline = "%s"
gain = { grit = 2 }
abilities = ["flip"]

[ability.flip]
when = "round_start"
effects = [{ do = "gain_moxie" }]
"""


def knack(when, *effects, more=""):
    return ability("knack", when, *effects, more=more)


def able(*weapons, **more):
    return pioneer(*weapons, abilities=["knack"], **more)


def boost(stat, by):
    return f'{{ do = "boost", stat = "{stat}", by = {by} }}'


def grant(trait, who="self"):
    return f'{{ do = "grant", trait = "{trait}", who = "{who}" }}'


def test_a_keepsake_is_everyones_and_a_talent_is_one_deputys():
    discipline, deputy = next(iter(content_with().deputy.items()))
    content = content_with(PIECES % discipline)
    recruit = Recruit(name="D", discipline=discipline, talents=("nerve",))
    marshal = Marshal(name="M", training=())
    posse = Posse(name="P", marshal=marshal, deputies=(recruit,), keepsakes=("coin",))

    first, second, *_ = muster.posse_sheets(content, posse, 0)

    assert (first.profile.grit, second.profile.grit) == (7, deputy.profile.grit + 3)
    assert (first.abilities.count("flip"), second.abilities.count("flip")) == (1, 1)
    assert (content.ability["flip"].name, content.ability["flip"].text) == ("Lucky Coin", "Heads.")
    scene = Scene("A", toml=PIECES % discipline)
    assert giver(scene.battle, "flip") is None
    battle = scene.game.rules.apply(scene.battle, ev.Mustered(first))
    assert giver(battle, "flip")[:2] == ("keepsake", "coin")


def test_a_shared_ability_fires_once_at_a_moment_of_the_round():
    scene = Scene("AB", toml=knack("round_end", MARK, more="shared = true"), A=able(), B=able())

    scene.play(Pass())

    assert (scene["A"].special, scene["B"].special) == (1, 0)


def test_a_shared_limit_is_the_whole_posses():
    toml = knack("overwatch_set", MARK, more='shared = true\nlimit = { per = "round" }')
    scene = Scene("AB", toml=toml, A=able(), B=able())

    scene.play(Overwatch("A"), EndActivation("A"), Overwatch("B"))

    assert (scene["A"].special, scene["B"].special) == (1, 0)


def test_a_failed_dare_can_stun_a_hostile_too():
    each = '{ do = "for_each", side = "enemy", effects = [{ do = "stun", who = "target" }] }'
    scene = Scene("AB..b", toml=knack("dare_failed", each), A=able(), battle=DARING)

    scene.play(Dare("A"), rolls("audacious", 11))

    assert scene["A"].stunned
    assert scene["b"].stunned


def test_a_boost_to_daring_turns_a_failure_into_a_pass():
    toml = knack("dare_passed", MARK) + ability("bold", "always", boost("dare", 2))
    scene = Scene("A", toml=toml, A=pioneer(abilities=["knack", "bold"]), battle=DARING)

    scene.play(Dare("A"), rolls("audacious", 8))

    assert (scene["A"].special, scene.battle.activation.kind) == (1, "audacious")


def test_the_dauntless_are_not_stunned_by_a_failed_dare():
    scene = Scene("AB", toml=knack("always", grant("dauntless")), A=able(), battle=DARING)

    scene.play(Dare("A"), rolls("audacious", 12))

    assert (scene["A"].stunned, scene["A"].wounds) == (False, 1)


def test_spent_moxie_fires_after_the_attack_that_it_went_on():
    scene = Scene("A..b", toml=knack("moxie_spent", MARK), A=able("revolver", moxie=1))

    events = scene.play(Attack("A", "revolver", "b", 1), rolls("aim", 12, 12), rolls("dodge", 1))

    kinds = [type(event) for event in events]
    assert kinds.index(ev.Struck) < kinds.index(ev.AbilityUsed)
    assert (scene["A"].special, scene.battle.deferred) == (1, ())


@pytest.mark.parametrize(
    ("when", "action"),
    [
        ("healed", Rally("A")),
        ("move_ended", Move("A", Cell(1, 0))),
        ("activation_start", Rally("A")),
    ],
)
def test_a_pioneers_own_doings_fire_their_triggers(when, action):
    scene = Scene("A.", toml=knack(when, MARK), A=able(wounds=1, moxie=1))

    scene.play(action)

    assert scene["A"].special == 1


def test_moxie_that_earns_moxie_stops_at_the_raised_limit():
    gain = '{ do = "gain_moxie" }'
    toml = knack("moxie_gained", gain) + ability("start", "overwatch_set", gain)
    toml += ability("deep", "always", boost("moxie_a_round", 2), boost("most_moxie", 3))
    scene = Scene("A", toml=toml, A=pioneer(abilities=["knack", "start", "deep"], moxie=3))

    scene.play(Overwatch("A"))

    assert scene["A"].moxie == 8


@pytest.mark.parametrize(
    ("test", "left"),
    [
        ('"moxie", at_least = 2', 2),
        ('"moxie", at_least = 3', 1),
        ('"frak", at_least = 1', 2),
        ('"frak", at_least = 2', 1),
        ('"acting", kind = "standard"', 2),
        ('"acting", kind = "audacious"', 1),
        ('"acted"', 1),
    ],
)
def test_an_action_point_can_be_given_as_an_activation_starts(test, left):
    toml = knack("activation_start", boost("actions", 1), more=f"if = [{{ test = {test} }}]")
    scene = Scene("A", toml=toml, A=able(moxie=2), frak=1)

    scene.play(Overwatch("A"))

    assert scene.battle.activation.actions == left


def test_an_action_that_the_start_of_its_activation_rules_out_is_not_taken():
    scene = Scene("A", toml=knack("activation_start", '{ do = "stun" }'), A=able())

    scene.play(Overwatch("A"))

    assert (scene["A"].overwatch, scene.battle.activation.actions) == (0, 2)


@pytest.mark.parametrize(("abilities", "charges"), [(["knack"], True), ([], False)])
def test_the_standing_order_charges_only_for_one_who_pounces(abilities, charges):
    toml = knack("always", grant("pounces"))
    scene = drill("b..A", begin(GUN), toml=toml, A=pioneer(abilities=abilities, overwatch=1))

    assert isinstance(scene.decision.advice(Fraction()).answer, Charge) == charges


def test_the_odds_of_an_interruption_count_what_holds_only_on_overwatch():
    watching = 'if = [{ test = "acting", kind = "overwatch" }]'
    toml = knack("always", boost("aim", 3), more=watching)

    def chance(part):
        return drill("b..A", begin(GUN), toml=toml, A=part).decision.advice(Fraction()).gain

    assert chance(able("revolver", overwatch=1)) == chance(pioneer("revolver", overwatch=1, aim=9))


def test_spent_overwatch_has_the_hostile_as_its_target():
    toml = knack("overwatch_spent", HURT)
    scene = drill("b.......A", begin(BLITZ), toml=toml, A=able("revolver", overwatch=1))

    scene.play(Attack("A", "revolver", "b"), rolls("aim", 12, 12, 12))

    assert scene["b"].wounds == 1


def test_frak_has_the_hostile_as_its_target_and_can_be_allowed_twice():
    toml = knack("frak_spent", HURT) + ability("more", "always", boost("frak_rerolls", 1))
    parts = {"A": pioneer(abilities=["knack", "more"]), "b": hostile("brute")}
    scene = Scene("b..A.B", toml=brute(provoked=begin(GUN)) + toml, frak=3, **parts)

    scene.play(EndActivation("A"), rolls("aim", 2), Spend(frak=True), rolls("frak", 11))

    assert (scene["b"].wounds, can_frak(scene.battle, 0)) == (1, True)


@pytest.mark.parametrize(("trait", "followed"), [("dazed", []), ("distracted", ["provoked"])])
def test_a_hostile_can_be_put_off_its_order(trait, followed):
    toml = brute(begin(BLITZ), provoked=begin('{ do = "change_special", by = 1 }'))
    toml += knack("enemy_activates", grant(trait, "target"))
    row = "b" + "." * 14 + "A"
    scene = Scene(row, toml=toml, A=able(), b=hostile("brute"), initiative={"@0": 1, "brute": 2})

    events = scene.play(Pass())

    assert [event.order for event in only(events, ev.OrderFollowed)] == followed
    assert only(events, ev.OrderChanged)[0].rule == "knack"


def test_a_reaction_can_be_stopped_as_it_is_provoked():
    toml = brute(provoked=begin(GUN)) + knack("provokes", grant("suppressed", "target"))
    scene = Scene("b..A", toml=toml, A=able(), b=hostile("brute"))

    events = scene.play(EndActivation("A"))

    assert (len(only(events, ev.AbilityUsed)), only(events, ev.Reacted)) == (1, [])


@pytest.mark.parametrize(("when", "wounds"), [("friend_wounded", 0), ("friend_nixed", 1)])
def test_a_friends_hurt_can_bring_a_free_attack(when, wounds):
    toml = knack(when, '{ do = "free_attack" }') + ability(
        "ow", "overwatch_set", '{ do = "wound" }'
    )
    parts = {"A": pioneer(abilities=["ow"], wounds=wounds), "B": able("revolver")}
    scene = Scene("AB..b", toml=toml, **parts)

    events = scene.play(Overwatch("A"), rolls("aim", 12, 12, 12))

    assert [(e.attacker, e.weapon) for e in only(events, ev.Attacked)] == [("B", "revolver")]


def test_a_nameless_ability_needs_a_piece_and_a_talent_needs_its_discipline():
    one, other, *_ = content_with().deputy
    toml = (
        PIECES % one
        + f"""
        [ability.stray]
        when = "round_start"
        effects = [{MARK}]

        [posse.odd]
        name = "Odd"
        marshal = {{ name = "M", training = [] }}
        deputies = [{{ name = "D", discipline = "{other}", talents = ["nerve"] }}]
    """
    )

    paths = {problem.path for problem in problems(content_with(toml))}

    assert {("ability", "stray"), ("posse", "odd", "deputies", 0, "talents", 0)} <= paths
    assert ("ability", "flip") not in paths
