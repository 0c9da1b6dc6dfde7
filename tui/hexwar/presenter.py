"""The hexwar game as the battle screen sees it."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from engine.board.cells import Area, Cell, area_of, cells
from engine.board.grids import HEXES
from engine.board.terrain import Passage
from engine.hexwar import attacks, moves, rules, sight
from engine.hexwar import events as ev
from engine.hexwar.orders import Hold, Melee, Move, Shoot, Watch
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Battle, Figure, Phase
from engine.hexwar.tactician import merit
from engine.kernel.decisions import Answer, Seat
from engine.kernel.derived import evolve
from engine.kernel.events import Event
from engine.skirmish.decisions import Done, Orders
from engine.skirmish.odds import Odds
from engine.skirmish.state import FigureId
from tui import text
from tui.hexwar import cards
from tui.hexwar.log import HexwarLog
from tui.hexwar.rule_names import RULES
from tui.skirmish import words
from tui.skirmish.phrasebook import Phrasebook, Preview, Wording
from tui.skirmish.presenter import SkirmishPresenter
from tui.teller import Cue, Grain
from tui.text import Line, Part, Span, line

_LABELS = {Shoot: "Shoot", Melee: "Melee", Watch: "Overwatch", Hold: "Hold"}
_WORDINGS: dict[type[Answer], Wording] = {
    Move: Wording("move", "move", "good places to go; or move north 3, move toward someone", True),
    Shoot: Wording("attack", "fire", "shoot or strike: fire 2, or fire and a name", True),
    Melee: Wording("attack", "fire", "shoot or strike: fire 2, or fire and a name", True),
    Watch: Wording("overwatch", "overwatch", "fire at the first enemy to move next round"),
    Hold: Wording("end", "end", "this unit does nothing; end turn ends your phase"),
}
_KEY_MEANINGS = {
    "move": "move; in the Action phase, Manoeuvre",
    "attack": "shoot, or strike in melee",
    "overwatch": "go on Overwatch",
    "end": "this unit does nothing in this phase",
    "end_turn": "end your part of the phase",
    "peril": "show or hide the tiles under enemy Overwatch",
}
_CUES: dict[type[Event], Cue] = {
    ev.Wounded: Cue(name="Wound"),
    ev.WatchSet: Cue(Grain.ACTION, name="Overwatch"),
    ev.Passed: Cue(Grain.ACTIVATION, quiet=True),
    **dict.fromkeys((ev.PhaseBegun, ev.Acted, ev.WatchEnded), Cue(quiet=True)),
}


class HexwarPhrasebook(Phrasebook[Battle]):
    rulebook = RULEBOOK
    log = HexwarLog
    wordings = _WORDINGS
    rules = RULES
    stats = ("ballistic_skill", "melee", "armour")
    key_meanings = _KEY_MEANINGS
    cues = _CUES
    low_passes = True
    lots = ("initiative", "stray")

    def stage(self, battle: Battle) -> Sequence[Part]:
        if not battle.waiting:
            return ["Hidden deployment"] if battle.phase is Phase.DEPLOYMENT else []
        turns = (
            line("►" * (seat == battle.waiting[0]), words.side(battle, seat))
            for seat in battle.order
        )
        return [Span(f"{battle.phase.title()} phase", "strong"), text.joined(turns, ", then ")]

    def score(self, battle: Battle, seat: Seat) -> str:
        return text.counted(battle.tokens_left(seat), "token")

    def goal(self, battle: Battle) -> str:
        limit = f"After round {battle.mission.rounds}, the side with more tokens left wins."
        return f"{battle.mission.text} {limit}"

    def peril(self, battle: Battle, seat: Seat) -> Area:
        moving, ground = evolve(battle, phase=Phase.MOVEMENT), cells(battle.board.ground)
        for unit in battle.friends(seat)[:1]:
            return area_of(cell for cell in ground if any(moves.watching(moving, unit, cell)))
        return 0

    def ground(self, battle: Battle, cell: Cell) -> str:
        terrain = battle.board.terrain(cell)
        if terrain.height >= sight.TALL:
            return "blocks sight"
        cover = [f"cover -{sight.STRENGTH[terrain.cover]}"] * (terrain.cover != "none")
        way = {Passage.OPEN: [], Passage.ROUGH: ["costs 2"]}.get(terrain.passage, ["impassable"])
        return ", ".join(cover + way)

    def condition(self, battle: Battle, figure: Figure) -> Line:
        locked = figure.on_board and attacks.engaged_with(battle, figure)
        word = "locked" if locked else "watch" if figure.id in battle.watchers else ""
        note = (
            Span(word, "warning") if word else Span("done" * self.is_spent(battle, figure), "dim")
        )
        return text.joined([note, words.hearts(figure.health_left, figure.wounds)], " ")

    def sheet(self, battle: Battle, figure: Figure) -> Iterable[Line]:
        return cards.sheet(figure.unit)

    def is_spent(self, battle: Battle, figure: Figure) -> bool:
        return figure.id in battle.acted and battle.waiting[:1] == (figure.seat,)

    def victim(self, event: Event) -> FigureId:
        return event.figure if isinstance(event, ev.Wounded) else ""

    def label(self, battle: Battle, answer: Answer) -> str:
        if isinstance(answer, Move):
            return "Move" if battle.phase is Phase.MOVEMENT else "Manoeuvre"
        if isinstance(answer, Done):
            return "End phase" if battle.round else ""
        return _LABELS.get(type(answer), "")

    def asked(self, decision: Orders, figure: FigureId) -> Line:
        battle, who = decision.battle, words.name(decision.battle, figure)
        assert isinstance(battle, Battle)
        if battle.phase is Phase.MOVEMENT:
            return line(who, f" can move {battle.figures[figure].unit.speed} tiles.")
        return line(who, " has one action.")

    def phase(self, decision: Orders) -> object:
        return super().phase(decision), getattr(decision.battle, "phase", None)

    def preview(self, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
        battle = decision.battle
        assert isinstance(battle, Battle)
        if isinstance(answer, Move):
            return _move_preview(battle, battle.figures[answer.figure], answer.at, show_odds)
        if isinstance(answer, Done) and battle.phase is Phase.ACTION:
            armed = [
                v.figure
                for v in decision.verbs()
                if v.kind in (Shoot, Melee) and decision.options(v)
            ]
            return Preview(warning=f"{', '.join(armed)} could still attack." if armed else "")
        if (attack := rules.attack_of(battle, answer)) is None:
            return Preview()
        friends = [each.id for each in attack.at_risk]
        fate = f"{'will' if attack.in_melee else 'may'} hit {' or '.join(friends)}"
        warning = f"Friendly Fire: a miss {fate}." if friends else ""
        return Preview(at_risk=friends, warning=warning, sightline=attack.tiles)

    def merit(self, battle: Battle, answer: Answer) -> float:
        if isinstance(answer, Move):
            return merit(battle, battle.figures[answer.figure], answer.at)
        chances = odds.chances if (odds := RULEBOOK.odds(battle, answer)) else {}
        harm = chances.get("hit", 0) * chances.get("wound", 0) + chances.get("kill", 0)
        return float(harm - chances.get("friendly_fire", 0))

    def alarming(self, odds: Odds) -> Iterable[str]:
        return ("friendly_fire",)


def _move_preview(battle: Battle, unit: Figure, goal: Cell, show_odds: bool) -> Preview:
    fire = moves.drawn_fire(battle, unit, goal)
    there = evolve(unit, at=goal)
    lines = list(_outlook(battle.with_figure(there), there, show_odds))
    if fire:
        lines.insert(0, line(Span("Draws Overwatch: ", "warning"), _listed(fire, show_odds)))
    return Preview(lines, moves.path(battle, unit, goal), at_risk=[each.id for each, _ in fire])


def _outlook(battle: Battle, unit: Figure, show_odds: bool) -> Iterator[Line]:
    """Whom it could hit from there, and who could hit it, if nobody else moves."""
    if foes := attacks.engaged_with(battle, unit):
        blows = [(foe, attacks.melee(battle, unit, foe)) for foe in foes]
        yield line("Locked in melee with ", _listed(blows, show_odds))
        return
    enemies = battle.enemies(unit.seat)
    gunners = [each for each in enemies if not attacks.engaged_with(battle, each)]
    mine = [(each, attacks.shot(battle, unit, each)) for each in enemies]
    theirs = [(each, attacks.shot(battle, each, unit)) for each in gunners]
    yield text.joined(
        line(heading, _listed([(who, s) for who, s in shots if s and s.number], show_odds))
        for heading, shots in (("Its shots: ", mine), ("Theirs: ", theirs))
    )
    near = (e.id for e in gunners if HEXES.distance(e.at, unit.at) <= e.unit.speed + 1)
    if chargers := ", ".join(near):
        yield line(Span(f"Near enough to lock it: {chargers}", "dim"))


def _listed(chances: Sequence[tuple[Figure, attacks.Attack]], show_odds: bool) -> Line:
    hits = [(who, Fraction(attack.number, attacks.D10)) for who, attack in chances]
    return words.likeliest(hits, show_odds)


PRESENTER = SkirmishPresenter(HexwarPhrasebook())
