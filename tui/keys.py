"""What each key means. A key is its character, or a name such as "enter" or "shift+up"."""

from collections.abc import Mapping
from typing import NamedTuple

LEAP = 5

_STEPS = {
    **{"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)},
    **{"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)},
    **{"y": (-1, -1), "u": (1, -1), "b": (-1, 1), "n": (1, 1)},
}
CURSOR: Mapping[str, tuple[int, int]] = _STEPS | {
    key.upper() if len(key) == 1 else f"shift+{key}": (dx * LEAP, dy * LEAP)
    for key, (dx, dy) in _STEPS.items()
}
FIGURES = "1234567890"
BACK = ("escape", "backspace")
UP = ("up", "k", "shift+tab")
DOWN = ("down", "j", "tab")
LEFT = ("left", "h")
RIGHT = ("right", "l")


class Binding(NamedTuple):
    keys: tuple[str, ...]
    meaning: str


BATTLE: Mapping[str, Binding] = {
    "confirm": Binding(("enter",), "do the obvious thing here, as the footer says"),
    "next": Binding(("tab",), "the next figure, target or good destination"),
    "previous": Binding(("shift+tab",), "the one before"),
    "back": Binding(BACK, "back one level"),
    "move": Binding(("m",), "move; again, to leave the board"),
    "attack": Binding(("f",), "fire or fight; again, for another weapon"),
    "charge": Binding(("c",), "charge"),
    "interact": Binding(("i",), "interact, use an item or reload; again, for the next"),
    "overwatch": Binding(("o",), "go on Overwatch"),
    "rally": Binding(("r",), "rally, or Focus when Stunned"),
    "withdraw": Binding(("w",), "withdraw from a Brawl"),
    "dare": Binding(("d",), "dare an Audacious Action"),
    "more": Binding(("+", "="), "spend more on the roll"),
    "less": Binding(("-", "_"), "spend less on it"),
    "repeat": Binding((".",), "attack the last target again"),
    "menu": Binding(("a",), "every action, with the reason for any that is barred"),
    "end": Binding(("e",), "end this figure's activation"),
    "end_turn": Binding(("E",), "end the whole turn"),
    "undo": Binding(("z",), "undo, back to the last roll"),
    "examine": Binding(("x",), "examine what is under the cursor"),
    "peril": Binding(("p",), "show or hide the cells that the enemy watches"),
    "log": Binding(("v",), "look back, step by step; again, for the whole log"),
    "orders": Binding(("s",), "standing orders and settings"),
    "tip": Binding(("t",), "a tip from the bot"),
    "autoplay": Binding(("g",), "let the bot finish the round"),
    "help": Binding(("?",), "keys, legend and rules"),
    "quit": Binding(("q",), "leave; the game is already saved"),
}
SANDBOX: Mapping[str, Binding] = {
    "reload": Binding(("R", "f5"), "read the packs again, and restart this battle"),
}
_STEPPING: Mapping[str, Binding] = {
    "next": Binding(RIGHT, "the next action"),
    "previous": Binding(LEFT, "the one before"),
    "next_roll": Binding((".",), "the next roll"),
    "previous_roll": Binding((",",), "the one before"),
    "next_activation": Binding(("down", "j"), "the next activation"),
    "previous_activation": Binding(("up", "k"), "the one before"),
    "next_round": Binding(("]", "pagedown"), "the next Round"),
    "previous_round": Binding(("[", "pageup"), "the one before"),
    "start": Binding(("home", "<"), "the start"),
    "end": Binding(("end", ">"), "the end"),
    "go_to": Binding(("g",), "go to a step or a moment"),
    "play": Binding((" ",), "play or pause"),
    "faster": Binding(("+", "="), "play faster"),
    "slower": Binding(("-", "_"), "play slower"),
    "find": Binding(("f", "/"), "jump to the next event of a figure or a kind"),
    "find_next": Binding(("n",), "the next such event"),
    "find_previous": Binding(("N",), "the one before"),
    "why": Binding(("x", "w", "enter"), "why? the dice, the odds and the rules of this step"),
    "log": Binding(("v",), "the whole log, up to here"),
    "picture": Binding(("p",), "save a picture of this step"),
    "help": Binding(("?",), "these keys"),
    "quit": Binding((*BACK, "q"), "back"),
}
REPLAY: Mapping[str, Binding] = {
    **_STEPPING,
    "luck": Binding(("d",), "each side's dice against expectation"),
    "branch": Binding(("b",), "play from here, in a new battle with fresh dice"),
}
CAMPAIGN_REPLAY: Mapping[str, Binding] = {
    **_STEPPING,
    "next": Binding(RIGHT, "the next choice, or into a battle"),
    "next_activation": Binding(("down", "j"), "the next stop on the trail"),
    "next_round": Binding(("]", "pagedown"), "the next job"),
}
COMPANY: Mapping[str, Binding] = {
    "talk": Binding(("T",), "send a line of chat"),
    "point": Binding(("!",), "point at the cell under the cursor"),
    "look": Binding(("@",), "put the cursor where someone has pointed"),
    "menu": Binding(("C",), "the company menu"),
}
_LABELS = {"escape": "Esc", " ": "Space", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def action_of(key: str, bindings: Mapping[str, Binding] = BATTLE) -> str | None:
    return next((action for action, binding in bindings.items() if key in binding.keys), None)


def label(key: str) -> str:
    return _LABELS.get(key, key if len(key) == 1 else key.title())


def key_for(action: str, bindings: Mapping[str, Binding] = BATTLE) -> str:
    """The first key of an action, as the footer names it."""
    return label(bindings[action].keys[0])
