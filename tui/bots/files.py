"""A bot that is read from a Python file. Only a local command line may name one."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from inspect import unwrap
from pathlib import Path
from typing import Any

from attrs import frozen

from content.files import LARGEST_FILE, read_bytes
from engine.kernel import game_rules
from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.game import Game
from engine.kernel.game_rules import View
from engine.kernel.rulebook import Rulebook
from engine.kernel.spelling import unknown
from saves.errors import BotError
from tui.bots.plain_data import PosseError, legal
from tui.bots.turn import Bot, Turn

_MOST_ANSWERS_IN_A_ROUND = 2_000
"""Some answers can be given for ever, such as moving a figure about while deploying."""


def named(rulebook: Rulebook[Any], word: str) -> str | Path:
    """What a command line means by a bot: a built-in's name, or the path of a Python file."""
    if word.lower().endswith(".py"):
        return Path(word)
    if word not in rulebook.bots():
        raise RefusedError(f"{unknown('bot', word, rulebook.bots())} (A file's name ends in .py.)")
    return word


@frozen
class _InGame:
    bot: "FileBot"
    game: Game[Any]
    key: bytes

    def choose(self, view: View[Any]) -> Answer:
        return self.bot.answer(self.game, view, self.key)


class FileBot:
    """The function `bot` of a file. Whatever goes wrong in it raises `BotError`.

    After an error the file is read again, so that it can be mended while a battle waits.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._bot: Bot | None = self._load()
        self._round, self._answers = 0, 0

    def in_game(self, game: Game[Any], key: bytes) -> game_rules.Bot:
        """As the engine wants a bot."""
        return _InGame(self, game, key)

    def answer(self, game: Game[Any], view: View[Any], key: bytes) -> Answer:
        bot, self._bot = self._bot or self._load(), None
        assert view.decision is not None
        turn = Turn(game, view, key)
        self._answers = self._answers + 1 if turn.round == self._round else 1
        self._round = turn.round
        if self._answers > _MOST_ANSWERS_IN_A_ROUND:
            self._answers = 0
            cause = f"the round has not ended after {_MOST_ANSWERS_IN_A_ROUND:,} answers"
            raise BotError(f"{self._place_of(bot)}: {cause}")
        with self._running(bot):
            given = bot(turn)
        try:
            answer = legal(game.rules, view.decision, given)
        except PosseError as error:
            raise BotError(f"{self._place_of(bot)}: bot gave an illegal answer, {error}") from None
        self._bot = bot
        return answer

    def _load(self) -> Bot:
        # This names what is wrong with a path in the same words as for any other file.
        read_bytes(self._path, LARGEST_FILE)
        if (folder := str(self._path.resolve().parent)) not in sys.path:
            sys.path.append(folder)
        with self._running():
            names = runpy.run_path(str(self._path), run_name="posse_bot")
        if not callable(names.get("bot")):
            raise BotError(f"{self._path}: it has no function named bot; add def bot(turn)")
        bot: Bot = names["bot"]
        return bot

    @contextmanager
    def _running(self, bot: Bot | None = None) -> Iterator[None]:
        """Keep the user's code off standard output, and name the line at which it fails."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except SyntaxError as error:
            place = f"{error.filename or self._path}:{error.lineno or 1}"
            raise BotError(f"{place}: not valid Python: {error.msg}") from None
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [each.lineno for each in frames if each.filename == str(self._path)]
            place = f"{self._path}:{lines[-1]}" if lines else self._place_of(bot)
            cause = ": ".join(filter(None, (type(error).__name__, str(error))))
            raise BotError(f"{place}: {cause}") from None

    def _place_of(self, bot: Bot | None) -> str:
        """The file, and the line at which its function begins."""
        code = bot and getattr(unwrap(bot), "__code__", None)
        is_here = code and code.co_filename == str(self._path)
        return f"{self._path}:{code.co_firstlineno}" if code and is_here else str(self._path)
