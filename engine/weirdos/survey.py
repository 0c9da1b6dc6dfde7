"""What users' bots are told of a weirdos battle."""

from collections.abc import Iterator, Mapping

from engine.board.cells import Cell, distance
from engine.board.lines import steps
from engine.kernel.decisions import Answer, Seat
from engine.kernel.survey import Details, Route, Sight, Weapon, holding
from engine.skirmish.survey import SkirmishSurvey
from engine.weirdos.answers import Move, MoveAndDrop
from engine.weirdos.definitions.warbands import sides_of
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import ground
from engine.weirdos.state import Battle, Figure


class WeirdosSurvey(SkirmishSurvey[Battle]):
    def details(self, state: Battle, figure: str) -> Details:
        who = state.figures[figure]
        weirdo = who.weirdo
        stats = {
            "health": who.health_left,
            "speed": STICK,
            "moves": state.speed(who),
            "shoot": sides_of(weirdo.firepower),
            "fight": sides_of(weirdo.prowess),
            "defence": sides_of(weirdo.defence),
            "will": sides_of(weirdo.will),
            "cost": who.cost,
        }
        conditions = holding(
            down=who.down,
            stunned=who.staggered,
            engaged=ground.engaged_with(state, who),
            carrying=state.carried_by(figure),
            leader=who.leader,
        )
        is_active = state.activation and state.activation.figure == figure
        actions = 0 if who.activated and not is_active else state.activation_of(who).left
        weapons = list(_weapons(state, who))
        return Details(stats, weapons, who.kit.abilities, [*conditions, *who.marks], actions)

    def sight(self, state: Battle, viewer: str, target: str) -> Sight:
        one, other = state.figures[viewer], state.figures[target]
        if ground.why_unseen(state, one, other):
            return Sight(False, "none")
        return Sight(True, "light" if ground.has_cover(state, one.at, other, one) else "none")

    def route(self, state: Battle, answer: Answer) -> Route | None:
        if not isinstance(answer, Move | MoveAndDrop):
            return None
        start = state.figures[answer.figure].at
        return Route(steps(start, answer.at), distance(start, answer.at))

    def moved(self, state: Battle, figure: str, to: Cell) -> Battle:
        return state.changed(figure, at=to, moved=state.figures[figure].moved + 1)

    def resources(self, state: Battle, seat: Seat) -> Mapping[str, int]:
        return {"command_points": state.sides[seat].command_points}


def _weapons(battle: Battle, figure: Figure) -> Iterator[Weapon]:
    gun, blade, weirdo = figure.kit.gun, figure.kit.blade, figure.weirdo
    if gun and weirdo.ranged_weapon:
        span = (gun.min_range, battle.board.width + battle.board.height)
        yield Weapon(weirdo.ranged_weapon, gun.name, span, True, {"attacks": gun.actions})
    span = (0, max(1, blade.reach))
    yield Weapon(weirdo.close_weapon or "", blade.name, span, True, {"attacks": blade.actions})
