"""The fire that a figure would draw at a cell, from the real odds of each enemy's shot."""

from engine.board.cells import distance
from engine.salvage.queries import attacks
from engine.salvage.state import Battle, Figure
from engine.salvage.tactician import prices

_AROUND_A_CORNER, _AFTER_CLOSING = 0.3, 0.7
"""The share of a shot that is feared from an enemy who must first move into sight, or range."""
_A_CHARGE = 2.3
_DIVERTED = 0.8
"""How far a shot at this figure is made up for by the one at a friend that it replaces."""
_FEARED = 0.9


class Fire:
    """An enemy attacks once a turn, so a figure costs its crew only by being the better target."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self._battle = battle
        friends = [each for each in battle.friends(figure.seat) if each.id != figure.id]
        self._enemies = [
            (enemy, max((self._harm(enemy, each) for each in friends), default=0))
            for enemy, _ in prices.threats(battle, figure)
        ]

    def drawn_by(self, figure: Figure) -> float:
        """In points of Health, wherever the figure is supposed."""
        harms = ((self._harm(enemy, figure), anyway) for enemy, anyway in self._enemies)
        return _FEARED * sum(harm - _DIVERTED * min(harm, anyway) for harm, anyway in harms)

    def _harm(self, enemy: Figure, figure: Figure) -> float:
        far, guns = distance(enemy.at, figure.at), attacks.weapons(enemy, "gun", "flame")
        stride = 0 if enemy.stunned or enemy.wounded else enemy.stats["move"]
        charge = _A_CHARGE * (far <= stride + 1 and (figure.is_officer or not guns))
        if not guns:
            return charge
        gun = attacks.main_weapon(guns)
        reach = attacks.weapon_of(gun).range
        if far > reach + stride:
            return charge
        shot = prices.harm(attacks.shot(self._battle, enemy, figure, gun))
        if not prices.is_exposed(self._battle, figure, enemy):
            shot *= _AROUND_A_CORNER if stride else 0
        elif far > reach:
            shot *= _AFTER_CLOSING
        return max(shot, charge)
