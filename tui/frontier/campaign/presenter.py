"""The Homestead campaign as the shared pages see it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from engine.frontier.campaign import decisions, road_decisions
from engine.frontier.campaign.draft import Drafting
from engine.frontier.campaign.reward_decisions import Picking
from engine.frontier.campaign.state import Campaign, Phase
from engine.kernel.events import Event
from tui.campaign.controller import CampaignController, CampaignPages
from tui.frontier.campaign import (
    build_sheet,
    campfire,
    chronicle,
    draft,
    ending,
    entrance,
    job_board,
    log,
    outfit,
    reckoning,
    replaying,
    reward,
    road,
    spoils,
    town,
    trail,
)
from tui.frontier.campaign.trail_map import whereabouts
from tui.presenting.log import Log
from tui.toolkit.shell import Page
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line

_BEFORE_THE_RECKONING = (Phase.POSTING, Phase.BOARD, Phase.OUTFIT, Phase.RIDING, Phase.SETBACK)


class HomesteadPresenter(CampaignPages[Campaign]):
    cues = replaying.CUES

    def status(self, state: Campaign) -> str:
        founders = " and ".join(each.name for each in state.pioneers.values() if each.founder)
        status = ": ".join(self.outline(state))
        return f"{founders}, {status}" if founders else status

    def outline(self, state: Campaign) -> tuple[str, str]:
        if not any(each.founder for each in state.pioneers.values()):
            return state.trail.name, "the draft"
        progress = f"job {len(state.chapters) + 1}"
        if state.trail.lands and not state.ending:
            return state.trail.name, whereabouts(state) or "setting out"
        if state.ending:
            progress = "won" if state.ending == "homestead" else "lost"
        return state.trail.name, f"Rep {state.rep}, {progress}"

    def scene(self, state: Campaign) -> object:
        if state.phase is Phase.DRAFT:
            return state.phase, state.turn, len(state.pioneers), state.purses
        leaderless = [seat for seat in state.seats if not state.marshal(seat)]
        owed = (leaderless, state.spoils) if state.phase is Phase.SPOILS else None
        stop = state.phase, state.turn, state.road
        return stop, state.battles, len(state.seats), owed, state.rewards

    def build(self, state: Campaign) -> Sequence[Line]:
        return build_sheet.of_everyone(state) if build_sheet.is_kept(state) else ()

    def page(self, controller: CampaignController[Campaign]) -> Page:
        match controller.decision:
            case None:
                return ending.Ending(controller)
            case road_decisions.Travelling(road=way):
                at_boss = way.ahead[way.ways[0]].kind == "boss"
                return (entrance.BossEntrance if at_boss else road.MapPage)(controller)
            case road_decisions.Camping():
                return campfire.Campfire(controller)
            case Picking():
                return reward.RewardPage(controller)
            case Drafting():
                return draft.Draft(controller)
            case decisions.Choosing():
                return job_board.JobBoard(controller)
            case decisions.Shopping():
                return town.Town(controller)
            case decisions.Outfitting():
                return outfit.Outfit(controller)
            case decisions.Retrying():
                return reckoning.Setback(controller)
            case decisions.Succeeding():
                return spoils.Succession(controller)
            case decisions.Claiming():
                return spoils.Spoils(controller)
        if controller.state.phase is Phase.REVIEW:
            return reckoning.Reckoning(controller)
        return trail.TrailEvent(controller)

    def log(self) -> Log[Campaign]:
        return log.CampaignLog()

    def why(
        self, story: Sequence[tuple[Campaign, Event]], earlier: Sequence[Event]
    ) -> Sequence[Line]:
        """Every draw has its own line here."""
        return [said for before, event in story if (said := log.sentence(before, event))]

    def landmark(self, before: Campaign, event: Event) -> Span | None:
        return replaying.landmark(before, event)

    def moment(self, state: Campaign) -> str:
        if state.trail.lands:
            return whereabouts(state) or "setting out"
        return f"job {len(state.chapters) + (state.phase in _BEFORE_THE_RECKONING)}"

    def cast(self, state: Campaign) -> Mapping[str, Line]:
        return {str(each.id): line(each.known_as) for each in state.pioneers.values()}

    def involved(self, event: Event) -> Collection[str]:
        return replaying.involved(event)

    def tableau(self, state: Campaign, width: int, styles: Styles) -> Sequence[Line]:
        return list(replaying.tableau(state, width, styles))

    def chronicle(self, story: Iterable[tuple[Campaign, Event]], end: Campaign) -> Sequence[Line]:
        return chronicle.chronicle(story, end)


PRESENTER = HomesteadPresenter()
