"""What makes a trail's Outlaw a nemesis: what they keep, what they say, and how they are hunted."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import asdict, field, frozen

from engine.frontier.definitions.ids import Abilities, AbilityId, AdventureId, HostileId
from engine.kernel.marks import Amount, Between, Path, Problem
from engine.kernel.spelling import unknown

PLACEHOLDER = re.compile(r"\{(\w+)\}")
NAMES = (
    "marshal",
    "place",
    "foe",
    "nickname",
    "victor",
    "met",
    "victim",
    "failure",
    "dead",
    "keepsake",
)
LONGEST_LINE = 200

Lines = Annotated[tuple[Annotated[str, Between(1, LONGEST_LINE)], ...], Between(0, 24)]


@frozen(kw_only=True)
class Taunts:
    """What the Outlaw says as a fight starts: one line from each list that applies.

    {marshal} wronged them, {place} is where the Posse had last fought, {foe} is what felled them
    there, and {victor} last beat them. {nickname} is their own. {met} is where they last fought the
    Posse, and {victim} is whom they Nixed there. {failure} is the last job that it failed, {dead}
    is one of its dead, and {keepsake} is its newest. A line that needs a name that the run lacks
    is not said, and none is said twice in a run.
    """

    left_for_dead: Lines = ()
    """At the first meeting, from one who was left for dead."""
    dismissed: Lines = ()
    """At the first meeting, from one who was dismissed."""
    quit: Lines = ()
    """At the first meeting, from one who quit."""
    passed_over: Lines = ()
    """At the first meeting, from one whom the draft passed over."""
    beaten: Lines = ()
    """From one who ran from the last meeting."""
    won: Lines = ()
    """From one who did not run, and saw the Posse lose it."""
    got_away: Lines = ()
    """From one who did not run, though the Posse won it."""
    always: Lines = ()
    """From any of them, after the other."""

    def problems(self, path: Path) -> Iterator[Problem]:
        for occasion, lines in asdict(self).items():
            for place, spoken in enumerate(lines):
                for name in PLACEHOLDER.findall(spoken):
                    if name not in NAMES:
                        fault = unknown("placeholder", name, NAMES)
                        yield Problem((*path, occasion, place), fault)


@frozen(kw_only=True)
class Nemesis:
    """An Outlaw who keeps their Talents and quirk, speaks, and outlives their first defeat."""

    abilities: Abilities = ()
    """What they have in every fight."""
    getaway: Abilities = ()
    """What they also have until they have been beaten once, except in the finale."""
    cornered: HostileId | None = None
    """The sheet whose Orders they follow after that, if not the feud's."""
    habits: Annotated[Mapping[str, AbilityId], Between(0, 48)] = field(factory=dict)
    """By its tag, what becomes of a Talent or quirk that cannot work for a Hostile."""
    taunts: Taunts = Taunts()
    """What they say."""
    grows: Amount | None = None
    """The most times that getting away unbeaten makes them grow."""
    showdown: AdventureId | None = None
    """Once beaten, they stop invading, and this takes the place of one fight in each land."""
    passed_over: Amount | None = None
    """After so many fights with no Outlaw or grudge, one whom the draft passed over bears one."""
