from engine.board.cells import Cell, distance
from engine.kernel.dice import Stream
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Loot
from engine.salvage.tactician.assignments import Assignment
from engine.salvage.tactician.bots import Tactician
from engine.salvage.tactician.fire import Fire
from engine.salvage.tactician.styles import QUICK, THOROUGH
from engine.skirmish.deploying import Deploying
from engine.skirmish.state import NOWHERE
from tests.engine.salvage.staging import carried, officer, scene, soldier
from tests.support.skirmishes import new_game, steps_of


def value(drawing="A....b", seat=0, **more):
    return RULEBOOK.strategy().value(scene(drawing, **more).battle, seat)


def planned(view, style):
    return Tactician(RULEBOOK, RULEBOOK.strategy(), Stream(b"test", "bot"), style).choose(view)


def test_a_token_counts_for_more_the_nearer_it_is_to_being_secured():
    drawing = " ".join([*["."] * 12, "............A........b"])
    tokens = [
        Loot("data", NOWHERE, secured_by=1),
        *carried("b"),
        Loot("data", Cell(20, 12)),
        Loot("data", Cell(13, 12)),
        *carried("A"),
        Loot("data", NOWHERE, secured_by=0),
    ]

    values = [value(drawing, loot=[each]) for each in tokens]

    assert values == sorted(set(values))
    assert 0 < values[0] < values[2] < 0.5 < values[3] < values[-1] < 1


def test_the_stronger_crew_is_likelier_to_take_what_is_loose():
    assert value("A..$..b", b=soldier(health=2)) > value("A..$..b") > value("A..$..bc")


def test_the_candidates_are_legal_and_begin_with_the_thorough_planners():
    view = scene("A......b ...$").after().game.view(0)

    candidates = RULEBOOK.strategy().candidates(view, Stream(b"test", "bot"))

    assert len(candidates) > 1
    assert candidates[0] == planned(view, THOROUGH)
    assert not any(view.decision.refusal(each) for each in candidates)


def test_a_crowded_battle_is_left_to_the_planner():
    view = scene("ABC....bcd ...$").after().game.view(0)

    candidates = RULEBOOK.strategy().candidates(view, Stream(b"test", "bot"))

    assert candidates == [planned(view, THOROUGH)]


def fire_on_a(drawing, **more):
    staged = scene(drawing, **{"b": soldier("trooper"), **more})
    return Fire(staged.battle, staged["A"]).drawn_by(staged["A"])


def test_cover_walls_and_a_worse_gun_each_lessen_the_fire():
    in_the_open = fire_on_a("A............b")

    assert 0 < fire_on_a("A#...........b") < fire_on_a("A=...........b") < in_the_open
    assert fire_on_a("A............b", b=soldier("runner")) < in_the_open
    assert fire_on_a("A#...........b", b=soldier("trooper", stunned=True)) == 0


def test_a_figure_draws_little_from_a_gun_that_has_another_target():
    assert fire_on_a("A............b B") < fire_on_a("A............b") / 2


def test_a_hurt_officer_fights_on_for_the_strategist():
    staged = scene("A.........$ BC", A=officer(health=6))

    leaves = [Assignment(staged.battle, staged["A"], style).leaving for style in (QUICK, THOROUGH)]

    assert leaves == [True, False]


def test_the_strategist_deploys_in_two_wings_and_then_stops():
    game = new_game("salvage", 1, scenario="standard")
    next(_ for _ in steps_of(game, "tactician") if isinstance(game.decision, Deploying))
    seat = game.decision.seat

    for _ in range(40):
        if seat not in game.state.deployed:
            game.answer(seat, planned(game.view(seat), THOROUGH))

    captain, mate, *_ = game.state.friends(seat)
    assert seat in game.state.deployed
    assert distance(captain.at, mate.at) > 20
