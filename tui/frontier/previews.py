"""What a player is told before an action: its cost, its odds and whom it will provoke."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from attrs import evolve

from engine.board.cells import Area, Cell, area_of, bit, holds
from engine.board.lines import between
from engine.board.paths import Route
from engine.frontier import answers as an
from engine.frontier.definitions.effects import RerollMisses
from engine.frontier.definitions.world import Ground
from engine.frontier.queries import arms, attacks, blasts, intent, odds, space, strides
from engine.frontier.queries.bosses import next_phase
from engine.frontier.queries.interactions import readiness
from engine.frontier.queries.reach import Reach
from engine.frontier.queries.sight import sight
from engine.frontier.queries.stats import Check, abilities, check, has_trait
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Battle, Figure, FigureId, Grenade, Side
from engine.kernel.derived import lazy, memoised
from tui.frontier import attack_wording, chain_preview, statuses, words
from tui.frontier.outlook import Finding, Outlook, coming_blasts, friends_under
from tui.frontier.words import FRIEND
from tui.presenting.battle import Layer, Plan
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Span, line

_TOUGH = 10
"""The Health from which a list gives an attack's mean Wounds in place of its chances."""


class Position(NamedTuple):
    """What a preview says of the cell where a move ends."""

    lines: list[Line]
    is_dangerous: bool


class Previews:
    """Previews for one Pioneer. `provokes` is False outside its own activation."""

    def __init__(self, battle: Battle, figure: Figure, show_odds: bool, provokes: bool) -> None:
        self._battle = battle
        self._figure = figure
        self._show_odds = show_odds
        self._provokes = provokes

    def check(self, test: Check, moxie: int = 0, success: str = "pass") -> Line:
        chance = self.chance(test, moxie, success)
        return text.joined([words.check(self._battle, test), self._moxie(moxie), chance])

    def chance(self, test: Check, moxie: int, success: str = "pass") -> Line:
        return words.chance(success, test.chance_with(moxie)) if self._show_odds else ()

    def _moxie(self, moxie: int) -> Span:
        return Span(f"{moxie} Moxie" if moxie else "", "moxie")

    def reactions(self, at: Cell, shot_at: Sequence[FigureId] = ()) -> Line:
        """Who will react if the activation ends on a cell."""
        return self._reactions(self._battle.supposing(self._figure, at), shot_at).line

    def _reactions(self, battle: Battle, shot_at: Sequence[FigureId] = ()) -> Finding:
        if not self._provokes:
            return Finding()
        earlier = battle.activation.shot_at if battle.activation else frozenset()
        found = intent.reactions(battle, battle.figures[self._figure.id], earlier.union(shot_at))
        is_unnoticed = has_trait(battle, battle.figures[self._figure.id], "unnoticed")
        if not found and (is_unnoticed or battle.stage.orders_first):
            return Finding()
        if not found:
            return Finding(line(Span("provokes nobody", "good")))
        verb = "will be fought by " if "engaged" in found.values() else "will provoke "
        return Finding(line(Span(verb, "warning"), words.ids(battle, found)), is_danger=True)

    @memoised
    def position(self, at: Cell, actions: int = 0) -> Position:
        """How exposed a cell is, and what could be shot from it with so many Action Points."""
        battle = self._battle.supposing(self._figure, at)
        outlook = Outlook(battle, battle.figures[self._figure.id])
        blast = Span("in a coming blast!" if holds(self._blasts, at) else "", "bad")
        threats = [
            Finding(line(blast), bool(blast.text)),
            self._reactions(battle),
            outlook.exposure(),
        ]
        shots = outlook.shots(actions, self._show_odds) if actions else Finding()
        lines = [text.joined(each.line for each in threats), shots.line]
        is_dangerous = any(each.is_danger for each in (*threats, shots))
        return Position(list(filter(None, lines)), is_dangerous)

    @lazy
    def _blasts(self) -> Area:
        return coming_blasts(self._battle)

    def peril(self, route: Route) -> str:
        """A warning, if a Move would touch a hazard."""
        if hazard := next(self._hazards(route), None):
            return f"That way goes into {hazard.name}."
        return ""

    def blast_at(self, cell: Cell) -> str:
        for mark in self._battle.grenades:
            if cell in mark.cells:
                return f"That is marked for {self._battle.weapon(mark.thrower, mark.weapon).name}."
        return "That is inside a coming blast." if holds(self._blasts, cell) else ""

    def _hazards(self, route: Route) -> Iterator[Ground]:
        trodden = (leg.cell for leg in route if leg.name != "fly" or leg is route[-1])
        grounds = dict.fromkeys(map(self._battle.board.terrain, trodden))
        return (ground for ground in grounds if ground.hazard)

    def risks(self, reach: Reach, route: Route, start: Cell) -> Iterator[Line]:
        """What could go wrong along one Move."""
        board, path = self._battle.board, [start, *(leg.cell for leg in route)]
        if any(holds(reach.rough, cell) for cell in path):
            footing = check(self._battle, self._figure, "agility")
            yield line(Span("Rough ground, or stop there: ", "warning"), self.check(footing))
        for ground in self._hazards(route):
            yield line(Span(f"{ground.name}! ", "bad"), ground.text)
        for before, leg in zip(path, route, strict=False):
            drop = board.elevation(before) - board.elevation(leg.cell)
            if leg.name in ("jump", "leap") and (hurt := strides.jump_wounds(drop)):
                yield line(Span(f"A drop of {drop} costs {text.counted(hurt, 'Wound')}.", "bad"))

    @memoised
    def attack(self, action: an.Attack | an.Charge, at: Cell | None = None) -> Plan:
        """An attack from where the Pioneer is, or from `at`."""
        battle = self._battle.supposing(self._figure, at) if at else self._battle
        figure, target = battle.figures[action.figure], battle.figures[action.target]
        weapon = figure.weapons[action.weapon]
        aim = sight(battle, figure, target)
        layers = [Layer(area_of(between(aim.origin, aim.aim)), "fire", "fire")]
        if weapon.pattern == "missile":
            launch = self.launch(action.weapon, aim.aim, action.moxie, target)
            launch = launch.adding(*filter(None, [self.reactions(figure.at, [target.id])]))
            layers += launch.layers
            return evolve(launch, label="fire", layers=layers)

        second = battle.figures.get(action.second) if isinstance(action, an.Attack) else None
        charging = isinstance(action, an.Charge)
        strikes = attacks.strikes(battle, figure, action.weapon, target, second, charging)
        main = next(strike for strike in strikes if strike.guard.target == target.id)
        assert main.check is not None
        title = line(
            Span(weapon.name, "strong"),
            " charge" if charging else "",
            " → ",
            words.name(battle, target.id),
        )
        chances = self._odds(exact := odds.odds(main, action.moxie), bars=True)
        roll = [words.check(battle, main.check, main.dice), _extra_dice(battle, main)]
        defence = attack_wording.defence(battle, main.guard)
        others = [self._also(strike) for strike in strikes if strike is not main]
        for strike in strikes:
            others += self._bystanders(strike, action.moxie if strike is main else 0)
        head = text.joined([line(title, " ", words.hearts(target)), chances])
        friends = [each for each in others if FRIEND in each]
        phases = self._phases(battle, strikes, {target.id: action.moxie})
        if weapon.pattern != "single" and main.manner == "ranged":
            layers = [
                Layer(blasts.template(battle, figure, weapon, target), "template", "template")
            ]
        shot_at = [strike.guard.target for strike in strikes if strike.manner == "ranged"]
        earns = Span(
            "earns 1 Moxie" if self._provokes and (main.faced_off or charging) else "", "moxie"
        )
        spends = text.joined([self._moxie(action.moxie), self.reactions(figure.at, shot_at), earns])
        # The gravest come first, since a small screen shows only the first few.
        gist = [head, *friends, *phases.lines, spends, *(o for o in others if o not in friends)]
        lines = [
            *gist,
            statuses.preview(battle, main, action.moxie, self._show_odds),
            *self._with_reroll(battle, main, action.moxie),
            *attack_wording.on_faces(battle, main, action.moxie, self._show_odds),
            *attack_wording.handling(battle, figure, weapon),
            text.joined([*roll, *(each.words for each in defence)]),
        ]
        plan = Plan(
            attack_wording.verb(main.manner),
            lines=list(filter(None, lines)),
            layers=[*phases.layers, *layers],
            warning=phases.warning,
            gist=list(filter(None, gist)),
            workings=1,
            summary=head,
            outcome=text.joined([_besides(strikes, target), self._in_brief(exact, target)], " "),
        )
        return _minding_friends(battle, strikes, plan)

    def _phases(self, battle: Battle, strikes: list[Strike], moxie: Mapping[FigureId, int]) -> Plan:
        """The phases that some strikes may start, with the Moxie that is spent on each target."""
        blows = [
            (guard.target, partial(odds.bystander_odds, strike, guard))
            for strike in strikes
            for guard in strike.bystanders
        ]
        blows += [
            (each.guard.target, partial(odds.odds, each, moxie.get(each.guard.target, 0)))
            for each in strikes
        ]
        plans = [
            chain_preview.new_phase(
                battle, self._figure.id, boss, chances().wounds, self._show_odds
            )
            for victim, chances in dict(blows).items()
            if next_phase(battle, boss := battle.figures[victim])
        ]
        return Plan(
            lines=[each for plan in plans for each in plan.lines],
            layers=[each for plan in plans for each in plan.layers],
            warning=" ".join(plan.warning for plan in plans if plan.warning),
        )

    def launch(self, weapon_id: str, at: Cell, moxie: int, target: Figure | None = None) -> Plan:
        """A grenade, or a missile at a `target`, and what it would do on target if nobody moved."""
        battle, figure = self._battle, self._figure
        weapon = figure.weapons[weapon_id]
        test = attacks.launch_check(battle, figure, weapon, at)
        source = Grenade(figure.id, weapon_id, at)
        strikes, hits = blasts.blast_strikes(battle, source), arms.explosive(battle, source).dice
        at_once = arms.has_short_fuse(battle, figure, weapon)
        when = "at once" if at_once else words.fuse(battle, weapon)
        when += attack_wording.credit(battle, arms.blast_rules(battle, source))
        phases = self._phases(battle, strikes, {})
        ground = battle.content.terrain[weapon.leaves] if weapon.leaves else None
        harm = line(f"On target, {hits} Hits {when}, ", "on:" if strikes else "on nobody as yet.")
        if ground and not hits:
            harm = line(f"On target, it leaves {ground.name} {when}. ", Span(ground.text, "dim"))
        lines = [
            line(Span(weapon.name, "strong"), DOT, self.check(test, moxie, "on target")),
            harm,
            *_friends_first([*phases.lines, *map(self._also, strikes)]),
            *attack_wording.handling(battle, figure, weapon),
        ]
        area = blasts.area_under(battle, source)
        caught = text.joined(_friends_first(self._victim(each.guard.target) for each in strikes))
        summary = line(weapon.name, " catches ", caught or "nobody")
        if target:
            title = line(
                weapon.name, " → ", words.name(battle, target.id), " ", words.hearts(target)
            )
            chance = self.chance(test, moxie, "on target")
            summary = text.joined([title, chance, line("catches ", caught or "nobody")])
        layers = [*phases.layers, Layer(area, "template", "template")]
        count = line("catches ", Span(str(len(strikes)), "strong"))
        outcome = count if hits else line(Span("no Hits", "dim"))
        plan = Plan("", (), lines, layers, warning=phases.warning, summary=summary, outcome=outcome)
        if ground and ground.hazard and (ours := [p for p in battle.pioneers if p.area & area]):
            names = ", ".join(each.sheet.name for each in ours)
            plan = evolve(plan, warning=f"That would leave {names} in {ground.name}.")
        return _minding_friends(battle, strikes, plan)

    def _odds(self, chances: odds.Odds, bars: bool = False) -> Line:
        if not self._show_odds:
            return ()

        def shown(label: str, chance: Fraction, role: str) -> Line:
            figure = text.chance(chance, "strong")
            return line(f"{label} ", text.meter(chance, 4, role, figure) if bars else figure)

        parts = [
            words.chance("hit", chances.hit),
            shown("wound", chances.wound, "warning"),
            shown("Nix", chances.nix, "bad"),
        ]
        return text.joined(parts, "  ")

    def _in_brief(self, chances: odds.Odds, target: Figure) -> Line:
        if not self._show_odds:
            return ()
        if not chances.nix and target.health_left >= _TOUGH:
            # Against a boss every attack would wound and none would Nix, so that tells nothing.
            mean = float(sum(count * chance for count, chance in chances.wounds.items()))
            shown = f"-{mean:.1f}♥" if round(mean, 1) else "0♥"
            return line(Span(shown, "warning", f"{mean:.1f} Wounds on average"))
        if target.side is Side.PROP and chances.wound == chances.nix:
            return line(text.chance(chances.nix, "strong"))
        wound, nix = (text.percent(each).rstrip("%") for each in (chances.wound, chances.nix))
        return line(Span(wound, "warning"), Span("/", "dim"), Span(nix, "strong bad"))

    def _with_reroll(self, battle: Battle, strike: Strike, moxie: int) -> Iterator[Line]:
        figure = self._figure
        for held in abilities(battle, figure, "attack_rolled"):
            rerolls = any(isinstance(effect, RerollMisses) for effect in held.ability.effects)
            affordable = (
                not readiness(battle, figure, held) and figure.moxie - moxie >= held.ability.moxie
            )
            if self._show_odds and rerolls and affordable and moxie < strike.dice:
                better = self._odds(odds.odds(strike, moxie, reroll=True))
                yield text.joined([Span(f"with {held.ability.name}", "dim"), better])
                return

    def _victim(self, figure: FigureId) -> Line:
        friend = self._battle.figures[figure].side is Side.PIONEER
        return line(FRIEND if friend else "", words.name(self._battle, figure))

    def _also(self, strike: Strike) -> Line:
        battle, guard = self._battle, strike.guard
        parts = strike.check.modifiers if strike.check else ()
        needs = f"at {strike.check.number}" if strike.check else ""
        numbers = text.joined(
            [
                needs,
                words.modifiers(battle, (*parts, *guard.extra_lethal)),
                words.soak(battle, guard.soak),
            ],
            ", ",
        )
        return text.joined(
            [self._victim(guard.target), self._odds(odds.odds(strike)), text.under("dim", numbers)]
        )

    def _bystanders(self, strike: Strike, moxie: int) -> Iterator[Line]:
        for guard in strike.bystanders:
            chances = self._odds(odds.bystander_odds(strike, guard, moxie))
            who = line(
                self._victim(guard.target), attack_wording.credit(self._battle, [guard.cause])
            )
            yield text.joined([line(Span("Misses may hit ", "warning"), who), chances])


def path_layers(routes: Sequence[Route]) -> list[Layer]:
    """The path, with a larger mark where each Move ends."""
    path = area_of(leg.cell for route in routes for leg in route)
    halts = sum(bit(route[-1].cell) for route in routes if route)
    return [Layer(path, "path", "path"), Layer(halts, "path", "halt")]


def _extra_dice(battle: Battle, strike: Strike) -> Line:
    named = words.modifiers(battle, strike.extra_dice)
    return line(Span("dice: ", "dim"), named) if named else ()


def _besides(strikes: list[Strike], target: Figure) -> Span:
    """How many an attack strikes besides its target."""
    others = sum(each.guard.target != target.id for each in strikes)
    return Span(f"+{others}" if others else "", "dim")


def _friends_first(lines: Iterable[Line]) -> list[Line]:
    """Put friends first, since a small screen shows only the first few."""
    return sorted(lines, key=lambda each: FRIEND not in each)


def _minding_friends(battle: Battle, strikes: list[Strike], plan: Plan) -> Plan:
    friends = friends_under(battle, strikes)
    names = ", ".join(friend.sheet.name for friend in friends)
    at_risk = Layer(space.area_of(friends), "at_risk")
    warning = f"That could hit {names}." if friends else plan.warning
    return evolve(plan, layers=[*plan.layers, at_risk], warning=warning)
