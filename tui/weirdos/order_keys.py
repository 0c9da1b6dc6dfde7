"""The key, the plain word and the label of each order."""

from engine.kernel.decisions import Answer
from engine.skirmish.decisions import Decline, Done
from engine.weirdos import answers as say
from engine.weirdos.queries import uses
from engine.weirdos.state import Battle, Phase
from tui.skirmish.view import ATTACKING, FIGHTING, MOVING, Wording

WORDINGS: dict[type[Answer], Wording] = {
    say.Move: MOVING,
    say.MoveAndDrop: Wording("move", "drop", "move, and lie down at the end", doing="move"),
    say.Send: MOVING,
    say.Shoot: ATTACKING,
    say.Fight: FIGHTING,
    say.PlaceToken: Wording(
        "move", "place", "put down a token, or while deploying, a figure", True
    ),
    say.Aim: Wording("overwatch", "aim", "larger dice, +1DT, for this activation's next shot"),
    say.Hustle: Wording("charge", "hustle", "one more Move, for a Command Point"),
    say.Recover: Wording("rally", "recover", "try to stop being staggered"),
    say.Stand: Wording("rally", "stand", "get up"),
    say.Lift: Wording("interact", "lift", "pick up the loot that it touches"),
    say.Invoke: Wording("interact", "use", "use a power or an item"),
    say.Disengage: Wording("withdraw", "disengage", "get out of a fight, for two actions"),
    say.Escape: Wording("withdraw", "escape", "carry loot off the nearest edge"),
    say.Hold: Wording("end", "end", "end this figure's activation"),
}
KEY_MEANINGS = {
    "move": "move in a straight line; again, to lie down at the end",
    "attack": "shoot or fight; again, for the other",
    "overwatch": "Aim",
    "charge": "Hustle: one more Move, for a Command Point",
    "rally": "Recover, or Stand",
    "interact": "pick up loot, or use a power or an item; again, for the next",
    "withdraw": "Disengage, or carry loot off the board",
    "end": "end this figure's activation",
    "end_turn": "finish deploying",
}


def label(battle: Battle, answer: Answer) -> str:
    match answer:
        case say.MoveAndDrop():
            return "Move and lie down"
        case say.Send():
            return "Move"
        case say.Invoke():
            return uses.way_of(battle, answer).name
        case say.Hold():
            return "End"
        case say.Lift():
            return "Lift loot"
        case say.PlaceToken():
            return "Place a loot box" if battle.scenario.goal == "loot" else "Place an objective"
        case Done():
            return "Anywhere" if battle.phase is Phase.TOKENS else ""
        case Decline():
            return "Stay"
    return type(answer).__name__
