"""What happens in any campaign between forces, and how that changes it."""

from typing import Any, ClassVar

from attrs import evolve, frozen

from engine.kernel.events import Conceded, Event
from engine.kernel.marks import Id
from engine.kernel.reducing import Reducer
from engine.skirmish.campaign.state import (
    HOMECOMING,
    OVER,
    AnyCampaign,
    Chair,
    Chapter,
    Tally,
)


class CampaignEvent(Event):
    """A rulebook's own family starts with a copy of these `variants`."""

    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}

    @property
    def seat(self) -> int | None:
        """The side that it is about, if it has a field of this name. Otherwise it is None."""
        return None


@frozen
class StageBegun(CampaignEvent):
    stage: Id
    seat: Chair = 0


@frozen
class GamePosted(CampaignEvent):
    scenario: Id


@frozen
class GameFought(CampaignEvent):
    reveals = True

    tally: Tally


@frozen
class Amended(CampaignEvent):
    """The answer just before has brought the campaign up to date with its packs."""

    reveals = True


REDUCER = Reducer[AnyCampaign]()


@REDUCER.to
def stage_begun(run: AnyCampaign, event: StageBegun) -> AnyCampaign:
    return evolve(run, stage=event.stage, turn=run.seats[event.seat])


@REDUCER.to
def game_posted(run: AnyCampaign, event: GamePosted) -> AnyCampaign:
    if event.scenario not in run.content.scenario:
        raise KeyError(event.scenario)
    return evolve(run, scenario=event.scenario, posted=run.posted + 1)


@REDUCER.to
def game_fought(run: AnyCampaign, event: GameFought) -> AnyCampaign:
    if len(event.tally.scored) != len(run.sides):
        raise ValueError("there must be a score for each side")
    chapters = (*run.chapters, Chapter(run.scenario, event.tally))
    return evolve(run, chapters=chapters, stage=HOMECOMING)


@REDUCER.to
def conceded(run: AnyCampaign, event: Conceded) -> AnyCampaign:
    return evolve(run, conceded=run.seats[event.seat], stage=OVER)
