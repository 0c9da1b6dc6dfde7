"""A lesson's coaching, by ear."""

import re

from engine.teaching.definitions import Coaching
from tui.battle.coach import with_keys
from tui.plain.looking import MARK, Field
from tui.presenting.bearings import exactly
from tui.presenting.voice import Speaker
from tui.tutorial.tutor import Tutor

_COMMAND = re.compile(r'"(\w+)[^"]*"')
_PRESS_A_WORD = re.compile(r"\b([Pp])ress (?=\{(?!confirm))")


class LessonVoice:
    """A step is said once, when it begins."""

    def __init__(self, speaker: Speaker, tutor: Tutor, field: Field) -> None:
        self._speaker, self._tutor, self._field = speaker, tutor, field
        self._said: Coaching | None = None

    def news(self) -> None:
        if self._tutor.step is not self._said:
            self.say_step()

    def say_step(self) -> None:
        tutor, field = self._tutor, self._field
        if tutor.is_finished:
            return
        is_first, self._said = self._said is None, tutor.step
        self._speaker.say(tutor.heading if is_first else tutor.progress.capitalize())
        self._speaker.say(with_keys(_words(tutor.step)))
        if mark := field.named_place(MARK) if tutor.spots else None:
            self._speaker.say("The mark is ", exactly(field.origin, mark.at))
        if is_first:
            self._speaker.say("Lesson says the step again, and restart begins afresh.")

    def obeyed(self, word: str) -> None:
        """A step that waits for a key ends at the last command that it quotes, or else at any."""
        if (step := self._tutor.step) is self._said and step.press:
            [spoken] = self._speaker.wordings([with_keys(_words(step))])
            if word == [word, *_COMMAND.findall(spoken)][-1]:
                self._tutor.pressed(step.press)


def _words(step: Coaching) -> str:
    return step.plain or _PRESS_A_WORD.sub(lambda m: "Say " if m[1] == "P" else "say ", step.text)
