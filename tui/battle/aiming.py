"""Keys that change the aim and give no order. What they return is a notice, or empty."""

from collections.abc import Sequence

from attrs import evolve

from engine.kernel.decisions import Answer
from tui.battle.controls import Controls
from tui.presenting.battle import Prompt
from tui.toolkit import keys
from tui.toolkit.text import Line, Span, line


def step(controls: Controls, by: int) -> str:
    before = controls.figure, controls.cursor, controls.shown_choice()
    controls.step(by)
    if before != (controls.figure, controls.cursor, controls.shown_choice()):
        return ""
    return "There is no other to pick." if controls.command else "Nobody else can act."


def pick(controls: Controls, roster: Sequence[str], place: int) -> str:
    if place >= len(roster):
        return f"You have no figure {keys.FIGURES[place]}."
    return "" if controls.pick(roster[place]) else "That figure is not on the board."


def spend(controls: Controls, boost: str, by: int) -> str:
    """`boost` is the rulebook's name for what is spent, if it has such a thing."""
    before = min(controls.boost, controls.plan().most_boost)
    if not controls.spend(by):
        if not boost:
            return "These rules have nothing to spend that way."
        return f"No {boost} can be spent on this: it takes some in hand, and a roll."
    if controls.boost != before:
        return ""
    return f"That is all the {boost} it can take." if by > 0 else "None is being spent."


def at_tip(controls: Controls, prompt: Prompt, answer: Answer, why: Line) -> None:
    """Aim as the bot would, so that Enter gives its answer."""
    figure, cell, plan = prompt.explain(answer)
    controls.pick(figure)
    controls.put_cursor(cell or controls.cursor)
    first, *rest = plan.lines or [line(plan.label)]
    controls.tip = evolve(plan, lines=[line(Span("Tip: ", "title"), first), why, *rest])
