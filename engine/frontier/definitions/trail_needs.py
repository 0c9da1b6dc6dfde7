"""What must be so of a campaign for an event, a choice or a job to be open."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from engine.frontier.definitions.counters import Tally
from engine.frontier.definitions.ids import CounterId, DeputyId, ImprovementId
from engine.kernel.marks import Between

Rep = Annotated[int, Between(0, 100)]


@frozen(kw_only=True)
class CounterNeed:
    """A counter that is kept on the run is within these bounds. With neither, it is above 0."""

    counter: CounterId
    """Which counter."""
    at_least: Tally | None = None
    """The lowest that it may be."""
    at_most: Tally | None = None
    """The highest that it may be."""

    @property
    def least(self) -> int:
        return int(self.at_most is None) if self.at_least is None else self.at_least

    def allows(self, value: int) -> bool:
        return self.least <= value and (self.at_most is None or value <= self.at_most)


@frozen(kw_only=True)
class Needs:
    """What must be so. With a `discipline`, the Deputy drawn for an event is of that one."""

    rep_from: Rep = 0
    """The least Rep."""
    rep_to: Rep = 100
    """The most Rep."""
    discipline: DeputyId | None = None
    """The Posse has such a Deputy."""
    improvement: ImprovementId | None = None
    """The camp has this."""
    injured: bool = False
    """The Deputy has a lasting injury."""
    outlaw: bool = False
    """There is an Outlaw at large."""
    counters: Annotated[tuple[CounterNeed, ...], Between(0, 8)] = ()
    """Each of these holds."""

    @property
    def least_counters(self) -> Mapping[str, int]:
        """The counters that must be above 0, each at the lowest value that will do."""
        return {each.counter: each.least for each in self.counters if each.least}

    def are_met_at(self, rep: int) -> bool:
        """Whether they are met outside a campaign, where there is nothing but Rep."""
        others = self.discipline or self.improvement or self.injured or self.outlaw
        return self.rep_from <= rep <= self.rep_to and not (others or self.least_counters)
