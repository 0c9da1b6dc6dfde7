"""The odds of an order, from the same dice that the rules will roll."""

from engine.kernel.decisions import Answer
from engine.skirmish.odds import Odds
from engine.weirdos import answers as say
from engine.weirdos.queries import attacks, dice, uses
from engine.weirdos.state import Battle


def odds(battle: Battle, answer: Answer) -> Odds | None:
    figures = battle.figures
    match answer:
        case say.Shoot(figure, target):
            return attacks.aimed_shot(battle, figures[figure], figures[target]).odds()
        case say.Fight(figure, target):
            return attacks.fight(battle, figures[figure], figures[target]).odds()
        case say.Invoke():
            return uses.odds(battle, answer)
        case say.Recover(figure) | say.Lift(figure):
            rolled = isinstance(answer, say.Recover) or battle.scenario.lift_roll
            return uses.unopposed(dice.will(battle, figures[figure])) if rolled else None
    return None
