"""What a bot is shown is what the rules then do. Forks are the rules that it is checked against."""

from functools import cache

import pytest

from tests.support.turns import first_turn
from tui import api

SHOTS = {"frontier": "attack"} | dict.fromkeys(["hexwar", "weirdos", "heroes", "salvage"], "shoot")


def shots(turn, rules, **where):
    return turn.answers(SHOTS[rules], **where)


@cache
def before_a_move_and_a_shot(rules):
    """A turn, a move, and the turn at which the figure that made it may shoot."""
    found = []

    def leads_to_a_shot(turn, move):
        me = move["figure"]
        opened = shots(turn, rules, figure=me, origin=move["at"])
        if not any(turn.sight(me, each["target"], origin=move["at"]).visible for each in opened):
            return False
        fork = turn.fork(0)
        fork.answer(move)
        while rules == "hexwar" and fork.turn and not shots(fork.turn, rules, figure=me):
            if fork.round != turn.round:
                return False
            fork.answer({"verb": "done"})
        found[:] = move, fork.turn
        return fork.turn and shots(fork.turn, rules, figure=me)

    def wanted(turn):
        moves = turn.answers("move")[::41] if turn.round else []
        return any(leads_to_a_shot(turn, move) for move in moves)

    forces = ["loyalists"] if rules == "weirdos" else []
    return first_turn(wanted, rules=rules, forces=forces), *found


@pytest.mark.parametrize("rules", api.RULES)
def test_the_odds_and_sight_from_another_cell_are_those_found_on_going_there(rules):
    turn, move, after = before_a_move_and_a_shot(rules)
    me, cell = move["figure"], move["at"]

    for shot in shots(after, rules, figure=me):
        assert shot in shots(turn, rules, figure=me, origin=cell)
        assert turn.chances(shot, origin=cell) == after.chances(shot)
        assert turn.sight(me, shot["target"], origin=cell) == after.sight(me, shot["target"])
        assert turn.sight(shot["target"], me, at=cell) == after.sight(shot["target"], me)
    assert any(after.sight(me, each.id).visible for each in after.pieces("enemy"))


@pytest.mark.parametrize("rules", api.RULES)
def test_a_route_is_the_way_that_the_figure_then_goes(rules):
    turn, move, after = before_a_move_and_a_shot(rules)
    fork = turn.fork(0)
    fork.answer(move)
    walks = [each for each in fork.turn.events() if each["kind"] == "moved"]

    route = turn.route(move)

    assert route.cells == tuple(cell for each in walks for cell in each["path"])
    assert route.cost >= len(route.cells) > 0
    assert after.route(shots(after, rules)[0]) is None


@pytest.mark.parametrize("rules", api.RULES)
def test_every_figure_has_a_sheet_in_the_shared_names(rules):
    turn, move, after = before_a_move_and_a_shot(rules)
    me = move["figure"]

    for piece in (*turn.pieces("own"), *turn.pieces("enemy")):
        sheet = turn.sheet(piece.id)
        assert {"health", "speed", "shoot", "fight"} <= sheet.stats.keys()
        assert sheet.stats["health"] >= piece.health
    assert after.sheet(me).actions > 0
    assert any(each.ready and each.range[1] > 1 for each in after.sheet(me).weapons)
    assert bool(turn.resources()) == (rules != "hexwar")
    if rules != "hexwar":
        left = [
            each.sheet(me).actions + ("free_move" in each.sheet(me).conditions)
            for each in (turn, after)
        ]
        assert left[0] > left[1]


@pytest.mark.parametrize("rules", api.RULES)
def test_a_fork_repeats_with_its_seed_and_leaves_the_turn_as_it_was(rules):
    turn, *_ = before_a_move_and_a_shot(rules)
    before = turn.pieces(), turn.answers()
    forks = [turn.fork(7), turn.fork(7)]
    assert forks[0].pieces() == turn.pieces()

    for fork in forks:
        fork.play("random", rounds=1)

    assert forks[0].pieces() == forks[1].pieces() != turn.pieces()
    assert forks[0].round == turn.round + 1
    assert (turn.pieces(), turn.answers()) == before


def test_a_fork_can_be_played_to_its_end_by_a_function():
    fork = first_turn(rules="hexwar", size=12).fork(1)
    assert fork.winners is None

    fork.play(lambda turn: turn.advice("random"))

    assert (fork.turn, fork.winners is None) == (None, False)
    with pytest.raises(api.PosseError, match="is over"):
        fork.answer({"verb": "done"})


def test_other_seeds_give_other_dice():
    turn = first_turn(lambda turn: turn.answers("attack"))
    forks = [turn.fork(seed) for seed in range(4)]

    for fork in forks:
        fork.answer(turn.answers("attack")[0])

    assert len({str(fork.turn.events()) for fork in forks}) > 1


def test_a_defence_gives_the_chance_to_survive_with_each_answer():
    turn = first_turn(lambda turn: turn.question == "defence")
    plain = turn.stakes(turn.decline())

    assert turn.about[0] in {each.id for each in turn.pieces("own")}
    assert (plain["gain"], turn.chances(turn.decline())) == (0, {})
    for answer in turn.answers():
        chances = turn.stakes(answer)
        assert chances["survive"] == plain["survive"] + chances["gain"] <= 1


def test_a_skirmish_s_question_gives_what_accepting_gains():
    turn = first_turn(
        lambda turn: turn.answers("accept") and turn.stakes({"verb": "accept"}).get("gain"),
        rules="weirdos",
    )

    assert turn.stakes({"verb": "accept"})["gain"] > turn.stakes(turn.decline())["gain"] == 0


def test_a_hostile_s_order_is_the_one_that_it_then_follows():
    def waiting(turn):
        return [each.id for each in turn.pieces("enemy") if turn.sheet(each.id).actions]

    turn = first_turn(lambda turn: turn.answers("end_activation") and waiting(turn))
    fork = turn.fork(0)
    fork.answer({"verb": "pass"})
    first = next(each for each in fork.turn.events() if each["kind"] == "hostile_activated")

    (order,) = turn.orders(first["figure"])

    assert (order.id, order.chance) == (first["order"], 1)
    assert turn.intentions()[first["figure"]][0].order == order.id
    assert turn.orders(turn.pieces("own")[0].id) == []


def test_before_initiative_each_order_has_its_chance():
    turn = first_turn(lambda turn: turn.pieces("enemy"))

    chances = [each.chance for each in turn.orders(turn.pieces("enemy")[0].id)]

    assert (sum(chances), len(chances) > 1) == (1, True)


def test_a_hidden_figure_has_no_sheet_and_casts_no_shadow():
    turn = first_turn(rules="hexwar")

    for ask in (lambda: turn.sheet("B1"), lambda: turn.sight("A1", "B1", at=(1, 1))):
        with pytest.raises(api.PosseError, match="No figure on the board has the id 'B1'"):
            ask()


def test_a_bad_question_is_refused_with_its_cause():
    turn = first_turn()

    for ask, cause in [
        (lambda: turn.sheet(turn.pieces()[0]), "by its id"),
        (lambda: turn.answers(origin=(1, 1)), "needs a figure"),
        (lambda: turn.answers(figure="@1", origin=(1, 1)), "cannot be given an order"),
        (lambda: turn.sight("@1", "@2", at=(99, 1)), "not a cell"),
        (lambda: turn.advice(figure="@1"), "who can act now"),
        (lambda: turn.fork("a"), "whole number"),
        (lambda: turn.fork(0).answer({"verb": "rally", "figure": "@1"}), "rally"),
        (lambda: turn.fork(0).play("genius"), "genius"),
    ]:
        with pytest.raises(api.PosseError, match=cause):
            ask()


def test_a_large_figure_cannot_be_supposed_partly_off_the_board():
    turn = first_turn(adventure="escort_the_wagon")
    wagon = next(each.id for each in turn.pieces() if turn.sheet(each.id).stats["size"] > 1)

    with pytest.raises(api.PosseError, match="partly off the board"):
        turn.sight("@1", wagon, at=(turn.size[0] - 1, 0))
