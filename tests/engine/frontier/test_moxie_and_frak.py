import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import (
    Attack,
    Charge,
    EndActivation,
    Interact,
    Lob,
    Move,
    Pass,
    Rally,
    Spend,
    Withdraw,
)
from engine.frontier.decisions.offers import Offer
from engine.kernel.events import Roll
from tests.support.combat import ability, raid
from tests.support.scene import Scene, hostile, only, pioneer, rolls

SHOOT = Attack("A", "revolver", "b")
MISS = rolls("aim", 12, 12, 12)
DONE = EndActivation("A")
FRAK = Spend(frak=True)
BEAM = 'max_range = 12, dice = 2, pattern = "beam"'


def earnings(events):
    return [change.reason for change in only(events, ev.MoxieChanged) if change.by > 0]


def test_each_moxie_sets_a_die_to_one_and_costs_no_action():
    scene = Scene("A...b", A=pioneer("revolver", moxie=3))

    events = scene.play(Attack("A", "revolver", "b", 2), rolls("aim", 9), rolls("dodge", 1, 2))

    assert only(events, Roll)[0].faces == (1, 1, 9)
    assert (scene["A"].moxie, scene["b"].wounds, scene.battle.activation.actions) == (1, 1, 1)


def test_a_die_set_by_moxie_fires_triggers():
    scene = Scene("Ab", A=pioneer("frontier_blade", moxie=1))

    scene.play(Attack("A", "frontier_blade", "b", 1), rolls("fight", 9, 9), rolls("dodge", 1))

    assert scene["b"].wounds == 1


@pytest.mark.parametrize(("held", "spent"), [(1, 2), (6, 4), (1, -1)])
def test_no_more_moxie_can_be_spent_than_is_held_or_there_are_dice(held, spent):
    scene = Scene("A...b", A=pioneer("revolver", moxie=held))

    assert "Moxie" in scene.refusal(Attack("A", "revolver", "b", spent))


@pytest.mark.parametrize(
    ("drawing", "action"),
    [
        ("bA...", Withdraw("A", Cell(4, 0), 1)),
        ("A....", Lob("A", "frag_grenade", Cell(4, 0), 1)),
        ("A!", Interact("A", "relight", "#1", 1)),
    ],
)
def test_moxie_makes_a_check_of_one_die_certain(drawing, action):
    scene = Scene(drawing, A=pioneer("frag_grenade", moxie=1))

    events = scene.play(action)

    assert ([roll.faces for roll in only(events, Roll)], scene["A"].moxie) == ([(1,)], 0)


def test_moxie_is_offered_for_a_check_that_comes_up_on_the_way():
    scene = Scene('A"..', A=pioneer(moxie=1))

    scene.play(Move("A", Cell(3, 0)), Spend(moxie=1))

    assert (scene["A"].at, scene["A"].moxie) == (Cell(3, 0), 0)


def test_moxie_is_offered_for_a_check_in_the_middle_of_an_interaction():
    effects = '[{ do = "heal" }, { do = "check", skill = "grit", failed = [{ do = "stun" }] }]'
    toml = ability("swig", f'when = "interact", effects = {effects}')
    scene = Scene("A", toml=toml, A=pioneer(abilities=["swig"], moxie=1))

    scene.play(Interact("A", "swig", "A"), Spend(moxie=1))

    assert (scene["A"].stunned, scene["A"].moxie) == (False, 0)


def test_moxie_can_set_dodge_dice():
    scene = raid("A...r", A=pioneer(moxie=1))

    scene.play(rolls("aim", 2, 2), Spend(moxie=1), rolls("dodge", 9))

    assert (scene["A"].wounds, scene["A"].moxie) == (1, 0)


def test_a_hostile_is_never_asked_for_moxie():
    scene = raid("B.A..r", BEAM, r=hostile("raider", moxie=2))

    events = scene.play(rolls("aim", 12, 12), rolls("aim", 12, 12))

    assert only(events, ev.MoxieChanged) == []


def test_each_wound_costs_a_moxie():
    scene = raid("A...r", A=pioneer(moxie=3, health=4))

    scene.play(rolls("aim", 2, 2), Spend(), rolls("dodge", 9, 9))

    assert scene["A"].moxie == 1


def test_facing_off_earns_one_moxie_at_the_end_of_the_activation_hit_or_miss():
    scene = Scene("A...b", A=pioneer("revolver"))

    assert earnings(scene.play(SHOOT, MISS, SHOOT, MISS)) == []
    assert earnings(scene.play(DONE)) == ["face_off"]
    assert scene["A"].moxie == 1


@pytest.mark.parametrize("drawing", ["A%...b", "A...%b"])
def test_a_shot_earns_nothing_unless_sight_is_clear_both_ways(drawing):
    assert earnings(Scene(drawing, A=pioneer("revolver")).play(SHOOT, MISS, DONE)) == []


def test_destroying_a_crate_earns_nothing():
    scene = Scene("A...*", A=pioneer("revolver"))

    assert earnings(scene.play(Attack("A", "revolver", "#1"), rolls("aim", 2, 2, 2), DONE)) == []


def busy_activation(**state):
    frail = hostile(health=1)
    scene = Scene("c...A...b", A=pioneer("revolver", **state), b=frail, c=frail)
    scene.play(SHOOT, rolls("aim", 2, 12, 12), rolls("dodge", 9))
    scene.play(Charge("A", "revolver", "c"), rolls("fight", 2, 12, 12), rolls("dodge", 9))
    return scene, scene.play(DONE)


def test_charging_facing_off_and_nixing_each_earn_once():
    scene, events = busy_activation()

    assert (earnings(events), scene["A"].moxie) == (["charge", "face_off", "nix"], 3)


def test_no_more_than_three_moxie_are_earned_in_a_round():
    assert busy_activation(moxie_earned=2)[0]["A"].moxie == 1


def test_no_more_than_six_moxie_are_held():
    assert busy_activation(moxie=5)[0]["A"].moxie == 6


def test_a_pioneer_stunned_by_the_end_of_its_activation_earns_nothing():
    toml = ability("faint", 'when = "interact", effects = [{ do = "stun" }]')
    scene = Scene("A...b..B", toml=toml, A=pioneer("revolver", abilities=["faint"]))

    events = scene.play(SHOOT, MISS, Interact("A", "faint", "A"))

    assert only(events, ev.ActivationEnded)
    assert earnings(events) == []


def test_a_rally_trades_an_action_and_a_moxie_for_a_wound():
    scene = Scene("A", A=pioneer(health=3, wounds=2, moxie=2))

    scene.play(Rally("A"))

    assert (scene["A"].wounds, scene["A"].moxie, scene.battle.activation.actions) == (1, 1, 1)


@pytest.mark.parametrize(("state", "why"), [({"wounds": 1}, "1 Moxie"), ({"moxie": 1}, "unhurt")])
def test_a_rally_needs_moxie_and_a_wound(state, why):
    assert why in Scene("A", A=pioneer(**state)).refusal(Rally("A"))


def test_frak_rerolls_a_hostiles_hits_and_misses_but_not_its_ones_and_twelves():
    scene = raid("A...r", "max_range = 12, dice = 4", frak=2)

    events = scene.play(rolls("aim", 1, 3, 9, 12), FRAK, rolls("frak", 10, 11), rolls("dodge", 1))

    assert only(events, ev.Struck)[0].hits == 1
    assert scene.battle.frak == (1,)


def test_frak_is_not_offered_when_every_die_is_locked():
    scene = raid("A...r", frak=2)

    scene.play(rolls("aim", 1, 12), rolls("dodge", 1))

    assert not isinstance(scene.decision, Offer)


def test_frak_rerolls_a_hostiles_dodge_once_a_round():
    scene = Scene("A...b", frak=3, A=pioneer("revolver"))
    shot = (SHOOT, rolls("aim", 5, 12, 12), rolls("dodge", 2))

    scene.play(*shot, FRAK, rolls("frak", 9), *shot)

    assert (scene["b"].wounds, scene.battle.frak) == (1, (2,))
    assert not isinstance(scene.decision, Offer)


def test_frak_can_be_spent_again_in_the_next_round():
    scene = Scene("A...b", frak=3, A=pioneer("revolver"))

    scene.play(SHOOT, rolls("aim", 5, 12, 12), rolls("dodge", 2), FRAK, rolls("frak", 2), Pass())

    assert (scene.battle.round, scene.battle.frakked) == (2, ())


def test_frak_can_keep_a_stunned_hostile_from_acting():
    scene = raid("A...r", frak=1, r=hostile("raider", stunned=True))

    events = scene.play(rolls("autofocus", 3), FRAK, rolls("frak", 9))

    assert only(events, ev.Attacked) == []


def test_frak_never_rerolls_a_pioneers_dice():
    scene = Scene("A...b", frak=3, A=pioneer("revolver"))

    scene.play(SHOOT, rolls("aim", 9, 9, 9))

    assert not isinstance(scene.decision, Offer)


def test_each_player_may_spend_frak_on_the_same_attack():
    scene = raid("B.A...r", frak=1, B=pioneer(seat=1))

    scene.play(rolls("aim", 2, 3), FRAK, rolls("frak", 4, 9))
    assert (scene.decision.seat, scene.decision.faces) == (1, (4, 9))

    scene.play(FRAK, rolls("frak", 9, 9))
    assert (scene["A"].wounds, scene.battle.frak) == (0, (0, 0))


def test_frak_on_a_hostile_that_fires_at_its_own_side_is_weighed_by_the_harm_it_does():
    scene = raid("A..b..r", BEAM, frak=1, b=hostile(health=1))

    scene.play(rolls("aim", 9, 9))

    offer = scene.decision
    assert offer.stakes == "nix"
    assert offer.chances[FRAK] > offer.chances[Spend()] == 0


def test_frak_is_not_offered_to_save_a_hostile_from_its_own_side():
    scene = raid("A..b..r", BEAM, frak=1)

    scene.play(rolls("aim", 2, 2), rolls("dodge", 9, 9), rolls("aim", 12, 12))

    assert not scene["b"].on_board


def test_a_familiar_earns_no_moxie():
    scene = Scene("B.A...b", A=pioneer("revolver", handler="B"))

    assert earnings(scene.play(SHOOT, MISS, DONE)) == []


def test_moxie_that_pays_for_an_ability_cannot_also_go_on_its_check():
    fields = 'when = "interact", moxie = 1, effects = [{ do = "check", skill = "grit" }]'
    scene = Scene("A", toml=ability("pray", fields), A=pioneer(abilities=["pray"], moxie=1))

    assert scene.refusal(Interact("A", "pray", "A")) is None
    assert "Moxie" in scene.refusal(Interact("A", "pray", "A", 1))
