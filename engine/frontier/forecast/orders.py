"""What a Group would do under each of its Orders, before its initiative die is thrown."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.frontier.forecast.intentions import Intention, intentions
from engine.frontier.forecast.sampling import Forks
from engine.frontier.state import Battle, FigureId
from engine.kernel.forks import spread_dice
from engine.kernel.game import Dice, Standing
from engine.kernel.game_rules import GameRules, View
from engine.kernel.rules import Throw

_FACES = range(1, 13)


class PossibleOrder(NamedTuple):
    """An Order, the faces that select it, and one way that the Round may go under it."""

    order: str
    faces: Sequence[int]
    intentions: Mapping[FigureId, Intention]


def possible_orders(
    rules: GameRules[Battle], view: View[Battle], group: str, standing: Standing | None = None
) -> Iterator[PossibleOrder]:
    sheet, forks = view.state.group_sheet(group), Forks(rules, view, standing=standing)
    for order in dict.fromkeys(map(sheet.order_on, _FACES)):
        faces = [face for face in _FACES if sheet.order_on(face) == order]
        dice = _with_initiative(group, faces[len(faces) // 2])
        found = intentions(view.state, [forks.play(dice)])
        yield PossibleOrder(order, faces, {hostile: ways[0] for hostile, ways in found.items()})


def _with_initiative(group: str, face: int) -> Dice:
    others = spread_dice(group, 0)

    def dice(throw: Throw, thrown: int) -> Sequence[int]:
        is_fixed = (throw.purpose, throw.by) == ("initiative", group)
        return [face] if is_fixed else others(throw, thrown)

    return dice
