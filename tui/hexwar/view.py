"""The hexwar game as the battle screen sees it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from engine.board.cells import Area, Cell, area_of, cells
from engine.board.terrain import COVER_GRADES, TALL, Passage
from engine.hexwar import attacks, moves
from engine.hexwar import events as ev
from engine.hexwar.orders import Move
from engine.hexwar.positions import Outlook
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.decisions import Answer, Seat
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Event
from engine.skirmish.decisions import Orders
from engine.skirmish.events import TokenRemoved, TokenTaken
from engine.skirmish.odds import Odds
from engine.skirmish.state import FigureId
from tui.hexwar import cards, missions, previews
from tui.hexwar.log import HexwarLog
from tui.hexwar.order_keys import KEY_MEANINGS, WORDINGS, label
from tui.hexwar.rule_names import RULES, TERMS
from tui.presenting.game import Cue, Grain
from tui.skirmish import words
from tui.skirmish.view import Brief, Mark, Preview, Region, SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_CUES: dict[type[Event], Cue] = {
    ev.Wounded: Cue(name="Wound"),
    ev.Scored: Cue(Grain.ACTION, name="Score"),
    **dict.fromkeys((TokenTaken, TokenRemoved), Cue(Grain.ACTION, name="Site")),
    ev.WatchSet: Cue(Grain.ACTION, name="Overwatch"),
    ev.Passed: Cue(Grain.ACTIVATION, quiet=True),
    **dict.fromkeys((ev.PhaseBegun, ev.Acted, ev.WatchEnded), Cue(quiet=True)),
}


class HexwarView(SkirmishView[Battle]):
    peril_name = "Overwatch"
    rulebook = RULEBOOK
    wordings = WORDINGS
    rules = RULES
    stats = ("ballistic_skill", "melee", "armour")
    key_meanings = KEY_MEANINGS
    cues = _CUES
    headings = (ev.PhaseBegun,)
    low_passes = True
    defences = ("save",)
    terms = TERMS
    lots = ("initiative", "stray")

    def log(self, dice: bool = True) -> HexwarLog:
        return HexwarLog(self, dice)

    def stage(self, battle: Battle) -> Sequence[Part]:
        if not battle.waiting:
            return ["Hidden deployment"] if battle.phase is Phase.DEPLOYMENT else []

        def turn(seat: Seat) -> Line:
            """Three names would not fit, so those who wait are then given by their letters."""
            if seat == battle.waiting[0]:
                return line("►", words.side(battle, seat))
            letter = Span(words.side_letter(seat), words.side_role(seat))
            return line(letter if len(battle.order) > 2 else words.side(battle, seat))

        turns = text.joined(map(turn, battle.order), ", " if len(battle.order) > 2 else ", then ")
        return [Span(f"{battle.phase.title()} phase", "strong"), turns]

    def score(self, battle: Battle, seat: Seat) -> str:
        return missions.score(battle, seat)

    def brief(self, battle: Battle, seat: Seat) -> Brief:
        return missions.brief(battle, seat)

    def marks(self, battle: Battle) -> Iterable[Mark]:
        return missions.marks(battle)

    def regions(self, battle: Battle) -> Iterable[Region]:
        return missions.regions(battle)

    def peril(self, battle: Battle, seat: Seat) -> Area:
        moving, ground = fast_evolve(battle, phase=Phase.MOVEMENT), cells(battle.board.ground)
        for unit in battle.friends(seat)[:1]:
            return area_of(cell for cell in ground if any(moves.watching(moving, unit, cell)))
        return 0

    def ground(self, battle: Battle, cell: Cell) -> str:
        terrain = battle.board.terrain(cell)
        if terrain.height >= TALL:
            return "blocks sight"
        cover = [f"cover -{COVER_GRADES[terrain.cover]}"] if terrain.cover != "none" else []
        way = {Passage.OPEN: [], Passage.ROUGH: ["costs 2"]}.get(terrain.passage, ["impassable"])
        return ", ".join(cover + way)

    def arms(self, battle: Battle, figure: Figure) -> str:
        return f"range {reach}" if (reach := figure.unit.weapon_range) else "no gun"

    def condition(self, battle: Battle, figure: Figure) -> Line:
        locked = figure.on_board and attacks.engaged_with(battle, figure)
        word = "locked" if locked else "watch" if figure.id in battle.watchers else ""
        done = "done" if self.is_spent(battle, figure) else ""
        note = Span(word, "warning") if word else Span(done, "dim")
        duty = Span(missions.duty(battle, figure), "objective")
        return text.joined([duty, note, text.hearts(figure.health_left, figure.wounds)], " ")

    def sheet(self, battle: Battle, figure: Figure) -> Iterable[Line]:
        yield from cards.sheet(figure.unit)
        if figure.honours:
            yield line(Span(cards.honours(battle.content, figure.honours), "good"))

    def is_spent(self, battle: Battle, figure: Figure) -> bool:
        return figure.id in battle.acted and battle.waiting[:1] == (figure.seat,)

    def victim(self, event: Event) -> FigureId:
        return event.figure if isinstance(event, ev.Wounded) else ""

    def label(self, battle: Battle, answer: Answer) -> str:
        return label(battle, answer)

    def asked(self, decision: Orders, figure: FigureId) -> Line:
        battle, who = decision.battle, words.name(decision.battle, figure)
        assert isinstance(battle, Battle)
        if battle.phase is Phase.MOVEMENT:
            return line(who, f" can move {battle.speed(battle.figures[figure])} tiles.")
        return line(who, " has one action.")

    def phase(self, decision: Orders) -> object:
        return super().phase(decision), getattr(decision.battle, "phase", None)

    def preview(self, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
        battle = decision.battle
        assert isinstance(battle, Battle)
        return previews.preview(decision, battle, answer, show_odds)

    def tab_order(self, battle: Battle, figure: FigureId) -> Callable[[Answer], float]:
        outlook = cache(lambda: Outlook(battle, battle.figures[figure]))

        def priority(answer: Answer) -> float:
            is_move = isinstance(answer, Move)
            return outlook().merit(answer.at) if is_move else self.tab_priority(battle, answer)

        return priority

    def tab_priority(self, battle: Battle, answer: Answer) -> float:
        chances = odds.chances if (odds := RULEBOOK.odds(battle, answer)) else {}
        harm = chances.get("hit", 0) * chances.get("wound", 0) + chances.get("kill", 0)
        return float(harm - chances.get("friendly_fire", 0))

    def alarming(self, odds: Odds) -> Iterable[str]:
        return ("friendly_fire",)
