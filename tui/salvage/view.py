"""The salvage game as the battle screen sees it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from engine.board.cells import Area, Cell, first, holds, nearest
from engine.board.terrain import Passage
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.salvage import events as ev
from engine.salvage.orders import Commanding, Pointing, Preparing
from engine.salvage.queries import attacks, moves, sight, sites, stats, turns
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Battle, Figure
from engine.skirmish import state as shared
from engine.skirmish.decisions import Choice, Orders
from engine.skirmish.odds import Odds
from engine.skirmish.state import NOWHERE, FigureId
from tui.presenting.game import Cue, Grain
from tui.salvage import cards, previews, questions
from tui.salvage.log import PHASES, SalvageLog
from tui.salvage.order_keys import KEY_MEANINGS, WORDINGS, label
from tui.salvage.rule_names import RULES, TERMS
from tui.salvage.tab_order import TabOrder
from tui.skirmish import words
from tui.skirmish.view import Brief, Mark, Named, Preview, Region, SkirmishView
from tui.toolkit import keys, text
from tui.toolkit.text import Line, Part, Span, line

_QUIET = (
    ev.PhaseBegun,
    ev.PartBegun,
    ev.Spent,
    ev.Finished,
    ev.Engaged,
    ev.Parted,
    ev.UnlockAnswered,
    ev.Passed,
    ev.ActionsChanged,
)
_CUES: dict[type[Event], Cue] = {
    **dict.fromkeys(_QUIET, Cue(quiet=True)),
    ev.Activated: Cue(Grain.ACTIVATION, quiet=True),
    ev.Decided: Cue(Grain.ACTION, quiet=True),
    ev.PowerTried: Cue(Grain.ACTION, name="Power"),
    ev.Lobbed: Cue(Grain.ACTION, name="Grenade"),
    ev.Consulted: Cue(name="Event"),
    ev.Arrived: Cue(Grain.ACTION, name="Arrival"),
    ev.Hurt: Cue(name="Damage"),
    ev.Unlocked: Cue(name="Unlock"),
    ev.PickedUp: Cue(Grain.ACTION, name="Pick up"),
    ev.Secured: Cue(name="Loot secured"),
}
_GLYPHS = {"data": "¤", "physical": "◊"}
_EXITS = {"any": "any edge", "home": "your own way in", "opposite": "the far edge"}


class SalvageView(SkirmishView[Battle]):
    peril_name = "forced combat or hazards"
    rulebook = RULEBOOK
    wordings = WORDINGS
    rules = RULES
    key_meanings = KEY_MEANINGS
    cues = _CUES
    headings = (ev.PhaseBegun,)
    topics = questions.TOPICS
    round_name = "Turn"
    adds_modifiers = True
    defences = ("dodge", "resist")
    contests = ("fight",)
    terms = TERMS
    down_name = "stunned"
    lots = (
        *("initiative", "roll_off", "place", "victim", "order", "pack_leader", "tie", "direction"),
        *("side", "edge", "scatter", "into_combat", "loot", "linger"),
    )

    def log(self, dice: bool = True) -> SalvageLog:
        return SalvageLog(self, dice)

    def stage(self, battle: Battle) -> Sequence[Part]:
        timers = [
            Span(f"{self.rule(battle, n).name} in {due - battle.round + 1}", "warning")
            for n, due in battle.timers
        ]
        if battle.phase not in PHASES:
            return [battle.phase.title()] if not battle.round else timers
        whose = [words.side(battle, seat) for seat in battle.waiting[:1]]
        return [
            Span(PHASES[battle.phase], "strong"),
            *whose,
            "group" if battle.group else "",
            *timers,
        ]

    def score(self, battle: Battle, seat: Seat) -> str:
        return f"{len(battle.secured(seat))} secured"

    def brief(self, battle: Battle, seat: Seat) -> Brief:
        return Brief(
            goal=f"Unlock loot, pick it up, and carry it off by {_EXITS[battle.scenario.exits]}.",
            detail="A deck helps to unlock data loot, and picks help with physical loot.",
            score="One for each token secured. The most wins, and equal hauls draw.",
            end=f"When no loot or only one crew is left, or after turn {battle.scenario.turns}.",
        )

    def marks(self, battle: Battle) -> Iterator[Mark]:
        for token in battle.loose.values():
            name = f"{'Locked' if token.lock else 'Unlocked'} {token.kind} loot"
            glyph = _GLYPHS[token.kind] + ("×" if token.lock else " ")
            about = "An action and a Will roll open it." if token.lock else "An action picks it up."
            state = f"Its lock is {token.lock}." if token.lock else ""
            yield Mark(name, token.at, glyph, about, state=state)

    def regions(self, battle: Battle) -> Iterator[Region]:
        yield Region("Smoke or steam", battle.fog, "It blocks sight.", "high", "smoke")
        yield Region("Wall", battle.barriers, "A power has raised it.", "path", "barrier")
        for seat in battle.seats if battle.homes and battle.scenario.exits != "any" else ():
            about = "Loot that is carried off the board here is secured."
            yield Region("Exit", sites.exits(battle, seat), about, seats=[seat])

    def peril(self, battle: Battle, seat: Seat) -> Area:
        for figure in battle.friends(seat)[:1]:
            return (
                moves.near_enemies(battle, figure) | sites.hazards(battle)
            ) & battle.board.ground
        return 0

    def ground(self, battle: Battle, cell: Cell) -> str:
        terrain = battle.board.terrain(cell)
        way = {Passage.ROUGH: "rough", Passage.LINEAR: "can be climbed over"}.get(
            terrain.passage, ""
        )
        facts = [
            "blocks sight" if terrain.height > 1 else "",
            {"light": "soft cover", "heavy": "solid cover"}.get(terrain.cover, ""),
            way,
            f"{terrain.burns} damage" if terrain.burns else "",
            "a brink" if holds(sites.brink(battle), cell) else "",
            *(self.rule(battle, each.name).name for each in battle.veils if holds(each.area, cell)),
        ]
        return ", ".join(filter(None, facts))

    def calling(self, battle: Battle, figure: Figure) -> str:
        return cards.calling(battle.content, figure)

    def arms(self, battle: Battle, figure: Figure) -> str:
        kinds = (attacks.weapons(figure, shape) for shape in ("flame", "gun", "melee"))
        held = next(filter(None, kinds), [])
        best = max(held, key=lambda each: attacks.weapon_of(each).range, default=None)
        return best.gear.name if best else ""

    def condition(self, battle: Battle, figure: Figure) -> Line:
        states = {
            ("held", "possessed"): figure.rider,
            ("fight", "in combat"): sight.foes(battle, figure),
            ("stun", "stunned"): figure.stunned,
            ("toxin", "poisoned"): figure.poisoned,
            ("hurt", "wounded"): figure.wounded,
            ("jam", "jammed"): figure.jammed,
        }
        notes = (Span(word, "warning", said) for (word, said), holds in states.items() if holds)
        note = next(notes, Span("done" if figure.turn.over else "", "dim"))
        load = battle.load(figure)
        loot = Span(_GLYPHS[load.kind], "moxie", f"carrying {load.kind} loot,") if load else ""
        return text.joined([loot, note, text.health(figure.health, f"♥{figure.health}")], " ")

    def sheet(self, battle: Battle, figure: Figure) -> Iterable[Line]:
        return cards.figure_sheet(battle.content, figure)

    def is_spent(self, battle: Battle, figure: Figure) -> bool:
        return figure.turn.over

    def is_down(self, battle: Battle, figure: Figure) -> bool:
        return figure.stunned

    def victim(self, event: Event) -> FigureId:
        return event.figure if isinstance(event, ev.Hurt) else ""

    def loss(self, battle: Battle, event: Event) -> int | str:
        return event.amount if isinstance(event, ev.Hurt) else 0

    def label(self, battle: Battle, answer: Answer) -> str:
        return label(battle, answer, lambda name: self.rule(battle, name).name)

    def about(self, battle: Battle, answer: Answer) -> str:
        return previews.about(battle, answer)

    def asked(self, decision: Orders, figure: FigureId) -> Line:
        if isinstance(decision, Pointing):
            return line(questions.pointing(decision))
        who = words.name(decision.battle, figure)
        if not isinstance(decision, Commanding):
            return line(who, " can try a power before the game, once each.")
        choices, battle = decision.choices(figure), decision.battle
        turn, left = choices.figure.turn, turns.left(choices.figure)
        if choices.joining:
            return line(who, f" moves first, or stays put. {_others(decision, figure)}".rstrip())
        if turn.power_move == "made":
            return line(who, " has moved, and now tries a power.")
        if not left:
            return line(who, " has a Power Move left." if turn.power_move else " has no actions.")
        reach = moves.budget(battle, choices.figure, 1) // 2
        if not turns.can_act(choices.figure):
            return line(who, f" has only a move left, which goes {reach}.")
        move = "and is in combat" if choices.engaged else f"and its next move goes {reach}"
        leads = (
            not battle.activated and turns.officer(battle, decision.seat) is battle.figures[figure]
        )
        room = min(len(battle.followers or ()), stats.limit(choices.figure, "followers"))
        following = f" {text.counted(room, 'soldier')} may act with it." if leads and room else ""
        return line(who, f" has {text.counted(left, 'action')}, {move}.{following}")

    def phase(self, decision: Orders) -> object:
        """A key for the phase. Each move of a group changes it, so the next mover is picked."""
        battle = _own(decision.battle)
        moved = len(battle.activated) if battle.group == "moving" else 0
        return super().phase(decision), battle.phase, moved

    def focus(self, decision: Orders) -> Cell | None:
        if isinstance(decision, Preparing) and len(officers := decision.figures()) == 1:
            # The cursor would stay where the last token was put.
            return decision.battle.figures[officers[0]].at
        if not isinstance(decision, Pointing):
            return None
        battle = decision.battle
        if decision.targets or decision.subject in ("place_loot", "spawn"):
            return None
        start = battle.figures.get(decision.about) or battle.figures[decision.figure]
        area = decision.area & ~battle.occupied or decision.area
        if decision.subject in ("grenade", "flame", "strike_at"):
            area = decision.area & battle.hostile_to(decision.seat) or area
        return nearest(area, start.at if start.at != NOWHERE else first(area))

    def preview(self, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
        return previews.preview(_own(decision.battle), decision, answer, show_odds)

    def tab_order(self, battle: Battle, figure: FigureId) -> Callable[[Answer], float]:
        return TabOrder(battle, figure)

    def question(self, decision: Choice, show_odds: bool) -> tuple[str, Sequence[Line]]:
        return questions.question(_own(decision.battle), decision)

    def choice(self, decision: Choice, answer: Answer) -> Part:
        return questions.row(_own(decision.battle), decision, answer)

    def rule(self, battle: shared.Battle[Any], name: str) -> Named:
        reward = _own(battle).scenario.rewards.get(name)
        return Named(reward.name) if reward and name not in RULES else super().rule(battle, name)

    def alarming(self, odds: Odds) -> Iterable[str]:
        return "friendly_fire", "hurt_back", "killed"


def _others(decision: Commanding, figure: FigureId) -> str:
    """Who else could still join a group's moves."""
    figures = decision.battle.figures
    rest = [name for name in decision.figures() if name != figure and not figures[name].turn.begun]
    return f"{keys.key_for('next')} picks who else joins: {', '.join(rest)}." if rest else ""


def _own(battle: shared.Battle[Any]) -> Battle:
    assert isinstance(battle, Battle)
    return battle
