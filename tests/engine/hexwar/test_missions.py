import pytest

from engine.board.cells import Cell
from engine.board.grids import HEXES
from engine.hexwar import plots
from engine.hexwar.goals import Destroy, Escape, Fetch, Hold, Raze, Spot
from engine.hexwar.orders import Move, Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Phase
from engine.hexwar.tactician import Tactician
from engine.skirmish.decisions import Done
from engine.skirmish.maps import walkable
from engine.skirmish.state import Outcome
from tests.engine.hexwar.staging import scene
from tests.support.script import rolls
from tests.support.skirmishes import content_with, library, new_game

CENTRE = (Spot(),)
HILL, DEPOT, GATE = (
    Hold(at=CENTRE, name="Hill", points=2),
    Raze(at=CENTRE, name="Depot"),
    Escape(at=CENTRE, name="Gate"),
)
SEED, HEAD = Fetch(at=CENTRE, name="Seed", speed=2), Destroy(who="leader")
END_OF_ROUND = Done(), Done(), rolls("initiative", 1)
KILL = rolls("shot", 1), rolls("save", 9)
MOVING = {"phase": Phase.MOVEMENT}
MISSIONS = list(library("hexwar").content.scenario)


def playing(goal, drawing, *sites, rounds=9, points_to_win=0, **staging):
    """Each of `sites` is a column of the first row, with its owner if it has one."""
    mission = {"goals": (goal,), "rounds": rounds, "points_to_win": points_to_win}
    each = (site if isinstance(site, tuple) else (site,) for site in sites)
    placed = [(Cell(x, 0), *owner) for x, *owner in each]
    return scene(drawing, mission=mission, sites=placed, **staging)


@pytest.mark.parametrize(("tokens", "points"), [(2, (2, 0)), (3, (0, 0)), (4, (0, 2))])
def test_a_site_is_held_by_the_side_with_most_tokens_in_it(tokens, points):
    staged = playing(HILL, "..A.b.c", 3, b={"tokens": tokens})

    staged.play(*END_OF_ROUND)

    assert staged.battle.points == points


def test_a_site_scores_in_every_round_from_its_first():
    staged = playing(Hold(at=CENTRE, name="Hill", from_round=2), "A......b", 0)

    staged.play(*END_OF_ROUND, *(Done(), Done(), *END_OF_ROUND) * 2)

    assert (staged.battle.round, staged.battle.points) == (4, (2, 0))


def test_enough_points_end_the_battle_and_beat_more_tokens():
    staged = playing(HILL, "A.....bc", 0, points_to_win=2)

    staged.play(Done(), Done())

    assert staged.battle.outcome == Outcome((0,), "points")


@pytest.mark.parametrize(("points", "winners"), [((1, 0), (0,)), ((1, 1), (1,))])
def test_when_time_is_up_points_win_and_tokens_break_a_tie(points, winners):
    staged = playing(HILL, "A.......bc", 4, rounds=1, battle={"points": points})

    staged.play(Done(), Done())

    assert staged.battle.outcome == Outcome(winners, "time")


def test_a_side_that_is_wiped_out_loses_whatever_its_points():
    staged = playing(HILL, "A....b", 5, battle={"points": (0, 8)}, b={"health": 1})

    staged.play(Shoot("A", "b"), *KILL)

    assert staged.battle.outcome == Outcome((0,), "annihilation")


def test_only_a_rivals_depot_is_razed_and_it_scores_once():
    staged = playing(DEPOT, "A.....C.....b", (0, 0), (6, 1), (12, 1))

    staged.play(*END_OF_ROUND, Done(), Done(), *END_OF_ROUND)

    assert (staged.battle.points, list(staged.battle.tokens)) == ((1, 0), ["site_1", "site_3"])


def test_a_load_slows_its_carrier_and_scores_at_home():
    staged = playing(SEED, "....A.........b", 5)

    staged.play(*END_OF_ROUND)
    assert "in 2 tiles" in staged.decision.refusal(Move("A", Cell(1, 0)))
    staged.play(Move("A", Cell(2, 0)), Done(), *END_OF_ROUND)

    assert (staged.battle.points, staged.battle.tokens) == ((1, 0), {})


def test_a_load_falls_where_its_carrier_does():
    staged = playing(SEED, "A......b...c", 8, b={"health": 1})

    staged.play(*END_OF_ROUND, Done(), Done(), Shoot("A", "b"), *KILL)

    assert staged.battle.open_sites["site_1"].at == Cell(7, 0)


def test_a_unit_leaves_by_a_rivals_gate_for_its_tokens_unless_it_is_locked():
    staged = playing(GATE, "D....A.Cb", (0, 0), (6, 1), A={"tokens": 5})

    staged.play(*END_OF_ROUND)

    assert staged.battle.points == (5, 0)
    assert [each.id for each in staged.battle.present] == ["C", "D", "b"]


def test_a_side_that_has_got_away_is_not_wiped_out_and_the_other_may_follow():
    staged = playing(GATE, "...b...A", (0, 0), (7, 1), b={"tokens": 4})

    staged.play(*END_OF_ROUND)
    staged.play(Move("b", Cell(1, 0)), Done())

    assert (staged.battle.points, staged.battle.outcome) == ((3, 4), Outcome((1,), "points"))


def test_only_a_leader_scores_in_a_hunt_for_leaders():
    frail = {"health": 1}
    staged = playing(HEAD, "b...A.C...c.d", b=frail, c=frail | {"leads": True})

    staged.play(Shoot("A", "b"), *KILL)
    assert staged.battle.points == (0, 0)
    staged.play(Shoot("C", "c"), *KILL)
    assert staged.battle.points == (1, 0)


def test_friendly_fire_scores_for_the_enemy():
    staged = playing(Destroy(per_token=True, points=2), "A..C....b", C={"health": 1})

    staged.play(Shoot("A", "b"), rolls("shot", 9), rolls("friendly_fire", 1), rolls("save", 9))

    assert staged.battle.points == (0, 6)


def test_a_sides_leader_is_the_first_of_its_dearest_units():
    battle = new_game("hexwar", forces=("landing_party", "the_long_march")).start

    assert [each.name for each in battle.figures.values() if each.leads] == ["Heavy", "Monolith"]
    assert battle.figures["A1"].leads


@pytest.mark.parametrize("mission", MISSIONS[1:])
@pytest.mark.parametrize("sides", [2, 3, 4])
def test_every_site_can_be_reached_and_each_side_is_as_near_to_them(mission, sides):
    battle = new_game("hexwar", sides, scenario=mission, sides=sides, size=12).start
    ground = plots.Ground(battle.board.width, battle.board.height, sides, 0)
    homes = [ground.home(seat) for seat in battle.seats]

    gaps = [sorted(HEXES.distance(at, e.at) for e in battle.sites.values()) for at in homes]

    assert all(max(each) - min(each) <= sides // 2 + 1 for each in zip(*gaps, strict=True))
    for site in battle.sites.values():
        assert all(walkable(battle.board, site.at) & plots.zone(battle, n) for n in battle.seats)


@pytest.mark.parametrize(
    ("keys", "at", "fault"),
    [
        ("points_to_win = 3", "points_to_win", "can give only 0"),
        (
            'points_to_win = 2\ngoals = [{to = "fetch", name = "X", at = [{}]}]',
            "points_to_win",
            "only 1",
        ),
        (
            'goals = [{to = "hold", name = "X", at = [{}], from_round = 16}]',
            "from_round",
            "after round 15",
        ),
        (
            'goals = [{to = "fetch", name = "X", at = [{}], from_round = 15}]',
            "from_round",
            "never score",
        ),
        ('goals = [{to = "raze", name = "X", at = [{}]}]', "at", "an out above 0"),
        ('goals = [{to = "hold", name = "X", at = [{}], glyph = "山山"}]', "glyph", "narrow"),
    ],
)
def test_a_mission_that_cannot_work_is_a_problem(keys, at, fault):
    (problem,) = RULEBOOK.problems(content_with("hexwar", f'[scenario.x]\nname = "X"\n{keys}'))

    assert problem.path[-1] == at
    assert fault in problem.message


def order(staged):
    return Tactician().choose(staged.game.view(staged.decision.seat))


@pytest.mark.parametrize(("goal", "site"), [(HILL, 1), (DEPOT, (1, 1)), (GATE, (1, 1)), (SEED, 1)])
def test_the_tactician_turns_its_back_on_the_enemy_to_score(goal, site):
    staged = playing(goal, "......A" + "." * 30 + "b", site, rounds=2, battle=MOVING)

    assert order(staged) == Move("A", Cell(2, 0))


def test_the_tactician_carries_a_load_home():
    staged = playing(SEED, "......A" + "." * 30 + "b", 6)

    staged.play(*END_OF_ROUND)

    assert order(staged) == Move("A", Cell(4, 0))


def test_the_tactician_shoots_a_leader_before_a_dearer_unit():
    staged = playing(HEAD, "b......A......c", points_to_win=1, b={"tokens": 5}, c={"leads": True})

    assert order(staged) == Shoot("A", "c")


def test_the_chance_to_win_rises_with_points_and_with_ground_held():
    def chance(site, points):
        staged = playing(HILL, "A.......#.......b", site, rounds=3, battle={"points": points})
        return RULEBOOK.strategy().chance(staged.battle, 0)

    assert chance(16, (0, 0)) < 0.5 < chance(0, (0, 0)) < chance(0, (4, 0))


def test_a_bot_is_told_where_to_score():
    battle = new_game("hexwar", scenario="scorched_earth").start

    whole, raze = RULEBOOK.objectives(battle, 0)

    assert whole.by_round == battle.scenario.rounds
    assert (whole.kind, whole.progress, raze.kind) == ("scorched_earth", (0, 2), "raze")
    assert [battle.sites[each].owner for each in raze.pieces] == [1, 1]
    assert all(x >= battle.board.width // 2 for x, _ in raze.cells)
