"""The lobby: seats that anyone may take, who is playing, and the latest endings."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.spelling import capitalised
from saves.home import CAMPAIGN_FILE
from tui.server.leaderboard import endings_items
from tui.server.messages import LiveGame
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import watch
from tui.server.spoilers import is_spoiler
from tui.server.table_menu import GAME_WIDTH, NAMES_WIDTH, TableMenu, column
from tui.toolkit import text
from tui.toolkit.menu import Item, Shortcut
from tui.toolkit.text import Line, Part, Span, counted, line

_MOST_ENDINGS = 5
_LOOK_AGAIN = Shortcut("r", "look again", "refresh")


class LiveGames(TableMenu):
    """The list stands still until it is asked for again, so that no row moves under the cursor."""

    title = "Lobby"
    about_rows = 3

    def __init__(self, shell: RemoteShell, join: Callable[[Path], None]) -> None:
        self._shell = shell
        self._join = join
        self._look()
        super().__init__(shell)

    def _look(self) -> None:
        self._spoilers: dict[tuple[str, str], bool] = {}
        games = self._shell.server_state.live_games()
        others = [each for each in games if self._shell.player not in each.players]
        seats = [self._seat(each) for each in others if each.has_public_seat]
        # Those that can be watched come first, and of those the most watched.
        by_crowd = sorted(others, key=lambda each: -each.spectators)
        playing = sorted(map(self._game, by_crowd), key=lambda item: not item.choose)
        self._playing = len({player for each in games for player in each.players if player})
        endings = endings_items(self._shell, _MOST_ENDINGS)
        self._items = [
            *([Item("Open seats"), *seats] if seats else []),
            *([Item("Playing now"), *playing] if playing else []),
            *([Item("Recent endings"), *endings] if endings else []),
            Item("Back", self.close),
        ]
        self._first_ending = len(self._items) - 1 - len(endings)

    def intro(self) -> Sequence[Line]:
        if not self._playing:
            return [line("Nobody is playing just now."), ()]
        return [line(f"{counted(self._playing, 'player')} in a game just now."), ()]

    def items(self) -> Sequence[Item]:
        return self._items

    def shortcuts(self) -> Sequence[Shortcut]:
        return [_LOOK_AGAIN]

    def hints(self) -> Sequence[tuple[str, str]]:
        *first, back = super().hints()
        return [*first, ("Tab", "endings"), _LOOK_AGAIN.hint, back]

    def press(self, key: str) -> None:
        if key == _LOOK_AGAIN.key:
            self._look()
        elif key == "tab":
            self.chooser.go_to(self._first_ending * (self.chooser.place < self._first_ending))
        else:
            super().press(key)

    def uncovered(self) -> None:
        self._look()

    def _label(self, game: LiveGame, name: str, progress: str) -> Line:
        if game.rules != rulebooks.DEFAULT:
            kind = "campaign" if game.path.name == CAMPAIGN_FILE else "battle"
            name = f"{rulebooks.COVERS[game.rules].name} {kind}"
        who = column(game.names, NAMES_WIDTH)
        return line(who, column(name, GAME_WIDTH), text.name(capitalised(progress)))

    def _seat(self, game: LiveGame) -> Item:
        about: list[Part] = [text.name(game.status), "Enter takes the open seat."]
        return Item(self._label(game, *game.outline), partial(self._join, game.path), about=about)

    def _game(self, game: LiveGame) -> Item:
        if self._is_spoiler(game):
            why = "You can watch it once you have ridden yours."
            return _unwatchable(self._label(game, "The daily ride", ""), why)
        label = self._label(game, *game.outline)
        if not game.is_watchable:
            return _unwatchable(label, "This game is not open to spectators.")
        crowd = f" {game.spectators} watching now." if game.spectators else ""
        about: list[Part] = [text.name(game.status), f"Enter watches.{crowd}"]
        return Item(label, partial(watch, self._shell, game.path), about=about)

    def _is_spoiler(self, game: LiveGame) -> bool:
        if game.daily and (ride := (game.rules, game.daily)) not in self._spoilers:
            try:
                self._spoilers[ride] = is_spoiler(self._shell.home, *ride)
            except BadFileError:
                self._spoilers[ride] = True
        return self._spoilers.get((game.rules, game.daily), False)


def _unwatchable(label: Line, why: str) -> Item:
    return Item(text.over("dim", label), card=lambda _: [Span(why, "dim")], about=[why])
