"""Conditions, effects and Orders in plain words."""

from collections.abc import Sequence
from itertools import groupby

from engine.frontier.definitions import conditions, effects
from engine.frontier.definitions.sheets import Hostile, Instruction
from tui import text
from tui.frontier import words

_CROWDS = {"enemy": "a Pioneer", "kin": "one of its kind", "anyone": "anyone", "friend": "a friend"}
_PRIORITIES = {
    "target_of_nearest_kin": "whoever its kin are fighting",
    "most_moxie": "whoever has most Moxie",
}


def priority(entries: Sequence[effects.Priority]) -> str:
    return ", else ".join(
        _PRIORITIES.get(each, "the " + each.replace("_", " ")) for each in entries
    )


def faces(on: Sequence[int]) -> str:
    """As in "1-4, 9"."""
    runs = [
        [face for _, face in run]
        for _, run in groupby(enumerate(sorted(on)), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def instruction(sheet: Hostile, step: Instruction) -> str:
    tests = " and ".join(map(condition, step.if_))
    opening = f"If {tests}" if tests else "Otherwise" if step.otherwise else "Always"
    return f"{opening}: {_effects(sheet, step.effects)}{', and read on' if step.next else ''}."


def condition(test: conditions.Condition) -> str:
    subject = "" if test.who == "self" else "its target is "
    match test:
        case conditions.Near():
            who = _CROWDS.get(test.side, f"a {test.side}")
            who += f" ({test.at_least} or more)" if test.at_least > 1 else ""
            that = "".join(f", {condition(inner)}," for inner in test.that)
            where = "in sight" if isinstance(test, conditions.Sees) else "about"
            where = (
                f"{where} within {test.within}".removeprefix("about ")
                if test.within < 99
                else where
            )
            return f"{who}{that} is {'not ' * test.not_}{where}"
        case conditions.Round():
            span = f"{test.first} to {test.last}" if test.last < 99 else f"{test.first} or later"
            return f"it is {'not ' * test.not_}Round {span}"
        case conditions.Special():
            return f"{subject}Special is {'under' if test.not_ else 'at least'} {test.at_least}"
        case conditions.Is():
            return f"{subject}{'not ' * test.not_}a {test.part or test.type or test.side}"
        case conditions.Has():
            return f"{subject}{'not ' * test.not_}{test.trait.replace('_', ' ')}"
        case conditions.Distance():
            span = (
                f"{test.at_least} to {test.at_most}"
                if test.at_most < 99
                else f"{test.at_least} or more"
            )
            return f"its target is {'not ' * test.not_}{span} away"
        case conditions.Stands():
            place = (
                f"on {test.on.replace('_', ' ')}"
                if test.on
                else "in place"
                if test.zone
                else "up high"
            )
            return f"{subject}{'not ' * test.not_}{place}"
    return f"{subject}{'not ' * test.not_}{test.tag.replace('_', ' ')}"


def _effects(sheet: Hostile, steps: Sequence[effects.Effect]) -> str:
    times = {1: "", 2: " twice"}
    said = (_effect(sheet, step) + times.get(step.times, f" {step.times} times") for step in steps)
    return ", then ".join(said) or "nothing"


def _effect(sheet: Hostile, step: effects.Effect) -> str:
    whom = "itself" if step.who == "self" else "the target"
    match step:
        case effects.Attack():
            return f"attack with {sheet.weapons[step.with_].name}"
        case effects.Approach() | effects.Blitz():
            toward = f" {priority(step.priority)}" if step.priority else ""
            within = step.within if isinstance(step, effects.Approach) else 0
            return f"{step.tag}{toward}{f' to {within}' if within else ''}"
        case effects.Retreat():
            return "retreat"
        case effects.Wound() | effects.Heal():
            return f"{step.tag} {whom} by {step.amount}"
        case effects.Boost():
            return f"give {whom} {words.boon(step.stat, step.by)} for the {step.lasts}"
        case effects.Grant():
            return f"make {whom} {step.trait.replace('_', ' ')} for the {step.lasts}"
        case effects.Emerge():
            return f"surface {f'{step.at} from' if step.at else 'beside'} the target"
        case effects.Shell() | effects.Explode():
            what = step.weapon.replace("_", " ")
            return f"{'call down' if step.tag == 'shell' else 'set off'} {what} on {whom}"
        case effects.Lay():
            return f"leave {(step.terrain or 'bare ground').replace('_', ' ')} at {'its feet' if step.who == 'self' else whom}"
        case effects.Spawn():
            return f"bring forth a {step.name}"
        case effects.Take():
            return "pick up an objective"
        case effects.LoseMoxie():
            return f"take {step.amount} Moxie from {whom}"
        case effects.ChangeFrak():
            return f"FRAK {step.by:+} for {whom}"
        case effects.Chance():
            return f"on a die of {step.at_most} or less, {_effects(sheet, step.effects)}"
        case effects.If():
            tests = " and ".join(map(condition, step.if_))
            other = f"; if not, {_effects(sheet, step.else_)}" if step.else_ else ""
            return f"(if {tests}, {_effects(sheet, step.then)}{other})"
        case effects.Push() if step.into_peril:
            return f"force {whom} {abs(step.distance)} toward a void or hazard"
        case effects.Push():
            return f"{'push' if step.distance > 0 else 'drag'} {whom} {abs(step.distance)}"
        case effects.ChangeSpecial():
            return f"Special {step.by:+}"
        case effects.Reinforce():
            return f"call {text.counted(step.count, 'Hostile')} from the Hideout"
        case effects.Check():
            outcomes = (("passed", step.passed), ("failed", step.failed))
            said = "; ".join(f"if {how}, {_effects(sheet, then)}" for how, then in outcomes if then)
            tested = "" if step.who == "self" else "have the target "
            return f"{tested}check {step.skill.title()} ({said})"
        case effects.ForEach():
            who = _CROWDS.get(step.side, f"a {step.side}").removeprefix("a ")
            return f"for each {who} within {step.within}, {_effects(sheet, step.effects)}"
    return step.tag.replace("_", " ") + ("" if step.who == "self" else " the target")
