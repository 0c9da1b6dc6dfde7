"""The key, the plain word and the label of each order."""

from collections.abc import Callable

from engine.kernel.decisions import Answer
from engine.salvage import answers as say
from engine.salvage.state import Battle, Phase
from engine.skirmish.decisions import Done
from tui.skirmish.view import ATTACKING, FIGHTING, MOVING, Wording

_USE = Wording(
    "interact",
    "use",
    "unlock, pick up or drop loot, clear a jam, or use gear",
    previewed=True,
    doing="{}",
)
_POWER = Wording("dare", "power", "try a power", previewed=True, doing="try it")
_THROW = Wording("attack", "throw", "aim a grenade or a flame")
WORDINGS: dict[type[Answer], Wording] = {
    say.Move: MOVING,
    say.Jump: Wording("move", "jump", "jump something, after a straight run"),
    say.Run: Wording("rally", "run", "Run For It: 3, whatever would slow it, and nothing else"),
    say.PowerMove: Wording(
        "ride", "stride", "a Power Move of 3, before or after a power", doing="move"
    ),
    say.Leave: Wording("withdraw", "leave", "go off the board, which secures any loot"),
    say.Point: Wording("move", "place", "say where something goes", True),
    say.Pick: Wording("attack", "choose", "say whom a rule is for", True),
    say.Shoot: ATTACKING,
    say.Fight: FIGHTING,
    say.Lob: _THROW,
    **dict.fromkeys((say.Spray, say.ShootWall), _THROW._replace(doing="fire")),
    **dict.fromkeys((say.Unlock, say.PickUp, say.Drop, say.Clear, say.Work), _USE),
    say.UseGear: _USE._replace(doing="use"),
    say.UsePower: _POWER,
    say.Release: _POWER._replace(doing="release"),
    say.Group: Wording("overwatch", "group", "declare a group activation"),
    say.Hold: Wording("end", "end", "end this activation; end turn ends your part of the phase"),
}
KEY_MEANINGS = {
    "move": "move, by one action or two; again, to jump",
    "attack": "shoot, fight or throw; again, for another weapon",
    "interact": "unlock, pick up, drop, clear a jam or use gear; again, for the next",
    "dare": "try a power; again, for the next",
    "ride": "a Power Move, before or after a power",
    "rally": "Run For It",
    "withdraw": "leave the board, and secure any loot",
    "overwatch": "declare a group activation",
    "end_turn": "end your part of the phase",
}
LABELS = {
    say.Move: "Move",
    say.Jump: "Jump",
    say.Run: "Run",
    say.PowerMove: "Power Move",
    say.Leave: "Leave",
    say.ShootWall: "Shoot the wall",
    say.Drop: "Drop loot",
    say.Release: "Release",
    say.Group: "Group",
    say.Point: "Choose this spot",
    say.Pick: "Choose",
}
_MODES = {
    "": "",
    "split": ", split",
    "sustained": ", sustained",
    "hotshift": ", hotshift",
    "overcharge": ", overcharged",
}


def label(battle: Battle, answer: Answer, name_of: Callable[[str], str]) -> str:
    gear = battle.content.gear
    match answer:
        case say.Shoot():
            return gear[answer.weapon].name + _MODES[answer.mode]
        case say.Spray():
            return gear[answer.weapon].name
        case say.Lob():
            launched = " (launcher)" if gear[answer.weapon].type == "grenade_launcher" else ""
            return ("Smoke" if answer.smoke else "Grenade") + launched
        case say.Fight():
            return "Fight its rider" if answer.rider else "Fight"
        case say.Clear():
            return f"Clear {gear[answer.weapon].name}"
        case say.Unlock() | say.PickUp():
            verb = "Unlock" if isinstance(answer, say.Unlock) else "Pick up"
            return f"{verb} {battle.loot[answer.token].kind} loot"
        case say.UsePower() | say.UseGear():
            own = (
                battle.content.power[answer.power]
                if isinstance(answer, say.UsePower)
                else gear[answer.gear].uses[answer.use]
            )
            return own.name + (f": {name_of(answer.option)}" if answer.option else "")
        case say.Work():
            return battle.scenario.levers[answer.lever].name
        case say.Hold():
            joins = battle.group == "moving" and not battle.figures[answer.figure].turn.begun
            return "Stay put" if joins else "End"
        case Done() if battle.waiting and battle.round:
            return "End phase"
        case Done() if battle.phase not in (Phase.DEPLOYMENT, Phase.PREPARATION):
            return "Choose for me"
    return LABELS.get(type(answer), "")
