"""A side's orders as commands on the board: one for each thing that the rules offer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from engine.board.cells import Cell, area_of, bit, cells
from engine.kernel.decisions import Answer
from engine.kernel.spelling import capitalised
from engine.skirmish.decisions import CellOffer, Decline, Done, Offer, Orders, Place, TargetOffer
from engine.skirmish.deploying import Deploying
from engine.skirmish.state import NOWHERE
from tui.presenting.battle import Command, Hints, Layer, Plan, Prompt
from tui.skirmish import examining, words
from tui.skirmish.view import Preview, SkirmishView, Wording
from tui.toolkit import keys, text
from tui.toolkit.text import Line, Span, line

SHARED: dict[type[Answer], Wording] = {
    Place: Wording("move", "place", "while deploying, put this figure elsewhere", obvious=True),
    Done: Wording("end_turn", "pass", "give no more orders for now"),
    Decline: Wording("end", "end", "let this chance go by"),
}
_MOST_STOPS = 8
_ATTACKS = ("attack", "charge")
_FIRST = ("next", "move", "attack", "end", "menu")


class OrdersPrompt(Prompt):
    def __init__(self, view: SkirmishView[Any], decision: Orders, show_odds: bool) -> None:
        self.decision = decision
        self.figures = decision.figures()
        self.insists_on = self.figures[0] if len(self.figures) == 1 else ""
        self.out_of_turn = decision.out_of_turn
        self._view = view
        self._battle = decision.battle
        self._show_odds = show_odds
        self._commands: dict[str, Sequence[Command]] = {}
        self._stops: dict[Offer, Sequence[Cell]] = {}
        self._only = self._only_offer()
        best = self._best(self._only)[:1] if self._only else ()
        self.focus = view.focus(decision) or next(iter(best), None)

    def _only_offer(self) -> Offer | None:
        """The sole offer, if the decision asks for nothing but a cell or a figure."""
        if len(self.figures) > 1 or isinstance(self.decision, Deploying):
            return None
        offers = [o for o in self.offers(self.figures[0]) if type(o.answer) not in (Done, Decline)]
        only = offers[0] if len(offers) == 1 else None
        return only if isinstance(only, CellOffer | TargetOffer) else None

    @property
    def phase(self) -> object:
        return self._view.phase(self.decision)

    def wording(self, answer: Answer) -> Wording:
        return self._view.wordings.get(type(answer)) or SHARED[type(answer)]

    def offers(self, figure: str) -> Sequence[Offer]:
        own = self.decision.offers(figure) if figure in self.figures else ()
        return (*own, *self.decision.offers(""))

    def asked(self, figure: str) -> Line:
        who = words.name(self._battle, figure)
        if figure not in self.figures:
            return line(who, ": ", self.decision.why_idle(figure))
        if isinstance(self.decision, Deploying):
            whom = "anyone" if len(self.figures) > 1 else "it"
            return line("Deploying ", who, f". Place {whom} within the zone, or be done.")
        return self._view.asked(self.decision, figure)

    # Commands

    def commands(self, figure: str) -> Sequence[Command]:
        if figure not in self._commands:
            self._commands[figure] = list(self._made(figure))
        return self._commands[figure]

    def _made(self, figure: str) -> Iterator[Command]:
        offers = self.offers(figure)
        actions = {self.wording(offer.answer).action for offer in offers if not offer.barred}
        for offer in offers:
            yield (command := self._command(offer))
            if isinstance(offer.answer, Done) and "end" not in actions and figure in self.figures:
                yield evolve(command, action="end", verb="end")
            if isinstance(offer.answer, Decline):
                yield evolve(command, action="back")

    def _command(self, offer: Offer) -> Command:
        wording, refusal = self.wording(offer.answer), offer.barred
        aimed = isinstance(offer, CellOffer | TargetOffer)
        if (
            aimed
            and not refusal
            and not (offer.area if isinstance(offer, CellOffer) else offer.options())
        ):
            refusal = self._why_aimless(offer)
        return Command(
            wording.action,
            words.label(self._view, self._battle, offer.answer),
            lambda cell, _: self._plan(offer, cell),
            partial(self._best, offer) if aimed else self._in_place(offer),
            partial(self._layers, offer),
            refusal,
            verb=wording.verb,
            about=self._about(offer.answer),
        )

    def _about(self, answer: Answer) -> str:
        """The meaning of an obvious order says only how to type it, as does any after a `;`."""
        wording = self.wording(answer)
        meaning = "" if wording.obvious else wording.meaning.partition(";")[0]
        usual = f"{capitalised(meaning)}." if meaning else ""
        return self._view.about(self._battle, answer) or usual

    def _in_place(self, offer: Offer) -> Callable[[], Sequence[Cell]] | None:
        """The one stop of an order that is previewed though it has no aim."""
        figure = self._battle.figures.get(offer.answer.figure)
        return (lambda: [figure.at]) if figure and self.wording(offer.answer).previewed else None

    def _why_aimless(self, offer: Offer) -> str:
        """Why an offer has nothing to aim at. For an attack, it cites the nearest enemy."""
        if not isinstance(offer, TargetOffer):
            walks = self.wording(offer.answer).action == "move"
            return "It can get nowhere that way." if walks else "There is nowhere to aim that."
        battle, distance = self._battle, self._view.rulebook.grid.distance
        own = battle.figures[offer.answer.figure or self.figures[0]]
        enemy = min(battle.enemies(own.seat), key=lambda e: distance(own.at, e.at), default=None)
        if enemy and self.wording(offer.answer).action in _ATTACKS:
            return f"No target. The nearest, {enemy.id}: {offer.refusal(offer.on(enemy.id))}"
        return "There is nobody to use that on."

    def _best(self, offer: Offer) -> Sequence[Cell]:
        """The cells that Tab visits: every target, or a few places that are not adjacent."""
        if offer not in self._stops:
            priority = self._view.tab_order(self._battle, offer.answer.figure)
            grid = self._view.rulebook.grid
            ranked = map(self._aim_of, sorted(offer.options(), key=priority, reverse=True))
            stops = self._stops[offer] = list[Cell]()
            for cell in filter(None, ranked):
                apart = all(grid.distance(cell, each) > 1 for each in stops)
                few = isinstance(offer, TargetOffer) or len(offer.options()) <= _MOST_STOPS
                stops += [cell] if few or apart else []
                if len(stops) == _MOST_STOPS and not few:
                    break
        return self._stops[offer]

    def _aim_of(self, answer: Answer) -> Cell | None:
        target = self._battle.figures.get(answer.target)
        cell: Cell = answer.at or NOWHERE
        return cell if cell != NOWHERE else target.at if target else None

    def _layers(self, offer: Offer) -> Sequence[Layer]:
        if isinstance(offer, TargetOffer):
            targets = (self._battle.figures[each].at for each in offer.targets)
            return [Layer(area_of(targets), "template")]
        if not isinstance(offer, CellOffer):
            return ()
        walks = self.wording(offer.answer).action == "move"
        kind = "camp" if isinstance(offer.answer, Place) else "reach" if walks else "next_reach"
        return [Layer(offer.area, kind, kind)]

    # Plans

    def _plan(self, offer: Offer, cell: Cell) -> Plan:
        answer, there = offer.answer, self._battle.figure_at(cell)
        if isinstance(offer, CellOffer):
            answer = offer.at(cell)
        elif isinstance(offer, TargetOffer):
            answer = offer.on(there.id if there else "")
        if refusal := offer.refusal(answer):
            return Plan(refusal=refusal, lines=self._glance(cell))
        return self._previewed(answer)

    def _glance(self, cell: Cell) -> Sequence[Line]:
        return examining.glance(self._view, self._battle, cell)

    def _previewed(self, answer: Answer) -> Plan:
        view, battle, cell = self._view, self._battle, self._aim_of(answer)
        label = words.label(view, battle, answer)
        placing = isinstance(answer, Place)
        preview = Preview() if placing else view.preview(self.decision, answer, self._show_odds)
        target = answer.target
        head = line(
            Span(label, "strong"), line(" → ", words.name(battle, target)) if target else ""
        )
        lines = [head, *preview.lines]
        if odds := view.rulebook.odds(battle, answer):
            chances = words.chances(view, battle, odds) if self._show_odds else ()
            lines[:1] = [text.joined([head, chances]), *words.workings(view, battle, odds, answer)]
        elif cell and not target:
            lines[0] = text.joined([head, examining.place(view, battle, cell)])
        layers = [
            Layer(area_of(preview.path), "path", "path"),
            Layer(preview.template, "template", "template"),
        ]
        if cell and target and not preview.path and (own := answer.figure):
            way = preview.sightline or view.rulebook.grid.between(battle.figures[own].at, cell)
            layers.append(Layer(area_of(filter(battle.board.__contains__, way)), "fire", "fire"))
        layers += [Layer(bit(battle.figures[each].at), "at_risk") for each in preview.at_risk]
        wording = self.wording(answer)
        verb = wording.doing.format(label.lower()) or (wording.verb if cell else label.lower())
        bad_odds = odds and self._show_odds and words.feared(view, odds)
        return Plan(
            verb,
            [answer],
            lines,
            layers,
            warning=preview.warning,
            gist=[lines[0], *preview.dangers],
            summary=text.joined(lines[: 1 if target else 2]),
            tells_of_danger=bool(preview.dangers or bad_odds),
        )

    def _obvious(self, figure: str) -> Sequence[Offer]:
        aimed = [each for each in self.offers(figure) if isinstance(each, CellOffer | TargetOffer)]
        return aimed if len(aimed) == 1 else [e for e in aimed if self.wording(e.answer).obvious]

    def obvious(self, figure: str, cell: Cell, boost: int) -> Plan:
        """The plan for Enter at a cell. It repeats the question if no figure can show that."""
        plan, asked = self._at(figure, cell), self.asked(figure)
        if self._only and plan.label == "actions":
            plan = Plan("choose", lines=plan.lines, then=self._command(self._only))
        wanted = self._only or not self._battle.figures[figure].on_board
        return (
            evolve(plan, lines=[asked, *plan.lines]) if wanted and asked not in plan.lines else plan
        )

    def _at(self, figure: str, cell: Cell) -> Plan:
        there, offers = self._battle.figure_at(cell), self._obvious(figure)
        fitting = [each for each in offers if isinstance(each, TargetOffer) == bool(there)]
        plans = [self._plan(each, cell) for each in sorted(fitting, key=lambda o: bool(o.barred))]
        legal = [plan for plan in plans if plan.answers]
        if there and there.seat == self.decision.seat and not (legal and len(offers) == 1):
            if there.id != figure:
                return Plan("pick", picks=there.id, lines=self._glance(cell))
            lines = [self.asked(figure), *self._glance(cell)[1:]]
            if isinstance(self.decision, Deploying):
                return Plan("done", [Done()], lines)
            return Plan("actions", lines=lines)
        if there and len(legal) > 1:
            priority = self._view.tab_order(self._battle, figure)
            return max(legal, key=lambda plan: priority(plan.answers[0]))
        if legal or plans:
            return (legal or plans)[0]
        if not self._battle.figures[figure].on_board:
            return Plan("actions", lines=self._glance(cell))
        idle = figure not in self.figures
        refusal = self.decision.why_idle(figure) if idle else "There is nothing to do there."
        return Plan(refusal=refusal, lines=self._glance(cell))

    def layers(self, figure: str) -> Sequence[Layer]:
        offers = (each for each in self._obvious(figure) if isinstance(each, CellOffer))
        return next((self._layers(each) for each in offers if each.area), ())

    def reach(self, figure: str) -> list[Cell]:
        """The cells where a figure's first kind of move can end."""
        offers = (each for each in self.offers(figure) if isinstance(each, CellOffer))
        areas = (each.area for each in offers if self.wording(each.answer).action == "move")
        return list(cells(next(filter(None, areas), 0)))

    def hints(self, figure: str) -> Hints:
        usable: dict[str, str] = {}
        for command in self.commands(figure):
            if not command.refusal and command.label.lower() not in usable.values():
                usable.setdefault(command.action, command.label.lower())
        others = [("next", "next")] if len(self.figures) > 1 else []
        hints = [*others, *usable.items(), ("menu", "actions"), ("undo", "undo")]
        # Whatever does not fit is dropped from the end.
        return sorted(hints, key=lambda hint: (*_FIRST, hint[0]).index(hint[0]))

    def explain(self, answer: Answer) -> tuple[str, Cell | None, Plan]:
        figure = answer.figure or self.figures[0]
        return figure, self._aim_of(answer), evolve(self._previewed(answer), warning="")

    def why_not(self, figure: str, action: str) -> str:
        if action == "repeat":
            return "There is no attack to repeat."
        if action not in (*self._view.key_meanings, "move", "end", "end_turn"):
            return f"{keys.key_for(action)} does nothing under these rules."
        if figure not in self.figures:
            return self.decision.why_idle(figure)
        return f"That cannot be done just now. Press {keys.key_for('menu')} to see what can."

    def again(self, figure: str, earlier: Sequence[Answer], boost: int) -> Plan:
        attacks = (each for each in reversed(earlier) if self._is_attack(each))
        cell = next(map(self._aim_of, attacks), None)
        if cell is None or not self._battle.figure_at(cell):
            return super().again(figure, earlier, boost)
        return self.obvious(figure, cell, boost)

    def _is_attack(self, answer: Answer) -> bool:
        wording = self._view.wordings.get(type(answer))
        return bool(wording and wording.action in _ATTACKS and answer.target)
