"""The decisions that are made on the board: acting, deploying and daring."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from engine.board.cells import Area, Cell, cells, holds
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire, fresh_purse
from engine.frontier.decisions.turns import Acting, Daring, Deploying, Interrupting
from engine.frontier.queries import space
from engine.frontier.queries.stats import check
from engine.frontier.state import Battle, FigureId
from engine.kernel.decisions import Answer
from tui import text
from tui.battle.presenter import Command, Layer, Plan, Prompt
from tui.frontier import commands, examining, words
from tui.frontier.planner import Planner
from tui.frontier.previews import Previews
from tui.text import Line, Span, line

Hints = Sequence[tuple[str, str]]


def _saying(action: str, label: str, answer: Answer) -> Command:
    return Command(action, label, lambda *_: Plan(label.lower(), [answer]))


class ActingPrompt(Prompt):
    def __init__(self, decision: Acting, show_odds: bool) -> None:
        self._decision = decision
        self._battle = battle = decision.battle
        self._show_odds = show_odds
        self._planners: dict[FigureId, Planner] = {}
        self._commands: dict[FigureId, list[Command]] = {}
        self.figures = list(decision.purses)
        if not decision.may_pass or battle.activation:
            self.insists_on = self.figures[0]
        if decision.may_pass:
            ours = [pioneer.id for pioneer in battle.posse(decision.seat) if pioneer.on_board]
            self.figures = [
                each for each in ours if each in decision.purses or each not in battle.acted
            ]
        if isinstance(decision, Interrupting):
            self.focus, self.out_of_turn = battle.figures[decision.hostile].at, True

    def _planner(self, figure: FigureId) -> Planner:
        if figure not in self._planners:
            decision, battle = self._decision, self._battle
            if figure in decision.purses:
                repertoire = decision.repertoire(figure)
            else:
                battle = evolve(battle, activations=())
                pioneer = battle.figures[figure]
                repertoire = Repertoire(battle, pioneer, fresh_purse(battle, pioneer))
            self._planners[figure] = Planner(
                repertoire, self._show_odds, provokes=decision.may_pass
            )
        return self._planners[figure]

    def _in_turn(
        self, figure: FigureId, plan: Callable[[Cell, int], Plan], cell: Cell, boost: int
    ) -> Plan:
        """Giving another Pioneer an order ends the activation under way."""
        result = plan(cell, boost)
        if figure in self._decision.purses:
            return result
        if result.then:
            then = evolve(result.then, plan=partial(self._in_turn, figure, result.then.plan))
            return evolve(result, then=then)
        if not result.answers:
            return result
        note = line(
            Span("First ends the activation of ", "warning"),
            words.name(self._battle, self.insists_on),
        )
        answers = [an.EndActivation(self.insists_on), *result.answers]
        return evolve(result, answers=answers, lines=[*result.lines, note])

    def commands(self, figure: FigureId) -> Sequence[Command]:
        if figure not in self._commands:
            own: list[Command] = []
            if figure in self.figures:
                own = [
                    evolve(command, plan=partial(self._in_turn, figure, command.plan))
                    for command in commands.commands(self._planner(figure))
                ]
            self._commands[figure] = own + self._endings(figure)
        return self._commands[figure]

    def _endings(self, figure: FigureId) -> list[Command]:
        if isinstance(self._decision, Interrupting):
            hold = [_saying(action, "Hold for now", an.Pass()) for action in ("end", "back")]
            return [*hold, _saying("end_turn", "Let this Hostile go", an.LetGo())]
        ending = an.EndActivation(self.insists_on or figure)
        end = evolve(
            _saying("end", "End activation", ending), refusal=self._decision.refusal(ending)
        )
        if self._decision.may_pass:
            return [end, _saying("end_turn", "End the Posse's turn", an.Pass())]
        return [end, evolve(end, action="end_turn", label="Do nothing")]

    def obvious(self, figure: FigureId, cell: Cell, boost: int) -> Plan:
        battle = self._battle
        if figure not in self.figures:
            lines = examining.glance(battle, cell, battle.figures[figure])
            there = space.figure_at(battle, cell)
            if there and there.id in self.figures:
                return Plan(f"pick {there.id}", lines=lines, picks=there.id)
            return Plan(lines=lines, refusal=self._decision.absence(figure))
        plan = self._in_turn(figure, self._planner(figure).obvious, cell, boost)
        return evolve(plan, lines=[*self._banner(figure), *plan.lines])

    def _banner(self, figure: FigureId) -> list[Line]:
        battle, who = self._battle, words.name(self._battle, figure)
        if isinstance(self._decision, Interrupting):
            hostile = words.name(battle, self._decision.hostile)
            return [
                line(
                    Span("Overwatch: ", "title"),
                    who,
                    " may act now, against ",
                    hostile,
                    " or otherwise.",
                )
            ]
        if battle.activation and battle.activation.kind == "audacious":
            return [
                line(Span("Audacious: ", "title"), who, " has one action, and provokes nobody.")
            ]
        if battle.activation and battle.activation.kind == "granted":
            deed = "act" if battle.activation.actions else "Move"
            return [
                line(Span("Out of turn: ", "title"), who, f" may {deed} now, and provokes nobody.")
            ]
        return []

    def layers(self, figure: FigureId) -> Sequence[Layer]:
        return commands.reach_layers(self._planner(figure)) if figure in self.figures else ()

    def hints(self, figure: FigureId) -> Hints:
        if isinstance(self._decision, Interrupting):
            return [
                ("end", "hold"),
                ("end_turn", "let it go"),
                ("menu", "actions"),
                ("orders", "standing orders"),
            ]
        usable = {command.action for command in self.commands(figure) if not command.refusal}
        labels = {
            "move": "move",
            "attack": "fire",
            "charge": "charge",
            "withdraw": "withdraw",
            "end": "end",
        }
        if figure in self.figures and self._planner(figure).repertoire.brawling:
            labels["attack"] = "fight"
        hints = [(action, label) for action, label in labels.items() if action in usable]
        hints += [("menu", "actions"), ("next", "next figure"), ("undo", "undo")]
        more = {
            "overwatch": "overwatch",
            "interact": "use",
            "rally": "rally",
            "end_turn": "end turn",
        }
        hints += [(action, label) for action, label in more.items() if action in usable]
        return [*hints, ("tip", "tip"), ("examine", "examine"), ("log", "log")]

    def again(self, figure: FigureId, earlier: Sequence[Answer], boost: int) -> Plan:
        attacks = [each for each in earlier if isinstance(each, an.Attack | an.Charge)]
        if not attacks or figure not in self.figures:
            return super().again(figure, earlier, boost)
        last, planner = attacks[-1], self._planner(figure)
        if not (target := self._battle.figures.get(last.target)) or not target.on_board:
            return Plan(refusal="The last target is gone.")

        def plan(cell: Cell, boost: int) -> Plan:
            same = planner.of(an.Attack(figure, last.weapon, target.id), boost)
            return (
                same
                if last.figure == figure and same.answers
                else planner.best_attack(target, boost)
            )

        return self._in_turn(figure, plan, target.at, boost)

    def explain(self, answer: Answer) -> tuple[FigureId, Cell | None, Plan]:
        figure = getattr(answer, "figure", self.insists_on or self.figures[0])
        if not isinstance(answer, an.Action):
            ending = next(
                c for c in self._endings(figure) if answer in c.plan(Cell(0, 0), 0).answers
            )
            return figure, None, Plan(ending.label.lower(), [answer], [line(f"{ending.label}.")])
        target = self._battle.figures.get(getattr(answer, "target", ""))
        places = (getattr(answer, field, None) for field in ("to", "by", "at"))
        cell = target.at if target else next(filter(None, places), None)
        return (
            figure,
            cell,
            evolve(self._planner(figure).of(answer), answers=[answer], most_boost=0),
        )


class _Prelude(Prompt):
    """A phase that Enter skips, unless the cursor is on something to do."""

    label: str
    banner: Line

    def __init__(self, battle: Battle, figures: Sequence[FigureId]) -> None:
        self._battle = battle
        self.figures = figures

    def _skipping(self) -> list[Command]:
        return [_saying(action, self.label, an.Pass()) for action in ("end", "end_turn")]

    def obvious(self, figure: FigureId, cell: Cell, boost: int) -> Plan:
        lines = [self.banner, *examining.glance(self._battle, cell, self._battle.figures[figure])]
        there = space.figure_at(self._battle, cell)
        if there and there.id != figure and there.id in self.figures:
            return Plan(f"pick {there.id}", lines=lines, picks=there.id)
        return Plan(self.label.lower(), [an.Pass()], lines)

    def _passing(self) -> tuple[FigureId, Cell | None, Plan]:
        return (
            self.figures[0],
            None,
            Plan(self.label.lower(), [an.Pass()], [line(f"{self.label}.")]),
        )


class DeployingPrompt(_Prelude):
    label = "Ride out"

    def __init__(self, decision: Deploying) -> None:
        super().__init__(decision.battle, list(decision.figures))
        self._decision = decision
        self.banner = line(
            Span("Deploy: ", "title"), "put anyone elsewhere in the camp, or ride out as you are."
        )

    def _room(self, figure: FigureId) -> Area:
        return self._decision.room_for(self._battle.figures[figure])

    def _place(self, figure: FigureId, cell: Cell, boost: int = 0) -> Plan:
        answer = an.Deploy(figure, cell)
        lines = [
            line(
                "Put ",
                words.name(self._battle, figure),
                " at ",
                examining.ground_line(self._battle, cell),
            )
        ]
        if refusal := self._decision.refusal(answer):
            return Plan(lines=examining.glance(self._battle, cell, None), refusal=refusal)
        return Plan("place", [answer], [self.banner, *lines])

    def commands(self, figure: FigureId) -> Sequence[Command]:
        place = Command(
            "move",
            "Place",
            partial(self._place, figure),
            lambda: list(cells(self._room(figure))),
            partial(self.layers, figure),
        )
        return [place, *self._skipping()]

    def obvious(self, figure: FigureId, cell: Cell, boost: int) -> Plan:
        if figure in self.figures and holds(self._room(figure), cell):
            return self._place(figure, cell)
        plan = super().obvious(figure, cell, boost)
        if cell != self._battle.figures[figure].at:
            return plan
        # A battle opens here, and a small screen has no room for the briefing in its log.
        stage = self._battle.stage
        return evolve(plan, lines=[line(Span(f"{stage.name}. ", "title"), stage.text), self.banner])

    def layers(self, figure: FigureId) -> Sequence[Layer]:
        return [Layer(self._battle.stage.camp.area, "camp", "camp")]

    def hints(self, figure: FigureId) -> Hints:
        return [
            ("next", "next figure"),
            ("end", "done"),
            ("examine", "examine"),
            ("undo", "undo"),
            ("quit", "leave"),
        ]

    def explain(self, answer: Answer) -> tuple[FigureId, Cell | None, Plan]:
        if isinstance(answer, an.Deploy):
            plan = self._place(answer.figure, answer.at)
            return answer.figure, answer.at, evolve(plan, lines=plan.lines[1:])
        return self._passing()


class DaringPrompt(_Prelude):
    label = "Roll initiative"

    def __init__(self, decision: Daring, show_odds: bool) -> None:
        super().__init__(decision.battle, list(decision.figures))
        self._show_odds = show_odds
        self.banner = line(
            Span("Audacious Actions: ", "title"),
            "anyone may dare an extra action, and risk a Stun.",
        )

    def _dare(self, cell: Cell, boost: int) -> Plan:
        battle = self._battle
        figure = space.figure_at(battle, cell)
        if figure is None or figure.id not in self.figures:
            return Plan(
                lines=examining.glance(battle, cell, None),
                refusal="Pick a standing Pioneer who has not dared yet.",
            )
        most = min(figure.moxie, 1)
        moxie = min(boost, most)
        test = Previews(battle, figure, self._show_odds, False).check(
            check(battle, figure, "grit"), moxie
        )
        lines = [
            line(words.name(battle, figure.id), " dares", text.DOT, test),
            line(
                "Pass: one action now. ",
                Span("Fail: Stunned, and all Moxie lost; a 12 also wounds.", "warning"),
            ),
        ]
        return Plan("dare", [an.Dare(figure.id, moxie)], lines, most_boost=most)

    def commands(self, figure: FigureId) -> Sequence[Command]:
        first = sorted(self.figures, key=lambda each: each < figure)
        stops = [self._battle.figures[each].at for each in first]
        return [Command("dare", "Dare", self._dare, lambda: stops), *self._skipping()]

    def layers(self, figure: FigureId) -> Sequence[Layer]:
        return ()

    def hints(self, figure: FigureId) -> Hints:
        return [
            ("dare", "dare"),
            ("next", "next figure"),
            ("examine", "examine"),
            ("tip", "tip"),
            ("log", "log"),
        ]

    def explain(self, answer: Answer) -> tuple[FigureId, Cell | None, Plan]:
        if isinstance(answer, an.Dare):
            at = self._battle.figures[answer.figure].at
            return answer.figure, at, evolve(self._dare(at, answer.moxie), most_boost=0)
        return self._passing()
