"""What users' bots are told of a salvage battle."""

from collections.abc import Iterator, Mapping

from engine.board.cells import Cell
from engine.board.paths import STRAIGHT
from engine.kernel.decisions import Answer, Seat
from engine.kernel.survey import Details, Route, Sight, Weapon, holding
from engine.salvage import forecasts
from engine.salvage.answers import Move
from engine.salvage.offers import Choices
from engine.salvage.queries import moves, sight, stats, turns
from engine.salvage.state import Battle, Figure
from engine.skirmish.definitions import total
from engine.skirmish.survey import SkirmishSurvey


class SalvageSurvey(SkirmishSurvey[Battle]):
    def details(self, state: Battle, figure: str) -> Details:
        who = state.figures[figure]
        numbers = {
            "health": who.stats["health"],
            "speed": total(stats.bonus(state, who, "move", stats.NO_FACTS)),
            **{stat: stats.value(who, stat) for stat in ("shoot", "fight", "will", "armour")},
        }
        conditions = holding(
            stunned=who.stunned,
            wounded=who.wounded,
            poisoned=who.poisoned,
            engaged=sight.foes(state, who),
            carrying=figure in state.carried,
        )
        return Details(
            numbers,
            list(_weapons(who)),
            [*who.powers, *(name for name, _ in who.traits), *(held.id for held in who.kit)],
            [*conditions, *(each.id for each in who.conditions)],
            turns.left(turns.begun(who)),
        )

    def sight(self, state: Battle, viewer: str, target: str) -> Sight:
        origin, other = state.figures[viewer].at, state.figures[target]
        cover, pieces = sight.shelter_from(state, origin, other)
        grade = cover.rule.removesuffix("_cover") if cover else "none"
        return Sight(sight.sees(state, origin, other), grade, pieces > 0)

    def route(self, state: Battle, answer: Answer) -> Route | None:
        if not isinstance(answer, Move):
            return None
        choices = Choices(state, state.figures[answer.figure])
        legs = moves.route(state, choices.figure, choices.ways, answer.at)
        return Route([leg.cell for leg in legs], legs[-1].spent // STRAIGHT)

    def moved(self, state: Battle, figure: str, to: Cell) -> Battle:
        return state.with_figure(forecasts.arrived(state, state.figures[figure], to))

    def resources(self, state: Battle, seat: Seat) -> Mapping[str, int]:
        return {"rerolls": state.rerolls[seat]}


def _weapons(figure: Figure) -> Iterator[Weapon]:
    for name, gear in stats.usable(figure):
        if weapon := gear.weapon:
            numbers = {"damage": weapon.damage, "bonus": weapon.bonus}
            span = (0, max(1, weapon.range))
            yield Weapon(name, gear.name, span, name not in figure.jammed, numbers)
