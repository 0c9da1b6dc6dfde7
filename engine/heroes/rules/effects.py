"""What traits, gear and powers do."""

import attrs

from engine.board.cells import area_of, distance, holds
from engine.heroes import events as ev
from engine.heroes.definitions import effects as fx
from engine.heroes.mustering import with_side_traits
from engine.heroes.queries import activation, fights, moves, sight, uses, vaults
from engine.heroes.rules import arrival, asking, doors_and_props, fighting, harm, moving, shooting
from engine.heroes.rules.triggers import EFFECTS, Moment
from engine.heroes.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.skirmish.state import NOWHERE


@EFFECTS.on_figure
def heal(table: Table[Battle], effect: fx.Heal, moment: Moment, who: Figure) -> Rule[None]:
    options = ["heal_wound"]
    if effect.or_calms and who.shock:
        options = ["heal_wound", "clear_shock"] if who.wounds else ["clear_shock"]
    choice = yield from asking.choose(table, moment.figure, "healing", options, who.id)
    if choice == "clear_shock":
        yield from harm.calm(table, who.id)
    else:
        yield from activation.mending(who, effect.stands, effect.cures)


@EFFECTS.on_figure
def calm(table: Table[Battle], effect: fx.Calm, moment: Moment, who: Figure) -> Rule[None]:
    yield from harm.calm(table, who.id)


@EFFECTS.on_figure
def rally(table: Table[Battle], effect: fx.Rally, moment: Moment, who: Figure) -> Rule[None]:
    active = table.state.active == who.id
    recovered = yield from harm.recover(table, who.id, [Modifier(moment.ability, effect.by)])
    if active and not recovered:
        yield ev.Finished(who.id)


@EFFECTS.on_figure
def shock(table: Table[Battle], effect: fx.Shock, moment: Moment, who: Figure) -> Rule[None]:
    yield from harm.shake(table, who.id)


@EFFECTS.on_figure
def wound(table: Table[Battle], effect: fx.Wound, moment: Moment, who: Figure) -> Rule[None]:
    yield from harm.wound(table, who.id, moment.figure)


@EFFECTS.on_figure
def wound_roll(
    table: Table[Battle], effect: fx.WoundRoll, moment: Moment, who: Figure
) -> Rule[None]:
    yield from harm.hazard(table, who.id, moment.ability)


@EFFECTS.on_figure
def poison(table: Table[Battle], effect: fx.Poison, moment: Moment, who: Figure) -> Rule[None]:
    yield ev.Marked(who.id, "poisoned")


@EFFECTS.on_figure
def hide(table: Table[Battle], effect: fx.Hide, moment: Moment, who: Figure) -> Rule[None]:
    yield ev.Marked(who.id, "hiding")


@EFFECTS.on_figure
def shield(table: Table[Battle], effect: fx.Shield, moment: Moment, who: Figure) -> Rule[None]:
    yield ev.Marked(who.id, "shielding")


@EFFECTS.on_figure
def lose(table: Table[Battle], effect: fx.Lose, moment: Moment, who: Figure) -> Rule[None]:
    yield ev.Lost(who.id, moment.ability)


@EFFECTS.on_figure
def avoid(table: Table[Battle], effect: fx.Avoid, moment: Moment, who: Figure) -> Rule[None]:
    moment.avoided = True
    yield from ()


@EFFECTS.on_figure
def soften(table: Table[Battle], effect: fx.Soften, moment: Moment, who: Figure) -> Rule[None]:
    moment.softened = True
    yield from ()


@EFFECTS.on_figure
def pass_on(table: Table[Battle], effect: fx.PassOn, moment: Moment, who: Figure) -> Rule[None]:
    friends = [each.id for each in uses.stand_ins(table.state, who, effect.within)]
    moment.stand_in = yield from asking.choose(table, who.id, "stand_in", friends)


@EFFECTS.on_figure
def earn(table: Table[Battle], effect: fx.Earn, moment: Moment, who: Figure) -> Rule[None]:
    yield ev.Earned(who.seat, 1, moment.ability)


@EFFECTS.on_figure
def dash(table: Table[Battle], effect: fx.Dash, moment: Moment, who: Figure) -> Rule[None]:
    yield from moving.dash(table, who.id, moment.ability, effect.cells)


@EFFECTS.on_figure
def take_cover(
    table: Table[Battle], effect: fx.TakeCover, moment: Moment, who: Figure
) -> Rule[None]:
    yield from moving.take_cover(table, who.id, table.state.figures[moment.target].at, effect.cells)


@EFFECTS.on_figure
def fight_again(
    table: Table[Battle], effect: fx.FightAgain, moment: Moment, who: Figure
) -> Rule[None]:
    if moment.target != who.id and not who.helpless:
        yield from fighting.fight(table, who.id, moment.target, free=True)


@EFFECTS.on_figure
def spray(table: Table[Battle], effect: fx.Spray, moment: Moment, who: Figure) -> Rule[None]:
    area = sight.template(table.state.board, who.at, 1)
    yield from shooting.spray(table, who.id, effect.gun, area)


@EFFECTS.on_figure
def summon(table: Table[Battle], effect: fx.Summon, moment: Moment, who: Figure) -> Rule[None]:
    yield from arrival.summon(table, who, effect)


@EFFECTS.on_figure
def regrow(table: Table[Battle], effect: fx.Regrow, moment: Moment, who: Figure) -> Rule[None]:
    yield from arrival.regrow(table, uses.fallen(table.state, who)[0].id)


@EFFECTS.on_figure
def find_gear(table: Table[Battle], effect: fx.FindGear, moment: Moment, who: Figure) -> Rule[None]:
    yield from arrival.find_gear(table, [who.id], effect.table)


@EFFECTS.on_figure
def learn(table: Table[Battle], effect: fx.Learn, moment: Moment, who: Figure) -> Rule[None]:
    if new := [each for each in effect.powers if each not in who.kit.abilities]:
        power = yield from asking.choose(table, who.id, "learn", new)
        sheet = attrs.evolve(who.sheet, powers=(*who.sheet.powers, power)[-20:])
        yield ev.Refitted(who.id, sheet, power)


@EFFECTS.on_figure
def charge(table: Table[Battle], effect: fx.Charge, moment: Moment, who: Figure) -> Rule[None]:
    battle, cells = table.state, effect.cells or moment.spare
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


@EFFECTS.on_figure
def leap(table: Table[Battle], effect: fx.Leap, moment: Moment, who: Figure) -> Rule[None]:
    farther = yield from asking.d10("leap_length", who.id)
    # The action is paid for by now, and counts toward the turn's movement all the same.
    jumps = vaults.jumps(table.state, attrs.evolve(who, actions=who.actions + 1), farther)
    goal = yield from asking.point(table, who.id, moment.ability, area_of(jumps))
    if goal and (yield from moving.dares(table, who.id, goal)):
        yield ev.Strode(who.id, moves.pace(table.state, who) - jumps[goal].cells)
        yield from moving.jump(table, who.id, goal, jumps[goal])


@EFFECTS.on_figure
def teleport(table: Table[Battle], effect: fx.Teleport, moment: Moment, who: Figure) -> Rule[None]:
    if moment.at == NOWHERE:
        return
    board, times = table.state.board, 1 + (distance(who.at, moment.at) > effect.far)
    walk = yield from asking.stray(moment.at, "deviation", times, who.id)
    cell = [moment.at, *filter(board.__contains__, walk)][-1]
    yield from harm.mark(table, who.id, "shielding", on=False)
    yield from doors_and_props.drop(table, who.id)
    yield from moving.appear(table, who.id, cell)
    if not holds(board.ground, cell):
        yield from harm.hazard(table, who.id, moment.ability)
    yield from moving.engage(table, who.id)


@EFFECTS.on_figure
def shift_shape(
    table: Table[Battle], effect: fx.ShiftShape, moment: Moment, who: Figure
) -> Rule[None]:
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
