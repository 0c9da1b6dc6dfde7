"""What replays of battles and of campaigns share: moving about in time."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from content.files import BadFileError
from engine.kernel.events import Event
from saves.games import records
from saves.games.follower import Follower
from saves.games.records import Record
from saves.home import naming, unused, write_whole
from tui.presenting.game import GamePresenter, Grain
from tui.replay import pictures
from tui.replay.review.review import Review
from tui.replay.tape import Tape
from tui.replay.timeline import Timeline
from tui.toolkit import keys, text
from tui.toolkit.keys import Binding
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line
from tui.toolkit.text_input import TextInput

_SPEEDS = {"÷2": 1.6, "×1": 0.8, "×2": 0.4, "×4": 0.2, "×8": 0.1}
_SECONDS_BETWEEN_LOOKS = 0.4
_EVENTS_OF_CONTEXT = 100
_TALL = 34


def load(
    path: Path, presenter_of: Callable[[Record], GamePresenter[Any]]
) -> tuple[Tape, Follower | None]:
    """A save's tape and, if its game is not over, a follower. Raises `BadFileError`."""
    follower = Follower(path)
    record = follower.record
    with records.blaming(path):
        tape = Tape(record, presenter_of(record), record.public_events())
    return tape, follower if record.rules.winners(tape.state_at(tape.end)) is None else None


class Viewer(Page):
    """With a `follower`, it keeps up with a game that another copy of Posse is playing."""

    bindings: ClassVar[Mapping[str, Binding]]

    def __init__(
        self, shell: Shell, path: Path, tape: Tape, follower: Follower | None = None
    ) -> None:
        self.shell = shell
        self.path = path
        self.tape = tape
        self.at = tape.end_of(1)
        self.playing = False
        self.speed = "×1"
        self.notice = ""
        self._follower = follower
        self._sought: tuple[str, Callable[[Event], bool]] | None = None
        self._timeline: Timeline | None = None
        self._size = Size(0, 0)
        self._graph_rows = 0
        self.review: Review | None = None
        self.actions: dict[str, Callable[[], object]] = {
            "next": self.advance,
            "previous": partial(self._step, Grain.ACTION, False),
            "next_roll": partial(self._step, Grain.ROLL, True),
            "previous_roll": partial(self._step, Grain.ROLL, False),
            "next_activation": partial(self._step, Grain.ACTIVATION, True),
            "previous_activation": partial(self._step, Grain.ACTIVATION, False),
            "next_round": partial(self._step, Grain.ROUND, True),
            "previous_round": partial(self._step, Grain.ROUND, False),
            "start": lambda: self.go_to(1),
            "end": lambda: self.go_to(self.tape.steps),
            "go_to": lambda: shell.open(TextInput(shell, self._where_to(), self._go_where)),
            "play": self._toggle_play,
            "faster": partial(self._change_speed, 1),
            "slower": partial(self._change_speed, -1),
            "find": self._ask_what_to_find,
            "find_next": partial(self._find, True),
            "find_previous": partial(self._find, False),
            "why": lambda: shell.open(Reader(shell, "Why?", self.why())),
            "log": self._open_log,
            "picture": self._take_picture,
            "help": self._open_help,
            "quit": lambda: shell.close(self),
        }

    @abstractmethod
    def body(self, size: Size) -> Sequence[Line]:
        """All but the last two rows of the screen."""

    @abstractmethod
    def hints(self) -> Sequence[tuple[str, str]]: ...

    # Moving

    def go_to(self, step: int) -> None:
        self.at = self.tape.end_of(step)

    def advance(self) -> None:
        self._step(Grain.ACTION, True)

    def _step(self, grain: Grain, onward: bool) -> None:
        was = self.at
        self.at = (self.tape.after if onward else self.tape.before)(self.at, grain)
        if self.at == was:
            self.playing = False
            self.notice = "That is all, so far." if onward else "This is the start."
            if onward and self.tape.record.rules.winners(self.tape.state_at(was)) is not None:
                self.notice = "That is the end."

    def _where_to(self) -> str:
        example = self.tape.presenter.moment(self.tape.state_at(self.at))
        return f"Go to a step, 1 to {self.tape.steps}, or a moment such as {example}"

    def _go_where(self, typed: str) -> str | None:
        tape = self.tape
        if typed.isascii() and typed.isdigit() and 1 <= int(typed) <= tape.steps:
            self.go_to(int(typed))
            return None
        for stop in tape.stops[Grain.ROUND]:
            for at in (stop, tape.after(stop)):
                if tape.presenter.moment(tape.state_at(at)) == typed.lower():
                    self.at = at
                    return None
        return "This game has no such step or moment."

    def _ask_what_to_find(self) -> None:
        tape, presenter = self.tape, self.tape.presenter

        def seeking(label: text.Part, wanted: Callable[[Event], bool]) -> Item:
            def choose() -> None:
                self._sought = text.plain(line(label)), wanted
                self._find(True)

            return Item(label, choose)

        def of_kind(name: str, event: Event) -> bool:
            return type(event) in presenter.cues and presenter.cues[type(event)].name == name

        def involving(figure: str, event: Event) -> bool:
            return figure in presenter.involved(event)

        kinds = dict.fromkeys(cue.name for cue in presenter.cues.values() if cue.name)
        cast = {**presenter.cast(tape.state_at(tape.end)), **presenter.cast(tape.state_at(self.at))}
        items = [
            Item("What"),
            *(seeking(name, partial(of_kind, name)) for name in kinds),
            Item("Who"),
            *(seeking(label, partial(involving, figure)) for figure, label in cast.items()),
        ]
        menu = Dialog(self.shell, "Jump to the next", items)
        menu.width = 50
        self.shell.open(menu)

    def _find(self, onward: bool) -> None:
        if self._sought is None:
            self._ask_what_to_find()
        elif (found := self.tape.seek(self.at, self._sought[1], onward)) is None:
            self.notice = f"{self._sought[0]}: nothing {'later' if onward else 'earlier'}."
        else:
            self.at = found

    # Playing

    def _toggle_play(self) -> None:
        self.playing = not self.playing
        if self.playing and self.at == self.tape.end and not self._follower:
            self.go_to(1)

    def _change_speed(self, by: int) -> None:
        speeds = list(_SPEEDS)
        self.speed = speeds[max(0, min(speeds.index(self.speed) + by, len(speeds) - 1))]

    def delay(self) -> float | None:
        if self.playing:
            return _SPEEDS[self.speed]
        return _SECONDS_BETWEEN_LOOKS if self._follower else None

    def tick(self) -> None:
        self._catch_up()
        if self.playing:
            self.advance()

    def _catch_up(self) -> None:
        """Whoever was at the end sees what is new played out."""
        if not (self._follower and self._follower.poll()):
            self.notice = (self._follower and self._follower.trouble) or self.notice
            return
        record, was_at_end = self._follower.record, self.at == self.tape.end
        self.tape = Tape(record, self.tape.presenter, record.public_events())
        self.at = max(self.tape.end_of(1), min(self.at, self.tape.end))
        self.playing, self.notice = self.playing or was_at_end, ""
        if record.rules.winners(self.tape.state_at(self.tape.end)) is not None:
            self._follower = None

    # Keys, and other pages

    def press(self, key: str) -> None:
        self.notice = ""
        if action := keys.action_of(key, self.bindings):
            self.playing &= action in ("play", "faster", "slower")
            self.actions[action]()

    def click(self, x: int, y: int) -> None:
        if self._timeline and 0 <= self._size.height - 2 - y <= self._graph_rows:
            self.go_to(self._timeline.step_at(x))

    def why(self) -> Sequence[Line]:
        start = self.tape.start_of(self.tape.step_of(self.at))
        earlier = self.tape.events[max(0, start - _EVENTS_OF_CONTEXT) : start]
        return self.tape.presenter.why(list(self.tape.story(start, self.at)), earlier)

    def log(self) -> tuple[Sequence[Line], Sequence[Line]]:
        """The last few steps in words, dimmed, and then this one."""
        earlier, now = self.tape.log(self.at)
        return [text.over("dim", each) for each in earlier], now

    def _open_log(self) -> None:
        earlier, now = self.tape.log(self.at, whole=True)
        self.shell.open(Reader(self.shell, "Log", [*earlier, *now], at_end=True))

    def _take_picture(self) -> None:
        if self.shell.home.served:
            # The file would be out of the player's reach.
            self.notice = "For a picture, give ssh the command: get NAME --picture"
            return
        picture = pictures.picture(self.draw(self._size, ()), self.shell.styles)
        folder = self.shell.home.data / "pictures"
        try:
            self.shell.home.need_room()
            with naming(folder):
                path = unused(folder / f"step-{self.tape.step_of(self.at)}.svg")
                write_whole(path, picture.encode())
            self.notice = f"Saved as {path}"
        except BadFileError as error:
            self.notice = str(error)

    def _open_help(self) -> None:
        rows = ((keys.key_for(name, self.bindings), b.meaning) for name, b in self.bindings.items())
        lines = [line(Span(f"  {key:11}", "key"), meaning) for key, meaning in rows]
        legend = (
            "On the timeline a digit starts a Round or a job, x is their loss, and X ours. "
            "A review marks luck with !, and a poor choice with ?."
        )
        self.shell.open(Reader(self.shell, "Replay keys", [*lines, (), line(legend)]))

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        timeline, self._size = self._timeline, size
        if not (timeline and timeline.tape is self.tape and timeline.width == size.width):
            timeline = self._timeline = Timeline(self.tape, size.width)
        chances, moments = (self.review.chances, self.review.moments) if self.review else ((), ())
        self._graph_rows = 0 if not chances else 3 if size.height >= _TALL else 1
        graph = timeline.graph(chances, self.at, self._graph_rows) if chances else []
        body = self.body(size._replace(height=size.height - len(graph)))
        live = "live" if self._follower and self.at == self.tape.end else ""
        hints = [
            (" ".join(keys.key_for(each, self.bindings) for each in actions.split()), meaning)
            for actions, meaning in (*self.hints(), ("help", "help"))
        ]
        footer = text.key_hints(hints, size.width)
        if self.notice:
            footer = text.under(
                "bar", text.fit(line(" ", Span(self.notice, "warning")), size.width)
            )
        speed = live or f"{'►' if self.playing else ' '}{self.speed}"
        return [*body, *graph, timeline.draw(self.at, speed, moments), footer]
