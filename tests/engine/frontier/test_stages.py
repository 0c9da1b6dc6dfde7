import pytest
from attrs import evolve

from engine.board.cells import Cell, holds
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Deploy, Interact, Leave, Mend, Move, Pass
from engine.frontier.decisions.turns import Deploying, Mending
from engine.frontier.state import Boon, Outcome, Phase, Status
from tests.support.drills import ability, adventure, reactions, stage
from tests.support.scene import Scene, hostile, only, pioneer, rolls

AT_ONCE = '{ goal = "survive", text = "Last", round = 1 }'
WEST = "{ x = 0, y = 0, width = 2, height = 1 }"
NIXED = {"status": Status.NIXED, "wounds": 2}


def single(drawing, goal, **parts):
    return Scene(drawing, toml=adventure(stage(goal)), **parts)


def outcome(scene, *script):
    scene.play(*script)
    return scene.battle.outcome


def first_of_two(drawing, second="", toml="", **parts):
    """A Stage that is won when its Round ends."""
    return Scene(drawing, toml=adventure(stage(AT_ONCE), stage(more=second)) + toml, **parts)


def test_meeting_the_last_goal_wins_but_only_when_the_round_ends():
    scene = single("A!", '{ goal = "activate", text = "Light", prop = "beacon", count = 1 }')

    assert outcome(scene, Interact("A", "relight", "#1"), rolls("grit", 1)) is None
    assert outcome(scene, Pass()) == Outcome(True, "goal")


def test_every_goal_of_a_stage_must_be_met():
    scene = single("A", AT_ONCE + ', { goal = "nix", text = "One", count = 1 }')

    assert outcome(scene, Pass()) is None


def test_a_goal_can_be_to_destroy_something():
    goal = '{ goal = "destroy", text = "Smash", prop = "crate", count = 1 }'
    scene = single("A..*", goal, A=pioneer("revolver"))

    assert outcome(scene, Attack("A", "revolver", "#1"), rolls("aim", 2, 2, 2), Pass()).won


@pytest.mark.parametrize(("x", "reason"), [(0, "goal"), (3, "left")])
def test_the_last_pioneer_to_leave_wins_by_the_exit_and_loses_anywhere_else(x, reason):
    scene = single("..A.", f'{{ goal = "exit", text = "Go", zone = {WEST}, count = 1 }}')

    assert outcome(scene, Leave("A", Cell(x, 0))).reason == reason


@pytest.mark.parametrize(("drawing", "won"), [("A.", True), ("..A", False), ("Ab", False)])
def test_holding_a_zone_means_outnumbering_the_hostiles_in_it(drawing, won):
    scene = single(drawing, f'{{ goal = "hold", text = "Hold", zone = {WEST}, count = 1 }}')

    assert bool(outcome(scene, Pass())) is won


def test_a_posse_that_is_wiped_out_has_not_survived():
    scene = single("A~", AT_ONCE, A=pioneer(wounds=1))

    assert outcome(scene, Move("A", Cell(1, 0))) == Outcome(False, "wiped_out")


def test_a_stage_lasts_six_rounds_and_missing_the_goal_by_then_loses():
    assert outcome(Scene("A", battle={"round": 5}), Pass()) is None
    assert outcome(Scene("A", battle={"round": 6}), Pass()) == Outcome(False, "out_of_time")


def test_victory_is_checked_before_the_round_limit():
    assert outcome(single("A", AT_ONCE, battle={"round": 6}), Pass()).won


def test_an_adventures_own_rule_can_lose_it_whatever_the_goals_say():
    doom = ability("doom", "round_end", '{ do = "fail", reason = "Too late" }')
    scene = Scene("A", toml=adventure(stage(AT_ONCE), more='abilities = ["doom"]') + doom)

    assert outcome(scene, Pass()) == Outcome(False, "failed", "Too late")


def test_the_next_stage_needs_a_pioneer_on_the_board():
    assert outcome(first_of_two("A"), Leave("A", Cell(0, 0))) == Outcome(False, "left")


def test_a_new_stage_has_a_new_map_and_counts_its_rounds_afresh_without_new_frak():
    scene = first_of_two("A#", frak=2, battle={"round": 4})

    scene.play(Pass(), Pass())

    battle = scene.battle
    assert (battle.stage_number, battle.round, battle.frak) == (2, 1, (2,))
    assert (battle.board.width, battle.board.terrain_id(Cell(1, 0))) == (36, "floor")
    assert holds(battle.stage.camp.area, scene["A"].at)


def test_terrain_that_a_stage_keeps_stays_as_it_was():
    scene = first_of_two("3#%A", second=f"keep = [{WEST}]")

    scene.play(Pass())

    board = scene.battle.board
    assert [board.terrain_id(Cell(x, 0)) for x in range(3)] == ["floor", "wall", "floor"]
    assert board.elevation(Cell(0, 0)) == 3


@pytest.mark.parametrize(("face", "wounds"), [(5, 0), (6, 1)])
def test_a_brawling_pioneer_withdraws_between_stages_and_nobody_reacts(face, wounds):
    scene = first_of_two("Ab#B", battle={"phase": Phase.END})

    events = scene.play(rolls("withdraw", face))

    assert (scene["A"].wounds, reactions(events)) == (wounds, [])


def test_hostiles_go_back_to_the_hideout_healed():
    scene = first_of_two("A#bc", b=hostile(wounds=1, stunned=True), c=hostile(**NIXED))

    scene.play(Pass())

    assert scene.battle.hideout == ("b", "c")
    assert [(scene[h].wounds, scene[h].stunned) for h in "bc"] == [(0, False)] * 2


def test_a_pioneer_carries_everything_over_but_overwatch():
    curse, blessing = Boon("curse", "aim", -1, "adventure"), Boon("luck", "aim", 1, "stage")
    kept = {"wounds": 1, "moxie": 2, "stunned": True, "used": {"x": 1}, "fired": {"y": 1}}
    scene = first_of_two("A", A=pioneer(overwatch=1, boons=(curse, blessing), **kept))
    before = scene["A"]

    scene.play(Pass())

    assert scene.battle.stage_number == 2
    assert scene["A"] == evolve(before, at=scene["A"].at, overwatch=0, boons=(curse,))


def test_the_nixed_stay_in_camp_unless_mended_and_those_who_left_stay_out():
    scene = first_of_two(
        "A.B.C", frak=1, B=pioneer(**NIXED), C=pioneer(status=Status.EXITED, wounds=1)
    )
    scene.play(Pass())

    assert scene.refusal(Mend("C"))
    scene.play(Pass())
    assert [pioneer.id for pioneer in scene.battle.pioneers] == ["A"]


def test_mending_spends_a_players_own_frak_until_it_runs_out():
    scene = first_of_two("A.B", frak=1, A=pioneer(wounds=2, health=3), B=pioneer(wounds=1, seat=1))
    scene.play(Pass())

    assert scene.refusal(Mend("B"))
    scene.play(Mend("A"))
    assert (scene.battle.frak, scene["A"].wounds) == ((0, 1), 1)
    assert (type(scene.decision), scene.decision.seat) == (Mending, 1)


def test_a_drone_changes_stage_with_its_handler_but_one_that_fled_never_returns():
    scene = first_of_two(
        "A.D.B.E",
        frak=1,
        B=pioneer(**NIXED),
        D=pioneer(handler="A"),
        E=pioneer(handler="B", status=Status.FLED),
    )

    scene.play(Pass(), Mend("B"))

    assert [pioneer.id for pioneer in scene.battle.pioneers] == ["A", "B", "D"]


def test_pioneers_are_rearranged_within_the_camp_before_the_hostiles_arrive():
    scene = first_of_two("A.B#b")
    scene.play(Pass())

    assert isinstance(scene.decision, Deploying)
    assert not scene.battle.hostiles
    assert scene.refusal(Deploy("A", Cell(0, 29)))
    assert scene.refusal(Deploy("A", scene["B"].at))
    scene.play(Deploy("A", Cell(0, 30)), Pass())
    assert (scene["A"].at, scene["b"].at) == ((0, 30), (9, 0))


def test_groups_that_do_not_start_on_the_board_wait_in_the_hideout_in_order():
    scene = first_of_two(
        "A#bcd", second="groups = 1", c=hostile("scornid"), d=hostile("tin_picket")
    )

    scene.play(Pass(), Pass())

    assert scene.battle.hideout == ("c", "d")


def test_a_complication_is_set_up_anew_and_each_stage_has_its_own_rules():
    toml = '[complication.fog]\nname = "Fog"\nabilities = ["fog"]'
    toml += ability("fog", "stage_start") + ability("ambush", "stage_start")
    setup = evolve(Scene("A").battle.setup, complication="fog")
    scene = first_of_two("A", 'abilities = ["ambush"]', toml, battle={"setup": setup})

    events = scene.play(Pass(), Pass())

    assert only(events, ev.AbilityUsed) == [ev.AbilityUsed("ambush"), ev.AbilityUsed("fog")]


def test_a_drone_whose_handler_has_left_does_not_go_on_without_them():
    scene = first_of_two("A.D.B", A=pioneer(status=Status.EXITED), D=pioneer(handler="A"))

    scene.play(Pass())

    assert [pioneer.id for pioneer in scene.battle.pioneers] == ["B"]
