from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.definitions import world
from engine.frontier.state import Phase, Status
from engine.frontier.tactician import assignments
from tests.engine.frontier.tactician.tactics import (
    adventure,
    after_turn,
    at_the_end,
    goal,
    hint,
    play_until,
    zone,
)
from tests.support.scene import Scene, hostile, pioneer


def light(count):
    return goal("activate", prop='"beacon"', count=count)


def leave(count, x, height=1):
    return goal("exit", zone=zone(x, 0, height=height), count=count)


def test_it_uses_an_objective_before_it_shoots():
    scene = Scene("!A.....b", toml=adventure(light(1)), A=pioneer("revolver"))

    assert hint(scene) == an.Interact("A", "relight", "#1")


def test_it_makes_sure_of_an_objective_with_moxie():
    scene = Scene("!A", toml=adventure(light(1)), A=pioneer(moxie=1))

    assert hint(scene) == an.Interact("A", "relight", "#1", moxie=1)


def test_it_finds_the_way_round_a_wall():
    scene = Scene(
        """
        A.#.!
        ..#..
        ..#..
        ..#..
        .....
        """,
        toml=adventure(light(1)),
    )

    assert at_the_end(scene).outcome.won


def test_it_splits_the_posse_between_objectives():
    battle = after_turn(Scene(f"!{'.' * 20}AB{'.' * 20}!", toml=adventure(light(2))))

    assert battle.figures["A"].at.x < 18
    assert battle.figures["B"].at.x > 25


def test_two_posses_share_out_the_objectives():
    scene = Scene(f"!{'.' * 12}AB{'.' * 12}!", toml=adventure(light(2)), B=pioneer(seat=1))

    assert at_the_end(scene).outcome.won


def test_it_shoots_a_prop_that_must_be_destroyed():
    toml = adventure(goal("destroy", prop='"crate"', count=1))
    scene = Scene("b......A......*", toml=toml, A=pioneer("carbine"))

    assert hint(scene) == an.Attack("A", "carbine", "#1")


def test_it_heads_for_the_exit_and_passes_other_edges_by():
    battle = at_the_end(Scene("A" + "." * 20, toml=adventure(leave(1, x=20))))

    assert battle.outcome.won
    assert battle.exits == (Cell(20, 0),)


def test_it_runs_rather_than_shoots_when_time_is_short():
    toml = adventure(leave(1, x=20))
    drawing = "b.......A............"

    def opening(round_):
        return hint(Scene(drawing, toml=toml, A=pioneer("carbine"), battle={"round": round_}))

    assert isinstance(opening(1), an.Attack)
    assert isinstance(opening(6), an.Move)


def test_it_keeps_an_action_for_the_step_off_the_board():
    toml = adventure(leave(1, x=16))
    scene = Scene("b.......A........", toml=toml, A=pioneer("carbine"), battle={"round": 6})

    assert at_the_end(scene).outcome.won


def test_someone_stays_on_the_board_for_the_next_stage():
    scene = Scene("AB...", toml=adventure(leave(1, x=4), light(1)))

    battle = play_until(scene, lambda battle: battle.stage_number == 2)

    assert battle.outcome is None
    assert [f.status for f in battle.posse(0)].count(Status.EXITED) == 1


def test_nobody_leaves_while_an_objective_is_waiting():
    scene = Scene("!..........A.", toml=adventure(f"{light(1)}, {leave(1, x=12)}"))

    assert at_the_end(scene).outcome.won


def test_the_last_pioneer_does_not_leave_before_the_time_is_up():
    scene = Scene("A..", toml=adventure(f"{goal('survive', round=3)}, {leave(1, x=2)}"))

    assert at_the_end(scene).outcome.won


def test_it_fills_a_zone_that_must_be_held():
    scene = Scene("AB" + "." * 18, toml=adventure(goal("hold", zone=zone(17, 0, 3), count=2)))

    assert at_the_end(scene).outcome.won


def test_it_hunts_down_a_hostile_that_is_hiding():
    scene = Scene(
        """
        A...........#.b
        ............#..
        ...............
        """,
        toml=adventure(goal("nix", count=1)),
        A=pioneer("revolver"),
    )

    assert at_the_end(scene).outcome.won


def test_it_keeps_away_when_it_only_has_to_survive():
    toml = adventure(goal("survive", round=6))
    scene = Scene("..............A....s", toml=toml, s=hostile("scornid"))

    assert after_turn(scene).figures["A"].at.x < 14


def test_a_goal_that_it_does_not_know_pulls_nobody(monkeypatch):
    monkeypatch.delitem(assignments._ASSIGNMENTS, world.Activate)

    assert hint(Scene("A......!", toml=adventure(light(1)))) == an.EndActivation("A")


def test_it_deploys_toward_its_assignment_and_then_passes():
    scene = Scene("A..........!", toml=adventure(light(1)), battle={"phase": Phase.DEPLOY})

    assert hint(scene) == an.Deploy("A", Cell(5, 0))
    scene.play(hint(scene))
    assert hint(scene) == an.Pass()
