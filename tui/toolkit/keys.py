"""What each key means. A key is its character, or a name such as "enter" or "shift+up"."""

from collections.abc import ItemsView, Iterator, Mapping
from contextvars import ContextVar
from string import ascii_uppercase, punctuation
from typing import NamedTuple

from engine.kernel.spelling import unknown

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
_LETTERS = "ASDFGQWZXV"
BACK = ("escape", "backspace")
UP = ("up", "k", "shift+tab")
DOWN = ("down", "j", "tab")
LEFT = ("left", "h")
RIGHT = ("right", "l")


class Binding(NamedTuple):
    keys: tuple[str, ...]
    meaning: str


_USUAL: Mapping[str, Binding] = {
    "confirm": Binding(("enter",), "do the obvious thing here, as the footer says"),
    "next": Binding(("tab",), "the next figure, target or good destination"),
    "previous": Binding(("shift+tab",), "the one before"),
    "back": Binding(BACK, "back one level"),
    "move": Binding(("m",), "move; again, to leave the board"),
    "ride": Binding(("M",), "move everyone toward the cursor, if no enemy is in sight"),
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
    "intentions": Binding(("P",), "show or hide every enemy's path and target"),
    "overview": Binding(("O",), "the whole board as a map; again, to zoom in"),
    "log": Binding(("v",), "look back, step by step; again, for the whole log"),
    "build": Binding(("I",), "the run's Keepsakes and Talents, and what each has done"),
    "orders": Binding(("s",), "standing orders and settings"),
    "tip": Binding(("t",), "a tip from the bot"),
    "autoplay": Binding(("g",), "let the bot finish the round"),
    "help": Binding(("?",), "keys, legend and rules"),
    "concede": Binding(("Q",), "concede a battle between rival sides, on anyone's turn"),
    "quit": Binding(("q",), "leave; the game is already saved"),
}
SANDBOX: Mapping[str, Binding] = {
    "reload": Binding(("R", "f5"), "read the packs again, and restart this battle"),
}
_FIXED = ("confirm", "back", "previous", "help")
_ADDED = ("overview", "intentions", "build", "concede")
"""Actions newer than 1.0. Stored settings may have given their keys to others."""
_IN_USE: ContextVar[Mapping[str, Binding]] = ContextVar("keys", default=_USUAL)


class _InUse(Mapping[str, Binding]):
    """The keys of the player whose shell is running. A server runs many, a thread each."""

    def __getitem__(self, action: str) -> Binding:
        return _IN_USE.get()[action]

    def __iter__(self) -> Iterator[str]:
        return iter(_USUAL)

    def __len__(self) -> int:
        return len(_USUAL)

    def items(self) -> ItemsView[str, Binding]:
        return _IN_USE.get().items()


BATTLE: Mapping[str, Binding] = _InUse()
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
    "find": Binding(("f",), "jump to a kind of event, a side's losses or a figure"),
    "search": Binding(("/",), "search the whole game's log for some words"),
    "find_next": Binding(("n",), "the next hit"),
    "find_previous": Binding(("N",), "the one before"),
    "find_all": Binding(("F",), "list every hit"),
    "bookmark": Binding(("a",), "add a bookmark, with any note, or change its note"),
    "bookmarks": Binding(("A",), "list the bookmarks"),
    "why": Binding(("x", "w", "enter"), "why? the dice, the odds and the rules of this step"),
    "log": Binding(("v",), "the whole log, up to here"),
    "picture": Binding(("p",), "save a picture of this step"),
    "help": Binding(("?",), "these keys"),
    "quit": Binding((*BACK, "q"), "back"),
}
REPLAY: Mapping[str, Binding] = {
    **_STEPPING,
    "overview": Binding(("O", "o"), "the whole board as a map; again, to zoom in"),
    "review": Binding(("r",), "the review: the chance to win, and the moments that moved it"),
    "next_moment": Binding(("m", "tab"), "the next such moment"),
    "previous_moment": Binding(("M", "shift+tab"), "the one before"),
    "luck": Binding(("d",), "each side's dice against expectation"),
    "branch": Binding(("b",), "play from here, in a new battle with fresh dice"),
}
CAMPAIGN_REPLAY: Mapping[str, Binding] = {
    **_STEPPING,
    "next": Binding(RIGHT, "the next choice, or into a battle"),
    "next_activation": Binding(("down", "j"), "the next stop on the trail"),
    "next_round": Binding(("]", "pagedown"), "the next job"),
    "review": Binding(("r",), "review the latest battle"),
}
PARTY: Mapping[str, Binding] = {
    "talk": Binding(("T",), "send a line of chat"),
    "point": Binding(("!",), "point at the cell under the cursor"),
    "look": Binding(("@",), "put the cursor where someone has pointed"),
    "menu": Binding(("C",), "the company menu"),
}
_LABELS = {"escape": "Esc", " ": "Space", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def action_of(key: str, bindings: Mapping[str, Binding] = BATTLE) -> str | None:
    return next((action for action, binding in bindings.items() if key in binding.keys), None)


def letters() -> list[str]:
    """The keys for a lettered list: capitals under the left hand, but none that has an action."""
    # No battle that has lettered lists can be conceded.
    taken = {key for name, each in _IN_USE.get().items() if name != "concede" for key in each.keys}
    return [key for key in _LETTERS if key not in taken]


def label(key: str) -> str:
    return _LABELS.get(key, key if len(key) == 1 else key.title())


def key_for(action: str, bindings: Mapping[str, Binding] = BATTLE) -> str:
    """The first key of an action, as the footer names it."""
    return label(bindings[action].keys[0])


def rebindable() -> list[str]:
    return [action for action in _USUAL if action not in _FIXED]


def reserved(key: str) -> str | None:
    """Why a key cannot be given to an action, if it cannot."""
    if key in CURSOR or (len(key) == 1 and key in FIGURES):
        return f"{label(key)} moves the cursor or picks a figure."
    others = [_USUAL[action] for action in _FIXED] + [*PARTY.values(), *SANDBOX.values()]
    if use := next((each.meaning for each in others if key in each.keys), None):
        return f"{label(key)} is kept for this: {use}."
    if not (key == "tab" or (len(key) == 1 and key.isprintable())):
        return "Only Tab, Space and keys that type a character get through every terminal."
    return None


def _with(changed: Mapping[str, str]) -> dict[str, Binding]:
    """An action's spare keys go too, if it is changed or another action has taken them.

    A newer action whose key has been taken gets a free one.
    """
    used = {*changed.values(), *(key for each in _USUAL.values() for key in each.keys)}
    free = (key for key in ascii_uppercase + punctuation if key not in used and not reserved(key))
    displaced = (
        action
        for action, binding in _USUAL.items()
        if action in _ADDED and action not in changed and binding.keys[0] in changed.values()
    )
    changed = {**changed, **dict(zip(displaced, free, strict=False))}
    return {
        action: binding._replace(
            keys=(changed[action],)
            if action in changed
            else (binding.keys[0], *(k for k in binding.keys[1:] if k not in changed.values()))
        )
        for action, binding in _USUAL.items()
    }


def rebound(changed: Mapping[str, str], action: str, key: str) -> dict[str, str]:
    """The changes with one more. Whatever had that key gets this action's old one."""
    now = {name: each.keys[0] for name, each in _with({} if fault(changed) else changed).items()}
    now |= {name: now[action] for name in now if now[name] == key} | {action: key}
    return {name: each for name, each in now.items() if each != _USUAL[name].keys[0]}


def fault(changed: Mapping[str, str]) -> str | None:
    """What is wrong with keys that were changed in the settings file, if anything."""
    for action, key in changed.items():
        if action not in rebindable():
            return unknown("action", action, rebindable())
        if reason := reserved(key):
            return f"{action}: {reason}"
        if rival := next(
            (n for n, b in _with(changed).items() if n != action and key in b.keys), None
        ):
            return f"{action} and {rival} both have the key {label(key)}."
    return None


def bindings(changed: Mapping[str, str]) -> Mapping[str, Binding]:
    """The battle keys with a player's changes, or the usual ones if any change is invalid."""
    return _USUAL if fault(changed) else _with(changed)


def use(chosen: Mapping[str, Binding]) -> None:
    _IN_USE.set(chosen)
