import pickle

import pytest
from attrs import evolve

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.prospects import chance_to_win
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Phase, Status
from engine.frontier.tactician.bot import Tactician
from engine.frontier.tactician.styles import THOROUGH
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.engine.frontier.tactician.tactics import QUIET, adventure, goal, hint, zone
from tests.support.scene import Scene, hostile, library, pioneer

STRATEGIST = RULEBOOK.bots()["strategist"]
LIGHT = adventure(goal("activate", prop='"beacon"', count=2))
LEAVE = adventure(goal("exit", zone=zone(0, 0), count=1))


def chance(drawing, toml=QUIET, **more):
    return chance_to_win(Scene(drawing, toml=toml, **more).game.state)


def new_game(seed, **options):
    content = library().content
    setup = RULEBOOK.arrange(content, Options(seed, **options))
    return Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key_from_seed(seed)))


def test_wounds_lower_the_chance_and_harm_to_hostiles_raises_it():
    def after(ours, theirs):
        return chance("A..b", A=pioneer(health=3, wounds=ours), b=hostile(health=3, wounds=theirs))

    assert 0 < after(1, 0) < after(0, 0) < after(0, 1) < 1


@pytest.mark.parametrize(
    ("near", "far", "toml"), [("!!.A....", "!!.....A", LIGHT), (".A....", ".....A", LEAVE)]
)
def test_being_nearer_the_goal_raises_the_chance(near, far, toml):
    assert chance(near, toml) > chance(far, toml)


def test_a_round_that_has_only_begun_is_still_there_to_be_played():
    battle = Scene("!!.....A", toml=LIGHT).game.state
    last = battle.last_round
    turning = [ev.RoundBegun(last - 1), ev.RoundEnded(), ev.PhaseBegun(Phase.START)]
    before = RULEBOOK.fold(battle, turning)
    begun = RULEBOOK.apply(before, ev.RoundBegun(last))
    daring = RULEBOOK.apply(begun, ev.PhaseBegun(Phase.AUDACIOUS))

    assert chance_to_win(before) == chance_to_win(begun) == chance_to_win(daring)


def test_each_objective_that_is_done_raises_the_chance():
    battle = Scene("!A!", toml=LIGHT).game.state
    lit = battle.with_figure(evolve(battle.figures["#1"], activated=True))

    assert chance_to_win(lit) > chance_to_win(battle)


@pytest.mark.parametrize("rounds", [4, 6])
def test_the_clock_tells_against_a_posse_with_far_to_go(rounds):
    drawing, toml = (
        f"!{'.' * 30}A",
        adventure(goal("activate", prop='"beacon"', count=1), rounds=rounds),
    )

    assert chance(drawing, toml) > 0.5
    assert chance(drawing, toml, battle={"round": rounds}) < 0.1


def test_the_clock_tells_for_a_posse_that_need_only_last():
    assert chance("A..b", battle={"round": 5}) > chance("A..b")


def test_harm_to_a_ward_counts_for_more_when_a_goal_needs_it():
    def cost(toml):
        whole, hurt = (
            chance("AW..b", toml, W=pioneer(part="ward", entry="ox", health=3, wounds=wounds))
            for wounds in (0, 2)
        )
        return whole - hurt

    assert cost(adventure(goal("escort", familiar='"ox"', count=1, zone=zone(3, 0)))) > 2 * cost(
        QUIET
    )


def test_losing_a_hurt_ward_never_raises_the_chance():
    toml = adventure(goal("escort", familiar='"ox"', count=1, zone=zone(4, 0)))
    ox = {"part": "ward", "entry": "ox", "health": 3}
    battle = Scene("AVW..", toml=toml, V=pioneer(**ox), W=pioneer(**ox, wounds=2)).game.state
    fallen = evolve(battle.figures["W"], wounds=3, status=Status.NIXED)

    assert chance_to_win(battle.with_figure(fallen)) < chance_to_win(battle)


def test_a_failed_goal_leaves_no_chance():
    assert chance("A", battle={"failure": "The wagon is lost."}) == 0


def test_a_stage_that_is_won_beats_one_that_is_nearly_won():
    toml = adventure(*[goal("activate", prop='"beacon"', count=1)] * 2)
    battle = Scene("!A..b", toml=toml).game.state

    assert chance_to_win(evolve(battle, phase=Phase.RESTORE)) > chance_to_win(battle)


def test_the_candidates_are_legal_and_begin_with_the_thorough_tacticians():
    scene = Scene("A.B......c", A=pioneer("revolver"), B=pioneer("revolver"))
    usual = Tactician(Stream(b"", "bot"), THOROUGH).choose(scene.game.view(scene.decision.seat))

    candidates = RULEBOOK.strategy().candidates(scene.game.view(0), Stream(b"", "bot"))

    assert candidates[0] == usual
    assert {each.figure for each in candidates} == {"A", "B"}
    assert len(set(candidates)) == len(candidates)
    assert not any(map(scene.decision.refusal, candidates))


def test_it_dares_when_only_one_more_action_can_win():
    scene = Scene(
        f"!{'.' * 10}A",
        toml=adventure(goal("activate", prop='"beacon"', count=1), rounds=4),
        A=pioneer(speed=4, moxie=1),
        battle={
            "round": 4,
            "phase": Phase.AUDACIOUS,
            "turn": None,
            "had_turn": frozenset(),
            "initiative": {},
        },
    )

    assert hint(scene) == an.Pass()
    assert STRATEGIST(Stream(b"", "bot")).choose(scene.game.view(0)) == an.Dare("A", moxie=1)


def test_a_fresh_strategist_shown_a_copy_of_the_view_gives_the_same_answer():
    game = new_game(3)
    steps = play_out(game, seated(RULEBOOK.bots()["tactician"], b"key"))
    next(step for step in steps if game.state.round == 2 and game.state.activation)
    views = game.view(0), pickle.loads(pickle.dumps(game.view(0)))

    assert len({STRATEGIST(Stream(b"", "bot")).choose(view) for view in views}) == 1


def test_a_campaign_can_be_played_by_the_strategist():
    assert RULEBOOK.campaign().bots().keys() == RULEBOOK.bots().keys()


@pytest.mark.soak
def test_it_plays_a_whole_adventure_legally_for_two_posses():
    game = new_game(1, players=2)

    for _ in play_out(game, seated(STRATEGIST, key_from_seed(1))):
        assert 0 <= chance_to_win(game.state) <= 1

    assert game.state.outcome is not None
