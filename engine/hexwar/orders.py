"""What a side can say in the Movement and Action phases."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from attrs import frozen

from engine.board.cells import Cell
from engine.hexwar import attacks, moves
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.decisions import Answer
from engine.skirmish.decisions import CellOffer, Done, Offer, Orders, SkirmishAnswer, TargetOffer
from engine.skirmish.ground import why_no_room
from engine.skirmish.state import NOWHERE, FigureId

_LOCKED = "It is locked in melee."
_NO_GUN = "It has no gun."


class HexwarAnswer(Answer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(SkirmishAnswer.variants)


@frozen
class Move(HexwarAnswer):
    """In the Action phase, this is a Manoeuvre."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Shoot(HexwarAnswer):
    """Fire at a unit."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Melee(HexwarAnswer):
    """Strike a unit on the next tile."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Watch(HexwarAnswer):
    """Go on Overwatch."""

    figure: FigureId


@frozen
class Hold(HexwarAnswer):
    """Do nothing in this phase."""

    figure: FigureId


def yet_to_act(battle: Battle, seat: int) -> list[FigureId]:
    """The units still to be given orders. In the Movement phase, a locked unit is not one."""
    return [
        each.id
        for each in battle.friends(seat)
        if each.id not in battle.acted
        and not (battle.phase is Phase.MOVEMENT and attacks.engaged_with(battle, each))
    ]


@frozen(slots=False, kw_only=True)
class Commanding(Orders):
    battle: Battle

    def figures(self) -> Sequence[FigureId]:
        return yet_to_act(self.battle, self.seat)

    def why_idle(self, figure: FigureId) -> str:
        unit = self.battle.figures[figure]
        if unit.seat != self.seat or unit.fate:
            return "It is destroyed." if unit.fate else "That is not your unit."
        if figure in self.battle.acted:
            return "It has had its turn in this phase."
        return f"{_LOCKED} It can Manoeuvre away in the Action phase."

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        battle, unit = self.battle, self.battle.figures[figure]
        yield CellOffer(Move(figure), partial(moves.reach, battle, unit), partial(self._far, unit))
        foes = attacks.engaged_with(battle, unit)
        later = "That waits for the Action phase." if battle.phase is Phase.MOVEMENT else None
        no_gun = later or (_LOCKED if foes else None if unit.unit.weapon_range else _NO_GUN)
        no_foe = later or (None if foes else "No enemy is on the next tile.")
        yield TargetOffer(Shoot(figure), battle, partial(attacks.why_no_shot, battle, unit), no_gun)
        yield TargetOffer(
            Melee(figure), battle, partial(attacks.why_no_melee, battle, unit), no_foe
        )
        yield Offer(Watch(figure), no_gun)
        yield Offer(Hold(figure))

    def offers_to_all(self) -> Iterable[Offer]:
        yield Offer(Done())

    def _far(self, unit: Figure, cell: Cell) -> str:
        far = f"It cannot get there in {moves.speed(self.battle, unit)} tiles."
        return why_no_room(self.battle, cell) or far
