"""Questions, and the reroll that any die may get (Special Cards, Renown)."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import attrs

from engine.board.cells import DIRECTIONS, Area, Cell, first
from engine.heroes import events as ev
from engine.heroes.answers import Choose, Point
from engine.heroes.definitions.words import RollKind
from engine.heroes.orders import Pointing
from engine.heroes.queries import checks, ground, uses
from engine.heroes.queries.checks import D10
from engine.heroes.state import Battle
from engine.kernel.rules import Rule, Table, Throw, ask, pick, throw
from engine.skirmish.decisions import Choice, Decline
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

Worth = Callable[[int], Fraction | int]
"""How good a face is for whoever rolled it, where 1 is as good as it gets."""


def accepts(
    table: Table[Battle],
    figure: FigureId,
    subject: str,
    what: str,
    gain: Fraction,
    target: str = "",
) -> Rule[bool]:
    """Whether a figure's player takes a chance to use something."""
    seat, listed = table.state.figures[figure].seat, (Decline(), Choose(what))
    choice = Choice(table.state.seen_by(seat), seat, subject, listed, (gain,), figure, target)
    return (yield from ask(choice)) != Decline()


def choose(
    table: Table[Battle], figure: FigureId, subject: str, options: Sequence[str], target: str = ""
) -> Rule[str]:
    if len(options := list(dict.fromkeys(options))) == 1:
        return options[0]
    seat, listed = table.state.figures[figure].seat, tuple(map(Choose, options))
    answer = yield from ask(
        Choice(table.state.seen_by(seat), seat, subject, listed, (), figure, target)
    )
    assert isinstance(answer, Choose)
    return answer.option


def point(
    table: Table[Battle], figure: FigureId, purpose: str, area: Area, optional: bool = True
) -> Rule[Cell | None]:
    if not area or (area.bit_count() == 1 and not optional):
        return first(area) if area else None
    seat = table.state.figures[figure].seat
    battle = table.state.seen_by(seat)
    answer = yield from ask(
        Pointing(
            battle=battle, seat=seat, figure=figure, purpose=purpose, area=area, optional=optional
        )
    )
    return answer.at if isinstance(answer, Point) else None


def d10(purpose: str, by: FigureId = "", needs: int | None = None) -> Rule[int]:
    """A roll on a table, which nobody can reroll."""
    (face,) = yield from throw(Throw(1, D10, purpose, by, needs))
    return face


def stray(start: Cell, purpose: str, times: int = 1, by: FigureId = "") -> Rule[list[Cell]]:
    """A walk of a d10 in one of the eight directions. It may leave the board."""
    direction = yield from pick(DIRECTIONS, "direction", by)
    return ground.straight_walk(start, direction, (yield from d10(purpose, by)) * times)


def spend(table: Table[Battle], figure: FigureId, name: str, quiet: bool = False) -> Rule[None]:
    """Count one use of an ability."""
    ability = table.state.figures[figure].kit.abilities[name]
    yield ev.Used(figure, name, "turn", quiet)
    if ability.per == "game" and (ability.uses or ability.rerolls or ability.spare_die):
        yield ev.Used(figure, name, "game", quiet=True)


def thrown(
    table: Table[Battle], figure: FigureId, check: Check, kind: RollKind, card: bool = True
) -> Rule[Sequence[int]]:
    who = table.state.figures[figure]
    twos = card and kind in ("shoot", "close", "recovery") and checks.has_two_dice(who, kind)
    # A grenade's flight is one die whatever the card, so it leaves a Two for something else.
    if twos and check.dice > 1 and f"two:{kind}" not in who.used_this_turn:
        yield ev.Used(figure, f"two:{kind}", quiet=True)
    return sorted((yield from throw(check.throw(figure))))


def roll(
    table: Table[Battle],
    figure: FigureId,
    check: Check,
    kind: RollKind,
    worth: Worth | None = None,
    against: FigureId = "",
    card: bool = True,
) -> Rule[int]:
    """The face that is kept. With no `worth`, passing is all that matters."""
    faces = yield from thrown(table, figure, check, kind, card)
    worth = worth or (lambda face: checks.passes(check, face))
    return (yield from reconsider(table, figure, check, kind, faces, worth, against, card))


def reconsider(
    table: Table[Battle],
    figure: FigureId,
    check: Check,
    kind: RollKind,
    faces: Sequence[int],
    worth: Worth,
    against: FigureId = "",
    card: bool = True,
) -> Rule[int]:
    """Offer rerolls. No die is rerolled twice, and whoever rolled it decides first."""
    battle, kept = table.state, faces[-1]
    who, other = battle.figures[figure], battle.figures.get(against)

    def change(rest: Sequence[int]) -> Fraction:
        after = sum(worth(max([face, *rest])) for face in range(1, check.sides + 1))
        return Fraction(after) / check.sides - worth(kept)

    source = uses.reroll(battle, who, kind, other, card)
    if source and any(worth(face) > worth(kept) for face in range(1, check.sides + 1)):
        subject, gain = "renown" if source == uses.RENOWN else "reroll", change(faces[1:])
        if (yield from accepts(table, figure, subject, source, gain, against)):
            return (yield from _reroll(table, figure, source, figure, check, faces[1:]))
    if other and kind == "shoot" and battle.opposed(who, other):
        source = uses.trait_reroll(other, "shot_at")
        if (
            source
            and (loss := -change(faces[:-1])) > 0
            and (yield from accepts(table, against, "force_reroll", source, loss, figure))
        ):
            return (yield from _reroll(table, against, source, figure, check, faces[:-1]))
    return kept


def _reroll(
    table: Table[Battle],
    payer: FigureId,
    source: str,
    figure: FigureId,
    check: Check,
    rest: Sequence[int],
) -> Rule[int]:
    yield ev.Rerolled(payer, source)
    if source in table.state.figures[payer].kit.abilities:
        yield from spend(table, payer, source, quiet=True)
    else:
        yield ev.Used(payer, source, quiet=True)
    (face,) = yield from throw(attrs.evolve(check, dice=1).throw(figure))
    return max([face, *rest])


def attempt(table: Table[Battle], figure: FigureId, check: Check, kind: RollKind) -> Rule[int]:
    """Roll, and say whether it passed. Gives the face."""
    face = yield from roll(table, figure, check, kind)
    yield ev.Tested(figure, check.purpose, checks.passes(check, face))
    return face
