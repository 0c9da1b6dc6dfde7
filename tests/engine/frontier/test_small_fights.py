import json

import pytest
from attrs import evolve

from content import packs
from content.files import BadFileError
from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import maps
from engine.frontier.answers import Attack, Dare, EndActivation, Interact, Move, Pass
from engine.frontier.campaign import reports
from engine.frontier.decisions.turns import Acting
from engine.frontier.definitions.sheets import Past
from engine.frontier.queries.goals import progress
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Earned, Grenade, Outcome, Phase, Status
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from tests.support.drills import ability, adventure, stage
from tests.support.invariants import new_game
from tests.support.making import write_pack
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls
from tui.frontier import headline, panels
from tui.frontier.acting import ActingPrompt
from tui.frontier.plain import survey
from tui.frontier.why import choices
from tui.toolkit import text

OPEN = ["." * 14] * 8
LIGHT = '{ goal = "activate", text = "Light", prop = "beacon", count = 1 }'
NEVER = '{ goal = "nix", text = "Never", count = 40 }'
LAST = '{ goal = "survive", text = "Last", round = 3 }'
SIZE = "width = 14\nheight = 8\n"


def small(more=SIZE):
    return content_with(small_toml(more))


def small_toml(more):
    return f"""
        [adventure.small]
        name = "Small"
        hostiles = ["scornid", "claim_jumper", "tin_picket"]
        riders = 4
        riders_each = 2
        [[adventure.small.stages]]
        name = "Only"
        rounds = 3
        deploys = false
        orders_first = true
        camp = {{ x = 0, y = 2, width = 2, height = 4 }}
        lairs = [{{ x = 11, y = 1, width = 3, height = 6 }}]
        goals = [{LAST}]
        {more}
    """


def begun(content, seed=1, **options):
    game = new_game(seed, content=content, adventure="small", setting="desert", **options)
    game.begin()
    return game


def drawing(rows, more=""):
    return f'drawing.legend = {{ "#" = "red_rock" }}\ndrawing.rows = {json.dumps(rows)}\n{more}'


def test_a_setting_makes_its_map_at_the_stages_size():
    board = begun(small()).state.board
    assert (board.width, board.height) == (14, 8)


def test_the_seed_picks_among_a_drawings_alternatives_and_mirrorings():
    one, two = ["#" + "." * 13, *OPEN[1:]], [".#" + "." * 12, *OPEN[1:]]
    more = f'drawing.alternatives = [{json.dumps(two)}]\ndrawing.mirror = ["east_west"]'
    start = begun(small(drawing(one, more))).start
    battles = (evolve(start, setup=evolve(start.setup, seed=seed)) for seed in range(24))
    rocks = {len(maps.stage_layout(each, 1).rows[0].rstrip(".")) - 1 for each in battles}
    assert rocks == {0, 1, 12, 13}


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ("width = 12\nheight = 8", "this zone runs off the 12x8 board"),
        (drawing(OPEN, "width = 20"), "the drawing's width is 14"),
        (drawing(OPEN, f"drawing.alternatives = [{json.dumps(OPEN[1:])}]"), "y = 7 is missing"),
        (
            drawing(["." * 12 + "##"] * 8, 'drawing.mirror = ["east_west"]'),
            "once this map is mirrored, the camp",
        ),
        (SIZE + f"bonus = [{{ goal = {LIGHT} }}]", 'places only 0 "beacon"'),
        (SIZE + f"bonus = [{{ goal = {LAST}, by = 4 }}]", "the Stage ends after 3 rounds"),
    ],
)
def test_what_does_not_fit_a_small_stage_is_refused(tmp_path, more, fault):
    with pytest.raises(BadFileError, match=fault):
        packs.load(RULEBOOK, [write_pack(tmp_path, small_toml(more), name="p")])


@pytest.mark.parametrize(("players", "each"), [(1, 4), (2, 2)])
def test_only_the_riders_muster_and_they_meet_the_same_number_of_hostiles(players, each):
    battle = begun(small(SIZE + "figures = [2, 1]"), players=players).state
    for seat in battle.seats:
        assert sum(not figure.is_familiar for figure in battle.posse(seat)) == each
    assert [h.sheet.entry for h in battle.hostiles] == ["scornid", "scornid", "claim_jumper"]


@pytest.mark.parametrize("seed", range(4))
def test_the_first_decision_is_the_posses_turn_with_every_order_known(seed):
    game = begun(small(), seed)
    assert type(game.decision) is Acting
    assert game.state.had_turn == {"@0"}
    assert set(game.state.initiative) == {"@0", *game.state.setup.groups}
    assert headline.turn_order(game.state)[0] == "@0"
    assert "before every Group" in text.plain(choices.bookkeeping(game.state, ev.TurnBegun("@0")))


def test_a_battle_begins_with_the_wounds_and_frak_given_and_reports_them():
    start = begun(small(SIZE + 'figures = [0]\nends_when = ["cleared"]')).start
    (posse,) = start.setup.posses
    posse = evolve(posse, marshal=evolve(posse.marshal, past=Past(wounds=99)))
    setup = evolve(start.setup, posses=(posse,), frak=(2,))
    game = Game(RULEBOOK, RULEBOOK.start(start.content, setup), keyed_dice(key_from_seed(1)))
    game.begin()
    end = game.state

    result = reports.result({"@1": 7}, [], end, aided=False, outlaw_sheet="")

    assert end.figures["@1"].health_left == 1
    assert (result.frak, result.deeds[0].hurt) == ((2,), end.figures["@1"].wounds)


def fight(picture, more, goal=NEVER, toml="", **parts):
    return Scene(picture, toml=adventure(stage(goal, more)) + toml, **parts)


def test_a_pioneer_dares_once_in_the_posses_turn_and_still_activates():
    scene = fight("A...B", "orders_first = true")

    scene.play(Dare("A"), rolls("audacious", 1), Move("A", Cell(1, 0)))

    assert list(scene.decision.points_by_figure) == ["A", "B"]
    assert scene.decision.refusal(Dare("A"))
    assert not scene.decision.refusal(Dare("B"))


def test_nobody_dares_after_activating_or_in_an_ordinary_turn():
    scene = fight("A...B", "orders_first = true")
    scene.play(EndActivation("A"))

    assert scene.decision.refusal(Dare("A"))
    assert fight("A...B", "").decision.refusal(Dare("A"))


def test_the_dare_command_ends_the_activation_under_way():
    scene = fight("A...B", "orders_first = true")
    scene.play(Move("A", Cell(1, 0)))

    (dare,) = (c for c in ActingPrompt(scene.decision, True).commands("B") if c.action == "dare")

    assert list(dare.plan(Cell(4, 0), 0).answers) == [EndActivation("A"), Dare("B")]


def marked(picture):
    rules = 'marks_arrivals = true\nabilities = ["call", "price"]'
    call = ability("call", "round_start", '{ do = "reinforce", count = 1 }')
    price = ability("price", "blocks_arrival", '{ do = "wound" }')
    waiting = {"hideout": ("b",), "phase": Phase.START, "initiative": {}, "had_turn": frozenset()}
    b = hostile(status=Status.WAITING)
    return fight(picture, f"orders_first = true\n{rules}", toml=call + price, b=b, battle=waiting)


def test_a_reinforcement_is_shown_a_round_before_it_arrives():
    scene = marked("b......A....")
    scene.play(rolls("initiative", 1))
    battle = scene.battle
    assert (battle.arrivals, battle.hostiles) == ({"b": Cell(9, 0)}, [])
    assert "Next Round: b" in map(text.plain, panels.hostiles_panel(battle, 30).rows)
    assert "arrives next Round" in text.plain([*survey.hostiles(battle, None, Cell(0, 0), {})][-1])

    events = scene.play(Pass(), rolls("initiative", 1))

    assert only(events, ev.Deployed) == [ev.Deployed("b", Cell(9, 0))]
    assert not scene.battle.arrivals


def test_a_figure_on_the_mark_blocks_the_arrival_and_pays_for_it():
    scene = marked("b......A....")

    events = scene.play(
        rolls("initiative", 1), Move("A", Cell(9, 0)), Pass(), rolls("initiative", 1)
    )

    assert only(events, ev.ArrivalBlocked) == [ev.ArrivalBlocked("b", "A")]
    assert (scene.battle.figures["A"].wounds, scene.battle.hostiles) == (1, [])


def test_a_stage_may_end_with_the_action_that_meets_its_goals():
    scene = fight("A!.B", 'ends_when = ["goals_met"]', LIGHT)

    scene.play(Interact("A", "relight", "#1"), rolls("grit", 1))

    assert scene.battle.outcome == Outcome(True, "goal")


def test_a_fuse_does_not_burn_down_once_a_small_fight_is_won():
    lit = {"grenades": (Grenade("", "frag_grenade", Cell(0, 0)),)}
    scene = fight("A!.B", 'ends_when = ["goals_met"]\norders_first = true', LIGHT, battle=lit)

    scene.play(Interact("A", "relight", "#1"), rolls("grit", 1))

    assert (scene.battle.outcome, scene["A"].wounds) == (Outcome(True, "goal"), 0)


@pytest.mark.parametrize(("last", "outcome"), [(1, Outcome(True, "cleared")), (2, None)])
def test_a_cleared_stage_is_won_unless_more_hostiles_are_due(last, outcome):
    when = f'if = [{{ test = "round", last = {last} }}]'
    call = ability("call", "round_start", '{ do = "reinforce", count = 1 }', more=when)
    more = 'ends_when = ["cleared"]\nabilities = ["call"]'
    scene = fight("A..b.....B", more, toml=call, A=pioneer("revolver"), b=hostile(health=1))

    scene.play(Attack("A", "revolver", "b"), rolls("aim", 2, 2, 2), rolls("dodge", 9, 9, 9))
    if outcome is None:
        scene.play(EndActivation("A"))

    assert scene.battle.outcome == outcome


@pytest.mark.parametrize(("round_", "earned"), [(1, (Earned(1, 0, "Light", 15),)), (2, ())])
def test_a_bonus_must_be_met_in_time(round_, earned):
    more = f"rounds = 2\nbonus = [{{ goal = {LIGHT}, by = 1, coin = 15 }}]"
    goal = '{ goal = "survive", text = "Last", round = 1 }'
    scene = fight("A!", more, goal, battle={"round": round_})

    scene.play(Interact("A", "relight", "#1"), rolls("grit", 1), Pass())

    assert reports.result({}, [], scene.battle, aided=False, outlaw_sheet="").bonuses == earned
    shown = text.plain(headline.bonus_progress(scene.battle))
    assert shown == f"Bonus: Light ({'earned' if earned else 'missed'})"


@pytest.mark.parametrize(("draws", "groups"), [(True, 3), (False, 1)])
def test_an_adventure_may_keep_to_the_groups_that_it_names(draws, groups):
    named = f'hostiles = ["scornid"]\ndraws_hostiles = {json.dumps(draws)}'
    toml = small_toml(SIZE).replace('hostiles = ["scornid", "claim_jumper", "tin_picket"]', named)

    assert len(begun(content_with(toml)).state.setup.groups) == groups


@pytest.mark.parametrize("players", [1, 2])
def test_goals_and_arrivals_grow_only_with_the_pioneers_who_ride(players):
    game = new_game(1, adventure="powder_run", players=players)
    game.begin()

    assert len(game.state.arrivals) == 2
    assert progress(game.state, game.state.stage.goals[0]).need == game.state.stage.goals[0].count
