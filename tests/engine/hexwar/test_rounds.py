import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.hexwar.events import InitiativeSet
from engine.hexwar.orders import Hold, Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Phase, Tally
from engine.kernel.decisions import NOBODY, RefusedError
from engine.kernel.events import Roll, seen_by
from engine.kernel.rulebook import Options
from engine.skirmish.decisions import Done, Place
from engine.skirmish.events import Placed
from engine.skirmish.state import Outcome
from tests.engine.hexwar.staging import scene
from tests.support.script import only, rolls
from tests.support.skirmishes import library, new_game

CONTENT = library("hexwar").content


def test_each_side_moves_and_then_each_side_acts_in_the_order_of_initiative():
    staged = scene("A....b", battle={"phase": Phase.INITIATIVE, "round": 0})
    turns = []

    staged.play(rolls("initiative", 2))
    for _ in range(3):
        turns.append((staged.battle.phase, staged.decision.seat))
        staged.play(Done())

    assert turns == [("movement", 1), ("movement", 0), ("action", 1)]
    assert staged.decision.seat == 0


@pytest.mark.parametrize(
    ("tallies", "first", "reason"),
    [(((2, 1), (0, 5)), 0, "tokens"), (((2, 1), (2, 3)), 1, "wounds")],
)
def test_the_better_round_wins_the_next_initiative(tallies, first, reason):
    staged = scene("A....b", battle={"tallies": tuple(Tally(*each) for each in tallies)})

    events = staged.play(Done(), Done())

    assert only(events, InitiativeSet) == [InitiativeSet((first, 1 - first), reason)]


def test_only_the_last_round_counts_toward_initiative():
    staged = scene("A....b", battle={"tallies": (Tally(3, 2), Tally())})

    events = staged.play(*[Done()] * 6, rolls("initiative", 2))

    assert [each.order[0] for each in only(events, InitiativeSet)] == [0, 1]


def test_only_harm_to_the_enemy_counts_toward_initiative():
    staged = scene("A..C....b..D.e", b={"health": 1}, C={"health": 1})

    staged.play(Shoot("A", "b"), rolls("shot", 9), rolls("friendly_fire", 1), rolls("save", 9))
    staged.play(Shoot("D", "b"), rolls("shot", 1), rolls("save", 9))

    assert staged.battle.tallies == (Tally(3, 1), Tally())


def test_the_last_side_with_units_wins():
    staged = scene("A....b.C", b={"health": 1})

    staged.play(Shoot("A", "b"), rolls("shot", 1), rolls("save", 9))

    assert staged.battle.outcome == Outcome((0,), "annihilation")


@pytest.mark.parametrize(("tokens", "winners"), [(2, (0,)), (3, ()), (4, (1,))])
def test_after_round_fifteen_the_side_with_more_tokens_wins(tokens, winners):
    staged = scene("A....b", battle={"round": 15}, b={"tokens": tokens})

    staged.play(Hold("A"), Hold("b"))

    assert staged.battle.outcome == Outcome(winners, "time")


@pytest.mark.parametrize(("size", "width", "height"), [(20, 30, 20), (12, 24, 16)])
def test_each_side_deploys_in_its_own_three_columns(size, width, height):
    game = new_game("hexwar", size=size)
    game.begin()

    assert "zone" in game.decision.refusal(Place("A1", Cell(3, 5)))
    game.answer(0, Done())
    game.answer(1, Done())

    assert (game.state.board.width, game.state.board.height) == (width, height)
    assert all(each.at.x < 3 for each in game.state.friends(0))
    assert all(each.at.x >= width - 3 for each in game.state.friends(1))


def test_a_deployment_is_secret_until_both_are_done():
    game = new_game("hexwar")
    game.begin()
    game.answer(0, game.decision.options(game.decision.verbs()[0])[0])
    game.answer(0, Done())

    theirs = seen_by(1, game.history.events)
    assert {each.figure[0] for each in only(theirs, Placed)} == {"B"}
    assert "Place(" not in repr(theirs)
    assert not only(theirs, Roll)
    assert not game.view(1).state.enemies(1)
    assert not game.view(1).decision.battle.enemies(1)
    assert not game.view(NOBODY).state.present

    game.answer(1, Done())
    assert game.view(1).state == game.state


@pytest.mark.parametrize(
    ("units", "fault"),
    [
        ((), "needs a unit"),
        (("starsapien_heavy",) * 7, "cost 21 tokens, and the limit is 20"),
        (("starsapien_heavy", "rootkin_whelp"), "Whelp does not fight for the Starsapiens"),
    ],
)
def test_an_illegal_battle_group_is_refused_with_the_reason(units, fault):
    group = evolve(CONTENT.battle_group["landing_party"], units=units)

    with pytest.raises(RefusedError, match=fault):
        RULEBOOK.arrange(CONTENT, Options(1, forces=(group,)))


def test_the_book_s_one_unit_is_as_printed():
    heavy = CONTENT.unit["starsapien_heavy"]
    stats = (
        "speed",
        "ballistic_skill",
        "melee_skill",
        "armour",
        "health",
        "weapon_range",
        "weapon_power",
    )

    assert (heavy.tokens, *(getattr(heavy, stat) for stat in stats)) == (3, 4, 5, 2, 6, 2, 18, 7)


@pytest.mark.parametrize("size", RULEBOOK.sizes)
def test_four_factions_of_four_or_five_units_each_have_a_ready_group(size):
    factions = [unit.faction for unit in CONTENT.unit.values()]

    assert len(CONTENT.faction) == 4
    assert {factions.count(each) for each in CONTENT.faction} <= {4, 5}
    assert {each.faction for each in RULEBOOK.ready(CONTENT, size).values()} == set(CONTENT.faction)
