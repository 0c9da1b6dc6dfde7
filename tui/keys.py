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
    "log": Binding(("v",), "the whole log"),
    "orders": Binding(("s",), "standing orders and settings"),
    "tip": Binding(("t",), "a tip from the bot"),
    "autoplay": Binding(("g",), "let the bot finish the round"),
    "help": Binding(("?",), "keys, legend and rules"),
    "quit": Binding(("q",), "leave; the game is already saved"),
}
_ACTIONS = {key: action for action, binding in BATTLE.items() for key in binding.keys}


def action_of(key: str) -> str | None:
    return _ACTIONS.get(key)


def label(key: str) -> str:
    return key if len(key) == 1 else {"escape": "Esc"}.get(key, key.title())


def key_for(action: str) -> str:
    """The first key of an action, as the footer names it."""
    return label(BATTLE[action].keys[0])
