"""The frontier's list of lessons, which leads out to the trail."""

from functools import partial

from engine.frontier.campaign.new_campaign import lengths
from engine.frontier.definitions.teaching import Lesson
from engine.frontier.lessons import FrontierScene
from engine.frontier.state import Battle
from tui.menus.launch import start_campaign
from tui.toolkit.menu import Item
from tui.tutorial.lesson_list import LessonList

_MISHAPS = {
    "wiped_out": "The whole Posse is Nixed. It happens.",
    "left": "Everyone has left, and the job is not done.",
    "out_of_time": "The last Round has gone by, and the job is not done.",
}


class FrontierLessons(LessonList):
    def scene(self, lesson: Lesson) -> FrontierScene:
        return FrontierScene(self._content, lesson)

    def mishap(self, battle: Battle) -> str:
        assert battle.outcome is not None
        return _MISHAPS.get(battle.outcome.reason, battle.outcome.detail)

    def real_game(self) -> Item:
        trail = self._content.trail[lengths(self._content)[0]]
        ride = partial(start_campaign, self.shell, self._rulebook)
        return Item(f"Ride out: {trail.name}", ride, about=["The rest is learned on the trail."])
