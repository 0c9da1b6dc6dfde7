"""What replays of battles and of campaigns share: moving about in time."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from content.files import BadFileError
from saves.games import records
from saves.games.follower import Follower
from saves.games.records import Record
from saves.home import naming, unused, write_whole
from tui.presenting.game import GamePresenter, Grain
from tui.presenting.log import Log
from tui.replay import pictures
from tui.replay.finding import bookmarking
from tui.replay.finding.bookmarking import Bookmarker
from tui.replay.finding.finder import Finder
from tui.replay.finding.places import Place, Section
from tui.replay.review.review import Review
from tui.replay.tape import Tape
from tui.replay.timeline import Timeline
from tui.toolkit import keys, text
from tui.toolkit.keys import Binding
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line
from tui.toolkit.text_input import TextInput

_SPEEDS = {"÷2": 1.6, "×1": 0.8, "×2": 0.4, "×4": 0.2, "×8": 0.1}
_SECONDS_BETWEEN_LOOKS = 0.4
_EVENTS_OF_CONTEXT = 100
_TALL, _TALL_GRAPH = 34, 4
_HELP = ("help", "help")
_FOUND_HINTS = (("find_next find_previous", "next, back"), ("find_all", "list them"))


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
        self.replayed = tape.record
        self.at = tape.end_of(1)
        self.playing = False
        self.speed = "×1"
        self.notice = ""
        self._follower = follower
        self.found = ""
        """Which hit of a search this is, until the next key."""
        self.finder = Finder(self)
        self.bookmarker = Bookmarker(self)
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
            "go_to": lambda: shell.open(TextInput(shell, self.where_to(), self.go_where)),
            "play": self._toggle_play,
            "faster": partial(self._change_speed, 1),
            "slower": partial(self._change_speed, -1),
            "find": lambda: self.finder.ask(),
            "search": lambda: self.finder.ask_for_words(),
            "find_next": lambda: self.finder.go_on(True),
            "find_previous": lambda: self.finder.go_on(False),
            "find_all": lambda: self.finder.list_hits(),
            "bookmark": lambda: self.bookmarker.ask_for_note(self.tape, self.step),
            "bookmarks": lambda: self.bookmarker.open_list(),
            "review": self.open_review,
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

    @abstractmethod
    def word_battles_with(self, new_log: Callable[[], Log[Any]]) -> None:
        """Use another log than the screen's, as a listener must."""

    # Moving

    @property
    def step(self) -> int:
        return self.tape.step_of(self.at)

    @property
    def is_live(self) -> bool:
        """Whether it is at the latest step of a game that may go on."""
        return self._follower is not None and self.at == self.tape.end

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

    def where_to(self) -> str:
        example = self.tape.presenter.moment(self.tape.state_at(self.at))
        return f"Go to a step, 1 to {self.tape.steps}, or a moment such as {example}"

    def go_where(self, typed: str) -> str | None:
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

    # Finding

    @property
    def on_top(self) -> "Viewer":
        """This viewer, or that of the battle that it has gone into."""
        return self

    @property
    def place(self) -> Place:
        """The end of the step that is on top."""
        return Place(self.tape.end_of(self.step))

    def go(self, place: Place) -> None:
        self.at = place.at

    def with_sections(self, then: Callable[[Sequence[Section]], None]) -> None:
        """Call `then` with the game and each of its battles, as soon as they are read."""
        then([Section(self.tape)])

    @abstractmethod
    def open_review(self) -> None: ...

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
        self.catch_up()
        if self.playing:
            self.advance()

    def catch_up(self) -> None:
        """Whoever was at the end sees what is new played out."""
        if not (self._follower and self._follower.poll()):
            self.notice = (self._follower and self._follower.trouble) or self.notice
            return
        record, was_at_end = self._follower.record, self.at == self.tape.end
        earlier, self.tape = self.tape, Tape(record, self.tape.presenter, record.public_events())
        self.tape.new_log = earlier.new_log
        self.at = max(self.tape.end_of(1), min(self.at, self.tape.end))
        self.playing, self.notice = self.playing or was_at_end, ""
        if record.rules.winners(self.tape.state_at(self.tape.end)) is not None:
            self._follower = None

    # Keys, and other pages

    def press(self, key: str) -> None:
        self.notice = self.found = ""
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
        lines = text.key_table(rows)
        legend = (
            "On the timeline a digit starts a Round or a job, x is their loss, and X ours. "
            "A review marks luck with !, and a poor choice with ?. A bookmark is ▼. "
            "At a poor choice the board has ? on the cell that was chosen, and √ on the better one."
        )
        self.shell.open(Reader(self.shell, "Replay keys", [*lines, (), line(legend)]))

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        timeline, self._size = self._timeline, size
        if not (timeline and timeline.tape is self.tape and timeline.width == size.width):
            timeline = self._timeline = Timeline(self.tape, size.width)
        notes, step = self.bookmarker.notes(self.tape), self.step
        review = self.review if self.review and self.review.chances else None
        self._graph_rows = self.graph_height(size) if review else 0
        under = timeline.graph(review, step, self._graph_rows) if review else []
        if step in notes:
            note = line(bookmarking.MARK, " ", text.name(notes[step] or "Bookmark", "warning"))
            rows = text.wrap(note, size.width - 2)
            under[:0] = [text.fit(line(" ", row), size.width) for row in rows]
        body = self.body(size._replace(height=size.height - len(under)))
        speed = "live" if self.is_live else f"{'►' if self.playing else ' '}{self.speed}"
        rail = timeline.draw(step, speed, review.moments if review else (), notes)
        return [*body, *under, rail, self._footer(size.width)]

    def graph_height(self, size: Size) -> int:
        return _TALL_GRAPH if size.height >= _TALL else 1

    def _footer(self, width: int) -> Line:
        if self.notice:
            return text.under("bar", text.fit(line(" ", Span(self.notice, "warning")), width))
        hints = [
            (" ".join(keys.key_for(each, self.bindings) for each in actions.split()), meaning)
            for actions, meaning in (*(_FOUND_HINTS if self.found else self.hints()), _HELP)
        ]
        found = line(Span(self.found and f" {text.shortened(self.found, width // 2)} ", "strong"))
        return line(text.under("bar", found), text.key_hints(hints, width - text.width_of(found)))
