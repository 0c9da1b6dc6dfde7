"""The four phases of a round (Sequence of Play), and the end of the game."""

from fractions import Fraction

from attrs import evolve

from engine.kernel.decisions import Seat
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, Throw, ask, throw
from engine.skirmish.decisions import Accept, Choice, Decline
from engine.skirmish.definitions import named
from engine.skirmish.events import Ended, RoundBegun
from engine.skirmish.rolling import roll_off
from engine.weirdos import events as ev
from engine.weirdos.answers import Invoke, Start
from engine.weirdos.definitions.effects import Finish, Rally
from engine.weirdos.orders import Weighing
from engine.weirdos.queries import dice, scoring, uses
from engine.weirdos.queries.dice import Pool
from engine.weirdos.queries.uses import Way
from engine.weirdos.rules import actions, command, effects, opening
from engine.weirdos.state import OUT_OF_ACTION, SCALES, Battle, Figure, Phase, rival

_REGROUPED = Modifier("regroup", 1)


def proceed(table: Table[Battle]) -> Rule[None]:
    table.depth = 0
    phases = {
        Phase.TOKENS: opening.place_token,
        Phase.DEPLOYMENT: opening.deploy,
        Phase.COMMAND: _command,
        Phase.INITIATIVE: _initiative,
        Phase.ACTIVATION: _activation,
        Phase.MAINTENANCE: _maintenance,
    }
    return phases[table.state.phase](table)


def _command(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    yield RoundBegun(battle.round + 1)
    for seat, side in enumerate(battle.sides):
        yield ev.CommandGained(seat, SCALES[battle.setup.size].command_points - side.leaderless)
    yield ev.PhaseBegun(Phase.INITIATIVE)


def initiative_dice(battle: Battle, seat: Seat) -> Pool:
    """An ability counts once, however many of the warband have it."""
    side = battle.sides[seat]
    kits = (each.kit for each in battle.force(seat) if each.fate != OUT_OF_ACTION)
    parts = dict.fromkeys(part for kit in kits for part in kit.parts("initiative"))
    return Pool("initiative", 6, (*parts, *side.initiative, *named(broken=-side.broken)))


def _initiative(table: Table[Battle]) -> Rule[None]:
    offered: set[tuple[Seat, str, int]] = set()
    for figure in table.state.present:
        for way in uses.ways(figure, "initiative"):
            key, user = (figure.seat, way.source, way.number), table.state.figures[figure.id]
            if key not in offered and (yield from _offer_use(table, way._replace(user=user))):
                offered.add(key)
    battle = table.state
    # A roll names a figure, so each side's is put down to its first.
    throws = {
        s: initiative_dice(battle, s).check.throw(battle.force(s)[0].id) for s in battle.seats
    }
    winner = yield from roll_off(throws)
    yield ev.InitiativeWon(winner)
    answer: object = Start(first=True)
    if all(map(battle.friends, battle.seats)):
        answer = yield from ask(Choice(battle, winner, "start", (Start(True), Start(False))))
    yield ev.TurnGiven(winner if answer == Start(first=True) else rival(winner))
    yield ev.PhaseBegun(Phase.ACTIVATION)


def _offer_use(table: Table[Battle], way: Way) -> Rule[bool]:
    """Whether there was anything to offer. A warband is offered each use once."""
    battle, user = table.state, way.user
    if not user.on_board or way.source not in user.kit.abilities or uses.why_spent(battle, way):
        return False
    if not (targets := uses.targets(battle, way)):
        return False
    costly = way.use.does(Finish) and way.use.aim != "enemy"
    targets.sort(key=lambda each: (each.ready, each.cost if costly else -each.cost))
    listed = [evolve(way.answer, target=each.id) for each in targets]
    gains = [_hurt_share(battle, f) if costly else _chance(battle, way, f) for f in targets]
    subject = "sacrifice" if costly else "free_use"
    answer = yield from ask(
        Choice(battle, user.seat, subject, (Decline(), *listed), tuple(gains), user.id)
    )
    if isinstance(answer, Invoke):
        yield from effects.invoke(table, answer)
    return True


def _chance(battle: Battle, way: Way, target: Figure) -> Fraction:
    """Of a free use doing any good."""
    for effect in way.use.effects:
        if isinstance(effect, Rally) and target.staggered:
            return dice.passes(dice.will(battle, target).stepped(*named(help=effect.by)).pair)
    odds = uses.odds(battle, evolve(way.answer, target=target.id))
    return odds.chances["success"] if odds else Fraction(1)


def _hurt_share(battle: Battle, victim: Figure) -> Fraction:
    """How much of its warband is down or staggered, besides the victim."""
    band = battle.friends(victim.seat)
    return Fraction(sum(not each.ready and each.id != victim.id for each in band), len(band))


def _activation(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    seats = [seat for seat in (battle.turn, rival(battle.turn)) if battle.waiting(seat)]
    if battle.scenario.goal == "kills" and not all(map(battle.friends, battle.seats)):
        yield Ended(scoring.leaders(battle), "wipe_out")
    elif battle.scenario.goal == "loot" and not battle.tokens:
        yield Ended(scoring.leaders(battle), "loot_gone")
    elif seats:
        now = battle.activation
        yield from actions.act(table, battle.figures[now.figure].seat if now else seats[0])
    else:
        yield ev.PhaseBegun(Phase.MAINTENANCE)


def _maintenance(table: Table[Battle]) -> Rule[None]:
    for seat in table.state.seats:
        yield from _break_test(table, seat)
    yield ev.RoundCleared()
    battle, scenario = table.state, table.state.scenario
    over = battle.round > scenario.rounds
    for seat in () if over else battle.seats:
        yield from _regroup(table.state, seat)
    if battle.round == scenario.rounds:
        (face,) = yield from throw(Throw(1, 6, "game_end"))
        over = face >= scenario.ends_on
    yield Ended(scoring.leaders(battle), "time") if over else ev.PhaseBegun(Phase.COMMAND)


def _break_test(table: Table[Battle], seat: Seat) -> Rule[None]:
    battle, side = table.state, table.state.sides[seat]
    left = [each for each in battle.force(seat) if each.fate != OUT_OF_ACTION]
    if side.broken or not battle.friends(seat):
        return
    if side.leaderless or 2 * len(left) <= len(battle.force(seat)):
        wills = {each.id: dice.will(battle, each, "resisting") for each in left}
        best = battle.leader(seat) or max(left, key=lambda f: dice.passes(wills[f.id].pair))
        if not (yield from command.unopposed(table, best, wills[best.id], "break_test")):
            yield ev.MoraleSet(seat, broken=True)


def _regroup(battle: Battle, seat: Seat) -> Rule[None]:
    if not (battle.friends(seat) and command.can_spend(battle, seat, "regroup")):
        return
    own, other = initiative_dice(battle, seat), initiative_dice(battle, rival(seat)).pair

    def wins(pool: Pool) -> Fraction:
        ahead, behind = dice.beats(pool.pair, other), dice.beats(other, pool.pair)
        return ahead / (ahead + behind)

    gains = (wins(own.stepped(_REGROUPED)) - wins(own),)
    answer = yield from ask(Weighing(battle, seat, "regroup", gains=gains, before=wins(own)))
    if isinstance(answer, Accept):
        yield ev.CommandSpent(seat, "regroup")
        yield ev.InitiativeBoosted(seat, _REGROUPED)
