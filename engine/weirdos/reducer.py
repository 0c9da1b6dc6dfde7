"""How each event changes a weirdos battle."""

from typing import Any

from engine.board.board import Board
from engine.kernel.decisions import Seat
from engine.kernel.derived import fast_evolve
from engine.kernel.reducing import Reducer
from engine.skirmish import events as shared
from engine.skirmish.state import NOWHERE
from engine.weirdos import events as ev
from engine.weirdos.definitions.kit import Ability
from engine.weirdos.state import OUT_OF_ACTION, Activation, Battle, Kit, rival

REDUCER = Reducer[Battle](shared.REDUCER)

MARK = "mark:"
"""Keeps what an entry has done to a figure apart from the entry, which the figure may have too."""


def _with_side(battle: Battle, seat: Seat, **changes: Any) -> Battle:
    sides = list(battle.sides)
    sides[seat] = sides[seat]._replace(**changes)
    return fast_evolve(battle, sides=tuple(sides))


@REDUCER.to
def phase_begun(battle: Battle, event: ev.PhaseBegun) -> Battle:
    return fast_evolve(battle, phase=event.phase)


@REDUCER.to
def turn_given(battle: Battle, event: ev.TurnGiven) -> Battle:
    return fast_evolve(battle, turn=event.seat)


@REDUCER.to
def edge_chosen(battle: Battle, event: ev.EdgeChosen) -> Battle:
    other = battle.edges[1 - battle.edges.index(event.edge)]
    battle = _with_side(battle, rival(event.seat), edge=other)
    return fast_evolve(_with_side(battle, event.seat, edge=event.edge), turn=event.seat)


@REDUCER.to
def command_gained(battle: Battle, event: ev.CommandGained) -> Battle:
    return _with_side(battle, event.seat, command_points=event.points, spent=())


@REDUCER.to
def command_spent(battle: Battle, event: ev.CommandSpent) -> Battle:
    side = battle.sides[event.seat]
    spent = (*side.spent, event.on)
    return _with_side(battle, event.seat, command_points=side.command_points - 1, spent=spent)


@REDUCER.to
def initiative_boosted(battle: Battle, event: ev.InitiativeBoosted) -> Battle:
    parts = (*battle.sides[event.seat].initiative, event.part)
    return _with_side(battle, event.seat, initiative=parts)


@REDUCER.to
def initiative_won(battle: Battle, event: ev.InitiativeWon) -> Battle:
    return fast_evolve(battle, sides=tuple(side._replace(initiative=()) for side in battle.sides))


@REDUCER.to
def activated(battle: Battle, event: ev.Activated) -> Battle:
    return fast_evolve(battle, activation=Activation(event.figure, battle.figures[event.figure].at))


@REDUCER.to
def acted(battle: Battle, event: ev.Acted) -> Battle:
    now = battle.activation_of(battle.figures[event.figure])
    now = now._replace(left=now.left - event.takes, taken=(*now.taken, event.action))
    return fast_evolve(battle, activation=now)


@REDUCER.to
def activation_ended(battle: Battle, event: ev.ActivationEnded) -> Battle:
    turn = rival(battle.figures[event.figure].owner)
    return fast_evolve(battle.changed(event.figure, activated=True), activation=None, turn=turn)


@REDUCER.to
def move_counted(battle: Battle, event: ev.MoveCounted) -> Battle:
    return battle.changed(event.figure, moved=battle.figures[event.figure].moved + 1)


@REDUCER.to
def round_cleared(battle: Battle, event: ev.RoundCleared) -> Battle:
    figures = {
        name: fast_evolve(
            each, moved=0, activated=False, marks=(), kit=each.kit.without(*each.marks)
        )
        for name, each in battle.figures.items()
    }
    return fast_evolve(battle, figures=figures)


@REDUCER.to
def condition_set(battle: Battle, event: ev.ConditionSet) -> Battle:
    return battle.changed(event.figure, down=event.down, staggered=event.staggered)


@REDUCER.to
def removed(battle: Battle, event: shared.Removed) -> Battle:
    slain = battle.figures[event.figure].slain or event.fate == OUT_OF_ACTION
    return battle.changed(
        event.figure, at=NOWHERE, fate=event.fate, slain=slain, down=False, staggered=False
    )


@REDUCER.to
def used(battle: Battle, event: ev.Used) -> Battle:
    figure = battle.figures[event.figure]
    if event.once_per == "round":
        spent = (*battle.sides[figure.seat].spent, MARK + event.ability)
        return _with_side(battle, figure.seat, spent=spent)
    return (
        battle.changed(figure.id, used=(*figure.used, event.ability)) if event.once_per else battle
    )


@REDUCER.to
def marked(battle: Battle, event: ev.Marked) -> Battle:
    figure, name = battle.figures[event.figure], MARK + event.ability
    kit = Kit({**figure.kit.abilities, name: Ability(name=event.ability, boosts=event.boosts)})
    marks = figure.marks if event.lasting or name in figure.marks else (*figure.marks, name)
    return battle.changed(figure.id, kit=kit, marks=marks)


@REDUCER.to
def swayed(battle: Battle, event: ev.Swayed) -> Battle:
    return battle.changed(event.figure, seat=event.seat)


@REDUCER.to
def revived(battle: Battle, event: ev.Revived) -> Battle:
    return battle.changed(event.figure, revived=True, activated=True, moved=0)


@REDUCER.to
def obstacle_moved(battle: Battle, event: ev.ObstacleMoved) -> Battle:
    board, at, to = battle.board, *(shared.on_board(battle, c) for c in (event.at, event.to))
    layout = board.layout.with_terrain(to, board.terrain_id(at))
    layout = layout.with_terrain(at, board.terrain_id(to))
    return fast_evolve(battle, board=Board(layout, board.terrains))


@REDUCER.to
def leader_lost(battle: Battle, event: ev.LeaderLost) -> Battle:
    trait = battle.setup.forces[event.seat].leader_trait
    for each in battle.figures.values():
        if each.owner == event.seat:
            battle = battle.changed(each.id, leader=False, kit=each.kit.without(trait))
    return _with_side(battle, event.seat, leaderless=True)


@REDUCER.to
def morale_set(battle: Battle, event: ev.MoraleSet) -> Battle:
    return _with_side(battle, event.seat, broken=event.broken)
