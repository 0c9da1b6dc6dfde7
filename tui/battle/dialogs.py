"""The boxes that open over the battle screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.kernel.decisions import Answer, Seat
from tui.battle.thinking import NO_TIP, TipSearch
from tui.presenting.battle import Command, Query
from tui.toolkit import keys, text
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line, padded

_LOOKING_AROUND = ("tip", "autoplay", "undo", "log", "orders", "help", "concede", "quit", "reload")
_ROOM_FOR_A_REASON = 48
_UNANSWERED = "This question must be answered first."


class Question(Dialog):
    """A question at the foot of the screen. Keys that only look around still work."""

    width = 78
    questions_put = 1

    def __init__(
        self,
        shell: Shell,
        query: Query,
        answer: Callable[[Answer], None],
        act: Callable[[str], str],
        latest: Sequence[Line],
        tips: TipSearch,
    ) -> None:
        """`act` gives the reason if it refuses. The box hides the log, so it has the `latest`."""
        items = [Item(label, partial(answer, choice)) for label, choice in query.choices]
        super().__init__(shell, query.title, items, query.lines, query.start)
        self._query = query
        self._answer = answer
        self._act = act
        self._tips = tips
        self._why: Sequence[Line] = ()
        self._latest = latest

    def place(self, size: Size, height: int) -> int:
        return size.height - 1 - height

    def intro(self) -> Sequence[Line]:
        notice = [line(Span(self.notice, "warning"))] if self.notice else []
        return [*notice, *self._why, *self._tips.lines(), *super().intro()]

    def backdrop(self) -> Sequence[Line]:
        return self._latest

    def hints(self) -> Sequence[tuple[str, str]]:
        decline = [("Esc", "decline")] if self._query.declined else []
        others = (("tip", "tip"), ("orders", "standing orders"), ("log", "log"), ("help", "help"))
        named = [(keys.key_for(action), meaning) for action, meaning in others]
        return [("↑↓", "pick"), ("Enter", "choose"), *decline, *named]

    def rest(self) -> float | None:
        return 0 if self._tips.is_running else None

    def work(self) -> None:
        self._tips.work()

    def suggest(self, answer: Answer, why: Line) -> None:
        self._why = [why]
        self.chooser.go_to([choice for _, choice in self._query.choices].index(answer))

    def press(self, key: str) -> None:
        action = keys.action_of(key) or keys.action_of(key, keys.SANDBOX)
        self._why = ()
        if self._tips.cancel(action):
            self.notice = NO_TIP
        elif action in _LOOKING_AROUND:
            self.notice = self._act(action)
        elif action == "back" and self._query.declined:
            self.close()
            self._answer(self._query.declined)
        else:
            self.notice = "" if self.chooser.press(key) else _UNANSWERED


class HandOver(Dialog):
    """It hides the whole screen, and only its own rows lead away from it."""

    floats = False
    questions_put = 1

    def __init__(
        self, shell: Shell, name: str, take: Callable[[], None], leave: Callable[[], object]
    ) -> None:
        intro = [line("Pass the keyboard to ", Span(name, "strong"), ", and look away."), ()]
        items = [Item("I have it", take), Item("Leave", leave, key=keys.BATTLE["quit"].keys[0])]
        super().__init__(shell, "Hand over", items, intro)

    def hints(self) -> Sequence[tuple[str, str]]:
        return super().hints()[:-1]

    def press(self, key: str) -> None:
        self.chooser.press(key)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        return super().draw(size, padded([], *size))


def concession(
    shell: Shell, sides: Mapping[Seat, str], concede: Callable[[Seat], None], game: str = "battle"
) -> Dialog:
    """`sides` are the names of those that this keyboard plays."""
    about = [line(f"The side drops out, and has lost this {game}. That cannot be undone."), ()]
    items = [
        Item("No, fight on", lambda: None),
        *(Item(line("Yes, concede for ", text.name(sides[s])), partial(concede, s)) for s in sides),
    ]
    question = Dialog(shell, "Concede?", items, about)
    question.questions_put = 1
    return question


def _about(command: Command) -> Sequence[str]:
    """A reason that is too long for its row, or else what the command does."""
    why = command.refusal or ""
    about = why if len(why) > _ROOM_FOR_A_REASON else command.about
    return [about] if about else ()


def action_menu(
    shell: Shell, commands: Sequence[Command], choose: Callable[[Command], None], *more: Item
) -> Dialog:
    """Every command, with its key, and the reason for any that cannot be used."""
    usable = {command.action: command for command in reversed(commands) if not command.refusal}
    items = [
        Item(
            command.label,
            partial(choose, command),
            about=_about(command),
            refusal=command.refusal,
            key=keys.BATTLE[command.action].keys[0]
            if usable.get(command.action) is command
            else "",
        )
        for command in commands
        if command.action != "back"
    ]
    start = next((place for place, item in enumerate(items) if not item.refusal), 0)
    menu = Dialog(shell, "Actions", [*items, *more], start=start)
    menu.width = 78
    return menu
