"""The abilities that a push sets off."""

from engine.frontier import events as ev
from engine.frontier.definitions.effects import TakeAction, TakeMove
from engine.frontier.definitions.kit import Ability, Trigger
from engine.frontier.queries.stats import abilities
from engine.frontier.rules.abilities import fire
from engine.frontier.state import Battle, Deferred, FigureId
from engine.kernel.rules import Rule, Table
from engine.kernel.walking import walk

_Cue = tuple[Trigger, FigureId, FigureId]
"""A trigger, with its `self` and its `target`."""


def collide(table: Table[Battle], victim: FigureId, met: FigureId, by: FigureId) -> Rule[None]:
    """Have a pushed figure meet another, or a wall. With no ability to answer, nothing happens."""
    cues: list[_Cue] = [("collides", victim, met), ("rammed", met, victim)]
    cues += [("slams", by, each) for each in (victim, met) if each not in ("", by)]
    figures = table.state.figures
    cues = [cue for cue in cues if cue[1] and abilities(table.state, figures[cue[1]], cue[0])]
    if cues:
        yield ev.Collided(victim, met, by)
        yield from _set_off(table, cues, by)


def after_push(table: Table[Battle], victim: FigureId, by: FigureId) -> Rule[None]:
    return _set_off(table, [("pushed", victim, by), ("pushes", by, victim)])


def _set_off(table: Table[Battle], cues: list[_Cue], credit: FigureId = "") -> Rule[None]:
    for when, me, target in cues:
        if not (me and table.state.figures[me].on_board):
            continue
        for held in abilities(table.state, table.state.figures[me], when):
            if _asks_for_an_order(held.ability):
                yield ev.TriggerDeferred(Deferred(when, (me,), target, held.id))
            else:
                yield from fire(table, held, me, target, credit=credit)


def _asks_for_an_order(ability: Ability) -> bool:
    """Such an ability waits, since there may be more figures to push before the player can look."""
    return any(isinstance(part, TakeAction | TakeMove) for _, part, _ in walk(ability.effects))
