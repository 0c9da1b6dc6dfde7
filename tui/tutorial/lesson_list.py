"""The list of lessons, and the way from each to the next."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from attrs import evolve

from content.files import BadFileError, reason
from engine.kernel.decisions import RefusedError
from engine.kernel.game import Game, RunawayError
from engine.kernel.history import Step
from engine.kernel.rulebook import Rulebook
from engine.teaching.scenes import Scene
from saves.games import records
from saves.games.records import Record
from saves.games.session import Session
from saves.home import unused
from saves.player import tutorial_progress
from tui.battle.coach import with_keys
from tui.battle.page import BattlePage
from tui.menus.launch import battle_page
from tui.toolkit import keys
from tui.toolkit.menu import Dialog, Item, Menu, show_message
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Part, Span, line
from tui.tutorial.tutor import Tutor

_BELOW_CENTRE = 3


class LessonList(Menu):
    """The saves of its lessons are kept apart from the player's, and go when it is closed."""

    title = "Tutorial"

    def __init__(self, shell: Shell, rulebook: Rulebook[Any], content: Any) -> None:
        super().__init__(shell)
        self._rulebook = rulebook
        self._content = content
        self._main = [name for name, each in content.lesson.items() if not each.optional]
        self._extra = [name for name, each in content.lesson.items() if each.optional]
        self._passed = tutorial_progress.known(shell.home, "lessons", self._rulebook.id)
        self._scratch: TemporaryDirectory[str] | None = None
        self._page: BattlePage | None = None
        self.uncovered()

    @abstractmethod
    def scene(self, lesson: Any) -> Scene[Any]:
        """Raises `RefusedError` if the lesson cannot be played."""

    @abstractmethod
    def mishap(self, battle: Any) -> str:
        """Why a lesson has ended without being passed."""

    @abstractmethod
    def real_game(self) -> Item:
        """What the main lessons lead to."""

    def intro(self) -> Sequence[Line]:
        return [line("Short lessons, a minute or two each. Nothing here goes on record."), ()]

    def items(self) -> Sequence[Item]:
        # A spoken list has numbers of its own.
        main = (self._item(Span(f"{n}. ", "", ""), name) for n, name in enumerate(self._main, 1))
        return [*main, self._way_out(), *(self._item("Extra: ", name) for name in self._extra)]

    def _item(self, lead: Part, name: str) -> Item:
        lesson = self._content.lesson[name]
        done = Span("√ done", "good") if name in self._passed else ""
        begin = partial(self._begin, name)
        return Item(line(lead, lesson.name), begin, value=done, about=[lesson.text])

    def place(self, size: Size, height: int) -> int:
        """Low, so that it hides the title's menu and not half of its name."""
        return min(super().place(size, height) + _BELOW_CENTRE, size.height - 1 - height)

    def uncovered(self) -> None:
        left = (place for place, name in enumerate(self._main) if name not in self._passed)
        self.chooser.go_to(next(left, len(self._main)))

    def closed(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def _way_out(self) -> Item:
        item = self.real_game()

        def leave() -> None:
            self.close()
            if item.choose:
                item.choose()

        return evolve(item, choose=leave)

    def _begin(self, name: str) -> None:
        try:
            scene = self.scene(self._content.lesson[name])
            session = self._session(scene)
        except (BadFileError, RefusedError, RunawayError, OSError) as error:
            why = reason(error) if isinstance(error, OSError) else str(error)
            show_message(self.shell, "That lesson cannot begin", why)
            return
        self._leave()
        kind, names = "Extra" if scene.lesson.optional else "Lesson", self._series(name)
        title = f"{kind} {names.index(name) + 1}/{len(names)}: {scene.lesson.name}"
        self._page = battle_page(
            self.shell,
            session,
            reload=partial(self._begin, name),
            tutor=Tutor(scene, title, partial(self._ending, name)),
        )
        self.shell.open(self._page)

    def _session(self, scene: Scene[Any]) -> Session:
        library = evolve(self.shell.library(self._rulebook), content=scene.content)
        record = Record.new(self._rulebook, library, scene.lesson.seed, scene.setup)
        # The scene and the play up to the first decision are one step, so neither can be undone.
        opening = tuple(scene.opening())
        start = self._rulebook.fold(record.start(), opening)
        first = Game(self._rulebook, start, record.dice(), standing=scene.standing).begin()
        assert first is not None
        step = Step((*opening, *first.events), unfinished=first.unfinished)
        self._scratch = self._scratch or TemporaryDirectory(prefix="posse-lesson-")
        path = unused(Path(self._scratch.name) / "lesson.toml")
        records.write(path, evolve(record, steps=[step]))
        return Session(path, lambda _: scene.standing)

    def _leave(self) -> None:
        if page := self._page:
            self._page = None
            self.shell.close(page)
            page.in_play.session.path.unlink(missing_ok=True)

    def _ending(self, name: str, battle: Any, passed: bool) -> Dialog:
        restart = keys.SANDBOX["reload"].keys[0]
        again = Item("Try it again", partial(self._begin, name), key=restart)
        back = Item("All the lessons", self._leave)
        if not passed:
            items = [again, self._onward(name, "Skip to"), back]
            return _Verdict(self.shell, "Not this time", items, [line(self.mishap(battle)), ()])
        self._passed.add(name)
        tutorial_progress.remember(self.shell.home, "lessons", self._rulebook.id, name)
        moral = [with_keys(self._content.lesson[name].moral), ()]
        return _Verdict(
            self.shell, "Lesson done", [self._onward(name, "Next:"), again, back], moral
        )

    def _series(self, name: str) -> list[str]:
        return self._main if name in self._main else self._extra

    def _onward(self, name: str, lead: str) -> Item:
        names = self._series(name)
        for following in names[names.index(name) + 1 :]:
            label = f"{lead} {self._content.lesson[following].name}"
            return Item(label, partial(self._begin, following))
        return evolve(self._way_out(), about=())


class _Verdict(Dialog):
    """At the foot of the screen, clear of the board."""

    width = 78
    questions_put = 1

    def place(self, size: Size, height: int) -> int:
        return size.height - 1 - height
