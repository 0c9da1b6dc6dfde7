"""Rolling checks, and the Moxie and FRAK that bend them (Dice Checks, Moxie, FRAK)."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.offers import Offer, Stakes
from engine.frontier.queries.allowances import frak_rerolls
from engine.frontier.queries.stats import D12, Check, abilities
from engine.frontier.state import Battle, Deferred, FigureId, Side
from engine.kernel.decisions import Answer, Seat
from engine.kernel.rules import Rule, Table, Throw, ask, throw

Faces = tuple[int, ...]


def roll(
    figure: FigureId, check: Check, purpose: str, dice: int = 1, moxie: int = 0
) -> Rule[Faces]:
    if moxie:
        yield ev.MoxieChanged(figure, -moxie, "spent")
    fixed = (1,) * moxie
    request = Throw(dice - moxie, D12, purpose, figure, check.number, check.modifiers, fixed)
    return (yield from throw(request))


def roll_d12(purpose: str, by: str = "") -> Rule[int]:
    (face,) = yield from throw(Throw(1, D12, purpose, by))
    return face


def locked(faces: Faces) -> Faces:
    """The dice that no rule can reroll."""
    return tuple([face for face in faces if face in (1, D12)])


def reroll(figure: FigureId, check: Check, purpose: str, faces: Faces, kept: Faces) -> Rule[Faces]:
    return kept + (yield from roll(figure, check, purpose, len(faces) - len(kept)))


def can_frak(battle: Battle, seat: Seat) -> bool:
    return battle.frak[seat] > 0 and battle.frakked.count(seat) < frak_rerolls(battle, seat)


def spend_frak(
    battle: Battle, seat: Seat, hostile: FigureId, check: Check, faces: Faces
) -> Rule[Faces]:
    yield ev.FrakSpent(seat, "reroll")
    ours = (p for p in battle.posse(seat) if p.on_board and abilities(battle, p, "frak_spent"))
    if concerned := tuple(pioneer.id for pioneer in ours):
        yield ev.TriggerDeferred(Deferred("frak_spent", concerned, hostile))
    return (yield from reroll(hostile, check, "frak", faces, locked(faces)))


def offer_frak(
    table: Table[Battle],
    hostile: FigureId,
    check: Check,
    purpose: str,
    faces: Faces,
    stakes: Stakes,
    chance: Callable[[Faces], Fraction],
    seats: Iterable[Seat],
    *,
    to_pass: bool = False,
) -> Rule[Faces]:
    """Let each seat in turn reroll a Hostile's check. `chance` is theirs, given the dice kept.

    They are asked only if a die that can be rerolled has passed or, with `to_pass`, failed.
    """
    unwelcome = range(check.number + 1, D12) if to_pass else range(2, check.number + 1)
    for seat in seats:
        if can_frak(table.state, seat) and any(face in unwelcome for face in faces):
            chances: dict[Answer, Fraction] = {
                an.Spend(): chance(faces),
                an.Spend(frak=True): chance(locked(faces)),
            }
            offer = Offer(seat, "frak", chances, stakes, figure=hostile, about=purpose, faces=faces)
            if (yield from ask(offer)) != an.Spend():
                faces = yield from spend_frak(table.state, seat, hostile, check, faces)
    return faces


def offer_moxie(
    table: Table[Battle],
    figure: FigureId,
    purpose: str,
    dice: int,
    stakes: Stakes,
    chance: Callable[[int], Fraction],
    other: FigureId = "",
) -> Rule[int]:
    """Ask how much Moxie goes on a check that no action declared it for."""
    pioneer = table.state.figures[figure]
    if not pioneer.moxie or pioneer.side is not Side.PIONEER:
        return 0
    spends = range(min(pioneer.moxie, dice) + 1)
    chances: dict[Answer, Fraction] = {an.Spend(moxie=n): chance(n) for n in spends}
    seat = pioneer.sheet.seat
    answer = yield from ask(
        Offer(seat, "moxie", chances, stakes, figure=figure, other=other, about=purpose)
    )
    assert isinstance(answer, an.Spend)
    return answer.moxie


def face_of(
    table: Table[Battle], figure: FigureId, check: Check, purpose: str, moxie: int | None = None
) -> Rule[int]:
    """Roll a check of one die. `moxie` is None if the player has had no say in it yet."""
    if moxie is None:
        moxie = yield from offer_moxie(table, figure, purpose, 1, "pass", check.chance_with)
    faces = yield from roll(figure, check, purpose, moxie=moxie)
    if table.state.figures[figure].side is Side.HOSTILE:

        def failing(kept: Faces) -> Fraction:
            return Fraction(kept[0] > check.number) if kept else 1 - check.chance

        seats = table.state.seats
        faces = yield from offer_frak(table, figure, check, purpose, faces, "fail", failing, seats)
    return faces[0]


def passes(
    table: Table[Battle], figure: FigureId, check: Check, purpose: str, moxie: int | None = None
) -> Rule[bool]:
    return (yield from face_of(table, figure, check, purpose, moxie)) <= check.number
