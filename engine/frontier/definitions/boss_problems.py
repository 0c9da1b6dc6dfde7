"""Mistakes in phases, speech, marks and rising."""

import re
from collections.abc import Iterator

from engine.frontier.definitions import bosses
from engine.frontier.definitions.kit import Ability
from engine.frontier.definitions.sheets import Hostile
from engine.kernel.marks import Path, Problem
from engine.kernel.spelling import unknown


def of_phases(path: Path, hostile: Hostile) -> Iterator[Problem]:
    if hostile.phases and not hostile.lone:
        yield Problem((*path, "phases"), "only a sheet with lone = true can have phases")
    above, taken = hostile.profile.health, {"engaged", "provoked", *hostile.orders}
    for place, phase in enumerate(hostile.phases):
        here = (*path, "phases", place)
        if phase.health >= above:
            yield Problem((*here, "health"), f"this must be less than the {above} before it")
        for name in sorted(taken & phase.orders.keys()):
            yield Problem((*here, "orders", name), "another Order of this sheet has this id")
        above, taken = phase.health, taken | phase.orders.keys()


def of_effect(
    path: Path, effect: bosses.Say | bosses.Mark | bosses.Rise, entry: object
) -> Iterator[Problem]:
    """`entry` is the one that the effect is written in."""
    match effect:
        case bosses.Say():
            for place, spoken in enumerate(effect.lines):
                for name in re.findall(r"\{(\w+)\}", spoken):
                    if name not in bosses.SPEECH_NAMES:
                        fault = unknown("placeholder", name, bosses.SPEECH_NAMES)
                        yield Problem((*path, "lines", place), fault)
        case bosses.Mark(shape="line" | "cone", who="self"):
            yield Problem((*path, "who"), f'a {effect.shape} needs who = "target" to point at')
        case bosses.Rise():
            own = entry.effects if isinstance(entry, Ability) and entry.when == "nixed" else ()
            if effect is not bosses.rise_among(own) or effect.who != "self":
                fault = '"rise" goes once, for "self", straight in an ability with when = "nixed"'
                yield Problem((*path, "do"), fault)
