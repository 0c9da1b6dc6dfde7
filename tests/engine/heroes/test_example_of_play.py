"""The book's two turns of play, card by card. Capitals are its first player."""

from engine.board.cells import Cell
from engine.heroes import events as ev
from engine.heroes.answers import Aim, Declare, Fight, Hold, Move, Recover, Shoot
from engine.skirmish.decisions import Decline
from tests.engine.heroes.staging import scene
from tests.engine.heroes.test_cards import UNDEALT, deal
from tests.support.script import only, rolls

RIFLE, LASER = "auto_rifle", "laser_rifle"


def lane(own, gap, other):
    """Walls keep each pair of figures to a row of its own."""
    return (own + "." * (gap - 1) + other).ljust(20, ".") + " " + "#" * 20


def shot(figure, target, *faces, gun=RIFLE):
    return Shoot(figure, gun, target), rolls("shoot", *faces)


def test_the_example_of_play():
    lanes = [lane("A", 13, "a"), lane("B", 10, "b"), lane("C", 11, "c"), lane("D", 11, "d")]
    # In the book, the Shock comes of a shot in the second turn. Here there is no line for it.
    game = scene(" ".join(lanes), battle=UNDEALT, c={"guns": [LASER]}, d={"shock": 1})

    game.play(*deal("AC JS 9D 3C", "KH QH 5S 2C"), Declare("KS"), Declare())
    game.play(Hold("D"), Hold("d"), *shot("a", "A", 2), Hold("a"))
    game.play(Aim("A"), *shot("A", "a", 6), rolls("wound", 7), Hold("C"))
    game.play(*shot("b", "B", 2), Hold("b"), *shot("B", "b", 1), Hold("B"))
    game.play(*shot("c", "C", 3, 9, gun=LASER), rolls("wound", 9))

    assert (game["a"].prone, game["B"].empty, game["C"].on_board) == (True, {RIFLE: 1}, False)

    game.play(Hold("c"), *deal("AS 6H 3D", "KS AC 4S 4H"), Declare("KS"), Declare("QH"))
    game.play(Hold("c"), *shot("A", "a", 2), Hold("A"))
    game.play(*shot("a", "A", 2), Move("a", Cell(14, 0)))
    assert (game["a"].wounds, game["a"].prone) == (0, False)

    game.play(Aim("B"), *shot("B", "b", 4), rolls("wound", 9))
    game.play(Recover("d"), rolls("recovery", 3), Decline())
    game.play(
        Move("D", Cell(5, 6)),
        Fight("D", "d"),
        rolls("fight", 7),
        rolls("fight", 5),
        rolls("wound", 5),
    )

    assert (game["b"].on_board, game["d"].wounds, game["d"].prone) == (False, 1, True)
    assert [each.stands_for for each in only(game.game.history.events, ev.CardPlayed)] == [
        *("KS", "KH", "QH", "JS", "9D", "5S", "3C", "2C"),
        *("KS", "KS", "QH", "6H", "4S", "3D"),
    ]
