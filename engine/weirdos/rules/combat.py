"""Shots and blows, in the book's Command Point Order of Operations, and then the tables."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from engine.board.cells import cells
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, Throw, throw
from engine.skirmish.definitions import named, total
from engine.skirmish.events import Attacked
from engine.skirmish.state import FigureId
from engine.weirdos import events as ev
from engine.weirdos.queries import attacks, dice, moves, tables
from engine.weirdos.queries.attacks import Attack, Victim
from engine.weirdos.queries.dice import Pool
from engine.weirdos.queries.tables import REPLIES, Result, TableName
from engine.weirdos.rules import command, harm
from engine.weirdos.state import Battle, Figure

_MOST_REPLIES = 12
"""In one action. The dice end an exchange long before, unless a pack has loaded them."""
_MOVES = ("run_for_cover", "dive_for_cover", "break_away", "knockback")


def shoot(table: Table[Battle], shooter: FigureId, target: FigureId, aim: int) -> Rule[None]:
    """A Shoot action in an activation, which can be dodged."""
    battle, steps = table.state, named(aim=aim)
    gunner, mark = battle.figures[shooter], battle.figures[target]
    if (
        mark.ready
        and command.can_spend(battle, mark.seat, "dodge")
        and moves.retreats(battle, mark)
    ):
        risk = attacks.shot(battle, gunner, mark, *steps).chances().kill
        gain = risk - _least_risk(battle, gunner, mark, steps)
        if (yield from command.offer(battle, mark, "dodge", 1 - risk, gain, shooter)):
            yield ev.CommandSpent(mark.seat, "dodge", target)
            yield from harm.scramble(table, mark, "dodge", shooter)
            battle, mark = table.state, table.state.figures[target]
    if attacks.why_no_shot(battle, gunner, mark):
        yield ev.AttackLost(shooter)
    else:
        yield from resolve(table, attacks.shot(battle, gunner, mark, *steps))


def _least_risk(
    battle: Battle, shooter: Figure, target: Figure, steps: Sequence[Modifier]
) -> Fraction:
    places = [fast_evolve(target, at=cell) for cell in cells(moves.retreats(battle, target))]
    if any(attacks.why_no_shot(battle, shooter, each) for each in places):
        return Fraction(0)
    return min(attacks.shot(battle, shooter, each, *steps).chances().kill for each in places)


def fight(table: Table[Battle], attacker: FigureId, target: FigureId) -> Rule[None]:
    """A Fight action in an activation, which a First Strike can forestall."""
    struck_first = yield from _first_strike(table, attacker, target)
    battle = table.state
    fighter, mark = battle.figures[attacker], battle.figures[target]
    if not (fighter.ready and mark.on_board) or attacks.why_no_fight(battle, fighter, mark):
        yield ev.AttackLost(attacker)
        return
    attack = attacks.fight(battle, fighter, mark)
    defence = attack.victims[0].defence.stepped(*named(first_strike=-struck_first))
    yield from resolve(table, attack._replace(victims=[Victim(mark, defence)]))


def _first_strike(table: Table[Battle], attacker: FigureId, target: FigureId) -> Rule[bool]:
    battle = table.state
    fighter, mark = battle.figures[attacker], battle.figures[target]
    if not (mark.ready and command.can_spend(battle, mark.seat, "first_strike")):
        return False
    if attacks.why_no_fight(battle, mark, fighter):
        return False
    strike = attacks.fight(battle, mark, fighter)
    stops = strike.chances().hurt
    if not (yield from command.offer(battle, mark, "first_strike", Fraction(0), stops, attacker)):
        return False
    yield ev.CommandSpent(mark.seat, "first_strike", target)
    yield from resolve(table, strike)
    return True


def resolve(table: Table[Battle], attack: Attack) -> Rule[None]:
    """Roll once for the attacker, and once for each victim. Nobody reacts until all have rolled."""
    if not attack.victims:
        return
    attacker = attack.attacker.id
    attack = yield from _powered_up(table, attack)
    for victim in attack.victims:
        yield Attacked(attacker, victim.figure.id, attack.using, attack.odds(victim))
    rolled = yield from command.roll(attack.pool, attacker)
    results: dict[FigureId, Result] = {}
    for figure, defence in attack.victims:
        against = yield from command.roll(defence, figure.id)
        margin = dice.margin(rolled, against)
        yield ev.Contested(
            attacker, attack.pool.purpose, rolled, against, rolled > against, figure.id
        )
        if margin is not None:
            bonus = (*attack.bonus, *named(**{"tripled" if margin > 1 else "doubled": margin}))
            results[figure.id] = yield from consult(table, figure.id, attack.table, bonus, attacker)
    for name, result in results.items():
        yield from react(table, name, result, attack.attacker)


def _powered_up(table: Table[Battle], attack: Attack) -> Rule[Attack]:
    def kills(pool: Pool) -> Fraction:
        return attack._replace(pool=pool).chances().kill

    def survives(figure: Figure, pool: Pool) -> Fraction:
        return 1 - attack.chances(Victim(figure, pool)).kill

    attacker, target = attack.attacker, attack.victims[0].figure
    if target.seat != attacker.seat:
        pool = yield from command.power_up(
            table, attacker, attack.pool, "power_attack", kills, target.id
        )
        attack = attack._replace(pool=pool)
    victims = []
    for figure, defence in attack.victims:
        pool = yield from command.power_up(
            table, figure, defence, "power_defence", partial(survives, figure), attacker.id
        )
        victims.append(Victim(figure, pool))
    return attack._replace(victims=victims)


def consult(
    table: Table[Battle],
    victim: FigureId,
    name: TableName,
    bonus: tuple[Modifier, ...],
    by: FigureId,
) -> Rule[Result]:
    """Roll on a table. A result that moves the victim, or lets it reply, is left to `react`."""
    faces = yield from throw(Throw(2, 6, name, victim, modifiers=bonus))
    rolled = sum(faces) + total(bonus)
    yield ev.TableRead(victim, rolled, result := tables.read(name, rolled))
    if result not in _MOVES:
        yield from harm.suffer(table, victim, result, by)
    return result


def react(table: Table[Battle], victim: FigureId, result: Result, attacker: Figure) -> Rule[None]:
    figure = table.state.figures[victim]
    if result == "knockback" and figure.on_board:
        yield from harm.drive(table, figure, attacker.at, result)
        yield from harm.suffer(table, victim, result, attacker.id)
    elif figure.ready and result in _MOVES:
        yield from harm.scramble(table, figure, result, attacker.id, result == "break_away")
        yield from harm.suffer(table, victim, result, attacker.id)
    elif figure.ready and result in REPLIES:
        yield from _reply(table, figure, result, table.state.figures[attacker.id])


def _reply(table: Table[Battle], figure: Figure, result: Result, attacker: Figure) -> Rule[None]:
    battle, shooting = table.state, result in ("return_fire", "snap_shot")
    why_not = attacks.why_no_shot if shooting else attacks.why_no_fight
    if not attacker.on_board or table.depth >= _MOST_REPLIES or why_not(battle, figure, attacker):
        return
    work_out = attacks.shot if shooting else attacks.fight
    attack = work_out(battle, figure, attacker, *named(**{result: REPLIES[result]}))
    if (yield from command.offer(battle, figure, "reply", Fraction(0), net(attack), attacker.id)):
        table.depth += 1
        yield from resolve(table, attack)


def net(attack: Attack) -> Fraction:
    """The chance of putting the target out of action, less that for each friend in the area."""
    friends = (each for each in attack.victims if each.figure.seat == attack.attacker.seat)
    return attack.chances().kill - sum(attack.chances(each).kill for each in friends)
