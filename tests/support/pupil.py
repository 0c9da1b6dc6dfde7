"""A player who does just what the tutorial says, and knows nothing else."""

import re

from engine.board.cells import cells
from tests.support.listener import Listener
from tests.support.player import Player
from tui.battle.dialogs import Question
from tui.toolkit import keys

_INSTRUCTION = re.compile(r"[Aa]rrow keys|\{(\w+)\}")
_SPOKEN_INSTRUCTION = re.compile(r'"([^"]+)"|\bEnter\b')
_PATIENCE = 60


def _takes_offer(step, rules):
    """Whether to take the first answer to a question that a step does not mention, or decline."""
    return rules != "frontier" or any(sign.event == "frak_spent" for sign in step.until)


class Pupil(Player):
    rules = "frontier"

    def school(self, rules="frontier"):
        self.rules = rules
        return self.title(rules).press("down", "enter")

    def lesson(self, place, rules="frontier"):
        """The way out to a real game is listed before the optional lessons."""
        lessons = self.school(rules).shell.libraries[rules].content.lesson
        place += list(lessons.values())[place].optional
        return self.press("home", *["down"] * place, "enter")

    @property
    def tutor(self):
        return self.page.coach

    @property
    def has_a_stray_question(self):
        """Whether a question is being put that the step does not tell of."""
        return isinstance(self.shell.pages[-1], Question) and "asked" not in self.tutor.step.text

    def obey(self):
        """Press the keys that the step names, in order, and take only the FRAK it asks for."""
        tutor = self.tutor
        self._answer_strays()
        step = tutor.step
        for instruction in _INSTRUCTION.finditer(step.text):
            top = self.shell.pages[-1]
            moved_on = tutor.step is not step and (top is self.page or isinstance(top, Question))
            if tutor.is_finished or moved_on:
                return
            if action := instruction[1]:
                self.press(keys.BATTLE[action].keys[0])
            else:
                self._go_to_the_mark()
            self._answer_strays()

    def _answer_strays(self):
        while self.has_a_stray_question:
            self.press("enter" if _takes_offer(self.tutor.step, self.rules) else "escape")

    def finish(self, lost=None):
        """Obey to the end, calling `lost` if that does nothing. Gives the steps shown."""
        shown = []
        while not self.tutor.is_finished:
            assert len(shown) < _PATIENCE, self.screen
            shown.append(self.tutor.step)
            state = self.state
            self.obey()
            if lost and self.state is state and self.tutor.step is shown[-1]:
                self.close_boxes()
                lost()
                self.close_boxes()
        return shown

    def close_boxes(self):
        while (top := self.shell.pages[-1]) is not self.page and not self.tutor.is_finished:
            self.press("escape")
            if self.shell.pages[-1] is top:
                self.press("enter")

    def _go_to_the_mark(self):
        goal, controls = (
            next(cells(self.tutor.spots or self.tutor.marks[0].area)),
            self.page.controls,
        )
        dy = goal.y - controls.cursor.y
        self.press(*["down" if dy > 0 else "up"] * abs(dy))
        dx = goal.x - controls.cursor.x
        self.press(*["right" if dx > 0 else "left"] * abs(dx))


class ListeningPupil(Listener):
    """In the plain mode. It says what a step quotes, and gives Enter to an order that waits."""

    def __init__(self, folder, rules):
        self._rules = rules
        super().__init__(Pupil(folder).title(rules))
        self.transcript = [self.heard]

    def say(self, *lines):
        for each in lines:
            self.transcript += [f"> {each}", super().say(each)]
        return self.heard

    def finish(self):
        """Obey to the end. Gives the steps that were said."""
        tutor, said = self.player.tutor, []
        while not tutor.is_finished:
            assert len(said) < _PATIENCE, "\n".join(self.transcript)
            self._answer_strays()
            said.append(step := tutor.step)
            for instruction in _SPOKEN_INSTRUCTION.finditer(step.plain):
                if not tutor.is_finished and tutor.step is step:
                    self.say(instruction[1] or "")
                    self._answer_strays()
            if tutor.step is step and re.search(r"^Enter to .*\Z", self.heard, re.MULTILINE):
                self.say("")
        return said

    def _answer_strays(self):
        while self.player.has_a_stray_question:
            if _takes_offer(self.player.tutor.step, self._rules):
                self.say("")
            else:
                self.say(re.findall(r"^(\d+)\. ", self.heard, re.MULTILINE)[-1])
