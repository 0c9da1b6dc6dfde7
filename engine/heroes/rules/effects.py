"""What traits, gear and powers do."""

from typing import TYPE_CHECKING

import attrs

from engine.board.cells import area_of, distance, holds
from engine.heroes import events as ev
from engine.heroes.definitions import effects as fx
from engine.heroes.mustering import with_side_traits
from engine.heroes.queries import activation, fights, moves, sight, uses, vaults
from engine.heroes.rules import (
    arrival,
    asking,
    doors_and_props,
    fighting,
    harm,
    moving,
    psionics,
    shooting,
)
from engine.heroes.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.skirmish.state import NOWHERE, FigureId

if TYPE_CHECKING:
    from engine.heroes.rules.triggers import Moment


def ends_a_chain(effect: fx.Effect) -> bool:
    """Whether it cannot be set off by another like it: a free attack, or a result passed on."""
    return isinstance(effect, fx.FightAgain | fx.PassOn) or (
        isinstance(effect, fx.Charge) and not effect.chains
    )


def apply(table: Table[Battle], moment: "Moment", effect: fx.Effect) -> Rule[None]:
    if moment.free and ends_a_chain(effect):
        return
    for figure in _subjects(table.state, moment, effect):
        battle = table.state
        who, other = battle.figures[figure], battle.figures.get(moment.target)
        if not uses.is_idle(battle, who, attrs.evolve(effect, to="self"), other):
            yield from _apply(table, moment, effect, who)


def _subjects(battle: Battle, moment: "Moment", effect: fx.Effect) -> list[FigureId]:
    who, target = battle.figures[moment.figure], battle.figures.get(moment.target)
    if effect.to in ("self", "target"):
        return [who.id] if effect.to == "self" else [target.id] if target else []
    if effect.to == "all_near":
        centre, crowd = who.at, [each for each in battle.present if each.id != who.id]
    else:
        centre, crowd = (
            target.at if target and target.on_board else moment.at,
            battle.enemies(who.seat),
        )
    near = (each for each in crowd if distance(each.at, centre) <= effect.within)
    return [each.id for each in near if centre != NOWHERE and "buried" not in each.marks]


def _apply(table: Table[Battle], moment: "Moment", effect: fx.Effect, who: Figure) -> Rule[None]:
    battle, figure, name = table.state, who.id, moment.ability
    match effect:
        case fx.Heal():
            options = ["heal_wound"] * bool(who.wounds or not effect.or_calms)
            options += ["clear_shock"] * bool(effect.or_calms and who.shock)
            options = options or ["heal_wound"]
            if (
                yield from asking.choose(table, moment.figure, "healing", options, figure)
            ) == "clear_shock":
                yield from harm.calm(table, figure)
            else:
                yield from activation.mending(who, effect.stands, effect.cures)
        case fx.Calm():
            yield from harm.calm(table, figure)
        case fx.Rally():
            if (
                not (yield from harm.recover(table, figure, [Modifier(name, effect.by)]))
                and battle.active == figure
            ):
                yield ev.Finished(figure)
        case fx.Shock():
            yield from harm.shake(table, figure)
        case fx.Wound():
            yield from harm.wound(table, figure, moment.figure)
        case fx.WoundRoll():
            yield from harm.hazard(table, figure, name)
        case fx.Poison():
            yield ev.Marked(figure, "poisoned")
        case fx.Hide():
            yield ev.Marked(figure, "hiding")
        case fx.Shield():
            yield ev.Marked(figure, "shielding")
        case fx.Lose():
            yield ev.Lost(figure, name)
        case fx.Avoid():
            moment.avoided = True
        case fx.Soften():
            moment.softened = True
        case fx.PassOn():
            friends = [each.id for each in uses.stand_ins(battle, who, effect.within)]
            moment.stand_in = yield from asking.choose(table, figure, "stand_in", friends)
        case fx.Earn():
            yield ev.Earned(who.seat, 1, name)
        case fx.Dash():
            yield from moving.dash(table, figure, name, effect.cells)
        case fx.TakeCover():
            yield from moving.take_cover(
                table, figure, battle.figures[moment.target].at, effect.cells
            )
        case fx.Charge():
            yield from _charge(table, who, moment, effect.cells or moment.spare)
        case fx.FightAgain() if moment.target != figure and not who.helpless:
            yield from fighting.fight(table, figure, moment.target, free=True)
        case fx.Spray():
            yield from shooting.spray(
                table, figure, effect.gun, sight.template(battle.board, who.at, 1)
            )
        case fx.Leap():
            yield from _leap(table, who, name)
        case fx.Teleport() if moment.at != NOWHERE:
            yield from _teleport(table, who, moment, effect)
        case fx.Summon():
            yield from arrival.summon(table, who, effect)
        case fx.Regrow():
            yield from arrival.regrow(table, uses.fallen(battle, who)[0].id)
        case fx.ShiftShape():
            yield from _shift(table, who, effect)
        case fx.FindGear():
            yield from arrival.find_gear(table, [figure], effect.table)
        case fx.Learn() if new := [each for each in effect.powers if each not in who.kit.abilities]:
            power = yield from asking.choose(table, figure, "learn", new)
            sheet = attrs.evolve(who.sheet, powers=(*who.sheet.powers, power)[-20:])
            yield ev.Refitted(figure, sheet, power)
        case fx.ReturnShot() if moment.gun:
            yield from psionics.return_shot(table, who, moment, effect)
        case fx.Repel() if moment.at != NOWHERE:
            yield from psionics.repel(table, who, moment, effect)
        case fx.Grab() if moment.at != NOWHERE:
            yield from psionics.grab(table, who, moment, effect)
        case fx.Daunt() if figure != moment.figure and battle.figures[moment.figure].on_board:
            yield from psionics.daunt(table, who, moment, effect)


def _charge(table: Table[Battle], who: Figure, moment: "Moment", cells: int) -> Rule[None]:
    battle = table.state
    ways = moves.Ways(battle, who, cells, engaging=True)
    stands = {
        each.at: who.at
        if fights.in_reach(battle, who, each)
        else fights.approach(battle, who, each, ways)
        for each in battle.enemies(who.seat)
        if each.id != moment.target and not sight.why_unfound(who, each)
    }
    open_to = area_of(cell for cell, stand in stands.items() if stand)
    cell = yield from asking.point(table, who.id, moment.ability, open_to)
    target, stand = (battle.figure_at(cell), stands[cell]) if cell else (None, None)
    if not (target and stand and (yield from fighting.nerve(table, who.id, target.id))):
        return
    arrived = stand == who.at or (yield from moving.travel(table, who.id, ways.route(stand)))
    if arrived and table.state.figures[target.id].at == target.at:
        yield from fighting.fight(table, who.id, target.id, free=True)


def _leap(table: Table[Battle], who: Figure, name: str) -> Rule[None]:
    farther = yield from asking.d10("leap_length", who.id)
    # The action is paid for by now, and counts toward the turn's movement all the same.
    jumps = vaults.jumps(table.state, attrs.evolve(who, actions=who.actions + 1), farther)
    goal = yield from asking.point(table, who.id, name, area_of(jumps))
    if goal and (yield from moving.dares(table, who.id, goal)):
        yield ev.Strode(who.id, moves.pace(table.state, who) - jumps[goal].cells)
        yield from moving.jump(table, who.id, goal, jumps[goal])


def _teleport(
    table: Table[Battle], who: Figure, moment: "Moment", effect: fx.Teleport
) -> Rule[None]:
    board, times = table.state.board, 1 + (distance(who.at, moment.at) > effect.far)
    walk = yield from asking.stray(moment.at, "deviation", times, who.id)
    cell = [moment.at, *filter(board.__contains__, walk)][-1]
    yield from harm.mark(table, who.id, "shielding", on=False)
    yield from doors_and_props.drop(table, who.id)
    yield from moving.appear(table, who.id, cell)
    if not holds(board.ground, cell):
        yield from harm.hazard(table, who.id, moment.ability)
    yield from moving.engage(table, who.id)


def _shift(table: Table[Battle], who: Figure, effect: fx.ShiftShape) -> Rule[None]:
    form = who.sheet.other_form or effect.form
    sheet = attrs.evolve(
        who.sheet, traits=form.traits, guns=form.guns, close_weapon=form.close_weapon
    )
    yield from doors_and_props.break_team(table, who.id)
    yield ev.Refitted(who.id, with_side_traits(table.state, who.owner, sheet))
    yield from arrival.count_rounds(table, who.id)
    if (new := table.state.figures[who.id]).wounds >= new.most_wounds:
        yield from harm.remove(table, who.id, "out_of_action")
    elif new.has("soulless"):
        yield from harm.calm(table, who.id)
