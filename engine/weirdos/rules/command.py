"""Command Points, and the rolls that they can help."""

from collections.abc import Callable
from fractions import Fraction

from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, ask, throw
from engine.skirmish.decisions import Accept
from engine.weirdos import events as ev
from engine.weirdos.orders import Weighing
from engine.weirdos.queries import dice
from engine.weirdos.queries.dice import POWER_UP, UNOPPOSED, Pool
from engine.weirdos.state import Battle, Figure

_ONCE_A_ROUND = ("dodge", "first_strike", "overwatch")


def roll(pool: Pool, by: str) -> Rule[int]:
    pair = pool.pair
    faces = yield from throw(pool.check.throw(by))
    if len(kept := [face for face in faces if face > pair.reroll]) < len(faces):
        kept += yield from throw(Throw(len(faces) - len(kept), pair.sides, "reroll", by))
    return pair.total(*kept)


def can_spend(battle: Battle, seat: Seat, on: ev.Spend) -> bool:
    side = battle.sides[seat]
    return side.command_points > 0 and not (on in _ONCE_A_ROUND and on in side.spent)


def offer(
    battle: Battle, figure: Figure, subject: str, before: Fraction, gain: Fraction, target: str = ""
) -> Rule[bool]:
    question = Weighing(
        battle, figure.seat, subject, gains=(gain,), figure=figure.id, target=target, before=before
    )
    return isinstance((yield from ask(question)), Accept)


def power_up(
    table: Table[Battle],
    figure: Figure,
    pool: Pool,
    subject: str,
    chance: Callable[[Pool], Fraction],
    target: str = "",
) -> Rule[Pool]:
    """The dice to roll. `chance` is that of the roll going as its player would like."""
    better = pool.stepped(POWER_UP)
    if not can_spend(table.state, figure.seat, "power_up") or better.pair == pool.pair:
        return pool
    before = chance(pool)
    if not (
        yield from offer(table.state, figure, subject, before, chance(better) - before, target)
    ):
        return pool
    yield ev.CommandSpent(figure.seat, "power_up", figure.id)
    return better


def unopposed(table: Table[Battle], figure: Figure, pool: Pool, purpose: str) -> Rule[bool]:
    pool = yield from power_up(table, figure, pool, "power_will", lambda p: dice.passes(p.pair))
    total = yield from roll(pool, figure.id)
    against = yield from roll(UNOPPOSED, "")
    yield ev.Contested(figure.id, purpose, total, against, total >= against)
    return total >= against


def steel(
    table: Table[Battle], figure: Figure, pool: Pool, target: Figure, against: Pool
) -> Rule[Pool]:
    """Power Up for whoever must win an opposed Will roll."""

    def wins(own: Pool) -> Fraction:
        return dice.beats(own.pair, against.pair)

    return (yield from power_up(table, figure, pool, "power_will", wins, target.id))


def brace(
    table: Table[Battle], figure: Figure, pool: Pool, attacker: Figure, against: Pool
) -> Rule[Pool]:
    """Power Up for whoever withstands one, and wins a tie."""

    def holds(own: Pool) -> Fraction:
        return 1 - dice.beats(against.pair, own.pair)

    return (yield from power_up(table, figure, pool, "power_will", holds, attacker.id))
