from engine.kernel.dice import Stream
from engine.skirmish.novice import Novice
from tests.support.skirmishes import new_game, steps_of


class Fixed:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, view):
        return self.answer


def test_the_novice_slips_now_and_then_and_only_to_an_order_of_the_same_kind():
    game = new_game("hexwar", size=12, against="random")
    next(step for step in steps_of(game) if game.state.round)
    view = game.view(game.decision.seat)
    kind = max(map(view.decision.options, view.decision.verbs()), key=len)
    novice = Novice(Fixed(kind[0]), Stream(b"key", "bot"))

    answers = [novice.choose(view) for _ in range(40)]

    assert all(each in kind for each in answers)
    assert 10 < answers.count(kind[0]) < 35
