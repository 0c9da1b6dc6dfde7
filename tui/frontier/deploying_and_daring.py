"""The two decisions that come before the fighting: deploying, and daring."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from engine.board.cells import Area, Cell, cells, holds
from engine.frontier import answers as an
from engine.frontier.decisions.turns import Daring, Deploying
from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries import space
from engine.frontier.queries.allowances import dare_check
from engine.frontier.queries.stats import abilities, modifiers
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.decisions import Answer
from tui.frontier import examining, words
from tui.frontier.previews import Previews
from tui.presenting.battle import Choice, Command, Hints, Layer, Plan, Prompt, Shortlist
from tui.toolkit import keys, text
from tui.toolkit.text import Line, Span, line

_DARE_TRIGGERS: dict[str, Trigger] = {"Passing": "dare_passed", "Failing": "dare_failed"}


class _Prelude(Prompt):
    """A phase that Enter skips, unless the cursor is on something to do."""

    label: str
    banner: Line
    too_soon: str
    """Why nothing else can be done yet."""

    def __init__(self, battle: Battle, figures: Sequence[FigureId]) -> None:
        self._battle = battle
        self.figures = figures

    def _skipping(self) -> list[Command]:
        return [
            Command.saying("end", self.label, an.Pass(), verb="end"),
            Command.saying("end_turn", self.label, an.Pass(), verb="pass"),
        ]

    def obvious(self, figure: FigureId, cell: Cell, boost: int) -> Plan:
        lines = [self.banner, *examining.glance(self._battle, cell, self._battle.figures[figure])]
        there = space.figure_at(self._battle, cell)
        if there and there.id != figure and there.id in self.figures:
            return Plan(f"pick {there.sheet.name}", lines=lines, picks=there.id)
        return Plan(self.label.lower(), [an.Pass()], lines)

    def why_not(self, figure: FigureId, action: str) -> str:
        return f"{self.too_soon} Press {keys.key_for('end')} to {self.label.lower()}."

    def _passing(self) -> tuple[FigureId, Cell | None, Plan]:
        return (
            self.figures[0],
            None,
            Plan(self.label.lower(), [an.Pass()], [line(f"{self.label}.")]),
        )


class DeployingPrompt(_Prelude):
    label = "Ride out"
    too_soon = "Nobody acts until the Posse has deployed."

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
        return Plan("place", [answer], [self.banner, *lines], gist=lines)

    def commands(self, figure: FigureId) -> Sequence[Command]:
        place = Command(
            "move",
            "Place",
            partial(self._place, figure),
            lambda: list(cells(self._room(figure))),
            partial(self.layers, figure),
            verb="place",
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
    too_soon = "Before initiative, only those who dare can act."

    def __init__(self, decision: Daring, show_odds: bool) -> None:
        super().__init__(decision.battle, list(decision.figures))
        self._show_odds = show_odds
        self.suggests = max(self.figures, key=lambda each: decision.figures[each].moxie)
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
        grit, who = dare_check(battle, figure), words.name(battle, figure.id)
        previews = Previews(battle, figure, self._show_odds, False)
        failure = "Fail: Stunned, and all Moxie lost; a 12 also wounds."
        if dauntless := modifiers(battle, figure, "dauntless"):
            failure = f"Fail: no Stun ({words.rule(battle, dauntless[0].rule)}); a 12 wounds."
        lines = [
            line(who, " dares", text.DOT, previews.check(grit, moxie)),
            line(
                "Pass: one action now. ",
                Span(failure, "warning"),
            ),
        ]
        for outcome, when in _DARE_TRIGGERS.items():
            if names := [held.ability.name for held in abilities(battle, figure, when)]:
                lines.append(line(f"{outcome} may set off ", text.joined(names, ", "), "."))
        summary = text.joined([who, previews.chance(grit, moxie)])
        plan = Plan("dare", [an.Dare(figure.id, moxie)], lines, most_boost=most, summary=summary)
        return evolve(plan, outcome=previews.chance(grit, moxie))

    def dares(self) -> Shortlist:
        """Each Pioneer's dare, on the die and, if there is Moxie for it, made sure."""

        def choice(figure: Figure, moxie: int) -> Choice:
            price = Span(", for 1 Moxie" if moxie else "", "moxie")
            name = line(words.name(self._battle, figure.id), price)
            plan = evolve(self._dare(figure.at, moxie), most_boost=0)
            return Choice(name, "Dare", figure.at, lambda _: plan)

        darers = (self._battle.figures[each] for each in self.figures)
        choices = [choice(each, n) for each in darers for n in range(min(each.moxie, 1) + 1)]
        return Shortlist("Dare", choices)

    def commands(self, figure: FigureId) -> Sequence[Command]:
        return [self.dare_command(figure), *self._skipping()]

    def dare_command(self, figure: FigureId) -> Command:
        in_turn = self._battle.stage.orders_first
        first = sorted(self.figures, key=lambda each: each < figure)
        stops = [self._battle.figures[each].at for each in first]
        # Failing would lose all Moxie anyway, so whoever has any starts by spending it.
        return Command(
            "dare", "Dare", self._dare, lambda: stops, boost=1, opens_on_best=in_turn, verb="dare"
        )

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
