"""The attack that an ability gives a Pioneer for nothing."""

from engine.frontier.decisions.best_attack import free_attack
from engine.frontier.definitions import effects
from engine.frontier.rules import attacking
from engine.frontier.rules.abilities import EFFECTS, Scope
from engine.frontier.state import Battle, Figure
from engine.kernel.rules import Rule, Table


@EFFECTS.on_figure
def _free_attack(
    table: Table[Battle], effect: effects.FreeAttack, scope: Scope, who: Figure
) -> Rule[None]:
    battle = table.state
    if choice := free_attack(battle, who, battle.figures.get(scope.target)):
        yield from attacking.attack(table, who.id, choice.action.weapon, choice.action.target)
