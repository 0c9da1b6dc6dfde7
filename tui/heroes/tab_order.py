"""Which places and targets Tab goes to first."""

from engine.board.cells import Cell, disc, holds
from engine.heroes import answers as say
from engine.heroes.queries import (
    activation,
    moves,
)
from engine.heroes.state import Battle
from engine.heroes.tactician import plans, prices
from engine.heroes.tactician.stands import Stands
from engine.kernel.decisions import Answer


class TabOrder:
    """The tactician's opinion of answers. Tab asks for many in a row, about the same figure."""

    def __init__(self, battle: Battle, figure: str) -> None:
        self._battle = activation.supposing(battle, figure)
        self._who = self._battle.figures[figure]
        self._stands = Stands(self._battle, self._who)

    def of(self, answer: Answer) -> float:
        battle, who = self._battle, self._who
        match answer:
            case say.Shoot() | say.Burst():
                worths = {each: worth for worth, each in plans.shots_with(battle, who, answer.gun)}
                return worths.get(answer, 0)
            case say.Fight():
                return prices.fight(battle, who, battle.figures[answer.target])
            case say.Launch():
                if (there := battle.figure_at(answer.at)) and battle.opposed(who, there):
                    return prices.launch(battle, who, answer.gun, answer.at) + 1
                # With nobody to aim at, as near to an enemy as is clear of its own side.
                near = disc(answer.at, who.kit.guns[answer.gun].blast)
                friends = sum(holds(near, each.at) for each in battle.allies(who.seat))
                return -friends - moves.gap(battle, who, answer.at) / 100
        cell: Cell | None = answer.at
        if cell is None or cell not in battle.board:
            return 0
        if there := battle.figure_at(cell):
            return 99 * battle.opposed(who, there)
        return self._stands.weigh(cell)[1] - holds(moves.contact(battle, who), cell)
