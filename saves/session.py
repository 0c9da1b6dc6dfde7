"""A battle that is being played, with every step saved before anyone sees it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import evolve

from content.packs import Library
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Source
from engine.kernel.game import Game, Standing, keyed_dice
from engine.kernel.history import Step
from engine.kernel.rulebook import Options, Rulebook
from saves import battles
from saves.battles import Record
from saves.home import Home, naming, unused
from saves.journal import Appender


def new_battle(
    home: Home,
    rulebook: Rulebook[Any],
    library: Library,
    options: Options,
    standing: Standing | None = None,
) -> Path:
    """Save a new battle, played up to its first decision."""
    setup = rulebook.arrange(library.content, options)
    record = Record.new(rulebook, library, options.seed, setup)
    game = Game(rulebook, record.start(), keyed_dice(record.key), standing=standing)
    record = evolve(record, steps=[step] if (step := game.begin()) else [])
    with naming(home.battles):
        path = unused(home.battles / f"{rulebook.id}-{options.seed}.toml")
        battles.write(path, record)
    return path


class Session:
    """Holds a save's lock until it is closed. Each method raises `BadFileError` if saving fails.

    A step that could not be saved waits in `unsaved`, and must not be shown until `save`
    succeeds.
    """

    def __init__(self, path: Path, standing: Callable[[Rulebook[Any]], Standing] | None = None):
        self.path = path
        self.unsaved: list[Step] = []
        self._file = Appender(path)
        try:
            self.record = record = battles.interpret(self._file.journal)
            self.game: Game[Any] = Game(
                record.rulebook,
                record.start(),
                keyed_dice(record.key),
                record.steps,
                standing(record.rulebook) if standing else None,
            )
            with battles.blaming(path):
                step = self.game.begin()
            self.rewound = step is not None
            """Whether a half-played action had to start again, because the rules have changed."""
            if step:
                self._keep(step)
        except BaseException:
            self.close()
            raise

    @property
    def set_aside(self) -> Path | None:
        """Where an unfinished write at the end of the file was put, if there was one."""
        return self._file.set_aside

    def answer(self, seat: Seat, answer: Answer, source: Source = Source.PERSON) -> Step:
        self.save()
        return self._keep(self.game.answer(seat, answer, source))

    def undo(self, seat: Seat) -> Step:
        self.save()
        return self._keep(self.game.undo(seat))

    def _keep(self, step: Step) -> Step:
        self.unsaved.append(step)
        self.save()
        return step

    def save(self) -> None:
        while self.unsaved:
            self._file.append(battles.entry(self.record.rulebook, self.unsaved[0]))
            del self.unsaved[0]

    def close(self) -> None:
        self._file.close()
