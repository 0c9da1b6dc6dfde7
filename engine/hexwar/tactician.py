"""The computer player. It prices everything in tokens: those it expects to destroy, and to lose."""

from engine.board.grids import HEXES
from engine.hexwar import attacks, prices
from engine.hexwar.attacks import D10
from engine.hexwar.orders import Commanding, Hold, Melee, Move, Shoot, Watch
from engine.hexwar.positions import PRESSING, Outlook
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.decisions import Answer
from engine.kernel.game_rules import View
from engine.skirmish.decisions import Done

Plan = tuple[float, Answer]
"""An order, after its worth."""

_TILES_OF_A_KIND = 3
_OVERWATCH = 0.3
"""Its worth, as a share of an ordinary shot's."""


class Tactician:
    def choose(self, view: View[Battle]) -> Answer:
        if not isinstance(decision := view.decision, Commanding):
            # A side is set out blind, in cover, before anyone is asked.
            return Done()
        return ranked(decision.battle, next_unit(decision), _TILES_OF_A_KIND)[0]


def next_unit(decision: Commanding) -> Figure:
    """The nearest moves first, to clear the way. The best attack goes first, as it may destroy."""
    battle = decision.battle
    units = [battle.figures[each] for each in decision.figures()]
    if battle.phase is Phase.MOVEMENT:
        return min(units, key=lambda unit: _gap(battle, unit))
    return max(units, key=lambda unit: max((w for w, _ in _attacks(battle, unit)), default=0))


def ranked(battle: Battle, unit: Figure, spread: int) -> list[Answer]:
    """The orders that a unit could be given, the best first. More `spread` weighs more tiles."""
    plans: list[Plan] = [(0, Hold(unit.id))]
    outlook = Outlook(battle, unit)
    if battle.phase is Phase.ACTION:
        plans += _attacks(battle, unit)
        # An enemy that must be closed with will not walk into Overwatch.
        if outlook.stance != PRESSING or not unit.unit.speed:
            plans += _overwatch(battle, unit)
    here, *elsewhere = outlook.stands(spread)
    staying = outlook.merit(here)
    plans += [(outlook.merit(cell) - staying, Move(unit.id, cell)) for cell in elsewhere]
    return [order for _, order in sorted(plans, key=lambda plan: -plan[0])]


def _attacks(battle: Battle, unit: Figure) -> list[Plan]:
    return [
        (
            prices.attack_worth(battle, unit, each),
            (Melee if each.purpose == "melee" else Shoot)(unit.id, each.target.id),
        )
        for each in prices.open_attacks(battle, unit)
    ]


def _overwatch(battle: Battle, unit: Figure) -> list[Plan]:
    """Overwatch, if an enemy could walk into its range next round."""
    reach = unit.unit.weapon_range
    if not (reach and prices.rounds_left(battle)) or attacks.engaged_with(battle, unit):
        return []
    hits = [
        prices.hit_worth(battle, unit, enemy)
        for enemy in battle.enemies(unit.seat)
        if HEXES.distance(unit.at, enemy.at) <= reach + enemy.unit.speed // 2
    ]
    chance = _OVERWATCH * unit.unit.ballistic_skill / D10
    return [(chance * max(hits), Watch(unit.id))] if hits else []


def _gap(battle: Battle, unit: Figure) -> int:
    return min((HEXES.distance(unit.at, e.at) for e in battle.enemies(unit.seat)), default=0)
