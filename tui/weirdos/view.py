"""The weirdos game as the battle screen sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.board.cells import Cell, disc, holds, nearest, union
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event, Modifier
from engine.skirmish import events as shared
from engine.skirmish.decisions import Choice, Orders
from engine.skirmish.odds import Check, Odds
from engine.skirmish.state import FigureId
from engine.weirdos import answers as say
from engine.weirdos import events as ev
from engine.weirdos.definitions.words import HALF_STICK
from engine.weirdos.orders import Controlling, PlacingToken, Sending
from engine.weirdos.queries import ground, scoring, uses
from engine.weirdos.queries.dice import ADDED, REROLLED, Pair
from engine.weirdos.reducer import MARK
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import LOOT, OBJECTIVE, Battle, Figure, Phase, rival
from tui.presenting.game import Cue, Grain
from tui.skirmish import words
from tui.skirmish.view import Brief, Mark, Named, Preview, Region, SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line
from tui.weirdos import cards, previews, questions, tab_order
from tui.weirdos.log import WeirdosLog
from tui.weirdos.order_keys import KEY_MEANINGS, WORDINGS, label
from tui.weirdos.rule_names import RULES, TERMS

_QUIET = (
    *(ev.PhaseBegun, ev.TurnGiven, ev.CommandGained, ev.InitiativeBoosted, ev.ActivationEnded),
    *(ev.MoveCounted, ev.RoundCleared, ev.Marked, ev.Acted),
)
_CUES: dict[type[Event], Cue] = {
    **dict.fromkeys(_QUIET, Cue(quiet=True)),
    ev.Activated: Cue(Grain.ACTIVATION, quiet=True),
    ev.ConditionSet: Cue(name="Condition"),
    ev.CommandSpent: Cue(Grain.ACTION, name="Command Point"),
    ev.Used: Cue(Grain.ACTION, name="Power or item"),
    shared.TokenTaken: Cue(Grain.ACTION, name="Loot"),
}
_TIMES = {0: "no more", 1: "once", 2: "twice"}
_UNITS = {"kills": "points", "loot": "loot", "objectives": "held"}
_GOALS = {
    "kills": (
        "Put more points of theirs out of action than they do of yours.",
        "What each enemy that is out of action cost.",
    ),
    "loot": (
        "Lift loot boxes, and carry more of them off the board than they do.",
        "One for each box that you carry off any edge.",
    ),
    "objectives": (
        f"End with more figures than they have within {HALF_STICK} cells of each objective.",
        "One for each objective that you hold at the end.",
    ),
}
"""By the scenario's goal: what to do, and what is counted."""
_SENT = {
    "dodge": "Dodges: out of sight, the shot is lost.",
    "run_for_cover": "must Run for Cover.",
    "dive_for_cover": "must Dive for Cover, and will be down.",
    "break_away": "may Break Away.",
    "shove": "is in the air.",
}
_TABLES = ("under_fire", "under_attack")


class WeirdosView(SkirmishView[Battle]):
    rulebook = RULEBOOK
    wordings = WORDINGS
    rules = RULES
    key_meanings = KEY_MEANINGS
    cues = _CUES
    topics = questions.TOPICS
    defences = ("defence", *_TABLES)
    contests = ("will",)
    unowned = ("unopposed",)
    terms = TERMS
    down_name = "down or staggered"
    lots = ("centre", "first_token", "token")

    def log(self, dice: bool = True) -> WeirdosLog:
        return WeirdosLog(self, dice)

    def stage(self, battle: Battle) -> Sequence[Part]:
        if not battle.round:
            return ["Placing tokens" if battle.phase is Phase.TOKENS else "Deployment"]
        now = battle.activation
        turn = battle.turn if battle.waiting(battle.turn) else rival(battle.turn)
        turn = battle.figures[now.figure].owner if now else turn
        return [
            line(
                "►" if seat == turn and battle.phase is Phase.ACTIVATION else "",
                words.side(battle, seat),
                Span(f" {side.command_points} CP", "moxie"),
                Span(" broken" if side.broken else "", "bad"),
            )
            for seat, side in enumerate(battle.sides)
        ]

    def score(self, battle: Battle, seat: Seat) -> str:
        return f"{scoring.score(battle, seat)} {_UNITS[battle.scenario.goal]}"

    def brief(self, battle: Battle, seat: Seat) -> Brief:
        rounds, ends_on = battle.scenario.rounds, battle.scenario.ends_on
        goal, counted = _GOALS[battle.scenario.goal]
        return Brief(
            goal=goal,
            score=f"{counted} The higher score wins, and a tie is a draw.",
            end=f"After round {rounds} on a d6 of {ends_on}+, or else after round {rounds + 1}.",
        )

    def marks(self, battle: Battle) -> Iterator[Mark]:
        for token in battle.lying():
            if token.sort == LOOT:
                yield Mark("Loot box", token.at, "$$", "Two actions lift it, from here or beside.")
            else:
                seat = scoring.holder(battle, token)
                held = "nobody" if seat is None else words.side_name(battle, seat)
                yield Mark("Objective", token.at, "◊◊", state=f"It is held by {held}.")

    def regions(self, battle: Battle) -> Iterator[Region]:
        near = union(disc(token.at, HALF_STICK) for token in battle.lying(OBJECTIVE))
        about = "The side with more figures here holds it."
        yield Region("Near an objective", near & battle.board.ground, about)

    def ground(self, battle: Battle, cell: Cell) -> str:
        board = battle.board
        kinds = {
            "blocking": ground.blocking(board),
            "obstacle": ground.obstacles(board),
            "difficult": ground.difficult(board),
            "gap": board.all & ~board.ground & ~ground.blocking(board),
        }
        return ", ".join(kind for kind, area in kinds.items() if holds(area, cell))

    def calling(self, battle: Battle, figure: Figure) -> str:
        return "leader" if figure.leader else ""

    def arms(self, battle: Battle, figure: Figure) -> str:
        return (figure.kit.gun or figure.kit.blade).name

    def condition(self, battle: Battle, figure: Figure) -> Line:
        """A weirdo's condition. Movement tokens are left out until there are enough to matter."""
        states = (["down"] if figure.down else []) + (["staggered"] if figure.staggered else [])
        parts = [
            Span(" ".join("loot" for _ in battle.carried_by(figure.id)), "objective"),
            Span(", ".join(states), "warning")
            if states
            else Span("done" if figure.activated else "", "dim"),
            Span(f"moved {figure.moved}" if figure.moved > 1 and not states else "", "dim"),
        ]
        return text.joined(parts, Span(", ", "dim"))

    def sheet(self, battle: Battle, figure: Figure) -> Iterator[Line]:
        yield cards.stats(figure.weirdo)
        yield text.joined([cards.points(figure.cost), text.counted(figure.moved, "movement token")])
        for name, ability in figure.kit.abilities.items():
            if name.startswith(MARK):
                steps = (f"{each.stat.replace('_', ' ')} {each.by:+}" for each in ability.boosts)
                yield line(Span(f"{self.rule(battle, name).name} ", "warning"), ", ".join(steps))
            elif name in figure.used:
                yield line(Span(f"{ability.name}: used up", "dim"))
            else:
                yield from cards.kit([ability])

    def is_spent(self, battle: Battle, figure: Figure) -> bool:
        return figure.activated

    def is_down(self, battle: Battle, figure: Figure) -> bool:
        return not figure.ready

    def victim(self, event: Event) -> FigureId:
        return event.figure if isinstance(event, ev.TableRead) else ""

    def loss(self, battle: Battle, event: Event) -> int | str:
        if not isinstance(event, ev.ConditionSet):
            return 0
        was = battle.figures[event.figure]
        gained = ["down"] if event.down and not was.down else []
        gained += ["staggered"] if event.staggered and not was.staggered else []
        return " and ".join(gained)

    def label(self, battle: Battle, answer: Answer) -> str:
        return label(battle, answer)

    def about(self, battle: Battle, answer: Answer) -> str:
        return uses.way_of(battle, answer).ability.text if isinstance(answer, say.Invoke) else ""

    def asked(self, decision: Orders, figure: FigureId) -> Line:
        battle, who = decision.battle, words.name(decision.battle, figure)
        assert isinstance(battle, Battle)
        match decision:
            case PlacingToken():
                return line(f"{self.label(battle, say.PlaceToken())}. Edges are picked afterwards.")
            case Sending() if decision.obstacle in battle.board:
                return line("Where does the obstacle go?")
            case Sending():
                return line(who, f" {_SENT[decision.why]} Pick a cell.")
            case Controlling():
                return line(who, " is yours for one action.")
        weirdo = battle.figures[figure]
        turn = battle.activation_of(weirdo)
        moves = min(turn.left, battle.speed(weirdo) - turn.taken.count("move"))
        need = "Recover" if weirdo.staggered else "Stand" if weirdo.down else ""
        can = f"can Move {_TIMES.get(max(moves, 0), f'{moves} times')}"
        aim = f" It has Aim +{turn.aim}DT." if turn.aim else ""
        left = text.counted(turn.left, "action")
        return line(who, f" has {left}, and {f'must {need}' if need else can}.{aim}")

    def phase(self, decision: Orders) -> object:
        return decision.seat, decision.battle.round

    def focus(self, decision: Orders) -> Cell | None:
        board = decision.battle.board
        if isinstance(decision, PlacingToken):
            return nearest(decision.area, tab_order.middle(decision.battle))
        if isinstance(decision, Sending) and decision.obstacle in board:
            return decision.obstacle
        return None

    def preview(self, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
        battle = decision.battle
        assert isinstance(battle, Battle)
        return previews.preview(decision, battle, answer, show_odds)

    def tab_priority(self, battle: Battle, answer: Answer) -> float:
        own = tab_order.priority(battle, answer)
        return super().tab_priority(battle, answer) if own is None else own

    def question(self, decision: Choice, show_odds: bool) -> tuple[str, Sequence[Line]]:
        return questions.question(decision, show_odds)

    def choice(self, decision: Choice, answer: Answer) -> Part:
        return questions.row(decision, answer)

    def rule(self, battle: Any, name: str) -> Named:
        """The rule with an id. An entry's modifiers, rerolls and auras take the entry's name."""
        return super().rule(battle, name.rpartition(":")[2])

    def check(self, battle: Battle, check: Check) -> Line | None:
        """As in "Firepower 2d10+1: Aim +1DT, Targeting Reticule +1"."""
        if check.purpose in _TABLES:
            return None

        def shown(part: Modifier) -> str:
            name = self.rule(battle, part.rule).name
            if part.rule.startswith(REROLLED):
                return f"{name} rerolls {'1s' if part.by == 1 else f'1 to {part.by}'}"
            return f"{name} {part.by:+}{'' if part.rule.startswith(ADDED) else 'DT'}"

        plus = sum(each.by for each in check.modifiers if each.rule.startswith(ADDED))
        thrown = cards.pair(Pair(check.sides, plus)) if check.dice == 2 else f"d{check.sides}"
        head = line(
            self.rule(battle, check.purpose).name.capitalize(), Span(f" {thrown}", "strong")
        )
        return text.joined([head, ", ".join(map(shown, check.modifiers))], Span(": ", "dim"))

    def alarming(self, odds: Odds) -> Iterable[str]:
        return ("friendly_fire", "backfire")
