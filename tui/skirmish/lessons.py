"""A skirmish rulebook's list of lessons, which leads to a real battle."""

from functools import partial
from typing import Any

from engine.kernel.decisions import RefusedError
from engine.skirmish.lessons import SkirmishScene
from engine.skirmish.state import Battle
from engine.skirmish.teaching import Lesson
from tui.menus.launch import start_battle
from tui.skirmish.view import SkirmishView
from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell
from tui.tutorial.lesson_list import LessonList


class SkirmishLessons(LessonList):
    def __init__(self, shell: Shell, view: SkirmishView[Any], content: Any) -> None:
        self._view = view
        super().__init__(shell, view.rulebook, content)

    def scene(self, lesson: Lesson) -> SkirmishScene:
        scene = SkirmishScene(self._view.rulebook, self._content, lesson)
        for fault in scene.faults():
            raise RefusedError(f"With the packs that are on, {fault.message}.")
        return scene

    def mishap(self, battle: Battle[Any]) -> str:
        result = "The other side has won" if battle.outcome and battle.outcome.winners else "A draw"
        return f"{result}. The goal was this: {self._view.brief(battle, 0).goal}"

    def real_game(self) -> Item:
        fight = partial(start_battle, self.shell, self._rulebook)
        return Item("Fight a real battle", fight, about=["At once, with a ready force."])
