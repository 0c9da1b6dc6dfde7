"""The key, the plain word and the label of each order."""

from engine.hexwar.orders import Hold, Melee, Move, Shoot, Watch
from engine.hexwar.state import Battle, Phase
from engine.kernel.decisions import Answer
from engine.skirmish.decisions import Done
from tui.skirmish.view import ATTACKING, FIGHTING, MOVING, Wording

WORDINGS: dict[type[Answer], Wording] = {
    Move: MOVING,
    Shoot: ATTACKING,
    Melee: FIGHTING,
    Watch: Wording("overwatch", "overwatch", "fire at the first enemy to move next round"),
    Hold: Wording("end", "end", "this unit does nothing; end turn ends your phase"),
}
KEY_MEANINGS = {
    "move": "move; in the Action phase, Manoeuvre",
    "attack": "shoot, or strike in melee",
    "overwatch": "go on Overwatch",
    "end": "this unit does nothing in this phase",
    "end_turn": "end your part of the phase",
}
_LABELS = {Shoot: "Shoot", Melee: "Melee", Watch: "Overwatch", Hold: "Hold"}


def label(battle: Battle, answer: Answer) -> str:
    if isinstance(answer, Move):
        return "Move" if battle.phase is Phase.MOVEMENT else "Manoeuvre"
    if isinstance(answer, Done):
        return "End phase" if battle.round else ""
    return _LABELS.get(type(answer), "")
