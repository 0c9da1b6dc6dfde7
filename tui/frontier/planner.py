"""Turning "this figure, that cell" into a plan."""

from collections.abc import Sequence

from attrs import evolve

from engine.board.cells import Cell, holds
from engine.board.paths import Route
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire, withdraw_check
from engine.frontier.definitions import world
from engine.frontier.queries import attacks, goals, space
from engine.frontier.queries.interactions import first_check
from engine.frontier.queries.stats import uses_left
from engine.frontier.state import Figure, FigureId, Side
from engine.frontier.tactician.appraisal import Assault, Flaw
from engine.kernel.derived import lazy, memoised
from tui.frontier import chain_preview, examining, words
from tui.frontier.outlook import Outlook
from tui.frontier.previews import Previews, path_layers
from tui.frontier.routes import Hop, Routes
from tui.frontier.suggestions import Suggestion, Suggestions
from tui.frontier.tools import Tools, Use
from tui.presenting.battle import Plan
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SIMPLE: dict[type[an.Action], tuple[str, str]] = {
    an.Focus: ("focus", "Focus: get up, and be Stunned no longer."),
    an.Rally: ("rally", "Rally: spend 1 Moxie to heal 1 Wound."),
    an.Overwatch: ("overwatch", "Overwatch: keep an action for the Hostiles' turn."),
}
_WARNINGS = {
    Flaw.ON_NOBODY: "That would be spent on nobody.",
    Flaw.HOPELESS: "That is all but sure to gain nothing.",
    Flaw.HARMFUL: "That would do the Posse more harm than good.",
    Flaw.PROVOKES: "That Move provokes more than the shot is worth.",
}
"""A friend at risk, a costly chain and bad ground are warned of by name, in the preview."""


class Planner:
    def __init__(self, repertoire: Repertoire, show_odds: bool, provokes: bool) -> None:
        self.repertoire = repertoire
        self.battle, self.figure = repertoire.battle, repertoire.figure
        self._options = (show_odds, provokes)
        self.previews = Previews(self.battle, self.figure, show_odds, provokes)

    @lazy
    def routes(self) -> Routes:
        return Routes(self.repertoire)

    @lazy
    def suggestions(self) -> Suggestions:
        return Suggestions(self.repertoire, self.routes, in_turn=self._options[1])

    @lazy
    def tools(self) -> Tools:
        return Tools(self.repertoire, self.suggestions)

    def looking(self, cell: Cell, refusal: str = "") -> Plan:
        lines = examining.glance(self.battle, cell, self.figure)
        return Plan(lines=lines, refusal=refusal, summary=lines[0])

    def obvious(self, cell: Cell, boost: int) -> Plan:
        battle, figure = self.battle, self.figure
        there = space.figure_at(battle, cell)
        if there and there.is_ward:
            return self.looking(cell)
        if there and there.id != figure.id and there.side is Side.PIONEER:
            return evolve(self.looking(cell), label=f"pick {there.sheet.name}", picks=there.id)
        if figure.stunned:
            return self.of(an.Focus(figure.id), boost)
        if (
            there
            and there.side is Side.PROP
            and there.abilities.get("used")
            and not there.activated
        ):
            return self.using(there, boost)
        if there and attacks.is_target(battle, figure, there):
            return self.best_attack(there, boost)
        if holds(goals.goal_area(battle.stage, world.Exit) & battle.board.edge, cell):
            leaving = self.leave(cell)
            if leaving.answers:
                return leaving
        if there and there.id == figure.id:
            here = self.looking(cell)
            return evolve(
                here, label="actions", lines=[*here.lines, *self.previews.position(cell).lines]
            )
        if self.repertoire.brawling and not self.repertoire.slips:
            return self.of(an.Withdraw(figure.id, cell), boost, cell)
        return self.move(cell)

    def of(self, action: an.Action, boost: int = 0, cell: Cell | None = None) -> Plan:
        """The plan of one action, with as much of `boost` spent on it as it can take."""
        if refusal := self.repertoire.refusal(action):
            return self.looking(cell or self.figure.at, refusal)
        most = self.repertoire.most_moxie(action)
        action = an.with_moxie(action, min(boost, most))
        plan = evolve(self._described(action), answers=[action], most_boost=most)
        if isinstance(action, Assault):
            found = self.suggestions.appraised(action)
            return _warned(self._with_chain(plan, action.target, found.fragile), found.flaw)
        return plan

    def _with_chain(self, attack: Plan, target: FigureId, victims: Sequence[FigureId]) -> Plan:
        """An attack's plan, with what its victims would set off just under its first line."""
        if not victims:
            return attack
        chain = self._wrecking(*victims)
        # A row has no room to say that its toll hangs on a stray shot.
        is_meant = self.suggestions.is_scenery(target) or set(victims) == {target}
        toll = chain.outcome if is_meant else ()
        return evolve(
            attack,
            lines=[*attack.lines[:1], *chain.lines, *attack.lines[1:]],
            gist=attack.gist and [*attack.gist, *chain.lines],
            summary=text.joined([attack.summary, *chain.lines]),
            outcome=text.joined([toll, attack.outcome], " "),
            layers=[*chain.layers, *attack.layers],
            warning=" ".join(filter(None, [attack.warning, chain.warning])),
        )

    @memoised
    def _wrecking(self, *victims: FigureId) -> Plan:
        return chain_preview.wrecking(self.battle, self.figure.id, victims, self._options[0])

    def _described(self, action: an.Action) -> Plan:
        battle, figure, previews = self.battle, self.figure, self.previews
        match action:
            case an.Move():
                return self._travel(
                    [Hop(action, self.repertoire.reach, self.repertoire.reach.route(action.at))]
                )
            case an.Leave():
                return self.leave(action.at)
            case an.Attack():
                return previews.attack(action)
            case an.Charge():
                route = self.repertoire.reach.charge(battle.figures[action.target])
                assert route is not None
                attack = previews.attack(action, route[-1].cell)
                risks = previews.risks(self.repertoire.reach, route, figure.at)
                return evolve(
                    attack.adding(*risks),
                    layers=path_layers([route]),
                    warning=attack.warning or self._warning([route]),
                )
            case an.Lob():
                throw = previews.launch(action.weapon, action.at, action.moxie)
                return evolve(throw, label="throw")
            case an.Interact():
                return self._interaction(action)
            case an.Withdraw():
                route = self.repertoire.reach.route(action.at)
                test = previews.check(withdraw_check(battle, figure), action.moxie)
                failure = Span("fail: one step and 1 Wound", "warning")
                if figure.health_left == 1:
                    failure = Span(f"fail, and {figure.sheet.name} is Nixed", "strong bad")
                outcome = text.joined([failure, *previews.position(action.at).lines])
                lines = [
                    line(Span("Withdraw", "strong"), text.DOT, test),
                    outcome,
                    *previews.risks(self.repertoire.reach, route, figure.at),
                ]
                return Plan(
                    "withdraw",
                    lines=lines,
                    layers=path_layers([route]),
                    warning=self._warning([route]),
                    summary=outcome,
                )
            case an.Reload():
                reload = line(f"Reload the {figure.weapons[action.weapon].name}.")
                return Plan("reload", lines=[reload], summary=reload)
        label, about = _SIMPLE[type(action)]
        return Plan(label, lines=[line(about)], summary=line(about))

    def _interaction(self, action: an.Interact) -> Plan:
        found = self.repertoire.interaction(action)
        assert found is not None
        battle, held = self.battle, found.held
        on: Line = ()
        if action.target not in ("", action.figure):
            on = line(" → ", words.name(battle, action.target))
        left = uses_left(battle, self.figure, held)
        cost = [
            f"{held.ability.actions} AP",
            f"{held.ability.moxie} Moxie" if held.ability.moxie else "",
        ]
        cost.append("" if left is None else f"{left} left")
        head = text.joined([line(Span(held.ability.name, "strong"), on), *cost])
        chain = chain_preview.preview(battle, action.figure, found, action.moxie, self._options[0])
        # A small screen shows only the first lines, so what will happen comes before the rule.
        lines = [head, *chain.lines, line(held.ability.text)]
        if test := first_check(battle, self.figure, held):
            lines.insert(1, self.previews.check(test, action.moxie))
        summary = text.joined([head, *chain.lines])
        return evolve(chain, label=held.ability.name.lower(), lines=lines, summary=summary)

    # Moving

    def move(self, cell: Cell) -> Plan:
        if hindrance := self.repertoire.hindrance(an.Move):
            return self.looking(cell, hindrance)
        if cell == self.figure.at:
            stuck = not self.suggestions.destinations
            return self.looking(cell, "No Move is worth making." if stuck else "Pick another cell.")
        if not (hops := self.routes.hops(cell)):
            return self.looking(
                cell,
                self._too_far()
                if holds(self.repertoire.reach.free, cell)
                else "No room to stand there.",
            )
        return self._travel(hops)

    def _too_far(self) -> str:
        moves = text.counted(self.routes.moves, "Move")
        return f"Out of reach: no way there in the {moves} that {self.figure.sheet.name} has left."

    def leave(self, cell: Cell) -> Plan:
        if hindrance := self.repertoire.hindrance(an.Leave):
            return self.looking(cell, hindrance)
        exits = goals.goal_area(self.battle.stage, world.Exit) & self.battle.board.edge
        if not holds(self.battle.board.edge, cell) or not (hops := self.routes.leaving(cell)):
            if holds(exits, cell):
                return self.looking(cell, "The way out is too far as yet. Tab finds other edges.")
            return self.looking(cell, "Leave by an edge cell, with a step to spare.")
        plan = self._travel(hops)
        if exits and not holds(exits, cell):
            return evolve(plan, warning=plan.warning or "That is not the goal's way out.")
        return plan

    def _travel(self, hops: Sequence[Hop], shots: bool = True) -> Plan:
        last, action_points = hops[-1].answer, self.repertoire.action_points
        points, cost = len(hops) - action_points.free_move, self._cost(len(hops))
        if isinstance(last, an.Leave):
            counts = holds(goals.goal_area(self.battle.stage, world.Exit), last.at)
            dangerous = not counts
            span = "Adventure" if self.battle.adventure.stages[1:] else "fight"
            cost_of_it = (
                f"This does not count for the goal. There is no coming back in this {span}."
            )
            after = [
                line(Span("This is the way out.", "good") if counts else Span(cost_of_it, "bad"))
            ]
            head = line(Span("Leave the board", "strong"), text.DOT, cost)
            summary = text.joined(after)
        else:
            after, dangerous = self.previews.position(
                last.at, action_points.actions - points if shots else 0
            )
            head = text.joined(
                [
                    line(Span("Move", "strong"), ": ", cost),
                    examining.ground_line(self.battle, last.at),
                ]
            )
            summary = text.joined([text.counted(len(hops), "Move"), *after[:1]])
        risks = self._risks(hops)
        return Plan(
            last.tag,
            [hop.answer for hop in hops],
            list(dict.fromkeys([head, *after, *risks])),
            path_layers(routes := [hop.route for hop in hops]),
            warning=self._warning(routes, stays=isinstance(last, an.Move)),
            summary=summary,
            tells_of_danger=dangerous or bool(risks),
        )

    def _cost(self, moves: int, actions: int = 0) -> str:
        """What so many Moves cost, with so many Action Points more."""
        have = self.repertoire.action_points
        points = moves - have.free_move + actions
        return f"{f'{points} AP' if points else 'free'}, {have.actions - points} AP left"

    def _risks(self, hops: Sequence[Hop]) -> list[Line]:
        risks, start = list[Line](), self.figure.at
        for _, reach, route in hops:
            risks += self.previews.risks(reach, route, start)
            start = route[-1].cell if route else start
        return risks

    def _warning(self, routes: Sequence[Route], stays: bool = True) -> str:
        """The warning for a dangerous move.

        A blast comes at the Round's end, so only stopping in one is a danger.
        """
        hazard = next(filter(None, map(self.previews.peril, routes)), "")
        return hazard or (self.previews.blast_at(routes[-1][-1].cell) if stays else "")

    def using(self, prop: Figure, boost: int) -> Plan:
        """Interact with a prop, walking up to it first if need be."""
        figure = self.figure
        use = an.Interact(figure.id, prop.abilities["used"][0].id, prop.id)
        if space.in_contact(self.battle, figure, prop):
            uses = (
                an.Interact(figure.id, i.held.id, prop.id)
                for i in self.repertoire.interactions
                if i.target.id == prop.id
            )
            return self.of(next(uses, use), boost, prop.at)
        beside = space.around(self.battle, prop)
        clear = beside & ~self.repertoire.reach.contact
        spot = self.routes.nearest_in(clear, self.routes.moves) or self.routes.nearest_in(
            beside, self.routes.moves
        )
        if spot is None or not (hops := self.routes.hops(spot)):
            return self.looking(prop.at, self.repertoire.hindrance(an.Move) or self._too_far())
        walk = self._travel(hops, shots=False)
        then = self._after(hops).using(prop, boost)
        if not then.answers:
            return walk
        return evolve(
            then,
            label=f"move and {then.label}",
            answers=[*walk.answers, *then.answers],
            lines=[*walk.lines, *then.lines[:-1]],
            warning=walk.warning or then.warning,
            layers=[*then.layers, *walk.layers],
        )

    def use(self, use: Use, boost: int) -> Plan:
        """The plan of a suggested use, with the Moves that come before it."""
        if use.via is None:
            return self.of(use.action, boost)
        hops = self.routes.hops(use.via)
        assert hops
        then, ability = self._after(hops).of(use.action, boost), use.interaction.held.ability
        cost = self._cost(len(hops), ability.actions)
        on = words.name(self.battle, use.interaction.target.id)
        head = text.joined([line(Span(f"Move and {ability.name}", "strong"), " → ", on), cost])
        risks = self._risks(hops)
        return evolve(
            then,
            label=f"move and {then.label}",
            answers=[*(hop.answer for hop in hops), *then.answers],
            lines=[head, *then.lines[1:-1], *risks, then.lines[-1]],
            layers=[*then.layers, *path_layers([hop.route for hop in hops])],
            summary=line("after ", text.counted(len(hops), "Move"), ", ", then.summary),
        )

    def _after(self, hops: Sequence[Hop]) -> "Planner":
        there = self.suggestions.repertoire_at(hops[-1].answer.at, len(hops))
        return Planner(there, *self._options)

    # Attacking

    def suggested(self, suggestion: Suggestion, boost: int) -> Plan:
        """The plan of a suggested attack, with the Moves that come before it."""
        if suggestion.via is None:
            return self.of(suggestion.action, boost)
        hops = self.routes.hops(suggestion.via)
        assert hops
        after = self._after(hops)
        shot = after.of(suggestion.action, boost)
        cost = self._cost(len(hops), self.figure.weapons[suggestion.action.weapon].actions)
        exposure = Outlook(after.battle, after.figure).exposure().line
        head = text.joined([line(Span(f"Move and {shot.label}", "strong"), ": ", cost), exposure])
        risks = self._risks(hops)
        plan = evolve(
            shot,
            label=f"move and {shot.label}",
            answers=[*(hop.answer for hop in hops), *shot.answers],
            lines=[head, shot.lines[0], *risks, *shot.lines[1:]],
            gist=[head, *(shot.gist or shot.lines), *risks],
            layers=[*shot.layers, *path_layers([hop.route for hop in hops])],
            summary=line("after ", text.counted(len(hops), "Move"), ", ", shot.summary),
        )
        return _warned(plan, suggestion.flaw if suggestion.flaw is Flaw.PROVOKES else None)

    @property
    def has_a_shot(self) -> bool:
        """Whether an attack worth making is open from here."""
        return any(not each.flaw for each in self.suggestions.from_here)

    @lazy
    def attack_verb(self) -> str:
        """What the attack key would do."""
        if self.repertoire.brawling:
            return "fight"
        if (best := self.suggestions.standing_shot) and isinstance(best.action, an.Attack):
            return self.previews.attack(best.action).label
        return "fire" if self.suggestions.has_a_gun else "attack"

    def best_attack(self, target: Figure, boost: int, moving: bool = True) -> Plan:
        """The plan of the best attack on a target, which with `moving` may start with a Move.

        A Move comes first only if no shot from here is sound. A Charge commits a Pioneer to a
        Brawl, so it must be the only attack, or with `moving` the only sound one.
        """
        best = self.suggestions.shot_at(target.id) if moving else None
        here = (each for each in self.suggestions.from_here if each.action.target == target.id)
        open_ = [*filter(None, [best]), *here]
        sound = [each for each in open_ if moving and not each.flaw]
        sound.sort(key=lambda each: (isinstance(each.action, an.Charge), each.via is not None))
        open_.sort(key=lambda each: isinstance(each.action, an.Charge))
        if open_:
            return self.suggested((sound or open_)[0], boost)
        weapons = sorted(
            self.figure.weapons.items(),
            key=lambda pair: (pair[1].pattern == "grenade", -pair[1].max_range),
        )
        name, weapon = weapons[0]
        kind = an.Attack if weapon.max_range else an.Charge
        return self.of(kind(self.figure.id, name, target.id), boost, target.at)


def _warned(plan: Plan, flaw: Flaw | None) -> Plan:
    return evolve(plan, warning=plan.warning or _WARNINGS.get(flaw, "")) if flaw else plan
