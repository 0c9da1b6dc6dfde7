"""Deployment and the four phases of a round, in the book's order."""

from functools import cache, partial

from engine.board.cells import Cell
from engine.board.grids import HEXES
from engine.board.terrain import COVER_GRADES
from engine.hexwar import attacks, missions, moves, plots
from engine.hexwar import events as ev
from engine.hexwar.attacks import D10, EVEN_CHANCE, Attack
from engine.hexwar.orders import Commanding, Hold, Melee, Move, Shoot, Watch, yet_to_act
from engine.hexwar.state import DESTROYED, Battle, Figure, Phase
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.rules import Rule, Table, ask, pick, throw
from engine.skirmish import deploying
from engine.skirmish.events import Attacked, Moved, RoundBegun
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

_FRIENDLY_FIRE = Check("friendly_fire", D10, target_number=EVEN_CHANCE)


def proceed(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if battle.phase is Phase.DEPLOYMENT:
        yield from _deployment(table)
    elif battle.phase is Phase.INITIATIVE:
        yield from _initiative(table)
    elif battle.waiting:
        yield from _command(table, battle.waiting[0])
    elif battle.phase is Phase.MOVEMENT:
        yield ev.PhaseBegun(Phase.ACTION)
    else:
        yield from _victory(table)


def _deployment(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    seat = next((each for each in battle.seats if each not in battle.deployed), None)
    if seat is None:
        yield from deploying.reveal(table)
        yield ev.PhaseBegun(Phase.INITIATIVE)
        return
    zone = plots.zone(battle, seat)
    yield from deploying.deploy(table, seat, zone, _merit(battle, seat), secret=True)


def _merit(battle: Battle, seat: Seat) -> deploying.Merit:
    """Well forward, with cover in front."""
    board, forward = battle.board, partial(plots.forward, battle, seat)

    @cache
    def merit(cell: Cell) -> int:
        around = filter(board.__contains__, HEXES.neighbours(cell))
        ahead = [near for near in around if forward(near) > forward(cell)]
        shelter = max(COVER_GRADES[board.terrain(tile).cover] for tile in (cell, *ahead))
        return 2 * shelter + 2 * forward(cell)

    return lambda _, cell: merit(cell)


def guess_deployment(battle: Battle, stream: Stream) -> Battle:
    """The battle with a formation for each side that has deployed unseen."""
    for seat in battle.deployed if battle.phase is Phase.DEPLOYMENT else ():
        if not battle.friends(seat):
            ground, merit = plots.zone(battle, seat), _merit(battle, seat)
            for figure, cell in deploying.formation(battle, seat, ground, merit, stream):
                battle = battle.changed(figure, at=cell, hidden=True)
    return battle


def _initiative(table: Table[Battle]) -> Rule[None]:
    """The sides go in the order of how well they did last round. Those that are level draw lots."""
    battle = table.state
    yield RoundBegun(battle.round + 1)
    tallies = {seat: battle.tallies[seat] for seat in battle.survivors}
    ranked, order = sorted(tallies.values(), reverse=True), list[Seat]()
    for tally in ranked:
        level = [seat for seat in tallies if tallies[seat] == tally and seat not in order]
        order.append((yield from pick(level, "initiative")))
    by_tokens = [tally.tokens for tally in ranked].count(ranked[0].tokens) == 1
    reason = "chance" if ranked.count(ranked[0]) > 1 else "tokens" if by_tokens else "wounds"
    yield ev.InitiativeSet(tuple(order), reason)
    yield ev.PhaseBegun(Phase.MOVEMENT)


def _command(table: Table[Battle], seat: Seat) -> Rule[None]:
    battle = table.state
    if not yet_to_act(battle, seat) or missions.is_decided(battle):
        yield ev.Passed(seat)
        return
    match answer := (yield from ask(Commanding(battle=battle, seat=seat))):
        case Move(figure, goal):
            yield from _move(table, figure, moves.path(battle, battle.figures[figure], goal))
        case Shoot(figure) | Melee(figure):
            attack = attack_of(battle, answer)
            assert attack is not None
            yield from _resolve(table, battle.figures[figure], attack, attack.purpose)
        case Watch(figure):
            yield ev.WatchSet(figure)
        case Hold(figure):
            pass
        case _:
            yield ev.Passed(seat)
            return
    yield ev.Acted(figure)


def attack_of(battle: Battle, answer: Answer) -> Attack | None:
    if not isinstance(answer, Shoot | Melee):
        return None
    work_out = attacks.shot if isinstance(answer, Shoot) else attacks.melee
    return work_out(battle, battle.figures[answer.figure], battle.figures[answer.target])


def _move(table: Table[Battle], figure: FigureId, path: tuple[Cell, ...]) -> Rule[None]:
    """Watchers look after each tile. Whoever survives their fire goes on."""
    how, walked = "move" if table.state.phase is Phase.MOVEMENT else "manoeuvre", 0
    for count, cell in enumerate(path, start=1):
        mover = table.state.figures[figure]
        if count < len(path) and not any(moves.watching(table.state, mover, cell)):
            continue
        yield Moved(figure, path[walked:count], how)
        walked = count
        for watcher, attack in list(moves.watching(table.state, mover, cell)):
            yield ev.WatchEnded(watcher.id)
            attack = attack._replace(target=table.state.figures[figure])
            yield from _resolve(table, watcher, attack, "overwatch")
            if table.state.figures[figure].fate:
                return
    for each in table.state.present:
        if each.id in table.state.watchers and attacks.engaged_with(table.state, each):
            yield ev.WatchEnded(each.id, locked=True)


def _resolve(table: Table[Battle], attacker: Figure, attack: Attack, using: str) -> Rule[None]:
    yield Attacked(attacker.id, attack.target.id, using, attacks.odds(attacker, attack))
    if (yield from _passes(attack.check, attacker)):
        yield from _wound(table, attacker, attack.target)
    elif attack.at_risk and (attack.in_melee or (yield from _passes(_FRIENDLY_FIRE, attacker))):
        friend = yield from pick(attack.at_risk, "stray", attacker.id)
        yield from _wound(table, attacker, friend)


def _passes(check: Check, figure: Figure) -> Rule[bool]:
    (face,) = yield from throw(check.throw(figure.id))
    return face <= (check.target_number or 0)


def _wound(table: Table[Battle], attacker: Figure, victim: Figure) -> Rule[None]:
    yield ev.Hit(attacker.id, victim.id)
    if not (yield from _passes(attacks.save(attacker, victim), victim)):
        yield ev.Wounded(victim.id, attacker.id)
        if victim.health_left == 1:
            yield from missions.leave(table, victim, DESTROYED, attacker.id)
            yield from missions.score_kill(table.state, attacker, victim)


def _victory(table: Table[Battle]) -> Rule[None]:
    yield ev.PhaseBegun(Phase.VICTORY)
    if not missions.is_decided(table.state):
        yield from missions.score_round(table)
    yield missions.ending(table.state) or ev.PhaseBegun(Phase.INITIATIVE)
