"""What users' bots are told of a hexwar battle."""

from itertools import pairwise

from attrs import evolve

from engine.board.cells import Cell, holds
from engine.board.terrain import COVER_GRADES
from engine.hexwar import moves, sight
from engine.hexwar.orders import Move
from engine.hexwar.state import Battle, Phase
from engine.kernel.decisions import Answer, Decision
from engine.kernel.derived import fast_evolve
from engine.kernel.game_rules import View
from engine.kernel.survey import Details, Route, Sight, Weapon, holding
from engine.skirmish.decisions import Orders
from engine.skirmish.survey import SkirmishSurvey

_COVERS = {grade: cover for cover, grade in COVER_GRADES.items()}


class HexwarSurvey(SkirmishSurvey[Battle]):
    def details(self, state: Battle, figure: str) -> Details:
        who = state.figures[figure]
        unit = who.unit
        stats = {
            "health": unit.health,
            "speed": moves.speed(state, who),
            "shoot": unit.ballistic_skill,
            "fight": unit.melee_skill,
            "armour": unit.armour,
            "cost": unit.tokens,
        }
        gun = Weapon(
            "weapon", unit.name, (0, unit.weapon_range), True, {"power": unit.weapon_power}
        )
        conditions = holding(
            overwatch=figure in state.watchers, engaged=holds(moves.contact(state, who), who.at)
        )
        is_due = who.seat in state.waiting and figure not in state.acted
        weapons = [gun] if unit.weapon_range else []
        return Details(stats, weapons, holding(indirect=unit.indirect), conditions, int(is_due))

    def sight(self, state: Battle, viewer: str, target: str) -> Sight:
        lines = sight.sightlines(state.board, state.figures[viewer].at, state.figures[target].at)
        return Sight(bool(lines), _COVERS[min((line.cover for line in lines), default=0)])

    def route(self, state: Battle, answer: Answer) -> Route | None:
        if not isinstance(answer, Move):
            return None
        who = state.figures[answer.figure]
        path = moves.path(state, who, answer.at)
        steps = pairwise((who.at, *path))
        return Route(path, sum(moves.step_cost(state.board, *step) for step in steps))

    def supposing(
        self, view: View[Battle], figure: str, to: Cell
    ) -> tuple[Battle, Decision] | None:
        """What a unit could do from a tile is asked while moving, and answered for its action."""
        if view.state.phase is Phase.MOVEMENT and isinstance(view.decision, Orders):
            state = fast_evolve(view.state, phase=Phase.ACTION)
            view = evolve(view, state=state, decision=evolve(view.decision, battle=state))
        return super().supposing(view, figure, to)
