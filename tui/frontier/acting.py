"""The decision of what a Pioneer does, in its turn or out of it."""

from collections.abc import Iterable, Sequence
from functools import partial

from attrs import evolve

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.decisions.turns import DARING_IN_TURN, Acting, Daring, Interrupting
from engine.frontier.queries import space
from engine.frontier.state import FigureId
from engine.kernel.decisions import Answer
from engine.kernel.derived import lazy, memoised
from tui.frontier import examining, group_move, shortlists, words
from tui.frontier.commands import MAKERS, Maker, reach_layers
from tui.frontier.deploying_and_daring import DaringPrompt
from tui.frontier.goal_notice import goal_notice
from tui.frontier.turn import Turn
from tui.presenting.battle import Command, Hints, Layer, Plan, Prompt, Shortlist
from tui.toolkit.text import Line, Span, line

_KEPT_FOR_A_DODGE = 1
_WITH_TOOLS = ("move", "attack", "charge", "interact", "withdraw", "end", "dare", "ride")
"""The footer's order when it names a tool. A narrow screen loses the last."""


class ActingPrompt(Prompt):
    def __init__(self, decision: Acting, show_odds: bool) -> None:
        self._decision = decision
        self._battle = battle = decision.battle
        self._show_odds = show_odds
        self._shortlists: dict[tuple[FigureId, str], Shortlist] = {}
        self._turn = Turn(decision, show_odds)
        self.figures, self.insists_on = self._turn.figures, self._turn.insists_on
        if decision.may_pass:
            # Whoever is nearest a Hostile has most to lose by waiting while others provoke it.
            self.suggests = min(decision.points_by_figure, key=self._breathing_room)
        self._daring: DaringPrompt | None = None
        if decision.may_pass and battle.stage.orders_first:
            daring = Daring(battle, decision.seat)
            self._daring = DaringPrompt(daring, show_odds) if daring.figures else None
            # A dare must come before an activation, so those with Moxie to spare are picked first.
            flush = (each.id for each in daring.figures.values() if each.moxie > _KEPT_FOR_A_DODGE)
            self.suggests = next(flush, self.suggests)
        if isinstance(decision, Interrupting):
            self.focus, self.out_of_turn = battle.figures[decision.hostile].at, True

    @property
    def phase(self) -> object:
        """In a small fight the pick starts afresh after an Audacious Action, and in each Round."""
        is_own_turn = self._battle.stage.orders_first and self._decision.may_pass
        return type(self), is_own_turn and self._battle.round

    def _dares_safely(self, figure: FigureId) -> bool:
        """Whether a Pioneer can dare now, ending nobody's activation, with Moxie to set the die."""
        may_dare = self._daring and figure in self._daring.figures and not self.insists_on
        return bool(may_dare and self._battle.figures[figure].moxie)

    def _breathing_room(self, figure: FigureId) -> int:
        pioneer = self._battle.figures[figure]
        return min((space.gap(pioneer, hostile) for hostile in self._battle.hostiles), default=0)

    def commands(self, figure: FigureId) -> Sequence[Command]:
        own = (each for _, make in MAKERS for each in self._own(figure, make))
        return [*own, *self._others(figure)]

    def commands_for(self, figure: FigureId, action: str) -> Sequence[Command]:
        makers = (make for each, make in MAKERS if each == action)
        own = [each for make in makers for each in self._own(figure, make)]
        return own or [each for each in self._others(figure) if each.action == action]

    @memoised
    def _own(self, figure: FigureId, make: Maker) -> list[Command]:
        return [
            evolve(command, plan=partial(self._turn.in_turn, figure, command.plan))
            for command in (make(self._turn.planner(figure)) if figure in self.figures else ())
        ]

    @memoised
    def _others(self, figure: FigureId) -> list[Command]:
        """The commands that spend none of the figure's Action Points."""
        found = []
        if self._decision.may_pass:
            found.append(group_move.command(self._decision, self.figures))
        if self._daring and figure in self._daring.figures:
            dare = self._daring.dare_command(figure)
            plan = partial(self._turn.in_turn, figure, dare.plan)
            found.append(evolve(dare, plan=plan, is_certain=self._dares_safely(figure)))
        return found + self._endings(figure)

    def shortlist(self, figure: FigureId, action: str) -> Shortlist:
        """Only a small fight has them."""
        if not (self._battle.stage.orders_first and figure in self.figures):
            return Shortlist()
        if (figure, action) not in self._shortlists:
            if action == "dare" and self._daring:
                found = self._daring.dares()
            else:
                found = shortlists.shortlist(self._turn.planner(figure), action)
            choices = [self._turn.prepared(figure, each) for each in found.choices]
            units = found.units if self._show_odds else ""
            self._shortlists[figure, action] = found._replace(choices=choices, units=units)
        return self._shortlists[figure, action]

    def at_hand(self, figure: FigureId) -> tuple[Shortlist, Shortlist]:
        # An order out of turn, or one that ends another's activation, is worth a look first.
        if self.out_of_turn or figure not in self._decision.points_by_figure:
            return super().at_hand(figure)
        places, attacks = (self.shortlist(figure, each) for each in shortlists.AT_HAND)
        return places, attacks

    def _endings(self, figure: FigureId) -> list[Command]:
        if isinstance(self._decision, Interrupting):
            wait = "Wait for its next step" if self._decision.in_sight else "Wait to see it"
            hold = [
                Command.saying(action, wait, an.Pass(), verb="end") for action in ("end", "back")
            ]
            return [
                *hold,
                Command.saying(
                    "end_turn", "Ignore this Hostile for the Round", an.LetGo(), verb="pass"
                ),
            ]
        ending = an.EndActivation(self.insists_on or figure)
        plan = Plan("end activation", [ending], warning=self._wasted_activation(ending.figure))
        refusal = self._decision.refusal(ending)
        end = Command("end", "End activation", lambda *_: plan, refusal=refusal, verb="end")
        if self._decision.may_pass:
            turn = Command("end_turn", "End the Posse's turn", self._turn.ending, verb="pass")
            return [end, turn]
        return [end, evolve(end, action="end_turn", label="Do nothing", verb="pass")]

    def _wasted_activation(self, figure: FigureId) -> str:
        """In a small fight, an untouched activation is too dear to lose to one spare key."""
        battle = self._battle
        is_untouched = self._decision.may_pass and not battle.activation
        if battle.stage.orders_first and is_untouched and not self._turn.may_idle(figure):
            return f"{battle.figures[figure].sheet.name} has done nothing yet."
        return ""

    def obvious(self, figure: FigureId, cell: Cell, boost: int) -> Plan:
        battle = self._battle
        if figure not in self.figures:
            lines = examining.glance(battle, cell, battle.figures[figure])
            there = space.figure_at(battle, cell)
            if there and there.id in self.figures:
                return Plan(f"pick {there.sheet.name}", lines=lines, picks=there.id)
            return Plan(lines=lines, refusal=self._decision.absence(figure))
        plan = self._turn.in_turn(figure, self._turn.planner(figure).obvious, cell, boost)
        return evolve(plan, lines=[*self._notices, *self._banner(figure), *plan.lines])

    @lazy
    def _notices(self) -> list[Line]:
        return list(filter(None, [goal_notice(self._battle)]))

    def _banner(self, figure: FigureId) -> list[Line]:
        battle, who = self._battle, words.name(self._battle, figure)
        if isinstance(self._decision, Interrupting):
            hostile = words.name(battle, self._decision.hostile)
            does = " does." if self._decision.in_sight else " does, out of sight."
            return [line(Span("Overwatch: ", "title"), who, " may act now, as ", hostile, does)]
        if battle.activation and battle.activation.kind == "audacious":
            return [
                line(Span("Audacious: ", "title"), who, " has one action, and provokes nobody.")
            ]
        if battle.activation and battle.activation.kind == "granted":
            gift, deed = ("action", "act") if battle.activation.actions else ("Move", "Move")
            opening = Span(f"Free {gift}: ", "title")
            return [line(opening, who, f" may {deed} now, and provokes nobody.")]
        return []

    def layers(self, figure: FigureId) -> Sequence[Layer]:
        return reach_layers(self._turn.planner(figure)) if figure in self.figures else ()

    @memoised
    def hints(self, figure: FigureId) -> Hints:
        if isinstance(self._decision, Interrupting):
            return [
                ("end", "wait a step" if self._decision.in_sight else "wait"),
                ("end_turn", "ignore it"),
                ("attack", "aim"),
                ("menu", "actions"),
                ("orders", "standing orders"),
            ]
        # A small fight is won with tools, so their key is named even with none in reach.
        always = (
            {"interact"} if self._battle.stage.orders_first and figure in self.figures else set()
        )
        own = (c for each, make in MAKERS if each not in always for c in self._own(figure, make))
        usable = always | {c.action for c in (*own, *self._others(figure)) if not c.refusal}
        labels = {
            "move": "move",
            "ride": "all",
            "attack": "fire",
            "charge": "charge",
            "dare": "dare",
            "withdraw": "withdraw",
            "end": "end",
        }
        if figure in self.figures:
            planner = self._turn.planner(figure)
            labels["attack"] = planner.attack_verb
            if "charge" in usable and not planner.suggestions.has_a_gun:
                # The attack key would only offer the same Charge.
                usable.discard("attack")
        labels |= dict.fromkeys(always, "use")
        order: Iterable[str] = _WITH_TOOLS if "interact" in labels else labels
        if self._dares_safely(figure):
            order, labels["dare"] = dict.fromkeys(["dare", *order]), "dare (1 Moxie)"
        hints = [(action, labels[action]) for action in order if action in usable]
        if self._battle.stage.orders_first:
            # Enter opens the actions, so in a small fight their key gives way to these.
            hints += [("autoplay", "bot"), ("build", "build")]
        hints += [("menu", "actions"), ("next", "next figure"), ("undo", "undo")]
        more = {
            "overwatch": "overwatch",
            "interact": "use",
            "rally": "rally",
            "end_turn": "end turn",
        }
        hints += [
            (action, label) for action, label in more.items() if action in usable - set(labels)
        ]
        return [*hints, ("tip", "tip"), ("examine", "examine"), ("log", "log")]

    def why_not(self, figure: FigureId, action: str) -> str:
        if action == "dare" and self._battle.stage.orders_first:
            return DARING_IN_TURN
        if action == "dare":
            return "Daring is done as a Round opens, before initiative is rolled."
        if action == "ride":
            return "The Posse moves together only in its own turn."
        if figure not in self.figures:
            return self._decision.absence(figure)
        name = self._battle.figures[figure].sheet.name
        if action == "repeat":
            return "Nobody has attacked yet, so there is nothing to repeat."
        return f"{name} has no weapon that can do that."

    def again(self, figure: FigureId, earlier: Sequence[Answer], boost: int) -> Plan:
        attacks = [each for each in earlier if isinstance(each, an.Attack | an.Charge)]
        if not attacks or figure not in self.figures:
            return super().again(figure, earlier, boost)
        last, planner = attacks[-1], self._turn.planner(figure)
        if not (target := self._battle.figures.get(last.target)) or not target.on_board:
            return Plan(refusal="The last target is gone.")

        def plan(cell: Cell, boost: int) -> Plan:
            same = planner.of(an.Attack(figure, last.weapon, target.id), boost)
            return (
                same
                if last.figure == figure and same.answers
                else planner.best_attack(target, boost, moving=False)
            )

        return self._turn.in_turn(figure, plan, target.at, boost)

    def explain(self, answer: Answer) -> tuple[FigureId, Cell | None, Plan]:
        if isinstance(answer, an.Dare) and self._daring:
            return self._daring.explain(answer)
        figure = answer.figure or self.insists_on or self.figures[0]
        if not isinstance(answer, an.Action):
            ending = next(
                c for c in self._endings(figure) if answer in c.plan(Cell(0, 0), 0).answers
            )
            return figure, None, Plan(ending.label.lower(), [answer], [line(f"{ending.label}.")])
        target = self._battle.figures.get(answer.target)
        cell = target.at if target else answer.at
        plan = self._turn.planner(figure).of(answer)
        return figure, cell, evolve(plan, answers=[answer], most_boost=0, warning="")
