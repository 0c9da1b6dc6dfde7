"""The effect that strikes a figure with automatic Hits."""

from engine.frontier.definitions import effects
from engine.frontier.queries import attacks
from engine.frontier.rules.abilities import EFFECTS, Scope, subject
from engine.frontier.rules.striking import strike
from engine.frontier.state import Battle
from engine.kernel.rules import Rule, Table


@EFFECTS.once
def _hit(table: Table[Battle], effect: effects.Hit, scope: Scope) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        blow = attacks.ricochet(table.state, scope.me, effect.weapon, who, scope.cause)
        yield from strike(table, blow)
