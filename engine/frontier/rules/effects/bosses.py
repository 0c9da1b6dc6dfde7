"""The effects that change a Hostile's sheet, summon one, mark an attack or speak."""

from attrs import evolve

from engine.board.cells import cells, holds
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.definitions import bosses
from engine.frontier.queries.bosses import marked_area
from engine.frontier.queries.reach import room_for
from engine.frontier.rules import checks, deploying, scenery
from engine.frontier.rules.abilities import EFFECTS, Scope, subject
from engine.frontier.state import Battle, Boon, Figure, Grenade, Phase, Side, Status
from engine.kernel.rules import Rule, Table

_MOST_MARKS = 6


@EFFECTS.on_figure
def _become(table: Table[Battle], effect: bosses.Become, scope: Scope, who: Figure) -> Rule[None]:
    battle = table.state
    if who.side is not Side.HOSTILE or not muster.has_place_for(battle, effect.hostile):
        return
    sheet = muster.changed_sheet(battle.content, who.sheet, effect.hostile)
    lifted = evolve(who, sheet=sheet, status=Status.WAITING)
    room = room_for(battle.with_figure(lifted), lifted)
    if at := who.at if holds(room, who.at) else scenery.nearest(battle, who.area, room):
        yield ev.Became(who.id, sheet, at)


@EFFECTS.once
def _summon(table: Table[Battle], effect: bosses.Summon, scope: Scope) -> Rule[None]:
    battle, group = table.state, effect.hostile
    who = subject(battle, scope, effect)
    if who is None or (sheet := muster.summoned_sheet(battle, group)) is None:
        return
    yield ev.Mustered(sheet)
    yield from deploying.deploy_near(table, sheet.id, who.area)
    if battle.stage.orders_first and battle.phase is Phase.STANDARD:
        # Its Order was not on show while the Posse could answer it.
        yield ev.BoonGained(sheet.id, Boon(scope.cause, "dazed", 1, "round"))
    if battle.initiative and group not in battle.initiative and battle.phase is not Phase.END:
        yield ev.InitiativeTaken(group, (yield from checks.roll_d12("initiative", group)))


@EFFECTS.once
def _rise(table: Table[Battle], effect: bosses.Rise, scope: Scope) -> Rule[None]:
    """`harm` has raised the figure already, so that no effect finds it standing with no Health."""
    yield from ()


@EFFECTS.on_figure
def _mark(table: Table[Battle], effect: bosses.Mark, scope: Scope, who: Figure) -> Rule[None]:
    battle = table.state
    waiting = sum(bool(each.cells) and each.thrower == scope.me for each in battle.grenades)
    area = marked_area(battle, effect, battle.figures.get(scope.me), who)
    if area and waiting < _MOST_MARKS:
        mark = Grenade(scope.me, effect.weapon, who.at, battle.round + 1, tuple(cells(area)))
        yield ev.GrenadeLanded(mark)


@EFFECTS.once
def _say(table: Table[Battle], effect: bosses.Say, scope: Scope) -> Rule[None]:
    battle = table.state
    speaker, other = (scope.me, scope.target) if effect.who == "self" else (scope.target, scope.me)
    # No die is thrown, so that adding speech to a pack changes none of its fights.
    first = battle.setup.seed % len(effect.lines)
    lines = effect.lines[first:] + effect.lines[:first]
    yield ev.Said(speaker, min(lines, key=lambda each: battle.spoken.get(each, 0)), other)
