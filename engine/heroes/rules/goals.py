"""Renown, Jokers, the clock, and who has won (Scenarios, Renown)."""

from engine.board.cells import cells, holds
from engine.heroes import events as ev
from engine.heroes.definitions.scenarios import Capturing, Delivering, Demolishing, Outlasting
from engine.heroes.queries import checks, ground, jobs, shots, sight
from engine.heroes.rules import asking, harm, shooting
from engine.heroes.state import MOUNT, Battle
from engine.kernel.decisions import Seat
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.skirmish.events import Ended, TokenPlaced, TokenRemoved
from engine.skirmish.state import FigureId, Token

CLOCK_TURN = 6
STRAFE = 2
"""The radius of its blast."""


def reward(table: Table[Battle], seat: Seat, renown: int, reason: str) -> Rule[None]:
    """Allies each earn all of it."""
    teams = table.state.teams
    for each in table.state.seats if renown > 0 else ():
        if teams[each] == teams[seat]:
            yield ev.Earned(each, renown, reason)


def end(table: Table[Battle], reason: str) -> Rule[None]:
    """The most Renown wins, with its allies. If every side is level, nobody does."""
    battle = table.state
    seats = battle.contenders
    best = max(map(battle.renown_earned, seats))
    leading = {battle.teams[seat] for seat in seats if battle.renown_earned(seat) == best}
    drawn = len(leading) > 1 and leading == {battle.teams[seat] for seat in seats}
    winners = () if drawn else tuple(s for s in seats if battle.teams[s] in leading)
    if not battle.outcome:
        yield Ended(winners, reason)


def standing(battle: Battle) -> set[int]:
    """The teams that still have someone on the board."""
    return {battle.teams[each.seat] for each in battle.present if not each.kit.role.machine}


def is_decided(battle: Battle) -> bool:
    """Whether nothing is left to play for. A side that is alone must still beat any clock."""
    teams = standing(battle)
    if len(teams) != 1:
        return not teams
    (team,) = teams
    return not battle.armed and not (has_clock(battle) and _left_to_earn(battle, team))


def last_standing(table: Table[Battle]) -> Rule[None]:
    """Pay what is now sure to be earned. Only a fight with no goals pays for the body count."""
    battle = table.state
    if battle.armed:
        yield from detonate(table)
        return
    for team in sorted(set(battle.teams)):
        part, sure = battle.part(team), 0
        if team in standing(battle):
            sure = _left_to_earn(battle, team) if part and part.goals else battle.scenario.renown
        if standing(battle) <= {team}:
            sure += sum(goal.renown for goal in jobs.goals(battle, team, Outlasting))
        yield from reward(table, team, min(sure, battle.scenario.renown), "last_standing")
    yield from end(table, "last_standing")


def _left_to_earn(battle: Battle, team: int) -> int:
    """The most that one goal can still pay a side that is alone, and so has nobody to sell to."""
    done = battle.deliveries.count(team)
    rewards = [goal.renown for goal in jobs.goals(battle, team, Capturing)]
    for bombing in jobs.goals(battle, team, Demolishing):
        if _props_left(battle, bombing.prop):
            rewards.append(bombing.renown)
    for goal in jobs.goals(battle, team, Delivering):
        rewards.append(sum(goal.renown[done : done + _props_left(battle, goal.prop)]))
    return max(rewards, default=0)


def _props_left(battle: Battle, prop: str) -> int:
    """Just one of those that are yet to be searched counts."""
    hidden = [each.id in battle.unsearched for each in battle.tokens.values() if each.sort == prop]
    return hidden.count(False) + any(hidden)


def deliver(table: Table[Battle], figure: FigureId) -> Rule[None]:
    battle = table.state
    who = battle.figures[figure]
    for token in battle.carried_by(figure):
        for goal in jobs.goals(battle, who.seat, Delivering):
            if goal.prop == token.sort and any(holds(zone.area, who.at) for zone in goal.to):
                before = battle.deliveries.count(battle.teams[who.seat])
                yield ev.Delivered(figure, token.id)
                yield TokenRemoved(token.id, figure)
                yield from reward(
                    table, who.seat, sum(goal.renown[before : before + 1]), "delivery"
                )
                if not any(each.sort == goal.prop for each in table.state.tokens.values()):
                    yield from end(table, "delivery")
                return


def detonate(table: Table[Battle]) -> Rule[None]:
    for token, seat in table.state.armed.items():
        yield TokenRemoved(token)
        for goal in jobs.goals(table.state, seat, Demolishing)[:1]:
            yield ev.Covered("demolition", tuple(cells(goal.at.area)))
            yield from reward(table, seat, goal.renown, "demolition")
    yield from end(table, "demolition")


def joker(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    match battle.scenario.joker:
        case "wander":
            for token in battle.lying():
                if (prop := battle.prop(token)) and prop.wanders:
                    yield from _wander(table, token)
        case "storm":
            yield ev.StormSet(not battle.storm)
        case "allies":
            yield ev.AlliesDue(battle.allies_due + 1)


def _wander(table: Table[Battle], token: Token) -> Rule[None]:
    board, at = table.state.board, token.at
    open_ = board.ground & ground.low(board) & ~ground.having(board, "indoors")
    for cell in (yield from asking.stray(at, "wander")):
        if not holds(open_ & ground.touching(board, at), cell):
            break
        at = cell
    yield TokenPlaced(token.id, token.sort, at)


def loose_mounts(table: Table[Battle]) -> Rule[None]:
    for token in table.state.lying(MOUNT) if "loose_mounts" in table.state.setup.optional else ():
        yield from _wander(table, token)


def strafe(table: Table[Battle]) -> Rule[None]:
    for team in sorted(standing(table.state)):
        battle, part = table.state, table.state.part(team)
        callers = battle.allies(team)
        if not (part and part.strafes and callers) or battle.storm:
            continue
        if mark := (yield from asking.point(table, callers[0].id, "strafe", battle.board.all)):
            centre = yield from shooting.deviated(table, mark, 1)
            area = sight.template(battle.board, centre, STRAFE)
            yield ev.Covered("strafe", tuple(cells(area)))
            for each in shots.under(battle, area):
                if (who := table.state.figures[each.id]).on_board:
                    check = checks.wound(who, [Modifier("blast_centre", int(each.at == centre))])
                    yield ev.Hit("", each.id)
                    result = yield from harm.wound_roll(table, each.id, check)
                    yield from harm.suffer(table, each.id, result, "strafe", shot_from=centre)


def capture(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    for team in sorted(standing(battle)):
        for goal in jobs.goals(battle, team, Capturing):
            inside = [f for f in battle.present if f.stands_guard and holds(goal.zone.area, f.at)]
            if {battle.teams[each.seat] for each in inside} == {team}:
                yield from reward(table, team, goal.renown, "capture")
                yield from end(table, "capture")
                return


def has_clock(battle: Battle) -> bool:
    clock = battle.scenario.clock
    return clock == "always" or (clock == "optional" and "clock" in battle.setup.optional)


def time(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if has_clock(battle) and battle.round == CLOCK_TURN:
        yield ev.ClockSet(max((yield from asking.d10("clock")), CLOCK_TURN))
    last = table.state.last_turn if has_clock(battle) else battle.scenario.turns
    if last and battle.round >= last:
        for team in sorted(set(battle.teams)):
            for goal in jobs.goals(battle, team, Outlasting):
                yield from reward(table, team, goal.renown, "time")
        yield from end(table, "time")
