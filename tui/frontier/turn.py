"""Who can be given an order at one decision, and what that does to the activation under way."""

from collections.abc import Callable
from functools import cache, partial

from attrs import evolve

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire, fresh_points
from engine.frontier.decisions.turns import Acting
from engine.frontier.queries import endings
from engine.frontier.queries.intent import reactions
from engine.frontier.state import FigureId
from tui.frontier import words
from tui.frontier.planner import Planner
from tui.presenting.battle import Choice, Plan
from tui.toolkit.text import Span, line


class Turn:
    """A prompt's commands refer to this and not to the prompt, so that they make no cycle."""

    def __init__(self, decision: Acting, show_odds: bool) -> None:
        self._decision = decision
        self._battle = battle = decision.battle
        self._show_odds = show_odds
        self._planners: dict[FigureId, Planner] = {}
        self.insists_on = ""
        self.figures = list(decision.points_by_figure)
        if not decision.may_pass or battle.activation:
            self.insists_on = self.figures[0]
        if decision.may_pass:
            ours = [pioneer.id for pioneer in battle.posse(decision.seat) if pioneer.on_board]
            self.figures = [
                each
                for each in ours
                if each in decision.points_by_figure or each not in battle.acted
            ]

    def planner(self, figure: FigureId) -> Planner:
        if figure not in self._planners:
            decision, battle = self._decision, self._decision.battle
            if figure in decision.points_by_figure:
                repertoire = decision.repertoire(figure)
            else:
                battle = evolve(battle, activations=())
                pioneer = battle.figures[figure]
                repertoire = Repertoire(battle, pioneer, fresh_points(battle, pioneer))
            self._planners[figure] = Planner(
                repertoire, self._show_odds, provokes=decision.may_pass
            )
        return self._planners[figure]

    def in_turn(
        self, figure: FigureId, plan: Callable[[Cell, int], Plan], cell: Cell, boost: int
    ) -> Plan:
        """Giving another Pioneer an order ends the activation under way."""
        return self._after_ending(figure, plan(cell, boost))

    def _after_ending(self, figure: FigureId, result: Plan) -> Plan:
        if figure in self._decision.points_by_figure:
            return result
        if result.then:
            then = evolve(result.then, plan=partial(self.in_turn, figure, result.then.plan))
            return evolve(result, then=then)
        if not result.answers:
            return result
        note = line(
            Span("First ends the activation of ", "warning"),
            words.name(self._battle, self.insists_on),
        )
        answers = [an.EndActivation(self.insists_on), *result.answers]
        return evolve(result.adding(note), answers=answers)

    def prepared(self, figure: FigureId, choice: Choice) -> Choice:
        """Every drawing of a list asks for each plan, so they are kept."""
        return choice._replace(plan=cache(lambda n: self._after_ending(figure, choice.plan(n))))

    def may_idle(self, figure: FigureId) -> bool:
        """Whether it is a familiar with nobody to attack, whose activation is no loss."""
        if not self._battle.figures[figure].is_familiar:
            return False
        return not self.planner(figure).has_a_shot

    def ending(self, cell: Cell, boost: int) -> Plan:
        """The plan that ends the turn. It warns of anyone who has not acted, or can still shoot."""
        battle = self._battle
        if endings.ends_early(battle):
            return Plan("end the fight", [an.Pass()])
        idle = [each for each in self.figures if each != self.insists_on]
        armed = self.insists_on and self.planner(self.insists_on).has_a_shot
        names = ", ".join(
            battle.figures[each].sheet.name for each in idle if not self.may_idle(each)
        )
        unspent = (
            [f"{battle.figures[self.insists_on].sheet.name} can still attack."] if armed else []
        )
        unspent += [f"Yet to act: {names}."] if names else []
        lines = [
            line(words.name(battle, each), " provokes ", words.ids(battle, roused), " even so.")
            for each in idle
            if (roused := reactions(battle, battle.figures[each]))
        ]
        return Plan("end the turn", [an.Pass()], lines, warning=" ".join(unspent))
