"""What the rules ask, in words: lists to choose from, places to point at, and standing orders."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.kernel.decisions import Answer
from engine.kernel.standing import Mode
from engine.salvage import answers as say
from engine.salvage.orders import Pointing
from engine.salvage.state import Battle
from engine.skirmish.decisions import Accept, Choice, Decline
from tui.presenting.battle import Topic
from tui.salvage import cards
from tui.skirmish import words
from tui.skirmish.view import MODES
from tui.toolkit.text import Line, line

_HELPS = "it is {}% likely to help"
TOPICS = {
    "force_combat": Topic(
        "Force combat",
        "Stepping up to an enemy who comes within 2.",
        MODES,
        "it is {} points likelier to win than to lose",
    ),
    "held": Topic(
        "Push back",
        "After winning a fight that the enemy began.",
        MODES,
        "it is {}% likely to lose the next fight",
    ),
    "exert": Topic(
        "Exertion",
        "Paying Health to make a power work.",
        MODES,
        "it leaves {}% of the Health that could be spent",
    ),
    "reroll": Topic("Rerolls", "Fortune, and a weaker crew's rerolls.", MODES, _HELPS),
    "bribe": Topic(
        "Bribe",
        "Making a rival soldier's shot miss.",
        MODES,
        "the shot is {}% likely to stun or kill",
    ),
    "device": Topic("Gear", "Once-a-game gear that helps a roll or a power.", MODES, _HELPS),
    "scramble": Topic("Scrambler", "Shutting down a beaten robot.", MODES, _HELPS),
    "lift": Topic("Lift", "Picking up physical loot on unlocking it.", MODES, _HELPS),
    "edge": Topic(
        "Edge",
        "Picking where to start.",
        {Mode.ASK: "always ask", Mode.NEVER: "the first that is free"},
    ),
}


class _Question(NamedTuple):
    title: str
    sentence: str = ""
    """About the `{figure}` and the `{target}`."""
    no: str = ""
    yes: str = ""


_QUESTIONS = {
    "force_combat": _Question(
        "Force combat?", "{target} has come within reach of {figure}.", "Let it go", "Step up"
    ),
    "held": _Question("The fight is won", "{figure} has beaten off {target}."),
    "won": _Question("The fight is won", "{figure} has beaten {target}."),
    "exert": _Question(
        "Exert?", "{figure} has fallen short. Any Strain comes on top.", "Let it fail"
    ),
    "reroll": _Question(
        "Reroll?", "The die has gone against {figure}. The second one stands.", "Keep it"
    ),
    "bribe": _Question("Call in the bribe?", "{target} is about to shoot.", "Save it", "It misses"),
    "device": _Question("Use some gear?", "{figure} has just the thing.", "Save it"),
    "scramble": _Question(
        "Scramble it?",
        "{figure} can have {target} roll Will 20 or shut down.",
        "Do damage",
        "Scramble",
    ),
    "lift": _Question(
        "Pick it up?", "{figure} can lift it for free. It halves Move.", "Leave it", "Pick it up"
    ),
    "edge": _Question("Where to start?"),
    "cancel": _Question("Cancel which?"),
    "disarm": _Question("Destroy which?", "{target} is to lose a weapon."),
    "revive": _Question("Raise whom?"),
}
_OPTIONS = {
    "stay": "Stay in combat",
    "push": "Push it back",
    "step_back": "Step back",
    "fortune": "Spend the fortune token",
    "balancing": "Spend one of the crew's rerolls",
}
_POINTINGS = {
    "place_loot": "Place your {about} loot: in the far half, and 6 from the rest.",
    "spawn": "Place a {about}.",
    "victim": "Pick whom the scenario's event befalls.",
    "strike_at": "Pick where the scenario's event strikes.",
    "carry": "Say where {about} goes.",
    "throw_loot": "Say where the token goes.",
    "second_target": "Pick the second target.",
    "target": "Pick a target for {figure}.",
    "another": "One more of the crew can be {about}.",
    "receiver": "Say who takes the token.",
    "thrower": "Say who throws it.",
    "flame": "Aim a template.",
    "grenade": "Say where it lands.",
    "smoke": "Say where it lands.",
}


def _named(battle: Battle, name: str) -> str:
    if name in battle.figures:
        return words.name(battle, name).text
    content = battle.content
    kinds = (content.gear, content.creature, content.power, content.condition)
    return next((kind[name].name for kind in kinds if name in kind), name)


def question(battle: Battle, choice: Choice) -> tuple[str, Sequence[Line]]:
    asked = _QUESTIONS[choice.subject]
    said = asked.sentence.format(
        figure=_named(battle, choice.figure), target=_named(battle, choice.target)
    )
    about = (battle.figures[name] for name in (choice.figure, choice.target) if name)
    sheets = [line(words.name(battle, each.id), " ", cards.stat_line(each)) for each in about]
    return asked.title, [line(said), *sheets] if said else sheets


def row(battle: Battle, choice: Choice, answer: Answer) -> str:
    match answer:
        case Decline():
            return _QUESTIONS[choice.subject].no
        case Accept():
            return _QUESTIONS[choice.subject].yes
        case say.Exert(health):
            return f"Pay {health} Health"
        case say.Device(name, number):
            gear = battle.content.gear[name]
            if number >= len(gear.tweaks) or gear.rescues:
                return f"{gear.name}: +{gear.rescues_by}"
            tweak = gear.tweaks[number]
            gains = {"+{} to activate": tweak.activation, "less Strain": tweak.strain}
            gains |= {"{} stronger": tweak.strength, "{} harder to resist": tweak.resist}
            return f"{gear.name}: {', '.join(said.format(by) for said, by in gains.items() if by)}"
        case say.Option(word) if choice.subject == "edge":
            return word.title()
        case say.Option(word) if choice.subject in ("cancel", "disarm", "revive"):
            powers = battle.content.power
            return powers[word].name if choice.subject == "cancel" else _named(battle, word)
    return _OPTIONS[answer.word if isinstance(answer, say.Option) else ""]


def pointing(decision: Pointing) -> str:
    about, figure = (_named(decision.battle, each) for each in (decision.about, decision.figure))
    return decision.prompt or _POINTINGS[decision.subject].format(about=about, figure=figure)
