"""Which places and targets Tab goes to first."""

from typing import Any

from engine.board.cells import Cell, distance
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.weirdos import answers as say
from engine.weirdos.queries import attacks, uses
from engine.weirdos.state import Battle
from engine.weirdos.tactician import assignments, deeds, plans, prices


def middle(battle: Any) -> Cell:
    return Cell(battle.board.width // 2, battle.board.height // 2)


def priority(battle: Battle, answer: Answer) -> float | None:
    """How early Tab goes to an answer. If this returns None, the odds decide."""
    figure = battle.figures.get(answer.figure)
    match answer:
        case say.PlaceToken(at):
            return -distance(at, middle(battle))
        case say.Move(at=at) | say.MoveAndDrop(at=at) | say.Disengage(at=at) if figure:
            return plans.merit(battle, figure, at)
        case say.Send(at=at) if figure:
            return -prices.danger(battle, fast_evolve(figure, at=at))
        case say.Shoot(target=target) if figure:
            return prices.attack_worth(battle, attacks.shot(battle, figure, battle.figures[target]))
        case say.Invoke(at=at) if figure and at in battle.board:
            blast = uses.blast_of(battle, uses.way_of(battle, answer), at)
            if blast:
                return prices.attack_worth(battle, blast)
            return assignments.assignment(battle, figure).worth(at)
        case say.Invoke():
            return deeds.gain_of(battle, answer)
    return None
