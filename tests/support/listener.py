"""Playing the plain mode by typed lines."""

import re

from tests.support.player import Player, at_scene
from tui.menus.title import Title
from tui.plain.console import Console

_WORDS = re.compile(r"[\w .,:;!?'\"()%-]+")
_CELL = re.compile(r"\b\d+,\d+\b")


class Listener:
    """Every line that is said must be words, with no cell named by its numbers."""

    def __init__(self, player):
        self.player = player
        self._lines = []
        self._console = Console(player.shell, "frontier", self._write)
        self.heard = "\n".join(self._lines)

    @classmethod
    def at_title(cls, folder):
        player = Player(folder, speed="normal")
        player.shell.open(Title(player.shell, "frontier"))
        return cls(player)

    @classmethod
    def at_scene(cls, folder, scene, *dice, **settings):
        return cls(at_scene(folder, scene, *dice, **settings))

    @classmethod
    def on_trail(cls, folder, trail):
        return cls(trail.player(folder, speed="normal"))

    def _write(self, words):
        assert _WORDS.fullmatch(re.sub(r" /\S+", "", words)), words
        assert not _CELL.search(words), words
        self._lines.append(words)

    def say(self, *lines):
        """Gives the reply to the last."""
        for each in lines:
            self._lines.clear()
            self._console.hear(each)
        self.heard = "\n".join(self._lines)
        return self.heard

    def number_of(self, words):
        """The first choice with these words, in the list just heard."""
        return re.search(rf"^(\d+)\. .*{re.escape(words)}", self.heard, re.MULTILINE)[1]

    @property
    def run(self):
        return self.player.controller.state
