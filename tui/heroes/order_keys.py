"""The key, the plain word and the label of each order."""

from engine.heroes import answers as say
from engine.heroes.state import Battle
from engine.kernel.decisions import Answer
from tui.heroes.rule_names import RULES
from tui.skirmish.view import MOVING, Wording

_FIRE = "shoot: fire 2, or fire and a name"
WORDINGS: dict[type[Answer], Wording] = {
    say.Move: MOVING,
    say.Creep: Wording("move", "creep", "a short move, after which shots at it have -1"),
    say.Jump: Wording("move", "jump", "take a run at a gap"),
    say.Climb: Wording("move", "climb", "over a high wall, or up or down a storey", True),
    say.Shoot: Wording("attack", "fire", _FIRE, True),
    say.Burst: Wording("attack", "burst", "spray an enemy and everyone next to it", doing="fire"),
    say.Launch: Wording("attack", "launch", "aim a blast, a grenade or a flame at a place"),
    say.Fight: Wording(
        "charge", "charge", "attack in Close Combat, moving first if need be", True, doing="fight"
    ),
    say.Aim: Wording("dare", "aim", "+1 to its next shot"),
    say.Watch: Wording("overwatch", "overwatch", "hold a shot for an enemy who acts this turn"),
    say.Recover: Wording(
        "rally", "recover", "roll to get up, get free, or be rid of all Shock", previewed=True
    ),
    say.Rest: Wording("rally", "rest", "two actions, to be rid of one Shock"),
    say.Reload: Wording("interact", "reload", "reload a gun"),
    say.Draw: Wording("withdraw", "draw", "take another gun in hand"),
    say.Use: Wording("interact", "use", "use a trait, gear or a power", previewed=True),
    say.Work: Wording(
        "interact", "work", "open, smash, burn, search or take what is beside it", doing="{}"
    ),
    say.Attend: Wording(
        "interact", "attend", "set up a gun, arm or drop a prop, dismount or leave"
    ),
    say.Assist: Wording(
        "interact", "assist", "free a friend, join a team, or make a deal", doing="{}"
    ),
    say.Hold: Wording("end", "end", "this figure takes no more actions"),
    say.Replan: Wording("ride", "ace", "say what your next Ace will stand for"),
    say.KeepTwo: Wording("ride", "two", "keep its Two for one kind of roll", previewed=True),
    say.Point: Wording("move", "pick", "say where it goes", True),
}
KEY_MEANINGS = {
    "move": "move; again, to creep, jump or climb",
    "attack": "shoot; again, for a Burst or another gun",
    "charge": "charge, or fight",
    "dare": "draw a bead: aim, for +1 to the next shot",
    "overwatch": "go on Overwatch",
    "rally": "recover, or rest",
    "interact": "reload, use an ability, or work on what is near",
    "withdraw": "swap weapons",
    "ride": "plan your next Ace; on a Two, first, keep it for a kind of roll",
    "end": "end this figure's go",
    "end_turn": "while placing figures, let the rest stand",
}
_LABELS: dict[object, str] = {
    say.Fight: "Fight",
    say.Watch: "Overwatch",
    say.Hold: "End",
    say.Replan: "Plan Ace",
    say.Point: "Choose where",
    "kindle": "Start a fire",
    "douse": "Fight the fire",
    "take": "Pick up",
    "set_up": "Set up the gun",
    "pack_up": "Pack up the gun",
    "abandon": "Abandon the gun",
    "leave": "Leave the board",
    "serve": "Join the team",
    "trade": "Make the deal",
}


def label(battle: Battle, answer: Answer) -> str:
    """An answer's label, or "" for one that all rulebooks share."""
    match answer:
        case say.Shoot() | say.Launch():
            return battle.content.gun[answer.gun].name
        case say.Burst():
            return "Burst"
        case say.Reload() | say.Draw():
            return f"{type(answer).__name__} {battle.content.gun[answer.gun].name}"
        case say.KeepTwo():
            return RULES[f"two:{answer.roll}"].name
        case say.Use():
            return battle.figures[answer.figure].kit.abilities[answer.ability].name
        case say.Work(_, what) | say.Attend(_, what) | say.Assist(_, what):
            return _LABELS.get(what, what.capitalize())
    own = type(answer).__name__ if type(answer) in WORDINGS else ""
    return _LABELS.get(type(answer), own)
