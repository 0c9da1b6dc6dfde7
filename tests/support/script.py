"""A game of any rulebook, played with scripted dice and answers.

A missing, unexpected or unused line of the script fails the test.
"""

from collections import deque
from typing import NamedTuple

from engine.kernel.game import Game


class Rolls(NamedTuple):
    purpose: str
    faces: tuple


def rolls(purpose, *faces):
    """The next dice to be thrown. Dice that a rule sets are not thrown, so leave them out."""
    return Rolls(purpose, faces)


def only(events, kind):
    return [event for event in events if isinstance(event, kind)]


class Scripted:
    def __init__(self, rules, state):
        self._script = deque()
        self.game = Game(rules, state, self._dice)

    @property
    def battle(self):
        return self.game.state

    @property
    def decision(self):
        """What the game is waiting for."""
        self.play()
        return self.game.decision

    def __getitem__(self, figure):
        return self.battle.figures[figure]

    def refusal(self, answer):
        return self.decision.refusal(answer)

    def play(self, *script):
        """Play until the script is used up and a decision waits. Gives the new events."""
        self._script.extend(script)
        before = len(self.game.history.events)
        if not self.game.history.stops:
            self.game.begin()
        while self._script:
            line = self._script.popleft()
            assert self.game.decision, f"the game ended before {line}"
            assert not isinstance(line, Rolls), f"{line} is unused: {self.game.decision} waits"
            self.game.answer(self.game.decision.seat, line)
        return self.game.history.events[before:]

    def _dice(self, throw, thrown):
        if not throw.dice:
            return ()
        assert self._script, f"the script has nothing for {throw}"
        line = self._script.popleft()
        assert isinstance(line, Rolls), f"the script has {line} where the rules want {throw}"
        assert (line.purpose, len(line.faces)) == (throw.purpose, throw.dice), (line, throw)
        return line.faces
