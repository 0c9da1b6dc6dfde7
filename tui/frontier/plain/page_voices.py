"""Which voice each of the frontier game's own pages has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from tui.campaign.controller import CampaignController
from tui.frontier.briefing import Briefing
from tui.frontier.campaign.campfire import Campfire
from tui.frontier.campaign.draft import Draft
from tui.frontier.campaign.ending import Ending
from tui.frontier.campaign.entrance import BossEntrance
from tui.frontier.campaign.job_board import JobBoard
from tui.frontier.campaign.list_scene import ListScene
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.reckoning import Reckoning, Setback
from tui.frontier.campaign.reward import RewardPage
from tui.frontier.campaign.road import MapPage
from tui.frontier.campaign.spoils import Spoils
from tui.frontier.campaign.town import Town
from tui.frontier.campaign.trail import TrailEvent
from tui.frontier.plain import list_scenes, results, rewards, road, scenes
from tui.frontier.plain.draft_voice import DraftVoice
from tui.plain.listing import Listing, Option
from tui.presenting.voice import Speaker, Voice, Word
from tui.toolkit.shell import Page
from tui.toolkit.text import Part


class BriefingVoice(Listing):
    def __init__(self, speaker: Speaker, page: Briefing) -> None:
        super().__init__(speaker)
        self._page = page

    def title(self) -> Part:
        return "Briefing"

    def intro(self) -> Iterable[Part]:
        return self._page.lines

    def options(self) -> Sequence[Option]:
        return [Option("Ride out", partial(self._page.press, "enter"))]

    def words(self) -> Mapping[str, Word]:
        return {**super().words(), "back": Word(lambda _: self._page.press("escape"), "not yet")}


_VOICES: Sequence[tuple[type[Page], Callable[[Speaker, Any], Voice]]] = (
    (Briefing, BriefingVoice),
    (CampaignController, results.ControllerVoice),
    (Draft, DraftVoice),
    (JobBoard, scenes.BoardVoice),
    (MapPage, road.MapVoice),
    (BossEntrance, road.EntranceVoice),
    (Campfire, road.CampfireVoice),
    (RewardPage, rewards.RewardVoice),
    (Spoils, scenes.SpoilsVoice),
    (Setback, scenes.SetbackVoice),
    (TrailEvent, scenes.TrailVoice),
    (Reckoning, results.ReckoningVoice),
    (Ending, results.EndingVoice),
    (Town, list_scenes.TownVoice),
    (PossePage, list_scenes.PosseVoice),
    (ListScene, list_scenes.ListSceneVoice),
)
"""A subclass comes before its base."""


def voice(speaker: Speaker, page: Page) -> Voice | None:
    return next((make(speaker, page) for kind, make in _VOICES if isinstance(page, kind)), None)
