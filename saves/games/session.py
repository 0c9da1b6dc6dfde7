"""A game that is being played, with every step saved before anyone sees it."""

import secrets
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any, Protocol

from attrs import evolve

from content.packs import Library
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Source
from engine.kernel.game import Game, Standing
from engine.kernel.game_rules import FILE_BOT, Bot
from engine.kernel.history import Step
from engine.kernel.rulebook import Options, Rulebook
from engine.kernel.strategist import Search
from engine.kernel.trace import Trace
from saves.errors import BotError, ChangedError, MissingBotError
from saves.format.journal import Appender
from saves.format.summary_line import Summary
from saves.games import records
from saves.games.records import Record
from saves.games.thinking import Thinking
from saves.home import Home, naming, unused

_SEEDS = 1_000_000
_SLOW_BOT = "strategist"
_SECONDS_A_SLICE = 0.03
"""How long the computer may keep a screen waiting, unless a single answer takes longer."""
_SECONDS_IF_UNTRIED = 0.05
"""What an answer from a user's bot is taken to need, until one has been timed."""
_FADING = 0.9
"""How much a slow answer still counts, at each answer after it."""


class UsersBot(Protocol):
    """A bot that is not built in. It raises `BotError` if it fails."""

    def in_game(self, game: Game[Any], key: bytes) -> Bot: ...


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def new_battle(
    home: Home,
    rulebook: Rulebook[Any],
    library: Library,
    options: Options,
    standing: Standing | None = None,
) -> Path:
    """Save a new battle, played up to its first decision."""
    home.need_room()
    setup = rulebook.arrange(library.content, options)
    record = Record.new(rulebook, library, options.seed, setup, home.dice_key()).begun(standing)
    with naming(home.battles):
        path = unused(home.battles / f"{rulebook.id}-{options.seed}.toml")
        records.write(path, record)
    return path


class Session:
    """Holds a save's lock until it is closed. Each method raises `BadFileError` if saving fails.

    A step that could not be saved waits in `unsaved`, and must not be shown until `save`
    succeeds.
    """

    def __init__(
        self,
        path: Path,
        standing: Callable[[Rulebook[Any]], Standing] | None = None,
        *,
        in_slices: bool = False,
        against: UsersBot | str = "",
        trace: Trace | None = None,
    ) -> None:
        """With `in_slices`, what the computer cannot do at once in a battle is left to `think`.

        `against` plays the seats that the save gives to a user's bot. If there are such seats
        and it is not given, this raises `MissingBotError`.
        """
        self.path = path
        self._against = against
        self._slowest_answer = 0.0 if isinstance(against, str) else _SECONDS_IF_UNTRIED
        """The seconds that the computer has lately needed for one."""
        self.thinking: Thinking | None = None
        """The computer's search for the pending decision, once `think` has begun it."""
        self.unsaved: list[Step] = []
        self.added: list[Step] = []
        """The steps that have been saved since `record` was read."""
        self.outdated = False
        """Whether another program has changed the file, so that `unsaved` cannot be added to it."""
        self.status_of: Callable[[Session], str] | None = None
        """Words the summary that the save ends with, once the game is over."""
        self._file = Appender(path)
        try:
            self.record = record = records.interpret(self._file.journal)
            self._in_slices = in_slices and not record.is_campaign
            self._tipped = any(step.tipped for step in record.steps)
            self.unranked = record.unranked
            """Whether `unrank` has been called on this save, now or before."""
            self.game = record.game(standing(record.rulebook) if standing else None, trace)
            with records.blaming(path):
                step = self.game.begin()
            if self.game.decision and self.is_against_a_file and not against:
                raise MissingBotError(path)
            self.rewound = step is not None and bool(record.steps)
            """Whether a half-played action had to start again, because the rules have changed."""
            self.unsaved += [step] if step else []
            with records.blaming(path):
                self.save()
        except BaseException:
            self._file.close()
            raise

    @property
    def set_aside(self) -> Path | None:
        """Where an unfinished write at the end of the file was put, if there was one."""
        return self._file.set_aside

    @property
    def is_against_a_file(self) -> bool:
        rules, state = self.game.rules, self.game.state
        return rules.computer(state, rules.seats(state)) == FILE_BOT

    @property
    def seal(self) -> str:
        """A name for all that has been played so far, which renaming the game does not change."""
        return self._file.seal

    def as_saved(self) -> Record:
        """The record, with the steps that have been saved since it was read."""
        return evolve(self.record, steps=[*self.record.steps, *self.added])

    def answer(self, seat: Seat, answer: Answer, source: Source = Source.PERSON) -> Step:
        self._finish_saving()
        return self._keep(self.game.answer(seat, answer, source))

    def undo(self, seat: Seat) -> Step:
        self._finish_saving()
        return self._keep(self.game.undo(seat))

    def concede(self, seat: Seat) -> Step:
        self._finish_saving()
        return self._keep(self.game.concede(seat))

    def advice(self, bot: UsersBot | str, seat: Seat) -> Answer:
        """What a bot would answer. It has dice of its own, so asking changes nothing."""
        if isinstance(bot, str):
            return self.game.rules.bots()[bot](self._bot_dice()).choose(self.game.view(seat))
        return bot.in_game(self.game, self.record.key).choose(self.game.view(seat))

    def start_thinking(self, seat: Seat) -> Thinking | None:
        """The search behind the strategist's `advice`. None if these rules have no strategy."""
        rulebook = self.record.rulebook
        if (strategy := rulebook.strategy()) is None:
            return None
        return Thinking(Search(rulebook, strategy, self.game.view(seat), self._bot_dice()))

    def _bot_dice(self) -> Stream:
        return Stream(self.record.key, f"adviser/{len(self.game.history.events)}")

    @property
    def _computer(self) -> UsersBot | str:
        """The bot that has the pending decision, or "" if none has."""
        game = self.game
        name = game.rules.computer(game.state, game.decision.seat) if game.decision else ""
        return self._against if name == FILE_BOT else name

    @property
    def is_thinking(self) -> bool:
        """Whether the game waits for `think`."""
        return self._in_slices and bool(self._computer)

    @property
    def is_searching(self) -> bool:
        """Whether that is the strategist's search, which takes many slices for one answer."""
        return self._in_slices and self._computer == _SLOW_BOT

    def think(self) -> None:
        """Do one slice of the computer's turn, and save any answers that it gives."""
        assert self.game.decision is not None
        if not self.is_searching:
            self._let_computer_play(at_least=1)
            return
        seat = self.game.decision.seat
        thinking = self.thinking = self.thinking or self.start_thinking(seat)
        assert thinking is not None
        if not thinking.advance():
            self.answer(seat, thinking.search.best(), Source.BOT)

    def note_tip(self) -> None:
        """Put on record that the bot was asked, since a ranked run must do without."""
        if not self._tipped:
            self._tipped = True
            self._note(Step(tipped=True))

    def unrank(self) -> None:
        """Put on record that this campaign, or the one that this battle is part of, is unranked.

        A finished campaign keeps its result, since the hall of fame knows it by its last seal.
        """
        if not self.unranked and (self.game.decision or not self.record.is_campaign):
            self.unranked = True
            self._note(Step(unranked=True))

    def _note(self, step: Step) -> None:
        """Save a step that has no events, and leaves any action under way as it is."""
        at, action = self.game.history.stops[-1]
        self._keep(evolve(step, unfinished=at - action))

    def _keep(self, step: Step) -> Step:
        self.thinking = None
        self.unsaved.append(step)
        self.save()
        return step

    def save(self) -> None:
        """The computer answers too, except where that is left to `think`."""
        self._let_computer_play(at_least=0)

    def _finish_saving(self) -> None:
        """Before a new step. It may yet be refused, and then a screen expects nothing to change."""
        if self._in_slices:
            self._write()
        else:
            self.save()

    def _let_computer_play(self, at_least: int) -> None:
        """The clock decides only when it answers, and never what."""
        game, end = self.game, monotonic() + _SECONDS_A_SLICE
        while game.decision and (bot := self._computer) and not self.is_searching:
            start = monotonic()
            if self._in_slices and at_least < 1 and start + self._slowest_answer >= end:
                break
            try:
                answer = self.advice(bot, game.decision.seat)
            except BotError:
                self._write()
                raise
            self.unsaved.append(game.answer(game.decision.seat, answer, Source.BOT))
            self._slowest_answer = max(monotonic() - start, _FADING * self._slowest_answer)
            at_least -= 1
        self._write()

    def _write(self) -> None:
        if not self.unsaved:
            return
        entries = (records.entry(self.record.rules, step) for step in self.unsaved)
        try:
            self._file.append(*entries, summary=self._summary())
        except ChangedError:
            self.outdated = True
            raise
        self.added += self.unsaved
        self.unsaved = []

    def _summary(self) -> Summary | None:
        if self.game.decision or self.status_of is None:
            return None
        return self.record.summary(self.game.state, self.status_of(self))

    def close(self) -> None:
        self._file.close()
