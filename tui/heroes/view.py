"""The heroes game as the battle screen sees it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.board.cells import Area, Cell, area_of, cells
from engine.board.terrain import TALL, Passage
from engine.heroes import events as ev
from engine.heroes.offers import cost
from engine.heroes.orders import Pointing
from engine.heroes.queries import activation, jobs, moves, sight, watches
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.rules.goals import CLOCK_TURN, has_clock
from engine.heroes.state import Battle, Figure
from engine.kernel.decisions import Answer, Seat
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Event
from engine.skirmish.decisions import Choice, Decline, Done, Orders
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check, Odds
from engine.skirmish.state import FigureId
from tui.heroes import briefs, cards, goal_regions, hand, previews, questions
from tui.heroes.log import HeroesLog
from tui.heroes.order_keys import KEY_MEANINGS, WORDINGS, label
from tui.heroes.rule_names import RULES, TERMS
from tui.heroes.tab_order import TabOrder
from tui.presenting.battle import Panel
from tui.presenting.game import Cue, Grain
from tui.skirmish import words
from tui.skirmish.view import Brief, Mark, Preview, Region, SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_WOUNDS_ON = ", 6 or more wounds, 9 or more is out"
_QUIET = (
    *(ev.PhaseBegun, ev.Dealt, ev.Discarded, ev.AcePlanned, ev.RankCalled, ev.Activated, ev.Acted),
    *(ev.Strode, ev.Finished, ev.CardSpent, ev.Towed, ev.ShootingBegun),
)
_CUES: dict[type[Event], Cue] = {
    **dict.fromkeys(_QUIET, Cue(quiet=True)),
    ev.Acted: Cue(Grain.ACTION, quiet=True),
    ev.CardPlayed: Cue(Grain.ACTIVATION, name="Card"),
    ev.Launched: Cue(Grain.ACTION, name="Attack"),
    ev.Wounded: Cue(name="Wound"),
    ev.Earned: Cue(name="Renown"),
}


class HeroesView(SkirmishView[Battle]):
    peril_name = "Overwatch"
    rulebook = RULEBOOK
    wordings = WORDINGS
    rules = RULES
    stats = ("short_range", "long_range", "needs")
    key_meanings = KEY_MEANINGS
    cues = _CUES
    topics = questions.TOPICS
    lots = ("deal", "direction", "victim", "machine", "roll_off", "gear", "rounds", "wander")
    round_name = "Turn"
    defences = ("defence", "resist")
    terms = TERMS
    down_name = "prone or Helpless"

    def log(self, dice: bool = True) -> HeroesLog:
        return HeroesLog(self, dice)

    def stage(self, battle: Battle) -> Sequence[Part]:
        last = battle.last_turn or (0 if has_clock(battle) else battle.scenario.turns)
        parts: list[Part] = [
            Span(f"last turn {last}" if last else f"clock after {CLOCK_TURN}", "dim")
        ]
        parts += [Span("storm", "warning")] if battle.storm else []
        parts += [Span("night", "dim")] if "night" in battle.setup.optional else []
        if play := battle.play:
            parts.append(
                line(hand.played(play.card, play.stands_for), " ", words.side(battle, play.seat))
            )
        return parts if battle.round else []

    def score(self, battle: Battle, seat: Seat) -> str:
        unspent = battle.renown_left(seat)
        earned = f"{battle.renown_earned(seat)} Renown"
        return f"{earned}, {unspent} to spend" if unspent > 0 else earned

    def brief(self, battle: Battle, seat: Seat) -> Brief:
        return briefs.brief(battle, seat)

    def marks(self, battle: Battle) -> Iterator[Mark]:
        for token in battle.lying():
            if prop := battle.prop(token):
                name, glyph = prop.name, prop.glyph
                if token.id in battle.unsearched:
                    name, glyph = f"Unsearched {name}", glyph[0] + "~"
                armed = "It is armed." if token.id in battle.armed else ""
                yield Mark(name, token.at, glyph, prop.text, state=armed)
            else:
                yield Mark("Mount", token.at, "m~", "An action gets a figure on it.", "dim")
        for pad in cells(moves.pads(battle)):
            yield Mark("Pad", pad, "<>", "Whoever steps on it goes on from the other.")
        for cell, markers in battle.fires.items():
            yield Mark("Fire", cell, f"^{markers}", "At 6, the whole of it comes down.", "danger")

    def regions(self, battle: Battle) -> Iterator[Region]:
        yield from goal_regions.regions(battle)
        yield Region("On fire", jobs.burning(battle), "", "danger", "danger")
        yield Region("Smoke", sight.smoke(battle), "It blocks sight.", "dim", "blast")

    def peril(self, battle: Battle, seat: Seat) -> Area:
        watchers = [battle.figures[each] for each in battle.watchers]
        for own in battle.friends(seat)[:1] if watchers else ():
            there = (fast_evolve(own, at=cell) for cell in cells(battle.board.ground))
            return area_of(
                f.at for f in there if any(watches.watch_chance(battle, w, f) for w in watchers)
            )
        return 0

    def panels(self, battle: Battle, seat: Seat, width: int) -> Sequence[Panel]:
        return hand.panel(battle, seat, width)

    def ground(self, battle: Battle, cell: Cell) -> str:
        terrain = battle.board.terrain(cell)
        facts = {
            "blocks sight": terrain.height >= TALL,
            f"{terrain.cover} cover": terrain.cover != "none",
            "half rate": terrain.passage is Passage.ROUGH,
            f"costs {terrain.hurdle} more": terrain.hurdle,
            "impassable": terrain.passage not in (Passage.OPEN, Passage.ROUGH)
            and not terrain.scalable,
            "a swim": terrain.water == "deep",
            f"lock {terrain.lock}+": terrain.lock,
            "burns": terrain.flammable,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    def calling(self, battle: Battle, figure: Figure) -> str:
        """A Regular's row has its gun instead, which says more."""
        role = figure.kit.role
        return "" if role.slot == "regular" or role.name in figure.name else role.name

    def arms(self, battle: Battle, figure: Figure) -> str:
        gun = figure.kit.guns.get(figure.in_hand)
        return gun.name if gun else next(iter(cards.weapons(battle.content, figure.sheet)), "")

    def condition(self, battle: Battle, figure: Figure) -> Line:
        return cards.condition(battle, figure)

    def sheet(self, battle: Battle, figure: Figure) -> Iterable[Line]:
        return cards.sheet(battle, figure)

    def is_spent(self, battle: Battle, figure: Figure) -> bool:
        return figure.done

    def is_down(self, battle: Battle, figure: Figure) -> bool:
        return figure.prone or figure.helpless

    def victim(self, event: Event) -> FigureId:
        return event.figure if isinstance(event, ev.Harmed) and event.result != "nothing" else ""

    def loss(self, battle: Battle, event: Event) -> int | str:
        if isinstance(event, ev.ShockSet) and event.shock > battle.figures[event.figure].shock:
            return "Shocked"
        return int(isinstance(event, ev.Wounded))

    def label(self, battle: Battle, answer: Answer) -> str:
        if isinstance(answer, Done | Decline):
            return "Place the rest" if isinstance(answer, Done) else "Skip"
        return label(battle, answer)

    def about(self, battle: Battle, answer: Answer) -> str:
        return previews.about(battle, answer)

    def asked(self, decision: Orders, figure: FigureId) -> Line:
        battle, name = decision.battle, words.name(decision.battle, figure)
        assert isinstance(battle, Battle)
        if isinstance(decision, Pointing):
            entry = self.rule(battle, decision.purpose)
            said = questions.POINTS.get(decision.purpose)
            return line(name, f" {said}." if said else f", {entry.name}: {entry.text}")
        who = activation.supposing(battle, figure).figures[figure]
        left, does = text.counted(who.actions, "action"), hand.bonus(who.card)
        verb = " has " if battle.play and battle.play.group else " would get "
        return line(
            name, verb, left, f" on the {hand.spoken(who.card)}", f": {does}" if does else "", "."
        )

    def phase(self, decision: Orders) -> object:
        assert isinstance(decision.battle, Battle)
        play = decision.battle.play
        return super().phase(decision), play and play.card

    def preview(self, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
        battle, figure = decision.battle, answer.figure
        assert isinstance(battle, Battle)
        if isinstance(decision, Pointing):
            return previews.pointed(decision, answer, show_odds)
        if not figure:
            return Preview()
        battle = activation.supposing(battle, figure)
        shown = previews.preview(battle, answer, show_odds)
        if (actions := cost(battle.figures[figure], answer)) > 1 and not shown.lines:
            return shown._replace(lines=[line(f"It takes {actions} actions.")])
        return shown

    def tab_order(self, battle: Battle, figure: FigureId) -> Callable[[Answer], float]:
        placed = figure in battle.figures and battle.figures[figure].on_board
        return TabOrder(battle, figure).of if placed else lambda _: 0

    def question(self, decision: Choice, show_odds: bool) -> tuple[str, Sequence[Line]]:
        return questions.question(self, decision)

    def choice(self, decision: Choice, answer: Answer) -> Part:
        return questions.choice(self, decision, answer)

    def check(self, battle: Battle, check: Check) -> Line | None:
        """A Wound roll has no one number to reach, so its line gives the two that matter."""
        if check.purpose != "wound":
            return None
        bonus = total(check.modifiers)
        head = line("Wound ", Span(f"d10{bonus:+}" if bonus else "d10", "strong"), _WOUNDS_ON)
        return text.joined([head, words.modifiers(self, battle, check)], Span(": ", "dim"))

    def alarming(self, odds: Odds) -> Iterable[str]:
        return ("friendly_fire", "lose", "lost")
