"""The questions that come as lists, and the standing orders that can answer them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.cells import distance
from engine.kernel.decisions import Answer
from engine.skirmish.decisions import Accept, Choice, Decline
from engine.weirdos import answers as say
from engine.weirdos.orders import Weighing
from engine.weirdos.queries import uses
from engine.weirdos.state import Battle
from tui.presenting.battle import Topic
from tui.presenting.bearings import bearing
from tui.skirmish import words
from tui.skirmish.view import GAINS, MODES
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_LARGER = "with larger dice (+1DT)"
_KILLS = "its chance to put one out is {}% or more"
_SAVES = "it gains {} points of survival or more"

TOPICS = {
    "dodge": Topic("Dodge", "One Move before a shot. 1 CP, once a round.", MODES, _SAVES),
    "overwatch": Topic("Overwatch", "A shot at a mover. 1 CP, once a round.", MODES, _KILLS),
    "first_strike": Topic(
        "First Strike",
        "Striking before an attacker does. 1 CP, once a round.",
        MODES,
        "it stops the blow {}% of the time",
    ),
    "power_attack": Topic("Power Up an attack", "+1DT to shoot or fight. 1 CP.", MODES, GAINS),
    "power_defence": Topic("Power Up Defence", "+1DT when attacked. 1 CP.", MODES, _SAVES),
    "power_will": Topic("Power Up Will", "+1DT to any Will roll. 1 CP.", MODES, GAINS),
    "reply": Topic("Hitting back", "When the table allows it. It is free.", MODES, _KILLS),
    "regroup": Topic("Regroup", "+1DT to Initiative, for a CP that would be lost.", MODES, GAINS),
    "free_use": Topic("Free help", "What a trait does for free before Initiative.", MODES),
    "sacrifice": Topic(
        "Sacrifice",
        "Putting one of yours out of action before Initiative, if a trait rewards that.",
        MODES,
        "{}% of the warband are down or staggered",
    ),
}


class _Question(NamedTuple):
    title: str
    happening: str
    """About the `{figure}` and the `{target}`."""
    chance_of: str = ""
    yes: str = ""


_ASKED = {
    "dodge": _Question(
        "Dodge?", "{target} shoots at {figure}.", "It survives", "Dodge, then pick where"
    ),
    "first_strike": _Question(
        "First Strike?", "{target} attacks {figure}.", "", "Strike first, to stop it"
    ),
    "overwatch": _Question("Overwatch?", "{target} is on the move."),
    "power_attack": _Question(
        "Power Up?", "{figure} attacks {target}.", "Out of action", f"Attack {_LARGER}"
    ),
    "power_defence": _Question(
        "Power Up?", "{target} attacks {figure}.", "It survives", f"Defend {_LARGER}"
    ),
    "power_will": _Question(
        "Power Up?", "{figure} must roll Will.", "It succeeds", f"Roll {_LARGER}"
    ),
    "reply": _Question(
        "Hit back?", "{figure} has a free go at {target}.", "", "Hit back, to put it out"
    ),
    "regroup": _Question(
        "Regroup?", "The round is over.", "You win the initiative", f"Roll Initiative {_LARGER}"
    ),
    "free_use": _Question("Before Initiative", "{figure} can act for free."),
    "sacrifice": _Question("Before Initiative", "{figure} can make an example of someone."),
    "edge": _Question("Pick an edge", "You won the roll. You deploy first."),
    "start": _Question("The initiative is yours", "Who activates first?"),
    "revive": _Question("Who gets up?", "It can act from the next round."),
}
_FREE = ("reply", "free_use", "sacrifice", "edge", "start", "revive")


def question(choice: Choice, show_odds: bool) -> tuple[str, Sequence[Line]]:
    return _ASKED[choice.subject].title, list(_lines(choice, show_odds))


def _lines(choice: Choice, show_odds: bool) -> Iterator[Line]:
    battle, asked = choice.battle, _ASKED[choice.subject]
    assert isinstance(battle, Battle)
    pieces = asked.happening.replace("}", "{").split("{")
    yield line(
        *(words.name(battle, getattr(choice, p)) if at % 2 else p for at, p in enumerate(pieces))
    )
    if isinstance(choice, Weighing) and choice.goal in battle.board:
        start = battle.figures[choice.figure].at
        way = "off the board" if choice.goal == start else bearing(start, choice.goal)
        yield line(
            f"It is going {way}.", " The chances are of putting it out." if show_odds else ""
        )
    if asked.chance_of and show_odds and isinstance(choice, Weighing):
        after = text.chance(choice.before + choice.gains[0], "strong")
        best = " at best" if choice.subject == "dodge" else ""
        yield line(
            f"{asked.chance_of}: ",
            text.chance(choice.before),
            Span(" → ", spoken=" to "),
            after,
            best,
        )
    if isinstance(first := choice.listed[-1], say.Invoke):
        yield line(Span(uses.way_of(battle, first).ability.text, "dim"))
    if choice.subject not in _FREE:
        points = battle.sides[choice.seat].command_points
        yield line(Span(f"It costs a Command Point, and you have {points}.", "moxie"))


def row(choice: Choice, answer: Answer) -> Part:
    battle = choice.battle
    match answer:
        case Decline():
            return "No"
        case Accept():
            return _ASKED[choice.subject].yes
        case say.TakeEdge(edge):
            return edge.title()
        case say.Start(first):
            return "We do" if first else "They do"
        case say.Overwatch(figure, at):
            gone = distance(battle.figures[choice.target].at, at)
            when = f"after {text.counted(gone, 'step')}" if gone else "at once"
            where = bearing(battle.figures[figure].at, at)
            return line(words.name(battle, figure), f" fires {when}, when it is {where}")
        case say.Raise(figure) | say.Invoke(target=figure):
            return words.name(battle, figure)
    return ""
