"""A player who does just what the tutorial says, and knows nothing else."""

import re

from engine.board.cells import cells
from tests.support.player import Player
from tests.support.scene import library
from tui.battle.dialogs import Question
from tui.toolkit import keys

_INSTRUCTION = re.compile(r"[Aa]rrow keys|\{(\w+)\}")
_PATIENCE = 60


class Pupil(Player):
    def school(self):
        return self.title().press("down", "enter")

    def lesson(self, place):
        """The way out to the trail is listed before the optional lessons."""
        place += list(library().content.lesson.values())[place].optional
        return self.school().press("home", *["down"] * place, "enter")

    @property
    def tutor(self):
        return self.page.coach

    def obey(self):
        """Press the keys that the step names, in order, and take only the FRAK it asks for."""
        tutor = self.tutor
        step = tutor.step
        for instruction in _INSTRUCTION.finditer(step.text):
            if tutor.is_finished or (tutor.step is not step and self.shell.pages[-1] is self.page):
                return
            if action := instruction[1]:
                self.press(keys.BATTLE[action].keys[0])
            else:
                self._go_to_the_mark()
            while isinstance(self.shell.pages[-1], Question):
                wanted = any(sign.event == "frak_spent" for sign in tutor.step.until)
                self.press("enter" if wanted else "escape")

    def finish(self, lost=None):
        """Obey to the end, calling `lost` if that does nothing. Gives the steps shown."""
        shown = []
        while not self.tutor.is_finished:
            assert len(shown) < _PATIENCE, self.screen
            shown.append(self.tutor.step)
            state = self.state
            self.obey()
            if lost and self.state is state and self.tutor.step is shown[-1]:
                self._close_boxes()
                lost()
                self._close_boxes()
        return shown

    def _close_boxes(self):
        while self.shell.pages[-1] is not self.page and not self.tutor.is_finished:
            self.press("escape")

    def _go_to_the_mark(self):
        marked = self.tutor.marks[0].area
        goal = next(cells(marked & ~self.state.pioneer_area or marked))
        dx, dy = (to - at for to, at in zip(goal, self.page.controls.cursor, strict=True))
        self.press(*["right" if dx > 0 else "left"] * abs(dx))
        self.press(*["down" if dy > 0 else "up"] * abs(dy))
