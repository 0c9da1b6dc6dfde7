"""The page of a rulebook's hall of fame."""

from collections.abc import Callable, Iterable

from saves.player import hall
from saves.player.hall import HallEntry
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line

NO_ENTRIES = "Nobody yet. The wall is freshly painted."


class HallPage(Reader):
    """The finished campaigns as `describe` words them, below a warning if the file was damaged."""

    def __init__(
        self, shell: Shell, rules: str, describe: Callable[[list[HallEntry]], Iterable[Line]]
    ) -> None:
        damage = hall.repair(shell.home, rules)
        super().__init__(shell, "Hall of fame", list(describe(hall.load(shell.home, rules))))
        if damage:
            self.put_first([line(Span(damage, "warning")), ()])
