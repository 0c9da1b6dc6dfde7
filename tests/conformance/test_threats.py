"""Where a skirmish says that figures can move and strike next agrees with what its rules allow."""

from itertools import islice

import pytest

from engine.board.cells import Cell, area_of, bit, block, cells, holds
from engine.board.grids import HEXES, SQUARES
from engine.kernel.events import Answered
from engine.skirmish.decisions import CellOffer, Orders, TargetOffer
from engine.skirmish.threats import Shots, Threat, after_each_move, struck
from tests.support.skirmishes import SKIRMISHES, new_game, steps_of

FIELD = block(12, 12)


@pytest.mark.parametrize("rules", SKIRMISHES)
@pytest.mark.soak
def test_every_move_and_attack_on_offer_is_threatened(rules):
    game, moves, attacks = new_game(rules, against="random"), 0, 0
    for _ in islice(steps_of(game, "tactician"), 300):
        orders = game.decision
        if not isinstance(orders, Orders) or orders.out_of_turn or not game.state.round:
            continue
        battle, name = orders.battle, orders.figures()[0]
        threat = game.rules.threat(battle, battle.figures[name])
        for offer in orders.offers(name):
            kind = type(offer.answer).__name__
            if kind == "Move" and isinstance(offer, CellOffer) and offer.area:
                assert not offer.area & ~threat.moves
                moves += 1
            elif kind in ("Shoot", "Fight", "Melee") and isinstance(offer, TargetOffer):
                targets = area_of(battle.figures[each].at for each in offer.targets)
                assert game.rules.struck(battle, [threat], targets) == targets
                attacks += bool(targets)
    assert moves > 10
    assert attacks


@pytest.mark.parametrize("rules", ["heroes", "salvage", "weirdos"])
def test_a_figure_that_moves_and_then_attacks_was_known_to_threaten_that(rules):
    game, checked = new_game(rules), 0
    list(islice(steps_of(game, "tactician"), 300))
    battle, began, mover, has_moved = game.start, None, "", False
    for event in game.history.events:
        answer = event.answer if isinstance(event, Answered) else None
        kind = type(answer).__name__
        if answer and answer.figure != mover:
            began, mover, has_moved = battle, answer.figure, False
        if kind == "Move" and began.round == battle.round:
            has_moved = True
        elif kind in ("Shoot", "Fight") and has_moved:
            threat = game.rules.threat(began, began.figures[mover])
            assert game.rules.struck(began, [threat], bit(battle.figures[answer.target].at))
            checked += 1
        if answer and kind != "Move":
            mover = ""
        battle = game.rules.apply(battle, event)
    assert checked


def test_a_cell_is_struck_from_a_stand_that_is_in_range_and_sees_it():
    def sight(stand, cell):
        return stand.y == cell.y

    threat = Threat(blows=bit(Cell(9, 9)), shots=[Shots(area_of([Cell(0, 0), Cell(5, 3)]), 3, 2)])
    expected = area_of(map(Cell._make, [(2, 0), (3, 0), (2, 3), (3, 3), (7, 3), (8, 3), (9, 9)]))
    blind = {}

    assert struck([threat], FIELD, SQUARES, sight, blind) == expected
    assert struck([threat], FIELD, SQUARES, sight, blind) == expected


def test_what_is_lobbed_needs_no_line():
    threat = Threat(shots=[Shots(bit(Cell(0, 0)), 1, needs_sight=False)])

    found = struck([threat], FIELD, SQUARES, lambda *_: False, {})

    assert list(cells(found)) == [Cell(1, 0), Cell(0, 1), Cell(1, 1)]


def test_moves_add_up():
    assert after_each_move(0b1, 2, lambda cell: bit(cell.offset(1, 0))) == [0b1, 0b11, 0b111]


@pytest.mark.parametrize("grid", [SQUARES, HEXES])
@pytest.mark.parametrize("centre", [Cell(0, 0), Cell(5, 4), Cell(5, 5), Cell(0, 3)])
def test_within_agrees_with_distance(grid, centre):
    for radius in range(7):
        near = grid.within(centre, radius)
        assert all(holds(near, c) == (grid.distance(centre, c) <= radius) for c in cells(FIELD))
