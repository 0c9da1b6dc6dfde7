"""A campaign replayed as a whole. Stepping on from a ride goes into its battle."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from content.files import BadFileError
from saves.games import campaigns
from saves.games.follower import Follower
from saves.games.records import Record
from tui.presenting.battle import Presenter
from tui.presenting.campaign import CampaignPresenter
from tui.presenting.log import Log
from tui.replay.battle import BattleViewer
from tui.replay.finding.places import Place, Section
from tui.replay.tape import Tape
from tui.replay.viewer import Viewer, load
from tui.toolkit import keys, text
from tui.toolkit.menu import cycled
from tui.toolkit.progress import Progress
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, line

_LEAST_LOG = 7


class CampaignViewer(Viewer):
    bindings = keys.CAMPAIGN_REPLAY

    def __init__(
        self,
        shell: Shell,
        path: Path,
        tape: Tape,
        presenter: CampaignPresenter[Any],
        battles: Presenter[Any],
        open_save: Callable[[Path], None],
        follower: Follower | None = None,
    ) -> None:
        super().__init__(shell, path, tape, follower)
        self._rules = tape.record.rulebook.campaign()
        self._presenter = presenter
        self._battles = battles
        self._open_save = open_save
        self._battle: BattleViewer | None = None
        self._battle_log = battles.log
        self._finished: dict[int, Tape] = {}
        self._unreadable: set[int] = set()

    def word_battles_with(self, new_log: Callable[[], Log[Any]]) -> None:
        self._battle_log = new_log

    def battle_due(self) -> int | None:
        return self._rules.battle_due(self.tape.state_at(self.at))

    def advance(self) -> None:
        if self.battle_due() is None:
            super().advance()
        elif battle := self._enter():
            battle.playing, battle.speed, self.playing = self.playing, self.speed, False
        else:
            notice = self.notice
            super().advance()
            self.notice = notice

    def _enter(self) -> BattleViewer | None:
        """Open the battle that is due. If it cannot be read, the notice says why."""
        number = self.battle_due() or 0
        try:
            tape, follower = self._load(number)
        except BadFileError as error:
            self.notice = str(error)
            return None
        path = campaigns.battle_file(self.path, number)
        battle = BattleViewer(self.shell, path, tape, self._battles, self._open_save, follower)
        battle.finder, battle.bookmarker = self.finder, self.bookmarker
        battle.turn_to = partial(self._review_another, battle)
        if self.at < self.tape.end:
            battle.beyond = lambda: self._come_back(battle)
        self._battle = battle
        self.shell.open(battle)
        return battle

    def _load(self, number: int) -> tuple[Tape, Follower | None]:
        """A battle that is over is read only once. Raises `BadFileError`."""
        if tape := self._finished.get(number):
            return tape, None
        path = campaigns.battle_file(self.path, number)
        tape, follower = load(path, partial(self._battle_presenter, path))
        tape.new_log = self._battle_log
        if follower is None:
            self._finished[number] = tape
        return tape, follower

    def _battle_presenter(self, path: Path, record: Record) -> Presenter[Any]:
        if record.rules is not self._battles.rulebook:
            raise BadFileError(f"{path}: this is not a battle of this campaign")
        return self._battles

    def _come_back(self, battle: BattleViewer) -> None:
        self.shell.close(battle)
        self.playing, self.speed = battle.playing, battle.speed
        super().advance()

    # Finding and reviewing

    def _due(self) -> dict[int, int]:
        """The position at which each battle is fought, by its number."""
        tape, due = self.tape, campaigns.battles_due(self.path, self.tape.record)
        numbered = ((self._rules.battle_due(tape.state_at(at)), at) for at, _ in due)
        return {number: tape.end_of(tape.step_of(at)) for number, at in numbered if number}

    @property
    def on_top(self) -> Viewer:
        return self._battle if self._battle and self._battle in self.shell.pages else self

    @property
    def place(self) -> Place:
        own = super().place
        return own if self.on_top is self else Place(own.at, self.on_top.place.at)

    def go(self, place: Place) -> None:
        if self.on_top is not self and not (place.within and place.at == self.place.at):
            self.shell.close(self.on_top)
        self.at = place.at
        if place.within and (self.on_top is not self or self._enter()):
            self.on_top.at = min(place.within, self.on_top.tape.end)

    def with_sections(self, then: Callable[[Sequence[Section]], None]) -> None:
        """A battle that cannot be read is left out, and the notice says so."""
        due, live = self._due(), dict[int, Tape]()

        def read(number: int) -> None:
            try:
                live[number] = self._load(number)[0]
            except BadFileError as error:
                self._unreadable.add(number)
                self.on_top.notice = f"Battle {number} is left out: {error}"

        def finish() -> None:
            tapes = live | self._finished
            then(
                [
                    Section(self.tape),
                    *(Section(tapes[n], n, at) for n, at in due.items() if n in tapes),
                ]
            )

        known = {*self._finished, *self._unreadable}
        if unread := [partial(read, number) for number in due if number not in known]:
            self.shell.open(Progress(self.shell, "Reading the battles", unread, finish))
        else:
            finish()

    def open_review(self) -> None:
        """That of the latest battle up to here, or else of the first."""
        if not (places := list(self._due().values())):
            self.notice = "No battle has been fought."
        else:
            self._review_at(max((at for at in places if at <= self.place.at), default=places[0]))

    def _review_another(self, battle: BattleViewer, by: int) -> None:
        at = cycled(list(self._due().values()), self.place.at, by)
        self.shell.close(battle)
        self._review_at(at)

    def _review_at(self, at: int) -> None:
        self.at = at
        if battle := self._enter():
            battle.open_review()

    # Drawing

    def hints(self) -> Sequence[tuple[str, str]]:
        riding = [("next", "into the battle"), ("next_activation", "skip it")]
        return [
            *([("previous next", "step")] if self.battle_due() is None else riding),
            ("play", "pause" if self.playing else "play"),
            ("previous_round next_round", "job"),
            ("find search", "find"),
            ("review", "review"),
            ("bookmark", "bookmark"),
            ("log", "log"),
            ("quit", "back"),
        ]

    def body(self, size: Size) -> Sequence[Line]:
        width, height = size.width, size.height - 2
        tableau = self._presenter.tableau(self.tape.state_at(self.at), width, self.shell.styles)
        tableau = tableau[: height - _LEAST_LOG - 1]
        room = height - len(tableau) - 1
        earlier, now = (text.wrap_all(lines, width - 2) for lines in self.log())
        log = [line(" ", row) for row in (*earlier, *now)]
        if len(now) > room:
            more = line(" ", text.Span(keys.key_for("why", self.bindings), "key"), " shows it all")
            log = [more, *log[1 - room :]]
        return text.padded([*tableau, text.rule("Log", width), *log[-room:]], width, height)
