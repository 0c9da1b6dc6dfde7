"""The keys that the foot of the battle screen names."""

from collections.abc import Container, Iterator

from tui.battle.controls import Controls
from tui.presenting.battle import Command, Plan
from tui.toolkit import keys
from tui.toolkit.menu import cycled

_USUAL_LABEL = len("actions")
_LETTERS = "letters"
"""Stands for the keys of the lettered choices, as if they were one action."""
_IDLE = (("confirm", "summary"), ("examine", "examine"), ("log", "look back"))


def hints(
    controls: Controls, boost: str, barred: Container[str], sandbox: bool
) -> list[tuple[str, str]]:
    """The `barred` actions would do nothing, and are left out."""
    actions = _deciding(controls, controls.plan(), boost, barred) if controls.prompt else _IDLE
    named = [(_key(controls, action), meaning) for action, meaning in actions]
    if sandbox:
        named.insert(1, (keys.key_for("reload", keys.SANDBOX), "reload"))
    return [*named, (keys.key_for("help"), "help")]


def _key(controls: Controls, action: str) -> str:
    if action == _LETTERS:
        return "".join([*controls.lettered()][:3]) + ("…" if len(controls.lettered()) > 3 else "")
    return "+/-" if action == "more" else keys.key_for(action)


def while_thinking() -> list[tuple[str, str]]:
    actions = (*_IDLE[1:], ("quit", "leave"), ("help", "help"))
    return [(keys.key_for(action), meaning) for action, meaning in actions]


def again(command: Command) -> list[tuple[str, str]]:
    """For a key that does its work only if it is pressed once more."""
    return [
        (keys.key_for(command.action), f"again: {command.label}"),
        (keys.key_for("help"), "help"),
    ]


def _deciding(
    controls: Controls, plan: Plan, boost: str, barred: Container[str]
) -> Iterator[tuple[str, str]]:
    # A footer that shifted at each cursor step would flicker, and be sent again each time.
    yield "confirm", (plan.label if plan.label and not plan.refusal else "-").ljust(_USUAL_LABEL)
    if plan.most_boost:
        yield "more", boost
    if controls.doubted:
        yield "back", "think again"
    elif command := controls.command:
        if controls.lettered():
            yield _LETTERS, "at once"
        if command.stops:
            yield "next", "next"
        yield "back", "back"
        alike = controls.usable(command.action)
        if len(alike) > 1 and command in alike:
            yield command.action, cycled(alike, command, 1).label
        yield "examine", "examine"
    elif controls.prompt and not controls.letters_wait:
        offered = controls.prompt.hints(controls.figure)
        yield from (hint for hint in offered if hint[0] not in barred)
