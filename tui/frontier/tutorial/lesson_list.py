"""The list of lessons, and the way from each to the next."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from content.files import BadFileError, reason
from engine.frontier.campaign.new_campaign import lengths
from engine.frontier.definitions.content import Content
from engine.frontier.lessons import Scene
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle
from engine.kernel.campaign import CampaignOptions
from engine.kernel.game import Game, RunawayError
from engine.kernel.history import Step
from saves.games import records
from saves.games.records import Record
from saves.games.session import Session, fresh_seed
from saves.home import unused
from saves.player import tutorial_progress
from tui.battle.coach import with_keys
from tui.battle.page import BattlePage
from tui.frontier.tutorial.tutor import Tutor
from tui.menus.launch import battle_page, start_campaign
from tui.toolkit import keys
from tui.toolkit.menu import Dialog, Item, Menu, show_message
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line

_BELOW_CENTRE = 3
_MISHAPS = {
    "wiped_out": "The whole Posse is Nixed. It happens.",
    "left": "Everyone has left, and the job is not done.",
    "out_of_time": "The last Round has gone by, and the job is not done.",
}


class LessonList(Menu):
    """The saves of its lessons are kept apart from the player's, and go when it is closed."""

    title = "Tutorial"

    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell)
        self._content = content
        self._main = [name for name, each in content.lesson.items() if not each.optional]
        self._extra = [name for name, each in content.lesson.items() if each.optional]
        self._passed = tutorial_progress.known(shell.home, "lessons", RULEBOOK.id)
        self._scratch: TemporaryDirectory[str] | None = None
        self._page: BattlePage | None = None
        self.uncovered()

    def intro(self) -> Sequence[Line]:
        return [line("Short lessons, a minute or two each. Nothing here goes on record."), ()]

    def items(self) -> Sequence[Item]:
        main = (self._item(f"{number}.", name) for number, name in enumerate(self._main, start=1))
        return [*main, self._riding_out(), *(self._item("Extra:", name) for name in self._extra)]

    def _item(self, lead: str, name: str) -> Item:
        lesson = self._content.lesson[name]
        done = Span("√ done", "good") if name in self._passed else " "
        begin = partial(self._begin, name)
        return Item(f"{lead} {lesson.name}", begin, value=done, about=[lesson.text])

    def place(self, size: Size, height: int) -> int:
        """Low, so that it hides the title's menu and not half of its name."""
        return min(super().place(size, height) + _BELOW_CENTRE, size.height - 1 - height)

    def uncovered(self) -> None:
        left = (place for place, name in enumerate(self._main) if name not in self._passed)
        self.chooser.go_to(next(left, len(self._main)))

    def closed(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def _riding_out(self) -> Item:
        def ride() -> None:
            self.close()
            start_campaign(self.shell, RULEBOOK, CampaignOptions(fresh_seed()))

        trail = self._content.trail[lengths(self._content)[0]]
        return Item(f"Ride out: {trail.name}", ride, about=["The rest is learned on the trail."])

    def _begin(self, name: str) -> None:
        scene = Scene(self._content, self._content.lesson[name])
        try:
            session = self._session(scene)
        except (BadFileError, RunawayError, OSError) as error:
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

    def _session(self, scene: Scene) -> Session:
        library = evolve(self.shell.library(RULEBOOK), content=scene.content)
        record = Record.new(RULEBOOK, library, scene.lesson.seed, scene.setup)
        # The scene and the play up to the first decision are one step, so neither can be undone.
        opening = tuple(scene.opening())
        start = RULEBOOK.fold(record.start(), opening)
        first = Game(RULEBOOK, start, record.dice(), standing=scene.standing).begin()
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

    def _ending(self, name: str, battle: Battle, passed: bool) -> Dialog:
        restart = keys.SANDBOX["reload"].keys[0]
        again = Item("Try it again", partial(self._begin, name), key=restart)
        back = Item("All the lessons", self._leave)
        if not passed:
            assert battle.outcome is not None
            why = _MISHAPS.get(battle.outcome.reason, battle.outcome.detail)
            items = [again, self._onward(name, "Skip to"), back]
            return _Verdict(self.shell, "Not this time", items, [line(why), ()])
        self._passed.add(name)
        tutorial_progress.remember(self.shell.home, "lessons", RULEBOOK.id, name)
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
        return evolve(self._riding_out(), about=())


class _Verdict(Dialog):
    """At the foot of the screen, clear of the board."""

    width = 78
    questions_put = 1

    def place(self, size: Size, height: int) -> int:
        return size.height - 1 - height
